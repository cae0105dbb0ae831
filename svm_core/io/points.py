"""Take labelled points from a table, and say what was left out or changed on the way."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from svm_core.class_codes import members_of, signs_of
from svm_core.errors import InputError
from svm_core.io.cells import as_text, folded, is_missing
from svm_core.io.choice import Choice, Kind, kind_of
from svm_core.io.column import NO_CLASS
from svm_core.io.grid import Body, check_size
from svm_core.io.layout import COMMA_NOTE
from svm_core.io.limits import MAX_FILE_BYTES
from svm_core.io.named import choose
from svm_core.io.options import Guess, Guesses
from svm_core.io.table import Table, read_table
from svm_core.io.vocabulary import LABEL_WORDS, SIDES
from svm_core.io.wording import counted, lines_note, listed, quoted, quoted_cells, quoted_list

if TYPE_CHECKING:
    import pandas

REST = "the rest"
# Beyond this, the square of a value overflows, and with it every kernel.
_LARGEST_VALUE = 1e150
_MOST_MERGE_NOTES = 4


@dataclass(frozen=True, eq=False)
class Selection:
    X: NDArray[np.float64]  # n × 2 on the board; with one feature, the second column is 0 and has no name
    signs: NDArray[np.int64]  # as in class_codes.py
    axis_names: tuple[str, str]
    class_names: tuple[str, ...]  # negative, positive, then any others
    notes: tuple[str, ...]
    rows: NDArray[np.intp]  # of the table
    other_names: tuple[str, ...] = ()  # the features that the board does not show
    others: NDArray[np.float64] | None = None  # n × len(other_names)

    def among(self, kept: NDArray[np.bool_] | NDArray[np.int64]) -> "Selection":
        others = None if self.others is None else self.others[kept]
        return replace(self, X=self.X[kept], signs=self.signs[kept], rows=self.rows[kept], others=others)


@dataclass(frozen=True, eq=False)
class Points:
    X: NDArray[np.float64]  # a column for each feature
    y: NDArray[Any]  # two distinct labels: numbers if both are, else text
    notes: tuple[str, ...]


def read_points(
    path: "str | os.PathLike[str] | pandas.DataFrame",
    *,
    features: Iterable[str] | None = None,
    label: str | None = None,
) -> Points:
    """Read features and a two-class label from a DataFrame, or any file that the upload takes.

    `features` is a list of column names, or "all" for every column of numbers but the label and ids.
    Whatever is not named is guessed as in the upload panel, which takes two features. `notes` says what
    was left out or merged. Raises InputError, naming the cause, if the table cannot be used.
    """
    table = _table_in_file(path) if isinstance(path, str | os.PathLike) else _table_in_frame(path)
    choice, columns = choose(table, features, label)
    selection = select_points(table, choice, columns)
    notes = selection.notes
    if len(table.names) > 3:
        used = f"The features are {quoted_list([table.names[at] for at in columns])}"
        notes += (f"{used}, and the label is {quoted(table.names[choice.label])}.",)
    others = [name for at, name in enumerate(table.names) if at not in (*columns, choice.label)]
    if isinstance(features, str) and others:
        notes += (f"Left out, as text or ids: {quoted_list(others)}.",)

    names, values = selection.class_names, table.columns[choice.label].classes.values
    labels: NDArray[Any]
    if all(name in values for name in names):
        numbers = [values[name] for name in names]
        labels = np.array(numbers, int if all(n.is_integer() and abs(n) < 2**53 for n in numbers) else float)
    elif names[0] < names[1]:
        labels = np.array(names)
    elif folded(names[0]) < folded(names[1]):
        # Capitals sort first, so `fit` would take "fail", not "Pass", as +1.
        labels = np.array([folded(name) for name in names])
        notes += (f"The labels {quoted_list(names)} were put in lower case, to sort in that order.",)
    else:
        labels = np.array([-1, 1])  # "+" sorts before "-", and "blue" before "orange"
        notes += (f"The labels {quoted_list(names)} became −1 and +1, to sort in that order.",)
    return Points(selection.X[:, : len(columns)], labels[(selection.signs > 0).astype(int)], notes)


def _table_in_file(path: str | os.PathLike[str]) -> Table:
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Cannot read “{path}”: {getattr(error, 'strerror', None) or error}.") from error
    return read_table(content, Path(path).name)


def _table_in_frame(frame: Any) -> Table:
    """Its rows count as lines from 1. The index is not read."""
    if not hasattr(frame, "columns") or not hasattr(frame, "iloc"):
        raise InputError(f"read_points takes a path or a pandas DataFrame, not {type(frame).__name__}.")
    if frame.empty:
        raise InputError("The DataFrame is empty.")
    check_size(*frame.shape)
    cells = [list(map(as_text, column)) for column in frame.to_numpy(object, na_value=None).T.tolist()]
    # pandas numbers the columns that have no names.
    names = ["" if name == at else as_text(name).strip() for at, name in enumerate(frame.columns)]
    return Table(Body(names, cells, np.arange(len(frame)) + 1, []), Guesses(frozenset()))


def select_points(table: Table, choice: Choice, features: Sequence[int] = ()) -> Selection:
    """The usable rows of the chosen classes. Raises InputError unless two classes remain, or none is wanted.

    `features` takes the place of the choice's own, where there are more than two.
    """
    _check(table, choice)
    features = features or choice.features
    signs, unlabelled = _signs_of_rows(table, choice)
    kept, left_out = usable_rows(table, (*features, *choice.others), signs != 0)
    left_out[:0] = unlabelled
    if not kept.any():
        raise InputError(" ".join(["No points are left.", *left_out]))
    names = _class_names(table, choice)
    if names and np.ptp(signs[kept]) == 0:
        only = names[members_of(signs[kept])[0]]
        raise InputError(" ".join([f"Only one class is left, {quoted(only)}. An SVM needs two.", *left_out]))

    notes = [*table.notes, *left_out, *(_label_notes(table, choice) if names else _comma_note(table))]
    for at in dict.fromkeys((*features, *choice.others)):
        notes += _feature_notes(table, at)
    return Selection(
        X=coordinates(table, features, kept),
        signs=signs[kept],
        axis_names=(table.names[choice.x], "" if choice.y is None else table.names[choice.y]),
        class_names=names,
        notes=tuple(notes),
        rows=np.flatnonzero(kept),
        other_names=tuple(table.names[at] for at in choice.others),
        others=other_values(table, choice.others, kept),
    )


def signs_for(choice: Choice, names: Iterable[str], of_row: NDArray[np.intp]) -> NDArray[np.int64]:
    """The code of each row's class, which `of_row` finds among `names`. A row that is not chosen has 0."""
    if choice.classes is None:
        codes, rest = {choice.negative: -1, choice.positive: 1}, -(choice.negative is None)
    else:
        codes, rest = dict(zip(choice.classes, signs_of(range(len(choice.classes))), strict=True)), 0
    # NO_CLASS takes the last.
    return np.array([*(codes.get(name, rest) if name else 0 for name in names), 0], np.int64)[of_row]


