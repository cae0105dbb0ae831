"""What of a view stands on the screen at each moment of a lesson's step."""

from collections.abc import Sequence
from dataclasses import replace

from svm_playground.blocks import text
from svm_playground.blocks.kinds import Block
from svm_playground.lessons.story import Story
from svm_playground.typesetting.glossary import terms_in, untaught
from svm_playground.views.catalogue import VIEWS
from svm_playground.views.content import Content
from svm_playground.views.shown import Shown, content_of
from svm_playground.views.view import Layout

_CONTROLS = ("slider", "choice", "switch", "entry", "button")
_TOO_TALL = ("figure", "sheet", "table", "points")


def stage(story: Story, shown: Shown, at_rest: bool) -> tuple[Layout, Content | None]:
    view = VIEWS[shown.scene.view.view]
    if story.content:
        return "alone", story.content
    if story.withholds_view and view.has_plot:
        return "board", Content([])
    if story.withholds_view:
        return "alone", Content([text("First choose your answer. Then the picture appears here.", "blank")])
    layout, content = shown.layout, content_of(shown, at_rest)
    unknown = untaught(shown.scene.view)
    blocks = [
        block
        for block in (content.blocks if content else [])
        if not (_is_commentary(block) and (story.withholds_commentary or _uses(block, unknown)))
    ]
    if story.withholds_numbers:
        blocks = _only_to_look_at(blocks)
    if 0 < story.chart <= len(charts := _charts_in(blocks)):
        blocks = _without(blocks, charts[: story.chart - 1] + charts[story.chart :])
    if story.picture == "board" and layout == "beside":
        layout, blocks = "above", [block for block in blocks if _fits_under_plot(block)]
    elif story.picture == "view" and layout == "beside":
        layout = "alone"
    return layout, content and replace(content, blocks=blocks)


def _charts_in(blocks: Sequence[Block]) -> list[Block]:
    return [
        chart
        for block in blocks
        for chart in (_charts_in(block["blocks"]) if block["kind"] == "row" else [block])
        if chart["kind"] == "figure"
    ]


def _without(blocks: Sequence[Block], charts: list[Block]) -> list[Block]:
    kept: list[Block] = []
    for block in blocks:
        if block["kind"] == "row" and _charts_in([block]):
            kept += _without(block["blocks"], charts)
        elif not any(block is chart for chart in charts):
            kept.append(block)
    return kept


def _only_to_look_at(blocks: Sequence[Block]) -> list[Block]:
    """A control would let the student try before predicting."""
    kept: list[Block] = []
    for block in blocks:
        if block["kind"] == "row" and (parts := _only_to_look_at(block["blocks"])):
            kept.append({**block, "blocks": parts})
        elif block["kind"] == "figure":
            kept.append({**block, "scrub": None, "clicks": []})
        elif block["kind"] not in ("row", *_CONTROLS):
            kept.append(block)
    return kept


def _is_commentary(block: Block) -> bool:
    return block["kind"] == "fold" or (block["kind"] == "text" and block["tone"] in ("lead", "note"))


def _uses(block: Block, terms: frozenset[str]) -> bool:
    if block["kind"] == "fold":
        return any(_uses(part, terms) for part in block["blocks"])
    return block["kind"] == "text" and any(term in terms for term, _ in terms_in(str(block["text"])))


def _fits_under_plot(block: Block) -> bool:
    if block["kind"] == "row":
        return all(map(_fits_under_plot, block["blocks"]))
    return block["tone"] != "plain" if block["kind"] == "text" else block["kind"] not in _TOO_TALL
