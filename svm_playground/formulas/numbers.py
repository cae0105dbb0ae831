"""Typed numbers, such as 1/3, 2^-5 and √2/4, alone or in a list."""

import math
import re
from contextlib import suppress

from svm_playground.formulas.spelling import plain
from svm_playground.formulas.whitelist import Parser


def with_decimal_point(text: str) -> str:
    """A comma is a decimal comma, unless it could as well separate thousands."""
    if not re.fullmatch(r"\s*[-+−]?\d*,\d*([eE][-+−]?\d+)?\s*", text):
        return text
    return re.sub(r"^([-+−]?0),|,(?!\d{3}$)", r"\1.", text.strip(), count=1)


def read_number(text: str, decimal_comma: bool = True) -> float:
    """A finite number, or an InputError that points at the mistake."""
    text = with_decimal_point(text) if decimal_comma else text
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return number
    return tidy(float(Parser(text, {}).one()()))


def read_numbers(text: str) -> tuple[float, ...]:
    """(2.5, 1/3), -2 2, or with decimal commas 2,5; 1. Empty text has no numbers."""
    return tuple(map(read_number, split_list(text)))


def tidy(number: float) -> float:
    """Without the rounding error of its arithmetic, so that 3×10⁻¹ is the same number as 0.3."""
    rounded = float(f"{number:.12g}")
    return (rounded if abs(rounded - number) <= 2 * math.ulp(number) else number) + 0.0


def split_list(text: str, by_any: bool = False) -> list[str]:
    """Semicolons or tabs part the items; failing those, commas; failing those, spaces between two values."""
    text = unbracketed(text)
    outside = _outside_brackets(text)
    partings = [r"[;\t\n]", ",", r"(?<![-+*/^√\s])\s+(?![*/^\s]|[-+]\s)"]
    used = partings if by_any else [marks for marks in partings if re.search(marks, outside)][:1] or partings
    cuts = [0, *(end for gap in re.finditer("|".join(used), outside) for end in gap.span()), len(text)]
    items = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return [item for item in items if item]


def unbracketed(text: str) -> str:
    """Without a pair of brackets around the whole."""
    text = text.strip()
    return text[1:-1].strip() if re.fullmatch(r"\(#*\)", _outside_brackets(text)) else text


def _outside_brackets(text: str) -> str:
    """The text with # for all that is inside brackets."""
    depth, kept = 0, []
    for typed, character in zip(text, plain(text), strict=True):
        depth -= character == ")"
        kept.append("#" if depth > 0 else ";" if typed == ";" else character)
        depth += character == "("
    return "".join(kept)
