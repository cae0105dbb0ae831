"""Guess which columns of a table are the two features and the label, and which class is +1."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import TYPE_CHECKING

import numpy as np

from svm_core.errors import InputError
from svm_core.io.cells import folded
from svm_core.io.limits import MAX_CLASSES
from svm_core.io.vocabulary import (
    BACKGROUND_WORDS,
    GROUP_WORDS,
    LABEL_WORDS,
    SIDES,
    TIME_WORDS,
    names_an_id,
    says_nothing,
    words,
)
from svm_core.io.wording import counted, quoted, quoted_list

if TYPE_CHECKING:
    from svm_core.io.table import Table

# In place of the label, for a task without classes whose table has none.
NO_LABEL = -1
_STARTS_AS_NUMBER = re.compile(r"\W{0,3}\d")


@dataclass(frozen=True)
class Choice:
    """Columns by index, and classes by their names in `Table.class_counts`."""

    x: int
    y: int | None  # None: one feature, on a number line
    label: int
    positive: str
    negative: str | None  # None: all the other classes
    # In place of those two: these classes, or, if there are none, every row whatever its label.
    classes: tuple[str, ...] | None = None
    others: tuple[int, ...] = ()  # the features that the board does not show

    @property
    def features(self) -> tuple[int, ...]:
        return (self.x,) if self.y is None else (self.x, self.y)

    @property
    def has_classes(self) -> bool:
        return self.classes != ()


class Kind(IntEnum):
    """What a column of numbers seems to hold, from the best feature to the worst."""

    MEASUREMENT = auto()
    CODE = auto()
    TIME = auto()
    COUNTER = auto()
    CONSTANT = auto()
    ID = auto()


def guess(table: Table) -> Choice:
    numeric = table.numeric_columns()
    if table.row_count < 2:
        raise InputError("The file has only one row of data. Two classes need at least two rows.")
    if len(numeric) < 2:
        raise _too_few_features(table, numeric)
    label = _guess_label(table, numeric)
    negative, positive = guess_classes(table, label)
    x, y = guess_features(table, [at for at in numeric if at != label])
    return Choice(x, y, label, positive, negative)


def guess_one_or_two(table: Table, ignored: Collection[int] = ()) -> Choice:
    """As `guess`, among the columns that are not ignored, and with one feature if there is no second."""
    kept = [at for at in range(len(table.names)) if at not in ignored]
    table = table.only(kept)
    if table.row_count > 1 and (len(kept) == 1 or not table.numeric_columns()):
        raise _too_few_features(table, [], needs_two=False)
    try:
        choice = guess(table)
    except InputError:
        if (single := _guess_one(table)) is None:
            if len(kept) == 2 and table.row_count > 1:
                raise _no_label(table) from None
            raise
        choice = single
    measured = [at for at in choice.features if kind_of(table, at) != Kind.ID]
    if len(measured) == 1 and any(table.given_names):
        choice = replace(choice, x=measured[0], y=None)
    y = None if choice.y is None else kept[choice.y]
    return replace(choice, x=kept[choice.x], y=y, label=kept[choice.label])


def _guess_one(table: Table) -> Choice | None:
    """None if the table is more likely one of two features that has a fault, such as no label."""
    numeric = table.numeric_columns()
    labels = [
        at for at, column in enumerate(table.columns) if column.class_count and len({*numeric} - {at}) == 1
    ]
    if not labels:
        return None
    label = max(labels, key=lambda at: (_label_score(table, at), at))
    (x,) = set(numeric) - {label}
    others = [at for at in range(len(table.names)) if at not in (x, label)]
    if any(_has_units(table, at) for at in others):
        return None
    if _name_score(table, label) > 0 or label == table.declared_label:
        is_label = all(_name_score(table, at) <= _name_score(table, label) for at in (x, *others))
    elif table.columns[label].is_numeric:  # Beside classes in text, two columns of numbers are features.
        has_rival = any(table.columns[at].class_count for at in others)
        is_feature = table.given_names[label].lower() in ("x2", "x_2", "x₂")
        is_label = table.columns[label].class_count == 2 and not (has_rival or is_feature)
    else:
        is_label = not (_has_many_classes(table, label) or _has_units(table, label))
    if not is_label:
        return None
    negative, positive = guess_classes(table, label)
    return Choice(x, None, label, positive, negative)


def _has_units(table: Table, at: int) -> bool:
    """Whether a column of text may be a second feature that could not be read."""
    return _STARTS_AS_NUMBER.match(table.columns[at].cell(0)) is not None


def guess_classes(table: Table, label: int) -> tuple[str, str]:
    """The two largest classes as (negative, positive). The later in sort order is +1, unless a name says."""
    counts = table.class_counts(label)
    if len(counts) < 2:
        raise _too_few_classes(table, label)
    largest = sorted(counts, key=lambda name: -counts[name])[:2]
    values = table.columns[label].classes.values
    if all(name in values for name in largest):
        negative, positive = sorted(largest, key=values.__getitem__)
    else:
        negative, positive = sorted(
            largest, key=lambda name: (SIDES.get(folded(name), 0), folded(name), name)
        )
    return negative, positive


def kind_of(table: Table, at: int) -> Kind:
    column, name = table.columns[at], table.given_names[at]
    values, rows = column.finite_values, table.row_count
    all_differ = column.is_whole and values.size == rows
    under_blank_heading = at == 0 and not name and any(table.given_names)
    if (column.is_whole and names_an_id(name)) or (under_blank_heading and column.is_whole):
        return Kind.ID
    if values.size == 1:
        return Kind.CONSTANT
    # In the first column, shuffled row numbers are still row numbers.
    consecutive = all_differ and rows > 2 and values[-1] == values[0] + rows - 1
    if consecutive and (at == 0 or np.array_equal(values, column.numbers)):
        return Kind.COUNTER
    if says_nothing(name) and _holds_ids(table, at):
        return Kind.ID
    years = column.is_whole and values[0] >= 1900 and values[-1] <= 2100
    dates = column.is_whole and values[0] >= 1900_01_01 and values[-1] <= 2100_12_31
    if _names_a_time(name) or (years and not name) or (dates and np.all(values % 10_000 <= 12_31)):
        return Kind.TIME
    mostly_missing = 2 * np.isfinite(column.numbers).sum() < rows
    if mostly_missing or values.size <= min(5, max(2, rows // 6)) < rows - 1:
        return Kind.CODE
    return Kind.MEASUREMENT


def _holds_ids(table: Table, at: int) -> bool:
    """Ids lead a row, or follow its label. A few may repeat, as when a patient comes twice."""
    column, rows = table.columns[at], table.row_count
    values = column.finite_values
    leads = at == 0 or (at == 1 and table.columns[0].class_count in (2, 3))
    if not (leads and column.is_whole and values[0] >= 0 and values.size >= 0.8 * rows):
        return False
    long_and_unrounded = np.median(values) >= 10_000 and np.any(values % 10)
    # So many measurements in so narrow a range would have some values in common.
    crowded = values.size == rows >= 20 and rows**2 > 10 * (values[-1] - values[0])
    return bool(long_and_unrounded or crowded)


def _names_a_time(name: str) -> bool:
    """True of "year" and "Date Egg"; not of "income per year" or "age_yr"."""
    parts = words(name)
    return bool(parts) and (parts[0] in TIME_WORDS or parts[-1] in ("date", "timestamp"))


def guess_features(table: Table, candidates: list[int]) -> tuple[int, int]:
    by_name = {table.given_names[at].lower(): at for at in reversed(candidates)}
    if "x" in by_name and "y" in by_name:
        return by_name["x"], by_name["y"]
    x, y = sorted(sorted(candidates, key=lambda at: kind_of(table, at))[:2])
    return x, y


def guess_label_beside(table: Table, features: Collection[int]) -> int:
    others = [at for at in table.label_columns() if at not in features]
    if table.declared_label is not None and table.declared_label in others:
        return table.declared_label
    likely = [at for at in others if _name_score(table, at) > 0 or not _has_many_classes(table, at)]
    if not likely:
        raise InputError("No column beside these features looks like a label. Name one with label=.")
    return max(likely, key=lambda at: (_label_score(table, at), at))


def _guess_label(table: Table, numeric: list[int]) -> int:
    if table.declared_label is not None:
        candidates = [table.declared_label] if table.columns[table.declared_label].class_count else []
    else:
        # Columns of one class compete too: if one wins, that is what the user has to be told.
        candidates = [at for at, column in enumerate(table.columns) if column.class_count]
    if not candidates:
        raise _no_label(table)
    ranked = sorted(candidates, key=lambda at: (_label_score(table, at), at), reverse=True)
    possible = [at for at in ranked if len(numeric) > 2 or at not in numeric]
    if not possible:
        if _label_score(table, ranked[0]) <= 0 or (
            len(table.names) == 2 and not _name_score(table, ranked[0])
        ):
            raise _no_label(table)
        raise _too_few_features(table, [at for at in numeric if at != ranked[0]])
    best = possible[0]
    if best in numeric and _has_many_classes(table, best) and _name_score(table, best) <= 0:
        raise _no_label(table)  # just another measurement, in whole numbers
    return best if table.columns[best].class_count > 1 else _stand_in(table, numeric, possible)


def _stand_in(table: Table, numeric: list[int], ranked: list[int]) -> int:
    """Another label, such as sex in a table of one species; or the one-class label, if none convinces."""
    best = ranked[0]
    varying = {at for at in numeric if table.columns[at].finite_values.size > 1}
    for at in ranked:
        column = table.columns[at]
        plain_pair = column.class_count == 2 and _name_score(table, best) <= 0
        convincing = plain_pair or not column.is_numeric or _name_score(table, at) > 0
        if column.class_count > 1 and convincing and len(varying - {at}) >= 2:
            return at
    return best


def _label_score(table: Table, at: int) -> int:
    column, rows = table.columns[at], table.row_count
    count, labelled = column.class_count, sum(column.classes.counts.values())
    return (
        _name_score(table, at)
        + 3 * (at == len(table.columns) - 1)
        + (at == 0)
        + 2 * (count == 2)
        + 2 * (not column.is_numeric)
        - 4 * _has_many_classes(table, at)
        - 2 * (count > 10)
        - 2 * (labelled < rows)
        - 4 * (2 * labelled < rows)
        - 4 * (column.is_numeric and kind_of(table, at) == Kind.TIME)
    )


def _has_many_classes(table: Table, at: int) -> bool:
    return table.columns[at].class_count > max(3, table.row_count // 3)


def _name_score(table: Table, at: int) -> int:
    name = table.given_names[at]
    parts = set(words(name))
    if name.lower() == "y":  # beside an x, it is more likely a coordinate
        return 0 if "x" in table.given_names or "X" in table.given_names else 6
    if parts & BACKGROUND_WORDS or _names_a_time(name):
        return -4
    if parts & LABEL_WORDS:
        return 10 if len(parts) == 1 else 5
    if parts & GROUP_WORDS:
        return 4 if len(parts) == 1 else 2
    return -4 if names_an_id(name) else 0


def _too_few_features(table: Table, numeric: list[int], needs_two: bool = True) -> InputError:
    needed, verb = ("two columns of numbers", "are") if needs_two else ("a column of numbers", "is")
    if len(table.names) == 1:
        return InputError(
            f"The file has only one column. It needs {needed} and a label, "
            "separated by commas, semicolons, tabs or spaces."
        )
    found = f"only {quoted(table.names[numeric[0]])} has them" if numeric else "none was found"
    first_row = quoted_list([column.cell(0) for column in table.columns])
    return InputError(
        f"{needed.capitalize()} {verb} needed beside the label, but {found}. "
        f"Line {table.lines[0]} reads {first_row}."
    )


def _no_label(table: Table) -> InputError:
    for at, column in enumerate(table.columns):
        if _name_score(table, at) > 0 and not any(column.distinct):
            return _too_few_classes(table, at)
    problem = f"No column can be the label among {quoted_list(table.names)}."
    if table.declared_label is not None:
        problem = f"The values in {quoted(table.names[table.declared_label])} are not classes."
    return InputError(
        f"{problem} A label sorts the rows into 2 to {MAX_CLASSES} classes, such as 0 and 1, "
        "with several rows in each."
    )


def _too_few_classes(table: Table, label: int) -> InputError:
    counts, name = table.class_counts(label), quoted(table.names[label])
    if not counts:
        return InputError(f"The label column {name} is empty.")
    ((only, rows),) = counts.items()
    problem = f"The label column {name} has only one class, {quoted(only)} ({counted(rows, 'row')})."
    return InputError(" ".join([problem, "An SVM needs two.", *table.notes]))
