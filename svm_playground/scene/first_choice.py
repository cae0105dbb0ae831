"""The columns that a task first takes from a file, and those that are no data."""

from typing import NamedTuple

from svm_core import InputError
from svm_core.io.choice import NO_LABEL, Choice, guess_one_or_two
from svm_core.io.held_out import set_column
from svm_core.io.other_tasks import guess_without_classes
from svm_core.io.table import Table
from svm_playground.wording import quoted


class Download(NamedTuple):
    """The layout of our own CSV download: "point", the inputs and any target, any class, then results."""

    inputs: range
    label: int
    has_target: bool


def as_download(table: Table) -> Download | None:
    names = table.given_names
    if (names[0], names[-1]) != ("point", "kind") or "set" not in names[2:]:
        return None
    end = len(names) - 1 - names[::-1].index("set")
    if names[end + 1] in ("prediction", "α") and "y (±1)" not in names:
        return Download(range(1, end), NO_LABEL, names[end + 1] == "prediction")
    end -= 1 + (names[end - 1] == "y (±1)")
    return Download(range(1, end), end, False) if end > 1 and names[end] == "class" else None


def no_data(table: Table) -> list[int]:
    """The column that says which rows train, or all that our own download adds to the points."""
    if download := as_download(table):
        return [at for at in range(len(table.names)) if at not in download.inputs and at != download.label]
    return [] if (at := set_column(table)) is None else [at]


def first_choice(table: Table, has_classes: bool, predicts: bool) -> Choice:
    ignored, download = no_data(table), as_download(table)
    if download:
        # Its board showed the first two inputs, or the first and the target.
        inputs = download.inputs
        ignored += inputs[1:-1] if download.has_target else inputs[2:]
        if not has_classes and len(inputs) > 1:
            up = inputs[-1 if download.has_target else 1]
            return Choice(inputs[0], up, NO_LABEL, "", None)
    try:
        return (
            guess_one_or_two(table, ignored)
            if has_classes
            else guess_without_classes(table, ignored, predicts)
        )
    except InputError as error:
        if download or not ignored:
            raise
        raise InputError(
            f"{error} The column {quoted(table.names[ignored[0]])} says which rows train."
        ) from None
