"""One column of a table, read as numbers or as classes."""

import itertools
import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.interruption import checkpoint
from svm_core.io.cells import decimal_marks, folded, is_ambiguous, is_missing, is_text, to_number, trimmed
from svm_core.io.limits import MAX_CLASSES, SAMPLE_ROWS
from svm_core.io.options import Guess, Guesses

NO_CLASS = -1
_GENOTYPE = re.compile(r"(?:([a-z])\1)+")  # AA, Aa and aa differ only in case, and on purpose
_PLAIN_NUMBER = re.compile(r"(?!\d+$)[+-]?[\d.,]+(?:[eE][+-]?\d+)?")

_Groups = dict[tuple[float, str, str], list[int]]


@dataclass(frozen=True)
class Classes:
    counts: dict[str, int]  # in sort order
    of_row: NDArray[np.intp]  # a position in `counts`, or NO_CLASS
    spellings: dict[str, list[str]]
    values: dict[str, float]  # of the classes that are numbers
    guesses: tuple[Guess, ...]


class _Packed(Sequence[str]):
    """Many cells in one string. A million strings of their own are slow to unpickle, and take 60 MB."""

    def __init__(self, cells: Sequence[str]) -> None:
        self._text = "".join(cells)
        self._starts = np.cumsum([0, *map(len, cells)], dtype=np.uint32)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, code: Any) -> str:
        return self._text[self._starts[code] : self._starts[code + 1]]


class Column:
    """Holds each distinct cell once, so that nothing is parsed twice."""

    def __init__(self, cells: Sequence[str], at: int, overruled: frozenset[str]) -> None:
        checkpoint()
        self._at, self._overruled = at, overruled
        positions: dict[str, int] = defaultdict(itertools.count().__next__)
        self.codes = np.fromiter(map(positions.__getitem__, cells), np.int32, len(cells))
        self.distinct: Sequence[str] = [trimmed(cell) for cell in positions]
        sample = self.distinct[:: 1 + len(self.distinct) // SAMPLE_ROWS]
        self.proven_marks = decimal_marks(sample)
        self.decimal = "."  # the table sets it, once it has seen every column's marks

    def cell(self, row: int) -> str:
        return self.distinct[int(self.codes[row])]

    def pack(self) -> None:
        """Do all that takes a look at every cell, and keep little, for another process to take over."""
        if self.class_count:
            _ = self.classes
        if self.is_numeric:
            _ = self.missing, self.is_whole, self.first_ambiguous_row
        vars(self).pop("numbers", None)
        self.distinct = _Packed(self.distinct)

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
        missing[missing] = [is_missing(self.distinct[code]) for code in np.flatnonzero(missing).tolist()]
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
        guesses = Guesses(self._overruled)
        groups = self._groups(guesses)
        signed = {(-1, "", ""), (1, "", "")} <= groups.keys()
        for position, ((value, text, _), codes) in enumerate(sorted(groups.items())):
            commonest = max(codes, key=lambda code: (sizes[code], self.distinct[code] == text))
            name = self.distinct[commonest]
            if not text:
                if signed and abs(value) == 1:
                    name = "+1" if value > 0 else "−1"
                elif _PLAIN_NUMBER.fullmatch(name):
                    name = repr(value + 0.0).removesuffix(".0")
                values[name] = value
            counts[name] = sum(sizes[code] for code in codes)
            spellings[name] = list(dict.fromkeys(self.distinct[code] for code in codes))
            class_of_code[codes] = position
        return Classes(counts, class_of_code[self.codes], spellings, values, tuple(guesses.met.values()))

    @cached_property
    def _values(self) -> NDArray[np.float64]:
        checkpoint()
        decimal = self.decimal
        return np.array([to_number(cell, decimal) for cell in self.distinct], np.float64)

    def _groups(self, guesses: Guesses) -> _Groups:
        """The distinct cells of each class, under a key that sorts numbers by value and before text.

        Nothing is merged or left out if fewer than two classes would remain: "NA" may be North America.
        """
        apart: _Groups = {}
        for code, (cell, value) in enumerate(zip(self.distinct, self._values.tolist(), strict=True)):
            if cell:
                key = (value, "", "") if math.isfinite(value) else (math.inf, folded(cell), cell)
                apart.setdefault(key, []).append(code)

        texts = {text for _, text, _ in apart}
        absent = {text for text in texts if text and is_missing(text)} - (
            {"-", "–"} if "+" in texts else set()
        )
        if "" in texts and texts - absent <= {"", "none", "inf", "-inf"}:
            absent = texts - {""}
        present = {key: codes for key, codes in apart.items() if key[1] not in absent}
        if (
            absent
            and len(present) >= 2
            and guesses.holds(f"na-{self._at}", "Leave out labels such as NA or ?")
        ):
            apart = present

        merged: _Groups = {}
        for (value, text, _), codes in apart.items():
            merged.setdefault((value, text, ""), []).extend(codes)
        if not 2 <= len(merged) < len(apart):
            return apart
        alike = not any(_GENOTYPE.fullmatch(text) for (_, text, _), codes in merged.items() if len(codes) > 1)
        return merged if guesses.holds(f"merge-{self._at}", "Merge similar spellings", alike) else apart
