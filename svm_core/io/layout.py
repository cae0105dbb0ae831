"""Take the names and the data rows from a grid, or refuse a grid whose shape cannot be trusted."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svm_core.errors import InputError
from svm_core.io.cells import could_be_point, folded, is_number, is_text, trimmed
from svm_core.io.clutter import find_clutter
from svm_core.io.grid import Body, Grid
from svm_core.io.header import Top, find_top
from svm_core.io.limits import MAX_CLASSES, SAMPLE_ROWS
from svm_core.io.options import Guesses
from svm_core.io.orange import read_orange
from svm_core.io.wording import counted, lines_note, quoted

# Two to four numbers and a label, if each number was split at its decimal comma.
_SPLIT_WIDTHS = range(5, 10)
# For each kind of row that is skipped: the reason in the note, and the label of the guess.
_SKIPS = {
    "title": ("a title above the table", "Skip the lines above the table"),
    "units": ("units or other text below the header", "Skip the units below the header"),
    "repeats": ("the header again", "Skip repeats of the header"),
    "tables": ("another table, with a different header", "Skip the second table"),
    "text": ("text, not a row of the table", "Skip headings and footers"),
    "totals": ("a total or other summary", "Skip totals and averages"),
}
COMMA_NOTE = (
    "Every comma was read as the end of a cell. If the numbers have decimal commas, "
    "separate the cells with semicolons."
)
_SIDEWAYS = "The table seems to have one point in each column. Transpose it, so that each point has a row."
_TEXTBOOK_ROWS = re.compile(r"((point|example|obs|i|n|#) )?(xi?|x1 x2|x y) (yi?|t|label|class)")


def find_body(grid: Grid, guesses: Guesses) -> Body:
    if body := read_orange(grid):
        return body
    _refuse_if_sideways(grid)
    cells, lines, notes, top = grid.cells, grid.lines, list(grid.notes), find_top(grid)
    if top.header is not None and any(map(is_number, cells[top.header])):
        if not could_be_point(cells[top.header]) or guesses.holds(
            "header", "The first row names the columns"
        ):
            notes += lines_note(lines[top.header], "read as the names of the columns")
        else:
            top = replace(top, header=None, first_data=top.header)
    if top.first_data == len(lines):
        raise InputError(f"The file has no rows of data, only the line {quoted(' '.join(cells[-1]))}.")
    notes += _note_on_commas(grid, top)
    names = _names(grid, top, notes)
    _refuse_if_cut_off(grid, top)

    row, first = np.arange(len(lines)), top.first_data
    header = first if top.header is None else top.header
    skips = {"title": row < header, "units": (header < row) & (row < first)}
    for key, rows in find_clutter(cells[first:], lines[first:], names, top).items():
        skips[key] = np.pad(rows, (first, 0))
    kept = row != top.header
    for key, rows in skips.items():
        reason, label = _SKIPS[key]
        rows &= kept
        # Rows that could never be points are no guess.
        if any(map(could_be_point, cells[rows][:, top.numeric])) and not guesses.holds(key, label):
            rows[rows] = [not could_be_point(found) for found in cells[rows][:, top.numeric]]
        notes += lines_note(lines[rows], f"skipped: {reason}")
        kept &= ~rows

    filled = cells != ""
    for unwanted, verdict in [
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


def _note_on_commas(grid: Grid, top: Top) -> list[str]:
    if top.header is not None or grid.separator != "," or top.width not in _SPLIT_WIDTHS:
        return []
    if "." in "".join(grid.cells[:SAMPLE_ROWS].ravel().tolist()):
        return []
    return [COMMA_NOTE]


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


def are_textbook_rows(names: Sequence[str]) -> bool:
    """Whether rows with these first cells hold a point in each column: "Point", "x₁", "x₂" and "y"."""
    return len(names) <= 4 and bool(_TEXTBOOK_ROWS.fullmatch(" ".join(map(folded, names)).replace("_", "")))


def _refuse_if_sideways(grid: Grid) -> None:
    """A table is on its side if a few long rows start with their names, and one of them holds the classes."""
    height, width = grid.cells.shape
    names = grid.cells[:, 0]
    if width > 2 and are_textbook_rows(names[:5].tolist()):
        raise InputError(_SIDEWAYS)
    if not 3 <= height < width or not all(map(is_text, names)) or len(set(names)) < height:
        return
    label_rows = sum(len(set(row[1:])) <= min(3, (width - 1) // 2) for row in grid.cells)
    if label_rows == 1 and all(grid.cells[:, -1]):
        raise InputError(_SIDEWAYS)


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
