"""Every solution over a range of C. Between two breakpoints, α is linear in C.

α need not be unique, but w is, and a breakpoint is a C at which w changes course. Where w keeps its
course, the straight line between any two optimal α is optimal all the way, so no other knot is needed.
"""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core.errors import InputError
from svm_core.fitting import SECONDS, fit_within
from svm_core.kernels import Array
from svm_core.problem import Problem, read_problem
from svm_core.solution import Solution, solution_from
from svm_core.solvers.active_set import finish
from svm_core.solvers.corners import corners
from svm_core.solvers.homotopy import Homotopy, Stretch
from svm_core.threads import one_blas_thread

MAX_PATH_POINTS = 2_000
AT_ZERO, FREE, AT_BOUND = 0, 1, 2


@dataclass(frozen=True, eq=False)
class CPath:
    """`c_path` makes one. `_unit` is the problem at C = 1, and `_alphas` has a row for each of `_knots`."""

    breakpoints: Array
    _knots: Array = field(repr=False)
    _alphas: Array = field(repr=False)
    _settled: float | None = field(repr=False)
    _unit: Problem = field(repr=False)

    def __post_init__(self) -> None:
        for array in (self.breakpoints, self._knots, self._alphas):
            array.flags.writeable = False

    def at(self, C: float) -> Solution:
        """The Solution at any C in the range, with its own certificate."""
        low, high = float(self._knots[0]), float(self._knots[-1])
        if not (_is_number(C) and low <= C <= high):
            raise InputError(f"C must be a number in the path's range, {low:g} to {high:g}, not {C!r}.")
        C = float(C)
        k = min(int(np.searchsorted(self._knots, C, side="right")), len(self._knots) - 1) - 1
        (left, right), (before, after) = self._knots[k : k + 2], self._alphas[k : k + 2]
        problem = replace(self._unit, bounds=C * self._unit.bounds)
        alpha = (right - C) / (right - left) * before + (C - left) / (right - left) * after
        alpha = np.where(self._states(k) == AT_BOUND, problem.bounds, np.minimum(alpha, problem.bounds))
        with one_blas_thread(), np.errstate(all="ignore"):
            solution = solution_from(problem, alpha * problem.y, "path")
            if solution.certificate.optimal:
                return solution
            # Near the end of double precision, the path's rounding can be too much for the certificate.
            c, _ = finish(problem.dual, problem.dual.balanced(alpha * problem.y), time.monotonic() + 1)
            mended = solution_from(problem, c, "path")
        return mended if mended.certificate.optimal else solution

    def _states(self, k: int) -> np.ndarray:
        """Each point's state between knots k and k + 1."""
        alphas = self._alphas[k : k + 2]
        bounded = (alphas == self._knots[k : k + 2, None] * self._unit.bounds).all(axis=0)
        return np.where(bounded, AT_BOUND, np.where(alphas.any(axis=0), FREE, AT_ZERO))

    @cached_property
    def _events(self) -> tuple[tuple[tuple[int, int, int], ...], ...]:
        """For each breakpoint, the (point, old state, new state) of every point that changes there."""
        return tuple(
            tuple((int(i), int(old[i]), int(new[i])) for i in np.flatnonzero(old != new))
            for old, new in pairwise(map(self._states, range(len(self._knots) - 1)))
        )


def c_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C_range: tuple[float, float] = (1e-3, 1e3),
    kernel: str = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    class_weight: str | Mapping[Any, float] | None = None,
) -> CPath:
    """Solve `fit`'s problem for every C in `C_range`, for at most 2,000 points and within 10 seconds.

    The answer has `breakpoints`, between which α is linear in C, and `at(C)`. Bad input raises InputError.
    """
    return path_within(
        SECONDS,
        X,
        y,
        C_range=C_range,
        kernel=kernel,
        gamma=gamma,
        degree=degree,
        coef0=coef0,
        class_weight=class_weight,
    )


def path_within(
    seconds: float, X: ArrayLike, y: ArrayLike, *, C_range: object = (1e-3, 1e3), **settings: Any
) -> CPath:
    """`c_path`, with another time budget."""
    deadline = time.monotonic() + seconds
    low, high = _read_range(C_range)
    with one_blas_thread(), np.errstate(all="ignore"):
        unit = read_problem(X, y, 1.0, **settings)
        if len(unit.y) > MAX_PATH_POINTS:
            raise InputError(
                f"A path takes at most {MAX_PATH_POINTS:,} points, not {len(unit.y):,}. Use a sample."
            )
        # Below this C, |f − b| ≤ ½ everywhere and α is simply proportional to C. A fit there is sharper.
        proportional = 0.5 / (unit.bounds.sum() * unit.dual.diagonal.max())
        start = float(np.clip(proportional, low, high))
        first = fit_within(seconds, X, y, C=start, **settings)
        if not first.certificate.optimal:
            raise InputError(f"The path cannot start at C = {start:.2g}. {first.certificate.reason}")
        theta = first.alpha / first.bounds * unit.bounds * unit.y
        stretches = Homotopy(unit.dual, theta, start).stretches(high, deadline)
        lead_in = [Stretch(start, theta, np.zeros(len(theta)), 0.0)] if start > low else []
        knots, thetas = corners(unit.dual, low, theta, chain(lead_in, stretches))
        knots[-1] = high
        alphas = knots[:, None] * np.abs(thetas)
        settled = _settle(unit, knots, alphas)
    return CPath(knots[1:-1], knots, alphas, settled, unit)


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
        solution = solution_from(replace(unit, bounds=knots[k] * unit.bounds), alphas[k] * unit.y, "path")
        if solution.margins.min() > 1 - 1e-8 - 10 * unit.dual.rounding(alphas[k]).max():
            alphas[-1] = alphas[k]
            return float(knots[k])
    return None
