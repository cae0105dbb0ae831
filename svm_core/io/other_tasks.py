"""Guesses for the tasks beyond two classes in two columns: a target, more classes and more columns."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from svm_core.errors import InputError
from svm_core.io.choice import NO_LABEL, Choice, Kind, guess_features, guess_one_or_two, kind_of
from svm_core.io.table import Table
from svm_core.io.vocabulary import TARGET_WORDS, words
from svm_core.io.wording import quoted, quoted_list

# A column of numbers with more values than this holds amounts, not classes.
_FEW_VALUES = 10
_NO_MEASUREMENT = (Kind.ID, Kind.COUNTER, Kind.CONSTANT)


def guess_without_classes(table: Table, ignored: Collection[int], predicts: bool) -> Choice:
    """Where it `predicts`, y is the target. A label is only noted, so that it is not taken for a feature."""
    numeric = [at for at in table.numeric_columns() if at not in ignored]
    if len(numeric) <= predicts:
        needed = "Regression needs two columns of numbers" if predicts else "A column of numbers is needed"
        found = f"only {quoted(table.names[numeric[0]])} has them" if numeric else "none was found"
        first_row = quoted_list([column.cell(0) for column in table.columns])
        raise InputError(f"{needed}, but {found}. Line {table.lines[0]} reads {first_row}.")
    choice = Choice(numeric[0], None, NO_LABEL, "", None)
    with suppress(InputError):
        guessed = guess_one_or_two(table, ignored)
        choice = choice if holds_amounts(table, guessed.label) else guessed
    features = [at for at in numeric if at != choice.label and kind_of(table, at) != Kind.ID]
    features = features if len(features) > predicts else numeric
    if predicts:
        y = _target(table, numeric, features)
        inputs = [at for at in features if at != y]
        x = min(inputs, key=lambda at: (table.names[at].lower() != "x", kind_of(table, at)))
        return replace(choice, x=x, y=y)
    across, up = guess_features(table, features) if len(features) > 1 else (features[0], None)
    return replace(choice, x=across, y=up)


def holds_amounts(table: Table, at: int) -> bool:
    column = table.columns[at]
    return column.is_numeric and column.finite_values.size > _FEW_VALUES


def named_target(table: Table, among: Iterable[int]) -> int | None:
    """The column that the file marks, or that has a name such as `price`. Two values are only a label."""

    def merit(at: int) -> int:
        parts, name = words(table.given_names[at]), table.given_names[at].lower()
        if at == table.declared_label or name in ("y", "target"):
            return 3
        return 0 if TARGET_WORDS.isdisjoint(parts) else 1 + (len(parts) == 1)

    named = [at for at in among if merit(at) and table.columns[at].finite_values.size > 2]
    return max(named, key=lambda at: (merit(at), at), default=None)


def _target(table: Table, numeric: list[int], features: list[int]) -> int:
    """Without a name to go by, it is the last measurement."""
    if (named := named_target(table, numeric)) is not None:
        return named
    return max(features[1:], key=lambda at: (kind_of(table, at) in (Kind.MEASUREMENT, Kind.COUNTER), at))


def largest_classes(table: Table, choice: Choice, most: int) -> tuple[str, ...]:
    """In sort order. If there are only two, they keep their sides."""
    counts = table.class_counts(choice.label) if 0 <= choice.label < len(table.names) else {}
    if len(counts) < 2:
        raise InputError("The chosen label does not have two classes.")
    if len(counts) == 2:
        return tuple(sorted(counts, key=lambda name: name == choice.positive))
    largest = sorted(counts, key=lambda name: -counts[name])[:most]
    return tuple(name for name in counts if name in largest)


def usual_columns(table: Table, offered: Iterable[int], most: int) -> list[int]:
    """The first measurements. A column whose gaps would cost half of the rows is passed over."""
    is_whole, chosen = np.ones(table.row_count, bool), list[int]()
    for at in offered:
        if len(chosen) == most:
            break
        with_it = is_whole & np.isfinite(table.columns[at].numbers)
        if 2 * with_it.sum() > table.row_count and kind_of(table, at) not in _NO_MEASUREMENT:
            is_whole = with_it
            chosen.append(at)
    return chosen
