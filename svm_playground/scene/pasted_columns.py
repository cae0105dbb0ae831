"""Pasted rows whose header names the board's columns. They are matched by name, in any order."""

from collections.abc import Sequence
from dataclasses import replace

from svm_core import InputError
from svm_core.datasets.samples import SAMPLES
from svm_core.io.cells import folded, is_missing, is_number, is_text, to_number
from svm_core.io.vocabulary import LABEL_WORDS, SIDES
from svm_core.io.wording import quoted_list
from svm_playground.scene.pasted import Pasted, Row, from_rows, table_lines
from svm_playground.scene.points import Points
from svm_playground.scene.schema import LARGEST_COORDINATE
from svm_playground.scene.state import Data
from svm_playground.scene.task_settings import MAX_CLASSES, MAX_COLUMNS
from svm_playground.wording import counted, quoted


def read_by_name(text: str, data: Data, points: Points) -> Pasted | None:
    """None leaves the text to be read by position."""
    if not (lines := table_lines(text)):
        return None
    (_, header), *body = lines
    axes = list(filter(None, points.axis_names))
    known = SAMPLES[data.data].features if data.columns else points.others.names
    others = [name for name in known if name not in axes]
    spelled = {folded(name): name for name in (*others, *axes)} | {name: name for name in (*others, *axes)}
    names = [spelled.get(cell) or spelled.get(folded(cell), cell) for cell in header]
    if not (body and set(axes) <= set(names)):
        if data.columns or data.own:
            _check_order(names, axes, others)
        return None
    for number, cells in body:
        if len(cells) > len(names):
            raise InputError(f"Line {number} has {len(cells)} cells, and the header has {len(names)}.")
        cells += [""] * (len(names) - len(cells))
    columns = {name: [cells[at] for _, cells in body] for at, name in enumerate(names)}
    spare = {name: cells for name, cells in columns.items() if name not in (*axes, *others)}
    label = _label(spare, points.class_names)
    if data.own:
        # The fit may use any of the file's columns later. A scene has room for only so many.
        more = [name for name in spare if name and name != label and any(map(is_number, spare[name]))]
        others = [*others, *more][: MAX_COLUMNS - 1]
    others = [name for name in others if name in columns]
    labels = [""] * len(body) if label is None else columns[label]
    rows = [
        Row(f"Line {number}", [columns[name][at] for name in axes], labels[at])
        for at, (number, _) in enumerate(body)
    ]
    # If no row is whole, the first gap gives the message.
    kept = [at for at, row in enumerate(rows) if not any(map(is_missing, row.coordinates))] or [0]
    values = [{name: columns[name][at] for name in others} for at in kept]
    used = [*axes, *others, *filter(None, [label])]
    notes = []
    if unused := [name for name in names if name and name not in used]:
        notes.append(f"The columns used are {quoted_list(used)}. Left out: {quoted_list(unused)}.")
    if gaps := len(rows) - len(kept):
        notes.append(f"Left out, since a coordinate is missing: {counted(gaps, 'row')}.")
    if lacking := [
        name for name in points.others.names if not all(is_number(v.get(name, "")) for v in values)
    ]:
        notes.append(f"Where {quoted_list(lacking)} had no number, the slice’s value was used.")
    pasted = from_rows([rows[at] for at in kept], axes)
    return replace(pasted, notes=tuple(notes), others=list(map(_numbers, values)))


def _check_order(first: Sequence[str], axes: Sequence[str], others: Sequence[str]) -> None:
    """Refuse a table that would put other columns' values on the axes."""
    columns = *axes, *others
    count = sum(map(is_number, first))
    if others and count >= len(columns):
        raise InputError(
            f"The first row has {count} numbers, and their order is not clear. Add a first line that names "
            f"each column, such as {quoted(axes[0])}. Or paste only {quoted_list(axes)}."
        )
    is_misplaced = any(name in columns and name != axis for name, axis in zip(first, axes, strict=False))
    lacking = [axis for axis in axes if axis not in first]
    if lacking and not count and (is_misplaced or (len(first) > 3 and set(first) & set(columns))):
        raise InputError(f"The board shows {quoted_list(lacking)}, and this text has no such column.")


def _label(columns: dict[str, list[str]], class_names: Sequence[str]) -> str | None:
    """The column most like the classes. Of equals, the last."""
    classes = {*map(folded, class_names), *SIDES}

    def likeness(name: str) -> tuple[bool, ...]:
        cells = set(map(folded, columns[name])) - {""}
        are_codes = all(to_number(cell) in range(-1, MAX_CLASSES + 1) for cell in cells)
        evidence = cells <= classes, folded(name) in LABEL_WORDS, any(map(is_text, cells)), are_codes
        return evidence if cells and name else ()

    best = max(reversed(columns), key=likeness, default=None)
    return best if class_names and best is not None and any(likeness(best)) else None


def _numbers(cells: dict[str, str]) -> dict[str, float]:
    numbers = {name: to_number(cell) for name, cell in cells.items() if is_number(cell)}
    for name, number in numbers.items():
        if abs(number) > LARGEST_COORDINATE:
            raise InputError(f"{quoted(cells[name])} in {quoted(name)} is too large: the limit is 10¹⁰⁰.")
    return numbers
