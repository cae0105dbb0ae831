"""Separate the data rows of a grid from all that people put around and between them."""

import re

import numpy as np
from numpy.typing import NDArray

from svm_core.data.cells import folded, is_number, is_text, trimmed
from svm_core.data.grid import Body, Grid
from svm_core.data.header import Top, find_top
from svm_core.data.limits import MAX_CLASSES, SAMPLE_ROWS
from svm_core.data.wording import counted, lines_note, quoted
from svm_core.errors import InputError

_SUMMARY = re.compile(
    r"((grand |sub)?totals?|sum|mean|average|avg|median|count|std|stdev|summe|gesamt|moyenne)\b.{0,20}",
    re.IGNORECASE,
)
_FOOTER_ROWS = 10

_Mask = NDArray[np.bool_]


def find_body(grid: Grid) -> Body:
    top = find_top(grid)
    cells, lines = grid.cells[top.first_data :], grid.lines[top.first_data :]
    if not len(lines):
        raise InputError(f"The file has no rows of data, only the line {quoted(' '.join(grid.cells[-1]))}.")
    notes = grid.notes + _notes_on_top(grid, top)
    names = _names(grid, top, notes)
    _refuse_if_cut_off(grid, top)

    filled = cells != ""
    kept = np.ones(len(lines), bool)
    for unwanted, verdict in [
        (_repeated_headers(cells, lines, names, top), "skipped: the header again"),
        (_remarks(cells, filled, top), "skipped: text with no numbers"),
        (_summaries(cells), "skipped: a total or other summary"),
        (filled[:, len(names) :].any(axis=1), f"left out: more than {counted(len(names), 'cell')}"),
        # Without separators there is no telling which cell is the missing one.
        (~filled[:, len(names) - 1] & (grid.separator == " "), f"left out: fewer than {len(names)} cells"),
    ]:
        notes += lines_note(lines[unwanted & kept], verdict)
        kept &= ~unwanted
    if not kept.any():
        raise InputError(f"The file has no rows of data. {' '.join(notes)}")

    used = [at for at, name in enumerate(names) if name or filled[kept, at].any()]
    columns = [cells[kept, at].tolist() for at in used]
    return Body([names[at] for at in used], columns, lines[kept], notes, grid.separator)


def _notes_on_top(grid: Grid, top: Top) -> list[str]:
    title_end = top.first_data if top.header is None else top.header
    notes = lines_note(grid.lines[:title_end], "skipped: a title above the table")
    if top.header is not None:
        notes += lines_note(
            grid.lines[top.header + 1 : top.first_data], "skipped: units or other text below the header"
        )
        if any(map(is_number, grid.cells[top.header])):
            notes += lines_note(grid.lines[top.header], "read as the names of the columns")
    return notes


def _names(grid: Grid, top: Top, notes: list[str]) -> list[str]:
    """One name, perhaps empty, for each column of the table."""
    if top.header is None:
        if len(grid.commented_header) == top.width:
            return [trimmed(cell) for cell in grid.commented_header]
        return [""] * (top.width if grid.separator else grid.cells.shape[1])

    names = [trimmed(cell) for cell in grid.cells[top.header]]
    if not grid.separator or not top.numeric:
        return names
    names, line = names[: grid.widths[top.header]], grid.lines[top.header]
    if grid.separator == " " and len(names) > top.width:
        if names[0] in ("%", "#") and len(names) == top.width + 1:
            return names[1:]
        notes += lines_note(line, f"skipped: {len(names)} words cannot name {counted(top.width, 'column')}")
        return [""] * top.width

    sample = grid.cells[top.first_data :][:SAMPLE_ROWS]
    too_long = (sample[:, len(names) :] != "").any(axis=1)
    if 2 * too_long.sum() < len(sample):
        return names
    if too_long.all() and top.width == len(names) + 1 > 3 and _are_row_names(sample[:, 0].tolist()):
        return ["", *names]  # R's write.table gives its row names no heading
    row = top.first_data + int(np.argmax(too_long))
    remedy = {
        ",": "If numbers contain commas, separate the cells with semicolons. Otherwise name every column.",
        " ": "If cells contain spaces, separate the cells with commas. Otherwise name every column.",
    }.get(grid.separator, "Name every column.")
    raise InputError(
        f"Line {grid.lines[row]} has {grid.widths[row]} cells, but the header on line {line} "
        f"has {len(names)}. {remedy}"
    )