def _signs_of_rows(table: Table, choice: Choice) -> tuple[NDArray[np.int64], list[str]]:
    """And a note on the rows that have no label."""
    if not choice.has_classes:
        return np.ones(table.row_count, np.int64), []
    classes, label = table.columns[choice.label].classes, quoted(table.names[choice.label])
    note = lines_note(table.lines[classes.of_row == NO_CLASS], f"left out: no label in {label}")
    return signs_for(choice, classes.counts, classes.of_row), note


def _class_names(table: Table, choice: Choice) -> tuple[str, ...]:
    if choice.classes is not None:
        return choice.classes
    others = [name for name in table.class_counts(choice.label) if name != choice.positive]
    return choice.negative or (others[0] if len(others) == 1 else REST), choice.positive


def usable_rows(
    table: Table, features: Sequence[int], among: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], list[str]]:
    """The rows with a number for each feature, and notes on the others."""
    notes = []
    for at in features:
        for unusable, reason in _unusable_rows(table, at, among):
            notes += lines_note(table.lines[unusable], f"left out: {reason}")
            among = among & ~unusable
    return among, notes


def coordinates(table: Table, features: Sequence[int], rows: NDArray[np.bool_]) -> NDArray[np.float64]:
    X = np.column_stack([table.columns[at].numbers[rows] for at in features])
    return np.pad(X, ((0, 0), (0, max(2 - len(features), 0))))


def other_values(table: Table, others: Sequence[int], rows: NDArray[np.bool_]) -> NDArray[np.float64] | None:
    return np.column_stack([table.columns[at].numbers[rows] for at in others]) if others else None


