"""Lists that leave out their middle: 2^-5..2^15, 1..5, and 0.01, 0.03, …, 30."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from svm_core import InputError
from svm_playground.formulas.numbers import split_list, tidy, unbracketed
from svm_playground.formulas.whitelist import Parser

_NO_RULE = "Give the first two values and the last, as in 1, 3, …, 9, or a range such as 2^-5..2^15 or 1..5."
# From this ratio on, two terms such as 1, 10 are taken to multiply, though adding 9 also leads to 100.
_CLEAR_RATIO = 4


class TooManyError(InputError):
    def __init__(self, count: int) -> None:
        super().__init__(f"This list has {count:,} values, which is too many.")
        self.count = count


class _Run(NamedTuple):
    """Its terms are made only once their count is known to be small."""

    length: int
    term: Callable[[int], float]


def read_list(text: str, read: Callable[[str], float], most: int) -> list[float]:
    """`read` reads one value. A range of powers that has over `most` values takes every second one."""
    parts = re.split(r"(\.{2,}|…|⋯)", unbracketed(re.sub(r"^[^=∈]{0,8}[=∈]", "", text)))
    if len(parts) > 3:
        raise InputError(f"A list can have one range. {_NO_RULE}")
    sides = [split_list(side, by_any=True) for side in parts[::2]]
    if (count := sum(map(len, sides))) > most:
        raise TooManyError(count)
    if len(sides) == 1:
        return [read(word) for word in sides[0]]
    if not all(sides):
        raise InputError(f"A range needs both of its ends. {_NO_RULE}")
    before, after = ([read(word) for word in side] for side in sides)
    base = _base(sides[0][-1]) or _base(sides[1][0])
    if len(before) == 1 or (parts[1] == ".." and not parts[0].rstrip().endswith(",")):
        low, high = sorted((before[-1], after[0]))
        runs = _ranges(low, high, base)
    else:
        runs = _progressions(before, after[0], base)
    fitting = [run for run in runs if run]
    if not fitting:
        raise InputError(f"No simple rule leads from the first values to the last. {_NO_RULE}")
    if not (run := next((run for run in fitting if run.length <= most), None)):
        raise TooManyError(min(run.length for run in fitting))
    return sorted({*before, *after, *(tidy(run.term(place)) for place in range(1, run.length - 1))})


def _base(word: str) -> float | None:
    """That of a value that was typed as a power."""
    if not re.search(r"\^|\*\*|[⁰¹²³⁴-⁹]", word):
        return None
    formula = Parser(word, {}).one()
    base = float(formula.parts[0]()) if formula.operation == "^" else 0
    return base if base > 1 else None


def _ranges(low: float, high: float, base: float | None) -> Iterator[_Run | None]:
    """The likeliest meaning first."""
    if base is None and low % 1 == high % 1 == 0:
        yield _adding(low, high, 1)
    if powers := _multiplying(low, high, base or 10):
        yield powers
        yield _Run(powers.length // 2 + 1, lambda place: powers.term(2 * place))
    elif base is None:
        yield _series((1, 3), low, high)
        yield _multiplying(low, high, 2)


def _progressions(first: Sequence[float], last: float, base: float | None) -> Iterator[_Run | None]:
    ratio = tidy(first[1] / first[0]) if first[0] else 0
    adding, multiplying = _adding(first[0], last, first[1] - first[0]), _multiplying(first[0], last, ratio)
    multiplies = base or not 1 / _CLEAR_RATIO < ratio < _CLEAR_RATIO
    runs = [multiplying, adding] if multiplies else [adding, multiplying]
    for run in (*runs, _series((1, 3), first[0], last), _series((1, 2, 5), first[0], last)):
        if (
            run
            and run.length >= len(first)
            and all(map(math.isclose, first, map(run.term, range(run.length))))
        ):
            yield run


def _whole_steps(steps: float) -> int | None:
    return round(steps) if 0 <= steps < 1e15 and abs(steps - round(steps)) < 1e-9 else None


def _adding(first: float, last: float, step: float) -> _Run | None:
    steps = _whole_steps((last - first) / step) if step else None
    return None if steps is None else _Run(steps + 1, lambda place: float(f"{first + place * step:.14g}"))


def _multiplying(first: float, last: float, ratio: float) -> _Run | None:
    if min(first, last, ratio) <= 0 or ratio == 1:
        return None
    steps = _whole_steps(math.log(last / first, ratio))
    return None if steps is None else _Run(steps + 1, lambda place: first * ratio**place)


def _series(digits: Sequence[int], first: float, last: float) -> _Run | None:
    """These digits in every power of ten, such as 0.1, 0.3, 1, 3, 10."""
    series = [float(f"{digit}e{power}") for power in range(-20, 21) for digit in digits]
    if first not in series or last not in series:
        return None
    start, end = series.index(first), series.index(last)
    return _Run(abs(end - start) + 1, lambda place: series[start + (place if end > start else -place)])