def _are_row_names(cells: list[str]) -> bool:
    if len(set(cells)) < len(cells):
        return False
    ascending = cells == sorted(cells, key=lambda cell: (len(cell), cell))
    return all(map(is_text, cells)) or (all(map(str.isdigit, cells)) and ascending)


def _refuse_if_cut_off(grid: Grid, top: Top) -> None:
    """A file is cut off if it ends, with no line break, in a row that is only the start of a data row."""
    earlier, width = grid.cells[top.first_data : -1], int(grid.widths[-1])
    if not grid.ends_mid_line or len(earlier) < 2 or not top.numeric:
        return
    last = grid.cells[-1, :width].tolist()
    if any(is_text(last[at]) for at in top.numeric if at < width):
        return
    seen = set(earlier[:, width - 1].tolist())
    begins_a_value = bool(last[-1]) and any(cell.startswith(last[-1]) for cell in seen)
    if width < grid.widths[top.first_data : -1].min() and (earlier[:, width:] != "").any():
        cut = begins_a_value or any(is_number(last[at]) for at in top.numeric if at < width)
    else:
        is_label = width - 1 not in top.numeric and 2 <= len(seen) <= min(MAX_CLASSES, len(earlier) // 2)
        cut = is_label and begins_a_value and last[-1] not in seen
    if cut:
        ending = quoted(grid.separator.join(last[-3:]))
        raise InputError(
            f"The file seems cut off: line {grid.lines[-1]} stops at {ending}. "
            "Complete or delete that line, or end it with a line break if it is right."
        )


def _repeated_headers(
    cells: NDArray[np.object_], lines: NDArray[np.intp], names: list[str], top: Top
) -> _Mask:
    repeated = np.zeros(len(cells), bool)
    header = [folded(name) for name in names]
    named = [at for at in top.numeric if at < len(names) and is_text(names[at])]
    if not named:
        return repeated
    wanted = {name.lower() for name in names if is_text(name)}
    for row in [row for row, cell in enumerate(cells[:, named[0]].tolist()) if cell.lower() in wanted]:
        found = [folded(trimmed(cell)) for cell in cells[row, : len(names)]]
        repeated[row] = found == header
        if found != header and sorted(found) == sorted(header):
            raise InputError(
                f"Line {lines[row]} repeats the header with the columns in another order. "
                "Give all rows the same order."
            )
    return repeated


def _remarks(cells: NDArray[np.object_], filled: _Mask, top: Top) -> _Mask:
    """Headings between the rows, and the lines of a footer."""
    remarks = np.zeros(len(cells), bool)
    if len(top.numeric) < 2:
        return remarks
    lonely = np.flatnonzero(filled.sum(axis=1) == 1)
    remarks[lonely] = [is_text(cell) for cell in cells[lonely, filled[lonely].argmax(axis=1)]]
    for row in range(len(cells))[: -_FOOTER_ROWS - 1 : -1]:
        in_numeric = [trimmed(cell) for cell in cells[row, top.numeric]]
        if any(map(is_number, in_numeric)) and filled[row, top.width - 1]:
            break
        remarks[row] |= any(map(is_text, in_numeric))
    return remarks


def _summaries(cells: NDArray[np.object_]) -> _Mask:
    """Totals at the foot. "Average" may also be a class, but then other rows have it too."""
    summaries = np.zeros(len(cells), bool)
    for row in range(len(cells))[-_FOOTER_ROWS:]:
        for at, cell in enumerate(cells[row].tolist()):
            if (word := _SUMMARY.fullmatch(cell)) and not summaries[row]:
                column = cells[:, at].tolist()
                summaries[row] = sum(other.lower().startswith(word[1].lower()) for other in column) == 1
                break
    return summaries
