"""Leave-one-out: is each point classified rightly by the fit to all the others?

A point with α = 0 can go without changing the fit, and it lies on its own side. So only support vectors
can be wrong, and only they need a new fit. That is the bound: errors ≤ support vectors.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.driver import SECONDS, Clock
from svm_core.fitting import fit_problem
from svm_core.solution import Solution


class Verdict(NamedTuple):
    """`certified` is False if the fit without the point is not known to be optimal."""

    point: int
    wrong: bool
    refitted: bool
    certified: bool


def verdicts(solution: Solution, balanced: bool = False, seconds: float = SECONDS) -> Iterator[Verdict]:
    """One for each point, in no set order, after at most one fit of `seconds`."""
    problem = solution.problem
    for i in range(len(problem.y)):
        rest = np.delete(np.arange(len(problem.y)), i)
        if not solution.alpha[i] or problem.y[i] not in problem.y[rest]:
            yield Verdict(i, bool(solution.alpha[i]), False, solution.certificate.optimal)
            continue
        fit = fit_problem(replace(problem, **vars(problem.among(rest))), Clock(seconds), start=solution)
        wrong = (fit.decision(problem.K.points[[i]])[0] > 0) != (problem.y[i] > 0)
        yield Verdict(i, bool(wrong), True, fit.certificate.optimal)
