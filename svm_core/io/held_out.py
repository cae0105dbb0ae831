"""The points that a user holds out from training: by a column such as `set`, or in a table of their own."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.io.cells import folded, is_missing
from svm_core.io.choice import Choice
from svm_core.io.column import Classes
from svm_core.io.points import Selection, coordinates, other_values, select_points, signs_for, usable_rows
from svm_core.io.table import Table
from svm_core.io.vocabulary import HELD_PARTS, SET_WORDS, TRAINING, part_called, part_in, without_part, words
from svm_core.io.wording import counted, lines_note, quoted, quoted_list

# In place of a part: the file's own split is not used.
NO_PART = "none"


@dataclass(frozen=True, eq=False)
class Split:
    """`is_held` is None where the user's files do not say which points to hold out."""

    selection: Selection
    is_held: NDArray[np.bool_] | None = None


def set_column(table: Table) -> int | None:
    """Its cells say train and test. Under a name such as `set`, it is enough that some do."""
    for at, column in enumerate(table.columns):
        if at == table.declared_label or column.is_numeric or not column.class_count:
            continue
        parts = set(map(part_called, column.classes.counts))
        is_named = not SET_WORDS.isdisjoint(words(table.given_names[at]))
        if (is_named and any(parts)) or ({TRAINING} < parts and "" not in parts):
            return at
    return None


def _parts_of_cells(table: Table, at: int) -> list[str]:
    """One for each distinct cell. Where a column names only the held-out rows, all others train."""
    parts = list(map(part_called, table.columns[at].distinct))
    return parts if TRAINING in parts else [part or TRAINING for part in parts]


def related_sheets(table: Table) -> dict[str, str]:
    """The sheet or array of each part, as X, Xval and Xtest belong together."""
    stem = without_part(table.sheet or "")
    return {part_in(name) or TRAINING: name for name in table.sheets[::-1] if without_part(name) == stem}


def held_parts(table: Table) -> list[str]:
    """The parts of its file that can be held out. Validation comes first, so that a test set stays unseen."""
    if (at := set_column(table)) is not None:
        parts = set(_parts_of_cells(table, at))
    else:
        parts = set() if part_in(table.sheet or "") in HELD_PARTS else set(related_sheets(table))
    return [part for part in HELD_PARTS if part in parts and TRAINING in parts]


def split_points(table: Table, choice: Choice, part: str | None = None) -> Split:
    """Hold out one of the file's `held_parts`: by default, the first."""
    selection, at, parts = select_points(table, choice), set_column(table), held_parts(table)
    if part == NO_PART:
        return Split(selection)
    part = part if part in parts else next(iter(parts), None)
    if at is not None and TRAINING in _parts_of_cells(table, at):
        return _split_by_column(table, selection, at, part)
    if part is None:
        return Split(selection)
    sheets = related_sheets(table)
    source = quoted(sheets[part])
    unused = [f"{quoted(sheets[other])} is not used." for other in parts if other != part]
    try:
        return _joined(table, choice, _noted(selection, *unused), table.read_sheet(sheets[part]), source)
    except InputError as error:
        return Split(_noted(selection, f"{source} could not be held out. {error}"))


def split_by_file(table: Table, choice: Choice, test: Table, name: str) -> Split:
    """Hold out every row of `test`, in place of any that the first file holds out."""
    selection = select_points(table, choice)
    if (at := set_column(table)) is not None and held_parts(table):
        selection = _split_by_column(table, selection, at, None).selection
    return _joined(table, choice, selection, test, f"the test file {quoted(name)}")


def _noted(selection: Selection, *notes: str) -> Selection:
    return replace(selection, notes=(*notes, *selection.notes))


def _held_note(count: int, source: str) -> str:
    return f"Held out from training: {counted(count, 'point')}, from {source}."


