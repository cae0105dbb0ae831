"""One column of a table, read as numbers or as classes."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core.io.cells import decimal_marks, folded, is_ambiguous, is_missing, is_text, to_number, trimmed
from svm_core.io.limits import MAX_CLASSES, SAMPLE_ROWS

NO_CLASS = -1


@dataclass(frozen=True)
class Classes:
    counts: dict[str, int]  # in sort order
    of_row: NDArray[np.intp]  # a position in `counts`, or NO_CLASS
    spellings: dict[str, list[str]]
    values: dict[str, float]  # of the classes that are numbers


class Column:
    """Holds each distinct cell once, so that nothing is parsed twice."""

    def __init__(self, cells: Sequence[str]) -> None:
        positions: dict[str, int] = defaultdict(itertools.count().__next__)
        self.codes = np.fromiter(map(positions.__getitem__, cells), np.intp, len(cells))
        self.distinct = [trimmed(cell) for cell in positions]
        sample = self.distinct[:: 1 + len(self.distinct) // SAMPLE_ROWS]
        self.proven_marks = decimal_marks(sample)
        self.decimal = "."  # the table sets it, once it has seen every column's marks

    def cell(self, row: int) -> str:
        return self.distinct[int(self.codes[row])]

    @cached_property
    def numbers(self) -> NDArray[np.float64]:
        """One value a row; NaN where the cell is not a number."""
        return self._values[self.codes]

    @cached_property
    def finite_values(self) -> NDArray[np.float64]:
        """The distinct finite values, ascending."""
        return np.unique(self._values[np.isfinite(self._values)])

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        missing = np.isnan(self._values)
        missing[missing] = [is_missing(self.distinct[code]) for code in np.flatnonzero(missing)]
        return missing[self.codes]

    @cached_property
    def is_numeric(self) -> bool:
        """Whether at least half of the cells that say anything are numbers."""
        sample = self.codes[:: 1 + len(self.codes) // SAMPLE_ROWS]
        if len(self.distinct) > SAMPLE_ROWS and all(is_text(self.distinct[code]) for code in sample):
            return False  # spares parsing a million names or dates
        numbers = np.count_nonzero(~np.isnan(self.numbers))
        return bool(self.finite_values.size and 2 * numbers >= np.count_nonzero(~self.missing))

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and bool(np.all(self.finite_values % 1 == 0))

    @cached_property
    def class_count(self) -> int:
        """The number of classes; 0 for measurements, names and the like, which do not form classes."""
        rows = len(self.codes)
        if len(self.distinct) > 10 * MAX_CLASSES:
            return 0
        if self.is_numeric and self.finite_values.size > (MAX_CLASSES if self.is_whole else 10):
            return 0
        count = len(self.classes.counts)
        most = rows // 2 if self.is_numeric and not self.is_whole else rows - 1
        return count if count <= min(MAX_CLASSES, max(most, 2)) else 0

    @cached_property
    def first_ambiguous_row(self) -> int | None:
        code = next((code for code, cell in enumerate(self.distinct) if is_ambiguous(cell)), None)
        return None if code is None else int(np.argmax(self.codes == code))

    @cached_property
    def classes(self) -> Classes:
        sizes = np.bincount(self.codes, minlength=len(self.distinct)).tolist()
        counts: dict[str, int] = {}
        spellings: dict[str, list[str]] = {}
        values: dict[str, float] = {}
        class_of_code = np.full(len(self.distinct), NO_CLASS, np.intp)
        for position, ((value, text), codes) in enumerate(sorted(self._groups().items())):
            commonest = max(codes, key=lambda code: (sizes[code], self.distinct[code] == text))
            name = self.distinct[commonest]
            counts[name] = sum(sizes[code] for code in codes)
            spellings[name] = list(dict.fromkeys(self.distinct[code] for code in codes))
            class_of_code[codes] = position
            if not text:
                values[name] = value
        return Classes(counts, class_of_code[self.codes], spellings, values)

    @cached_property
    def _values(self) -> NDArray[np.float64]:
        decimal = self.decimal
        return np.array([to_number(cell, decimal) for cell in self.distinct], np.float64)

    def _groups(self) -> dict[tuple[float, str], list[int]]:
        """The distinct cells of each class, under a key that sorts numbers by value and before text."""
        groups: dict[tuple[float, str], list[int]] = {}
        for code, (cell, value) in enumerate(zip(self.distinct, self._values.tolist(), strict=True)):
            if cell:
                groups.setdefault(
                    (value, "") if math.isfinite(value) else (math.inf, folded(cell)), []
                ).append(code)
        present = {key: codes for key, codes in groups.items() if not key[1] or not is_missing(key[1])}
        numbers = {key: codes for key, codes in present.items() if not key[1]}
        if numbers and all(text in ("", "none", "inf", "-inf") for _, text in present):
            return numbers
        # "NA" may be North America, and "-" the opposite of "+", when there is no other second class.
        return present if len(present) >= 2 else groups
