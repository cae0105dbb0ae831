"""Leave-one-out: is each point classified rightly by the fit to all the others?

A point with α = 0 can go without changing the fit, and it lies on its own side. So only support vectors
can be wrong, and only they need a new fit. That is the bound: errors ≤ support vectors.
"""

import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from svm_core.driver import SECONDS, Clock
from svm_core.fitting import fit, fit_problem
from svm_core.linalg import Array, Mask
from svm_core.solution import Solution
from svm_core.tolerances import EXACT, OPTIMAL


class Verdict(NamedTuple):
    """`certified` is False if the fit without the point is not known to be optimal."""

    point: int
    wrong: bool
    refitted: bool
    certified: bool


def leave_one_out(X: ArrayLike, y: ArrayLike, **arguments: Any) -> Mask:
    """For each point, whether the fit to all the others gets it wrong. The arguments are those of `fit`.

    `gamma=None` is chosen once, from all the points. "balanced" weights are counted anew without each.
    """
    solution, balanced = fit(X, y, **arguments), isinstance(arguments.get("class_weight"), str)
    _, wrong, _, certified = zip(*sorted(verdicts(solution, balanced)), strict=True)
    if not all(certified):
        doubt = f"{certified.count(False)} of these answers rest on a fit that is not certified."
        warnings.warn(f"{doubt} {solution.certificate.reason}".strip(), RuntimeWarning, stacklevel=2)
    return np.array(wrong)


def verdicts(
    solution: Solution, balanced: bool = False, seconds: float = SECONDS, done: Iterable[Verdict] = ()
) -> Iterator[Verdict]:
    """One for each point not yet `done`, by class. Each takes at most a fit of `seconds`, two if balanced."""
    problem, y = solution.problem, solution.problem.y
    known = [verdict.point for verdict in done]

    def refit(C: Array, start: Solution) -> Solution:
        return fit_problem(replace(problem, C=C), Clock(seconds), start=start)

    for own in (y < 0, y > 0):
        whole, count = solution, int(own.sum())
        if balanced and count > 1 and not problem.hard:
            # A class's weight is n / (2 · its count). Whichever of these points goes, it changes alike.
            whole = refit(problem.C * (1 - 1 / len(y)) * np.where(own, count / (count - 1), 1), solution)
        matters, is_alone = _may_change_verdict(whole), np.count_nonzero(problem.C[own]) == 1
        for i in np.setdiff1d(np.flatnonzero(own), known).tolist():
            if is_alone and problem.C[i]:
                # Without its only point, this class is never predicted.
                yield Verdict(i, wrong=True, refitted=False, certified=True)
                continue
            without = refit(np.where(np.arange(len(y)) == i, 0, whole.bounds), whole) if matters[i] else whole
            # A point on the boundary goes to class −1, as in `predict`. Rounding must not decide that.
            wrong = (without.margins[i] * y[i] > EXACT) != (y[i] > 0)
            yield Verdict(i, bool(wrong), bool(matters[i]), without.certificate.optimal)


def _may_change_verdict(whole: Solution) -> Mask:
    """The points that need a fit of their own."""
    problem, alpha, counts = whole.problem, whole.alpha, whole.bounds > 0
    if problem.K.is_indefinite:
        # There may be several stationary points, and any point can decide which one is found.
        return counts
    # Leaving a point out never lowers its slack. So one that is wrong already stays wrong.
    matters = (alpha > 0) & (whole.margins > -OPTIMAL)
    if not problem.is_free(alpha * problem.y).any():
        # Then b is the middle of an interval, and the nearest outside point of each class may end it.
        for own in (problem.y < 0, problem.y > 0):
            if len(outside := np.flatnonzero(own & counts & (alpha == 0))):
                matters[outside[whole.margins[outside].argmin()]] = True
    return matters
