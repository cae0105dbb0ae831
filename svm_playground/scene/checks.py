"""Checks on values that arrive as JSON, from a file, a link or the board. Each raises InputError."""

import json
from typing import Any

from svm_core import InputError
from svm_playground.scene.state import Point, Window
from svm_playground.wording import quoted

# Squares and their sums must stay well inside double precision.
LARGEST_COORDINATE = 1e100


def parsed(text: str | bytes) -> dict[str, Any]:
    try:
        return mapping(json.loads(text), "the content")
    except (ValueError, RecursionError):
        raise InputError("it is not complete, valid JSON.") from None


def mapping(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be an object.")
    return value


def sequence(value: object, what: str, most: int, fewest: int = 0) -> list[Any]:
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        size = f"{most}" if fewest == most else f"{fewest} to {most:,}"
        raise InputError(f"{what} must be a list of {size} items.")
    return value


def numbers(value: object, what: str, count: int, largest: float = LARGEST_COORDINATE) -> list[float]:
    items = sequence(value, what, count, count)
    for item in items:
        if type(item) not in (int, float) or not abs(item) <= largest:
            raise InputError(f"{what} holds {quoted(item)}, which is not a usable number.")
    return [float(item) for item in items]


def index(value: object, what: str, size: int) -> int:
    if type(value) is not int or not 0 <= value < size:
        raise InputError(f"{what} must be a whole number below {size:,}, not {quoted(value)}.")
    return value


def text(value: object, what: str) -> str:
    # JSON can spell half of a surrogate pair, which cannot be sent to a browser.
    if not isinstance(value, str) or value.encode(errors="replace").decode() != value:
        raise InputError(f"{what} must be text.")
    return value


def point(value: object) -> Point:
    x, y, sign = numbers(value, "a point", 3)
    if sign not in (-1, 1):
        raise InputError(f"a point's class must be -1 or 1, not {quoted(sign)}.")
    return Point(x, y, int(sign))


def window(value: object) -> Window | None:
    if value is None:
        return None
    box = Window(*numbers(value, "the window", 4, 10 * LARGEST_COORDINATE))
    if min(box.right - box.left, box.top - box.bottom) < 1 / LARGEST_COORDINATE:
        raise InputError("the window is empty.")
    return box
