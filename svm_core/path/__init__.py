"""Every solution over a range of C. Between two breakpoints, α is linear in C.

α need not be unique, but w is, and a breakpoint is a C at which w changes course. Where w keeps its
course, the straight line between any two optimal α is optimal all the way, so no other knot is needed.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core.driver import SECONDS, Clock, finished, judged
from svm_core.errors import InputError
from svm_core.fitting import fit_problem, read_problem
from svm_core.gram import StoredGram
from svm_core.kernels import KernelChoice
from svm_core.linalg import Array
from svm_core.path.corners import corners
from svm_core.path.homotopy import Homotopy, Segment
from svm_core.solution import Problem, Solution
from svm_core.tasks.classify import read_answer
from svm_core.threads import one_blas_thread
from svm_core.tolerances import rounding

MAX_PATH_POINTS = 2_000
AT_ZERO, FREE, AT_BOUND = 0, 1, 2


@dataclass(frozen=True, eq=False)
class CPath:
    """The public part of a Path. `at(C)` is the Solution at any C in the range, with its own certificate."""

    breakpoints: Array
    at: Callable[[float], Solution] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Path:
    """`unit` is the problem at C = 1. `alphas` has a row for each knot: the breakpoints and both ends.

    From `settled` on, if there is such a C, the solution is the hard margin.
    """

    unit: Problem
    knots: Array
    alphas: Array
    settled: float | None

    @property
    def breakpoints(self) -> Array:
        return self.knots[1:-1]

    @np.errstate(all="ignore")
    @one_blas_thread()
    def at(self, C: float) -> Solution:
        low, high = float(self.knots[0]), float(self.knots[-1])
        if not (_is_number(C) and low <= C <= high):
            raise InputError(f"C must be a number in the path's range, {low:g} to {high:g}, not {C!r}.")
        C = float(C)
        k = min(int(np.searchsorted(self.knots, C, side="right")), len(self.knots) - 1) - 1
        (left, right), (before, after) = self.knots[k : k + 2], self.alphas[k : k + 2]
        problem = replace(self.unit, C=C * self.unit.C)
        alpha = (right - C) / (right - left) * before + (C - left) / (right - left) * after
        c = np.where(self._states(k) == AT_BOUND, problem.C, alpha) * problem.y
        if not (answer := judged(problem, c)).certificate.optimal:
            # Near the end of double precision, the path's rounding can be too much for the certificate.
            answer = finished(problem, c, Clock(1))
        return read_answer(problem, answer, "path")

    def _states(self, k: int) -> np.ndarray:
        """Each point's state between knots k and k + 1."""
        alphas = self.alphas[k : k + 2]
        bounded = (alphas == self.knots[k : k + 2, None] * self.unit.C).all(axis=0)
        return np.where(bounded, AT_BOUND, np.where(alphas.any(axis=0), FREE, AT_ZERO))

    @cached_property
    def events(self) -> tuple[tuple[tuple[int, int, int], ...], ...]:
        """For each breakpoint, the (point, old state, new state) of every point that changes there."""
        return tuple(
            tuple((int(i), int(old[i]), int(new[i])) for i in np.flatnonzero(old != new))
            for old, new in pairwise(map(self._states, range(len(self.knots) - 1)))
        )


def c_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C_range: tuple[float, float] = (1e-3, 1e3),
    kernel: KernelChoice = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    class_weight: str | Mapping[Any, float] | None = None,
) -> CPath:
    """Solve `fit`'s problem for every C in `C_range`, for at most 2,000 points and within 10 seconds.

    The answer has `breakpoints`, between which α is linear in C, and `at(C)`. Bad input raises InputError.
    """
    clock = Clock(SECONDS)
    path = follow_path(read_problem(X, y, 1.0, kernel, gamma, degree, coef0, class_weight), C_range, clock)
    return CPath(path.breakpoints, path.at)


@np.errstate(all="ignore")
@one_blas_thread()
def follow_path(unit: Problem, C_range: object, clock: Clock) -> Path:
    low, high = _read_range(C_range)
    if len(unit.y) > MAX_PATH_POINTS:
        raise InputError(
            f"A path takes at most {MAX_PATH_POINTS:,} points, not {len(unit.y):,}. Use a sample."
        )
    if unit.K.flaw:
        raise InputError(
            f"{unit.K.flaw.cause} So the fit may jump as C changes, and there is no path to follow. "
            "Use another kernel."
        )
    # Below this C, |f − b| ≤ ½ everywhere and α is simply proportional to C. A fit there is sharper.
    start = float(np.clip(0.5 / (unit.C.sum() * unit.K.diagonal.max()), low, high))
    first = fit_problem(replace(unit, C=start * unit.C), clock)
    if not first.certificate.optimal:
        raise InputError(f"The path cannot start at C = {start:.2g}. {first.certificate.reason}")
    theta = first.alpha / first.bounds * unit.C * unit.y
    homotopy = Homotopy(replace(unit, K=StoredGram(unit.K.kernel, unit.K.X, whole=unit.K)), theta, start)

    def segments() -> Iterator[Segment]:
        if start > low:
            yield Segment(start, theta, np.zeros(len(theta)), 0.0)
        for segment in homotopy.segments(high):
            if clock.is_up():
                raise InputError(
                    f"The path had reached only C = {1 / homotopy.lam:.2g} in the time allowed. "
                    "Use fewer points, or a narrower C_range."
                )
            if segment:
                yield segment

    knots, thetas = corners(homotopy.qp, low, theta, segments())
    knots[-1] = high
    alphas = knots[:, None] * np.abs(thetas)
    knots.flags.writeable = False
    return Path(unit, knots, alphas, _settle(unit, knots, alphas))


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _read_range(C_range: Any) -> tuple[float, float]:
    try:
        low, high = C_range
        if _is_number(low) and _is_number(high) and 1e-100 <= float(low) < float(high) <= 1e100:
            return float(low), float(high)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"C_range must be (low, high), with 1e-100 ≤ low < high ≤ 1e100, not {C_range!r}.")


def _settle(unit: Problem, knots: Array, alphas: Array) -> float | None:
    """The first knot with the hard margin, if any. From there α is held still, unique or not."""
    for k in (-2, -1):
        answer = judged(replace(unit, C=knots[k] * unit.C), alphas[k] * unit.y)
        if (unit.y * (answer.Kc + answer.b)).min() > 1 - 1e-8 - 10 * rounding(
            unit.K.diagonal, alphas[k]
        ).max():
            alphas[-1] = alphas[k]
            return float(knots[k])
    return None
