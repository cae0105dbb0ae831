"""Find the header among the first rows, below any title and above any row of units."""

import re
from collections import Counter
from dataclasses import dataclass

from svm_core.io.cells import is_number, is_text, to_number, trimmed
from svm_core.io.grid import Grid
from svm_core.io.limits import SAMPLE_ROWS
from svm_core.io.vocabulary import GROUP_WORDS, LABEL_WORDS

_UNIT = re.compile(
    r"[(\[<].*[)\]]|<\w+>|[-:=+ ]+|[%$€£]|°.?|\w{1,4}/\w{1,4}|[kcmµn]?[mgsl][²³23]?|h|hrs?|hours?"
    r"|min|sec|days?|years?|in|ft|lbs?|units?|usd|eur|float|int|text|string|continuous|discrete",
    re.IGNORECASE,
)
_SAMPLE_CELLS = 50_000
_TOO_FEW_TO_TELL = 5


@dataclass(frozen=True)
class Top:
    """Rows are positions in the grid."""

    header: int | None
    first_data: int
    width: int  # of most data rows, as typed
    numeric: list[int]  # the columns of numbers


def find_top(grid: Grid) -> Top:
    count = min(SAMPLE_ROWS, max(8, _SAMPLE_CELLS // grid.cells.shape[1]))
    sample = _Sample([[trimmed(cell) for cell in row] for row in grid.cells[:count].tolist()])
    if not sample.complete:  # no numbers: read it plainly, and let the choice of columns say what is lacking
        named = any(map(is_text, sample.rows[0]))
        return Top(0 if named else None, int(named), int(grid.widths.max()), [])

    width = Counter(grid.widths[sample.complete].tolist()).most_common(1)[0][0]
    first = sample.complete[0]
    headers = [row for row in range(first) if sample.could_be_header(row)]
    if headers:
        header = max(headers, key=lambda row: (sample.merit_as_header(row, grid.widths[row] > width), row))
    else:
        header = next((row for row in (first - 1, first) if row >= 0 and sample.is_numbered_header(row)), -1)

    # Rows with gaps or typing errors may stand between the header and the first complete row.
    start = max(first, header + 1)
    while start > header + 1 and sample.could_be_data(start - 1, below_header=header >= 0):
        start -= 1
    return Top(header if header >= 0 else None, start, width, sample.numeric)


class _Sample:
    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows
        numbers = [{column for column, cell in enumerate(row) if is_number(cell)} for row in rows]
        enough = min(2, max(map(len, numbers)))
        data = [row for row, found in enumerate(numbers) if found and len(found) >= enough]
        columns = [[rows[row][column] for row in data] for column in range(len(rows[0]))]
        self.filled = [at for at, cells in enumerate(columns) if 2 * sum(map(bool, cells)) > len(data)]
        self.numeric = [at for at in self.filled if 2 * sum(at in numbers[row] for row in data) > len(data)]
        self.complete = [
            row
            for row in data
            if not self._has_text_for_number(row)
            and 2 * len(numbers[row].intersection(self.numeric)) > len(self.numeric)
        ]
        self._below = [Counter(rows[row][at].lower() for row in self.complete) for at in range(len(columns))]

    def could_be_header(self, row: int) -> bool:
        return self._has_text_for_number(row) and 2 * len(self._names(row)) > len(self.filled)

    def merit_as_header(self, row: int, too_wide: bool) -> tuple[int, bool]:
        return len({name for name in self._names(row) if not _UNIT.fullmatch(name)}), not too_wide

    def is_numbered_header(self, row: int) -> bool:
        """True of `2019,2020,group`, and of the `0,1,2` that pandas writes above columns without names."""
        cells = self.rows[row]
        own = int(row in self.complete)
        new = [cell for at, cell in enumerate(cells) if cell and self._below[at][cell.lower()] == own]
        if len(self.complete) <= 2 or 2 * sum(map(bool, cells)) <= len(self.filled):
            return False
        if any(cell.lower() in LABEL_WORDS | GROUP_WORDS for cell in new):
            return True
        numbers = [cell for cell in cells if is_number(cell)]
        if len(self.complete) <= _TOO_FEW_TO_TELL:
            return False
        if len(numbers) < 2 or numbers != [str(count) for count in range(len(numbers))]:
            return False
        if any(cell not in new for cell in cells if is_text(cell)):
            return False
        first, last = cells.index(numbers[0]), cells.index(numbers[-1])
        others = [self.rows[other][first] for other in self.complete if other != row]
        fractional = sum(to_number(cell) % 1 > 0 for cell in others) > len(others) / 2
        # The last number may head a label column that otherwise has two classes.
        return fractional or (len(numbers) > 2 and cells[last] in new and len(self._below[last]) == 3)

    def could_be_data(self, row: int, below_header: bool) -> bool:
        cells = self.rows[row]
        if below_header:
            return any(map(is_number, cells)) or not self._has_text_for_number(row)
        if any(self._below[at][cells[at].lower()] for at in self.filled):
            return True
        return not self._has_text_for_number(row) and any(is_number(cells[at]) for at in self.numeric)

    def _has_text_for_number(self, row: int) -> bool:
        return any(is_text(self.rows[row][at]) for at in self.numeric)

    def _names(self, row: int) -> list[str]:
        """The cells of this row that could name their columns: text that the data does not repeat."""
        cells = self.rows[row]
        return [
            cells[at] for at in self.filled if is_text(cells[at]) and not self._below[at][cells[at].lower()]
        ]
