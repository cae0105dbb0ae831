"""Recognise the rows below the header that are not data: headings, totals, footers and further tables."""

import re

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.io.cells import folded, is_number, is_text, trimmed
from svm_core.io.header import Top

_TOTAL = re.compile(r"(grand |sub)?totals?\b.{0,20}|(sum|summe|gesamt):?", re.IGNORECASE)
_STATISTIC = re.compile(
    r"(mean|average|avg|median|count|std|stdev|sd|mittelwert|moyenne)[.:]?", re.IGNORECASE
)
_EXTREME = re.compile(r"(min|max)(imum)?[.:]?", re.IGNORECASE)
_FOOTER_ROWS = 10

_Mask = NDArray[np.bool_]


def find_clutter(
    cells: NDArray[np.object_], lines: NDArray[np.intp], names: list[str], top: Top
) -> dict[str, _Mask]:
    """The rows of each kind of clutter."""
    repeated = _repeated_headers(cells, lines, names, top)
    return {
        "repeats": repeated,
        "tables": _later_tables(cells, lines, repeated, top),
        "text": _remarks(cells, top),
        "totals": _summaries(cells),
    }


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


def _remarks(cells: NDArray[np.object_], top: Top) -> _Mask:
    """Headings between the rows, and the lines of a footer."""
    remarks = np.zeros(len(cells), bool)
    if len(top.numeric) < 2:
        return remarks
    filled = cells != ""
    lonely = np.flatnonzero(filled.sum(axis=1) == 1)
    remarks[lonely] = [is_text(cell) for cell in cells[lonely, filled[lonely].argmax(axis=1)]]
    for row in range(len(cells))[: -_FOOTER_ROWS - 1 : -1]:
        in_numeric = [trimmed(cell) for cell in cells[row, top.numeric]]
        if any(map(is_number, in_numeric)) and filled[row, top.width - 1]:
            break
        remarks[row] |= any(map(is_text, in_numeric))
    return remarks


def _summaries(cells: NDArray[np.object_]) -> _Mask:
    """Totals at the foot. "Average" may also be a class and "Max" a name, so the word alone is not enough."""
    summaries = np.zeros(len(cells), bool)
    for row in range(len(cells))[-_FOOTER_ROWS:]:
        filled = [(at, cell) for at, cell in enumerate(cells[row].tolist()) if cell]
        first = filled[0][1]
        if _STATISTIC.fullmatch(first) or (_EXTREME.fullmatch(first) and summaries[row - 1]):
            headings = filled[:1]
        else:
            headings = [(at, cell) for at, cell in filled if _TOTAL.fullmatch(cell)][:1]
        summaries[row] = any(_is_alone(cells, at, cell) for at, cell in headings)
    return summaries


def _later_tables(cells: NDArray[np.object_], lines: NDArray[np.intp], repeated: _Mask, top: Top) -> _Mask:
    """All that follows a different header, set off by an empty line."""
    later = np.zeros(len(cells), bool)
    if len(top.numeric) < 2:
        return later
    after_gap = np.flatnonzero((np.diff(lines) > 1) & ~repeated[1:]) + 1
    in_use = np.flatnonzero(cells[0] != "")
    headers = (row for row in after_gap if all(is_text(cells[row, at]) for at in [*top.numeric, *in_use]))
    row = next(headers, None)
    if row is not None and _is_alone(cells, in_use[-1], cells[row, in_use[-1]]):
        later[row:] = True
    return later


def _is_alone(cells: NDArray[np.object_], at: int, cell: str) -> bool:
    """Whether no other row has this text in the column, as other rows would if it were a class."""
    return list(map(str.lower, cells[:, at].tolist())).count(cell.lower()) == 1
