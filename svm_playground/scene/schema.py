"""The shapes of stored scenes, and the one check of whatever arrives as JSON. See docs/scenes.md."""

import json
import re
from typing import Annotated, Any, NotRequired, TypedDict, TypeVar

import msgspec
from msgspec import Meta

from svm_core import InputError
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.task_settings import MAX_CLASSES, MAX_COLUMNS
from svm_playground.wording import quoted

# Squares and their sums must stay well inside double precision.
LARGEST_COORDINATE = 1e100

Coordinate = Annotated[float, Meta(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Edge = Annotated[float, Meta(ge=-10 * LARGEST_COORDINATE, le=10 * LARGEST_COORDINATE)]
Unit = Annotated[float, Meta(ge=1 / LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Index = Annotated[int, Meta(ge=0, lt=MAX_POINTS)]
Pair = tuple[Coordinate, Coordinate]
Row = tuple[Coordinate, Coordinate, float]  # x, y and the class's code
Box = tuple[Edge, Edge, Edge, Edge]  # left, right, bottom, top
_FEW = Meta(max_length=MAX_POINTS)

_Classes = Annotated[tuple[str, ...], Meta(max_length=MAX_CLASSES)]
_Names = Annotated[tuple[str, ...], Meta(max_length=MAX_COLUMNS)]
_Slice = Annotated[dict[str, Coordinate], Meta(max_length=MAX_COLUMNS)]


class StoredOthers(TypedDict):
    """The columns that the board does not show, with a row for each point."""

    names: _Names
    rows: Annotated[list[list[Coordinate]], _FEW]


class StoredPoints(TypedDict):
    axes: tuple[str, str]
    classes: _Classes
    rows: Annotated[list[Row], _FEW]
    held: NotRequired[Annotated[list[Index], _FEW]]
    others: NotRequired[StoredOthers]


class StoredColumns(TypedDict):
    x: str
    y: str
    positive: str
    negative: NotRequired[str | None]
    without: NotRequired[_Names]


class StoredTyped(TypedDict):
    axes: tuple[str, str]
    classes: _Classes
    extent: Box


class StoredEdits(TypedDict, total=False):
    typed: StoredTyped
    changed: Annotated[list[tuple[Index, Coordinate, Coordinate, float]], _FEW]
    removed: Annotated[list[Index], _FEW]
    added: Annotated[list[Row], _FEW]
    slices: Annotated[list[_Slice], _FEW]


class StoredFit(TypedDict):
    """The table of settings checks `settings`."""

    settings: dict[str, Any]
    columns: NotRequired[StoredColumns | None]
    edits: NotRequired[StoredEdits]
    scaling: NotRequired[tuple[Coordinate, Coordinate, Unit, Unit]]


class Document(StoredFit, total=False):
    points: StoredPoints
    window: Box | None
    ghost: StoredFit


Shape = TypeVar("Shape")
_PLAIN_TYPES = {"float": "number", "int": "whole number", "str": "text", "array": "list", "bool": "switch"}


def parsed(text: str | bytes) -> dict[str, Any]:
    try:
        content = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("it is not complete, valid JSON.") from None
    if not isinstance(content, dict):
        raise InputError("the content must be an object.")
    return content


def checked(value: object, shape: type[Shape]) -> Shape:
    """The value in this shape, less any other keys. InputError names the first place that differs."""
    try:
        # JSON can spell half of a surrogate pair, which cannot be sent on to a browser.
        json.dumps(value, ensure_ascii=False).encode()
        return msgspec.convert(value, shape)
    except (UnicodeError, RecursionError):
        raise InputError("part of its text is garbled.") from None
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$")
    place = quoted(path.strip(".`")) if path else "it"
    names = re.findall(r"`([^` ]+)", problem)
    if "missing" in problem:
        raise InputError(f"{place} lacks {quoted(names[0])}.")
    raise InputError(f"{place} is not a usable {_PLAIN_TYPES.get(names[0], names[0]) if names else 'value'}.")
