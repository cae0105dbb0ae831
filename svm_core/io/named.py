"""The columns that a caller of `read_points` names. What is not named is guessed."""

from collections.abc import Iterable
from numbers import Integral

from svm_core.errors import InputError
from svm_core.io.choice import (
    Choice,
    Kind,
    guess,
    guess_classes,
    guess_features,
    guess_label_beside,
    guess_one_or_two,
    kind_of,
)
from svm_core.io.limits import MAX_CLASSES
from svm_core.io.table import Table
from svm_core.io.wording import quoted, quoted_list

ALL = "all"


def choose(table: Table, features: object, label: object) -> tuple[Choice, list[int]]:
    """The choice of label and classes, and every feature. A Choice itself has room for two."""
    if features is None and label is None:
        return (choice := guess(table)), list(choice.features)
    at = None if label is None else _label(table, label)
    if features is None or (isinstance(features, str) and features == ALL):
        at = guess_one_or_two(table).label if at is None else at
        columns = _unnamed_features(table, at, wants_all=features is not None)
    else:
        columns = _features(table, features)
        at = guess_label_beside(table, columns) if at is None else at
        if at in columns:
            raise InputError(f"{quoted(table.names[at])} is the label, so take it out of the features.")
    negative, positive = guess_classes(table, at)
    return Choice(columns[0], columns[1] if len(columns) > 1 else None, at, positive, negative), columns


def _column(table: Table, name: object) -> int:
    if isinstance(name, str | Integral) and (text := str(name).strip()) in table.names:
        return table.names.index(text)
    # pandas numbers the columns that have no names.
    if isinstance(name, Integral) and name in range(len(table.names)) and not table.given_names[int(name)]:
        return int(name)
    raise InputError(f"The table has no column {name!r}. Choose among {quoted_list(table.names)}.")


def _label(table: Table, name: object) -> int:
    if not table.columns[at := _column(table, name)].class_count:
        raise InputError(
            f"The values in {quoted(table.names[at])} are not classes. "
            f"Choose a label that sorts the rows into 2 to {MAX_CLASSES} classes."
        )
    return at


def _features(table: Table, names: object) -> list[int]:
    given = names if isinstance(names, Iterable) and not isinstance(names, str) else []
    columns = [_column(table, name) for name in given]
    if not columns:
        raise InputError(f'features must be a list of column names, or "{ALL}", not {names!r}.')
    for at in columns:
        if not table.columns[at].is_numeric:
            raise InputError(f"{quoted(table.names[at])} does not hold numbers. Take it out of the features.")
    return columns


def _unnamed_features(table: Table, label: int, wants_all: bool) -> list[int]:
    numeric = [at for at in table.numeric_columns() if at != label]
    if not wants_all and len(numeric) > 1:
        return list(guess_features(table, numeric))
    # In a table that is sorted by class, row numbers would give the label away.
    if wants_all and (measured := [at for at in numeric if kind_of(table, at) != Kind.ID]):
        return measured
    found = f"numbers only in {quoted_list([table.names[at] for at in numeric])}" if numeric else "no numbers"
    raise InputError(
        f"Beside the label {quoted(table.names[label])}, the table has {found}. "
        "Name the features, or choose another label."
    )
