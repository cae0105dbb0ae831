"""The buttons of the downloads. A file is made only when its button is pressed."""

from collections.abc import Mapping

from svm_playground.blocks import button, row, text
from svm_playground.blocks.kinds import Block
from svm_playground.exports.downloads import DOWNLOADS
from svm_playground.exports.figure import SIDES
from svm_playground.scene.fits import Fit, Fitted


def download_buttons(fit: Fit, size: Mapping[str, int]) -> list[Block]:
    if not isinstance(fit, Fitted):
        return [text("There is no fit to save yet.", "note")]
    sides: list[Block] = [
        {"kind": "size", "key": name, "label": f"Figure {name}", "value": size[name], "ends": ends}
        for name, ends in SIDES.items()
    ]
    refusals = [download.refusal(fit) for download in DOWNLOADS]
    buttons = [
        button(download.label, [] if refusal else [{"type": "download", "name": download.name}])
        for download, refusal in zip(DOWNLOADS, refusals, strict=True)
    ]
    return [
        row(*sides, *buttons, look="downloads"),
        text("\n".join(filter(None, dict.fromkeys(refusals))), "note"),
    ]
