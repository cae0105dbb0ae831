"""Phrases for notes and messages, which stay short however large the file is."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.errors import InputError
from svm_core.io.limits import MAX_CELLS, MAX_UNPACKED_BYTES, MEGABYTE

_MOST_LISTED = 6
_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= _LONGEST_QUOTE else f"“{text[: _LONGEST_QUOTE - 1]}…”"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(items: Sequence[str], total: int | None = None) -> str:
    """Join as in "a, b and c". Give `total` when `items` are only the first of many."""
    shown = list(items[:_MOST_LISTED])
    if hidden := (total or len(items)) - len(shown):
        shown.append(f"{hidden:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted_list(texts: Sequence[str]) -> str:
    return listed([quoted(text) for text in texts[:_MOST_LISTED]], len(texts))


def quoted_cells(cells: Sequence[str], chosen: NDArray[np.intp]) -> str:
    return listed([quoted(cells[at]) for at in chosen[:_MOST_LISTED]], len(chosen))


def lines_note(lines: ArrayLike, verdict: str) -> list[str]:
    """One note such as "Lines 3 and 7 were <verdict>.", or none when there are no such lines."""
    numbers = np.atleast_1d(lines)
    if not numbers.size:
        return []
    which = listed([str(line) for line in numbers[:_MOST_LISTED]], numbers.size)
    return [f"Line {which} was {verdict}." if numbers.size == 1 else f"Lines {which} were {verdict}."]


def too_large() -> InputError:
    return InputError(
        f"The table is too large: the limits are {MAX_CELLS:,} cells, empty ones included, and "
        f"{MAX_UNPACKED_BYTES // MEGABYTE} MB unpacked. Copy only the part that you need to a new file."
    )


def damaged(kind: str) -> InputError:
    return InputError(f"The {kind} is damaged or cut off. Save it again, or save the table as CSV.")


def locked(kind: str) -> InputError:
    return InputError(f"The {kind} is protected by a password. Save a copy without one.")


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Libraries report damage through exceptions of every type."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise (too_large() if isinstance(error, MemoryError) else damaged(kind)) from error