def _split_by_column(table: Table, selection: Selection, at: int, held: str | None) -> Split:
    parts = np.array(_parts_of_cells(table, at))[table.columns[at].codes[selection.rows]]
    name = quoted(table.names[at])
    trains, is_held = parts == TRAINING, parts == held
    if (classes := selection.class_names) and len(np.unique(selection.signs[trains])) < 2:
        lacking = f"{'both' if len(classes) == 2 else 'two of'} {quoted_list(classes)}"
        raise InputError(
            f"The rows that {name} marks for training do not have {lacking}. An SVM needs two classes."
        )
    if not trains.any():
        raise InputError(f"None of the rows that {name} marks for training has a number in each column.")
    notes = [_held_note(int(is_held.sum()), f"the {held} rows of the column {name}")] * (held is not None)
    notes += [
        f"Not used: {counted(count, f'{other} row')} of the column {name}."
        for other in HELD_PARTS
        if other != held and (count := int(np.sum(parts == other)))
    ]
    unmarked = table.lines[selection.rows[parts == ""]]
    notes += lines_note(unmarked, f"left out: {name} does not say train, validation or test")
    kept = trains | is_held
    return Split(_noted(selection.among(kept), *notes), is_held[kept])


def _joined(table: Table, choice: Choice, selection: Selection, test: Table, source: str) -> Split:
    """The training points, then those of the same columns and classes in `test`."""
    features, others = (
        [_same_column(table, at, test, source) for at in part] for part in (choice.features, choice.others)
    )
    signs, unlabelled = _test_signs(table, choice, test, source)
    kept, notes = usable_rows(test, [*features, *others], signs != 0)
    notes += unlabelled
    if not kept.any():
        of_classes = f" of {quoted_list(selection.class_names)}" * choice.has_classes
        raise InputError(" ".join([f"There is no usable point{of_classes} in {source}.", *notes]))
    values = selection.others, other_values(test, others, kept)
    joined = replace(
        selection,
        X=np.vstack([selection.X, coordinates(test, features, kept)]),
        signs=np.append(selection.signs, signs[kept]),
        rows=np.append(selection.rows, np.flatnonzero(kept)),
        others=np.vstack([part for part in values if part is not None]) if others else None,
        notes=(*selection.notes, *(f"In {source}: {note}" for note in notes)),
    )
    is_held = np.arange(len(joined.signs)) >= len(selection.signs)
    return Split(_noted(joined, _held_note(int(kept.sum()), source)), is_held)


def _test_signs(
    table: Table, choice: Choice, test: Table, source: str
) -> tuple[NDArray[np.int64], list[str]]:
    """And a note on the rows that have no label."""
    if not choice.has_classes:
        return np.ones(test.row_count, np.int64), []
    classes = test.columns[_same_column(table, choice.label, test, source)].classes
    names = _same_classes(table.columns[choice.label].classes, classes, source)
    is_unlabelled = np.array([*names, ""])[classes.of_row] == ""  # NO_CLASS takes the last.
    return signs_for(choice, names, classes.of_row), lines_note(
        test.lines[is_unlabelled], "left out: no label"
    )


def has_column(test: Table, table: Table, at: int) -> bool:
    try:
        _same_column(table, at, test, "")
    except InputError:
        return False
    return True


def _same_column(table: Table, at: int, test: Table, source: str) -> int:
    if not (any(table.given_names) and any(test.given_names)):
        if len(test.names) != len(table.names):
            raise InputError(
                f"There are {counted(len(table.names), 'column')} in the training data, but "
                f"{len(test.names)} in {source}. Without a header in both, they must be the same columns."
            )
        return at
    for spelled in (str, folded, without_part):  # the last matches Xval1 with X1
        names = list(map(spelled, test.names))
        if (name := spelled(table.names[at])) and name in names:
            return names.index(name)
    raise InputError(
        f"There is no column {quoted(table.names[at])} in {source}, which has {quoted_list(test.names)}."
    )


def _same_classes(known: Classes, found: Classes, source: str) -> list[str]:
    """The training data's name for each class that was found; empty for a missing label."""
    alike = {known.values.get(name, folded(name)): name for name in known.counts}
    names = {
        name: name if name in known.counts else alike.get(found.values.get(name, folded(name)), "")
        for name in found.counts
    }
    if strange := [name for name, match in names.items() if not match and not is_missing(name)]:
        raise InputError(
            f"The training data has the classes {quoted_list(list(known.counts))}, "
            f"but {source} has {quoted_list(strange)}. Give both the same classes."
        )
    return list(names.values())
