"""The cells of a file, before anything is known about its header."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.interruption import checkpoint
from svm_core.io.limits import MAX_CELLS, MAX_COLUMNS
from svm_core.io.options import Guesses
from svm_core.io.wording import too_large

Row = tuple[int, Sequence[str]]  # its line in the file, and its cells
_ROWS_BETWEEN_CHECKPOINTS = 500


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


Sheet = Callable[[Guesses], Body]


@dataclass(frozen=True)
class Source:
    """The tables in a file. Each is only read when its turn comes."""

    sheets: dict[str, Sheet]
    noun: str = ""  # what the format calls one of them
    loss: str = ""  # what could not be read: a note, or the cause if no table can be used


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table is too large: it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Keep only the columns you need."
        )
    if rows * columns > MAX_CELLS:
        raise too_large()


def collect_rows(rows: Iterable[Row]) -> Grid:
    # One flat list: millions of row lists would cost far more memory, and keep the garbage collector busy.
    flat: list[str] = []
    lines, widths = [], []
    for count, (line, cells) in enumerate(rows):
        if count % _ROWS_BETWEEN_CHECKPOINTS == 0:
            checkpoint()
        if "".join(cells).strip():
            flat += cells
            lines.append(line)
            widths.append(len(cells))
            if len(flat) > MAX_CELLS:
                break
    if not lines:
        raise InputError("The file is empty: it has no rows of data.")
    width = max(widths)
    check_size(len(lines), width)
    row_widths = np.array(widths, np.intp)
    padded = np.full((len(lines), width), "", object)
    padded[np.arange(width) < row_widths[:, None]] = np.fromiter(map(str.strip, flat), object, len(flat))
    return Grid(padded, np.array(lines, np.intp), row_widths)
