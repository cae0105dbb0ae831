"""Blocks as the board gets them: their words typeset, in the visitor's notation."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, cast

from svm_playground.blocks.kinds import Block
from svm_playground.scene.settings import NOTATION
from svm_playground.typesetting import plain, typeset
from svm_playground.typesetting.glossary import term_of
from svm_playground.typesetting.notation import USUAL, Notation

_TYPESET = {"text": ("text",), "terms": ("items",), "table": ("header", "rows"), "button": ("label",)}
_CONTROLS = ("slider", "choice", "switch", "entry")
_PLAIN = ("label", "help", "title", "description", "detail")
_PLOTLY_TEXTS = ("text", "name", "ticktext", "hovertemplate")


def typeset_blocks(blocks: Iterable[Block], notation: Notation) -> list[Block]:
    return [cast(Block, _typeset(dict(block), notation)) for block in blocks]


def _typeset(block: dict[str, Any], notation: Notation) -> dict[str, Any]:
    # The choice of a notation must name them all.
    if block.get("verbatim") or block.get("key") in NOTATION:
        return block
    rich = _TYPESET.get(block["kind"], ())
    # A tap on a button is for the button.
    set_words = partial(typeset, notation=notation, marks_terms=block["kind"] != "button")
    if block["kind"] == "button" and "$" in block["label"]:
        block["spoken"] = plain(block["label"], notation)
    for name in block.keys() & {*rich, *_PLAIN}:
        block[name] = _each(block[name], set_words if name in rich else partial(plain, notation=notation))
    if "blocks" in block:
        block["blocks"] = typeset_blocks(block["blocks"], notation)
    if "options" in block:
        block["options"] = _each(block["options"], notation.in_label)
    if block["kind"] in _CONTROLS:
        names = (block["label"], *block.get("options", {}).values())
        block["terms"] = {name: term for name in names if (term := term_of(name))}
    if block.get("figure") and notation != USUAL:
        block["figure"] = _renamed_in_figure(block["figure"], notation)
    return block


def _each(part: Any, write: Callable[[str], Any]) -> Any:
    if isinstance(part, dict):
        return {name: _each(value, write) for name, value in part.items()}
    return write(part) if isinstance(part, str) else [_each(item, write) for item in part]


def _renamed_in_figure(part: Any, notation: Notation, key: str = "") -> Any:
    """`charts.literal` keeps a user's names out of this."""
    if isinstance(part, dict):
        return {name: _renamed_in_figure(value, notation, name) for name, value in part.items()}
    if isinstance(part, list):
        return [_renamed_in_figure(item, notation, key) for item in part]
    return notation.in_label(part) if key in _PLOTLY_TEXTS and isinstance(part, str) else part
