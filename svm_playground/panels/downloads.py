"""The buttons of the downloads. A file is made only when its button is pressed."""

from collections.abc import Mapping

from svm_playground.blocks import button, row, text, verbatim
from svm_playground.blocks.kinds import Block
from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.exports.figure import SIDES
from svm_playground.scene.task_fits import Voting
from svm_playground.views.shown import Shown


def download_buttons(shown: Shown, size: Mapping[str, int]) -> list[Block]:
    refusals = [download.refusal(shown) for download in DOWNLOADS]
    if all(refusals):
        return [text(refusals[0], "note")]
    sides: list[Block] = [
        {"kind": "size", "key": name, "label": f"Figure {name}", "value": size[name], "ends": ends}
        for name, ends in SIDES.items()
    ]
    buttons = [
        button(download.label, [] if refusal else [{"type": "download", "name": download.name}])
        for download, refusal in zip(DOWNLOADS, refusals, strict=True)
    ]
    # The description of a pair holds the user's names.
    as_words = verbatim if isinstance(shown.drawn, Voting) else text
    return [
        as_words(f"The files hold what the plot shows: {shown.description}.", "note"),
        row(*sides, *buttons, look="downloads"),
        text("\n".join(filter(None, dict.fromkeys(refusals))), "note"),
    ]
