"""Checks on the values in a lesson file, whose author needs to know what to write. Each raises InputError."""

from typing import Any

from svm_core import InputError
from svm_playground.wording import quoted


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
