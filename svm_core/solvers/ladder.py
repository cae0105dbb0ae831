"""Fits of one data set at one C after another, each starting from the last and sharing one Gram matrix."""

import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.fitting import fit_within, if_exact
from svm_core.kernels import Array
from svm_core.problem import Problem, read_problem
from svm_core.solution import Solution, solution_from
from svm_core.solvers.active_set import finish
from svm_core.solvers.box_problem import BoxProblem
from svm_core.solvers.smoothed import smoothed_guess
from svm_core.solvers.warm_start import carried_over


@dataclass(frozen=True, eq=False)
class _StoredDual(BoxProblem):
    K: Array

    def rows(self, indices: NDArray[np.intp] | slice) -> Array:
        return self.K[indices]

    def times(self, c: Array) -> Array:
        return self.K @ c


class Ladder:
    """`settings` are `fit`'s kernel and weight arguments."""

    def __init__(self, X: Array, y: NDArray[Any], **settings: Any) -> None:
        self._settings = settings
        self._unit = read_problem(X, y, 1.0, **settings)
        self._last: Solution | None = None

    @cached_property
    def _K(self) -> Array:
        return self._unit.kernel.matrix(self._unit.X, self._unit.X)

    def fit(self, C: float, seconds: float) -> Solution:
        began, unit = time.monotonic(), self._unit
        solution = None
        if 1e-100 <= C <= 1e100:
            solution = self._warm(replace(unit, bounds=C * unit.bounds), began + 0.8 * seconds)
        if solution is None:
            left = began + seconds - time.monotonic()
            solution = fit_within(left, unit.points, unit.classes[(unit.y > 0) * 1], C=C, **self._settings)
        self._last = solution
        return solution

    def _warm(self, problem: Problem, deadline: float) -> Solution | None:
        dual = _StoredDual(
            problem.kernel, problem.X, problem.y, problem.dual.lower, problem.dual.upper, self._K
        )
        last = self._last
        c = carried_over(problem, last._problem, last.alpha) if last else None
        if c is None or not c.any():
            c, last = _saturated(problem), None
        if not _is_optimal(dual, c):
            if last:
                c = smoothed_guess(dual, c, last.alpha * problem.y, last._centred_b, deadline)
            else:
                c = smoothed_guess(dual, c, c, float(np.sign(problem.bounds @ problem.y)), deadline)
        c, converged = finish(dual, c, deadline, max_steps=200 + len(c))
        return if_exact(solution_from(problem, c, "warm")) if converged else None


def _saturated(problem: Problem) -> Array:
    """At small C the lighter class is at its bounds. The heavier class shares the same total."""
    negative, positive = (problem.bounds[problem.y == sign].sum() for sign in (-1, 1))
    shares = min(negative, positive) / np.where(problem.y > 0, positive, negative)
    return np.asarray(problem.y * problem.bounds * np.where(shares > 1 - 1e-13, 1, shares))


def _is_optimal(dual: BoxProblem, c: Array) -> bool:
    r = dual.p - dual.times(c)
    return bool(r[c < dual.upper].max() - r[c > dual.lower].min() < 1e-9)