def guesses(table: Table, choice: Choice) -> tuple[Guess, ...]:
    """The guesses that drop or merge rows of this table, with this label, and whether each is in force."""
    return table.guesses + (table.columns[choice.label].classes.guesses if choice.has_classes else ())


def _check(table: Table, choice: Choice) -> None:
    used = *choice.features, *choice.others, *[choice.label] * choice.has_classes
    if choice.label >= len(table.names) or not all(0 <= at < len(table.names) for at in used):
        raise InputError(
            f"A chosen column does not exist: the table has {counted(len(table.names), 'column')}."
        )
    if choice.classes is None and choice.positive == choice.negative:
        raise InputError(
            f"Only one class is chosen, {quoted(choice.positive)}. Choose two different classes."
        )
    for name in (choice.positive, choice.negative) if choice.classes is None else choice.classes:
        if name is not None and name not in table.columns[choice.label].classes.counts:
            raise InputError(f"The column {quoted(table.names[choice.label])} has no class {quoted(name)}.")


def _unusable_rows(table: Table, at: int, among: NDArray[np.bool_]) -> list[tuple[NDArray[np.bool_], str]]:
    column, name = table.columns[at], quoted(table.names[at])
    text = among & np.isnan(column.numbers) & ~column.missing
    examples = quoted_cells(column.distinct, np.flatnonzero(np.bincount(column.codes[text])))
    return [
        (among & column.missing, f"no value in {name}"),
        (text, f"{name} has {examples} in place of a number"),
        (among & (np.abs(column.numbers) > _LARGEST_VALUE), f"the value in {name} is infinite or too large"),
    ]


def _label_notes(table: Table, choice: Choice) -> list[str]:
    classes = table.columns[choice.label].classes
    merged = [(name, spellings) for name, spellings in classes.spellings.items() if len(spellings) > 1]
    notes = [
        f"The spellings {quoted_list(spellings)} were merged into the class {quoted(name)}."
        for name, spellings in merged[:_MOST_MERGE_NOTES]
    ]
    if len(merged) > _MOST_MERGE_NOTES:
        notes.append(f"Spellings were merged in {len(merged) - _MOST_MERGE_NOTES:,} more of the classes.")
    notes += [
        f"{quoted(name)} was read as a class, not as a missing label."
        for name in classes.counts
        if is_missing(name) and not (name in SIDES and "+" in classes.counts)
    ]
    shared = Counter(map(folded, classes.counts))
    if alike := [name for name in classes.counts if shared[folded(name)] > 1]:
        notes.append(f"The spellings {quoted_list(alike)} were kept as different classes.")

    used = choice.classes or (choice.negative and (choice.negative, choice.positive))
    if used and len(classes.counts) > len(used):
        unused = [
            f"{quoted(name)} ({counted(rows, 'row')})"
            for name, rows in classes.counts.items()
            if name not in used
        ]
        notes.append(
            f"Of the {len(classes.counts):,} classes, {quoted_list(used)} are used. "
            f"Left out: {listed(unused)}."
        )
    for name, column in zip(table.names, table.columns, strict=True):
        if name.lower() in LABEL_WORDS and column.class_count == 1:
            return [
                *notes,
                f"{quoted(name)} has only one class, so it cannot be the label.",
            ]
    return notes


def _comma_note(table: Table) -> list[str]:
    """With no label to show where a row ends, 4,94 may be one number or two."""
    if table.separator != "," or any(table.given_names) or len(table.names) not in (2, 4):
        return []
    return [COMMA_NOTE] * all(column.is_whole for column in table.columns)


def _feature_notes(table: Table, at: int) -> list[str]:
    column, name = table.columns[at], quoted(table.names[at])
    notes = []
    if column.is_numeric and kind_of(table, at) == Kind.ID:
        notes.append(f"{name} is used as a feature, though it looks like row numbers or ids.")
    row = None if len(column.proven_marks) == 1 else column.first_ambiguous_row
    if row is not None and ("," in column.cell(row) or table.may_use_decimal_comma):
        notes.append(
            f"In {name}, {quoted(column.cell(row))} on line {table.lines[row]} was read as "
            f"{column.numbers[row]:g}, and others like it in the same way. If that is wrong, save the "
            "numbers with a decimal point, commas between the cells and no thousands separators."
        )
    return notes
