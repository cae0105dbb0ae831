"""What of a view stands on the screen at each moment of a lesson's step."""

from dataclasses import replace

from svm_playground.blocks import text
from svm_playground.blocks.kinds import Block
from svm_playground.lessons.story import Story
from svm_playground.views.catalogue import VIEWS, Layout
from svm_playground.views.content import Content
from svm_playground.views.shown import Shown, content_of

_TOO_TALL = ("figure", "sheet", "table", "points")


def stage(story: Story, shown: Shown, at_rest: bool) -> tuple[Layout, Content | None]:
    view = VIEWS[shown.scene.view.view]
    if story.content:
        return "alone", story.content
    if story.withholds_view and view.has_plot:
        return "board", Content([])
    if story.withholds_view:
        return "alone", Content([text("First choose your answer. Then the picture appears here.", "blank")])
    layout, content = view.layout, content_of(shown, at_rest)
    blocks = content.blocks if content else []
    if story.withholds_commentary:
        blocks = [block for block in blocks if not _is_commentary(block)]
    if story.picture == "board" and layout == "beside":
        layout, blocks = "above", [block for block in blocks if _fits_under_plot(block)]
    elif story.picture == "view" and layout == "beside":
        layout = "alone"
    return layout, content and replace(content, blocks=blocks)


def _is_commentary(block: Block) -> bool:
    return block["kind"] == "fold" or (block["kind"] == "text" and block["tone"] in ("lead", "note"))


def _fits_under_plot(block: Block) -> bool:
    if block["kind"] == "row":
        return all(map(_fits_under_plot, block["blocks"]))
    return block["tone"] != "plain" if block["kind"] == "text" else block["kind"] not in _TOO_TALL
