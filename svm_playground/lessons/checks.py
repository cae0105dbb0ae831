"""Checks on the values in a lesson file, whose author needs to know what to write. Each raises InputError."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from svm_core import InputError
from svm_playground.wording import quoted


@contextmanager
def within(place: str) -> Iterator[None]:
    """Puts the step or the key before an error that cannot know it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place} {error}") from None


def names(values: list[Any], what: str, known: Collection[str]) -> list[str]:
    for value in values:
        if text(value, what) not in known:
            raise InputError(f"{what} must be a list from {', '.join(known)}, without {quoted(value)}.")
    return values


def mapping(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} must be an object.")
    return value


def sequence(value: object, what: str, most: int, fewest: int = 0) -> list[Any]:
    if not isinstance(value, list) or not fewest <= len(value) <= most:
        size = f"{most}" if fewest == most else f"{fewest} to {most:,}"
        raise InputError(f"{what} must be a list of {size} items.")
    return value


def index(value: object, what: str, size: int) -> int:
    if type(value) is not int or not 0 <= value < size:
        raise InputError(f"{what} must be a whole number below {size:,}, not {quoted(value)}.")
    return value


def text(value: object, what: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{what} must be text.")
    return value
