"""TeX as a tree of MathML elements. The page builds the tree node by node, so no text can become markup.

The TeX may use Unicode for what it would otherwise spell out: ½‖w‖² + CΣᵢξᵢ.
"""

import html
import re
import unicodedata
from functools import lru_cache
from itertools import pairwise
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from svm_core import InputError
from svm_playground.typesetting.glossary import SYMBOLS
from svm_playground.wording import quoted

# Text, or (tag, attributes, *children).
Node = Any

_LOWERED, _RAISED = "₀₁₂₃₄₅₆₇₈₉ᵢⱼ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀᵈ"
_SPELLED = str.maketrans({"½": r"\tfrac{1}{2}", "Σ": r"\sum ", "∂": r"\partial "})
_CALLS = re.compile(r"(?<![\\a-zA-Z])(exp|max|min|log(?:2|10)?|sign|(?:sin|cos|tan)h?)(?=\()")
_DECIMAL = re.compile(r"(?<![\w.,])(\d{1,3}(,\d{3})+(\.\d+)?|\d+\.\d+)(?![a-z\d])")
_ATTRIBUTES = {
    *("accent", "columnalign", "displaystyle", "fence", "form", "linethickness", "mathcolor", "mathvariant"),
    *("maxsize", "minsize", "scriptlevel", "stretchy", "width"),
}
_FENCES = frozenset("‖|")


def mathml(tex: str) -> Node:
    """During a drag only the decimals change, so each shape of formula is converted once."""
    decimals: list[str] = []

    def set_aside(decimal: re.Match[str]) -> str:
        decimals.append(decimal[0])
        return f"0.0000{len(decimals) - 1}"

    def filled(node: Node) -> Node:
        if isinstance(node, str):
            return re.sub(r"0\.0000(\d+)", lambda place: decimals[int(place[1])], node)
        return (*node[:2], *map(filled, node[2:]))

    try:
        shape = _converted(_DECIMAL.sub(set_aside, tex))
    except Exception as error:  # The converter has no one kind of error.
        cause = f": {error}" if isinstance(error, InputError) else ". Check its braces, ^ and _."
        raise InputError(f"the formula {quoted(tex)} cannot be typeset{cause}") from None
    return filled(shape) if decimals else shape


@lru_cache(maxsize=2048)
def _converted(tex: str) -> Node:
    tex = re.sub("(.)\u0303", r"\\tilde{\1}", tex)
    for letters, sign in ((_LOWERED, "_"), (_RAISED, "^")):
        for run in sorted(set(re.findall(f"[{letters}]+", tex)), key=len, reverse=True):
            tex = tex.replace(run, f"{sign}{{{unicodedata.normalize('NFKC', run)}}}")
    tex = re.sub(r"(?<![\\\w])(exp|max|min)\b", r"\\\1", tex.translate(_SPELLED))
    tex = _CALLS.sub(r"\\operatorname{\1}", tex)
    return ("math", {}, *map(_node, convert_to_element(tex)))


def _node(element: Element) -> Node:
    tag, text = element.tag, html.unescape(element.text or "")
    attributes = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    if tag == "mi" and text.startswith("\\"):
        raise InputError(f"there is no command {text}.")
    if text in _FENCES and attributes.get("stretchy") != "true":
        # As an operator, it would get space on both sides.
        tag, attributes = "mi", {"mathvariant": "normal"}
    elif tag == "mi" and len(text) == 1 and not text.isalpha():
        tag, attributes = ("mn", {}) if text in "∞∂" else ("mo", {})
    elif tag == "mi" and len(text) == 1 and not attributes:
        attributes = {"class": "svm-letter"} | ({"data-term": SYMBOLS[text]} if text in SYMBOLS else {})
    elif text in ("∑", "∏", "∫") or attributes.get("stretchy") == "true":
        attributes["class"] = "svm-large"
    children: list[Node] = [text] if text else [_node(child) for child in element]
    _mark_signs(children)
    if tag == "msub" and children[0][2:] in (("w",), ("β",)) and children[1][2:] == ("0",):
        # In some notations this is the bias.
        children[0] = ("mi", {**children[0][1], "data-term": "b"}, children[0][2])
    return children[0] if tag == "mrow" and len(children) == 1 else (tag, attributes, *children)


def _mark_signs(row: list[Node]) -> None:
    """A minus at the start or after another operator is a sign, with no space after it."""
    opened: list[Node] = [("mo", {}, "("), *row]
    for place, (before, node) in enumerate(pairwise(opened)):
        if node[0] == before[0] == "mo" and node[2:] in (("−",), ("+",), ("±",)) and before[2] not in ")]":
            row[place] = ("mo", {"form": "prefix"}, node[2])
