"""The cells of a file, before anything is known about its header."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.io.limits import MAX_CELLS, MAX_COLUMNS

Row = tuple[int, Sequence[str]]  # its line in the file, and its cells


@dataclass
class Grid:
    """The rows that are not blank, padded with empty cells to one width."""

    cells: NDArray[np.object_]
    lines: NDArray[np.intp]
    widths: NDArray[np.intp]  # before padding
    separator: str = ""  # " " for any whitespace; empty for a sheet
    commented_header: list[str] = field(default_factory=list)
    ends_mid_line: bool = False
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Body:
    """The data rows of a file, column by column."""

    names: list[str]  # empty strings where the file gives none
    columns: list[list[str]]
    lines: NDArray[np.intp]
    notes: list[str]
    separator: str = ""
    label: int | None = None  # where the format itself says which column it is


def collect_rows(rows: Iterable[Row]) -> Grid:
    # One flat list: millions of row lists would cost far more memory, and keep the garbage collector busy.
    flat: list[str] = []
    lines, widths = [], []
    for line, cells in rows:
        if "".join(cells).strip():
            flat += cells
            lines.append(line)
            widths.append(len(cells))
            if len(flat) > MAX_CELLS:
                break
    if not lines:
        raise InputError("The file is empty: it has no rows of data.")
    width = max(widths)
    if width > MAX_COLUMNS or width * len(lines) > MAX_CELLS:
        raise InputError(
            f"The table is too large: line {lines[widths.index(width)]} has {width:,} columns, and the "
            f"limits are {MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells. Keep only the columns you need."
        )
    row_widths = np.array(widths, np.intp)
    padded = np.full((len(lines), width), "", object)
    padded[np.arange(width) < row_widths[:, None]] = np.fromiter(map(str.strip, flat), object, len(flat))
    return Grid(padded, np.array(lines, np.intp), row_widths)
