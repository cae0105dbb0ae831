"""`fit`: check the caller's arguments, run a solver within the time allowed, and read its answer."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core import inputs
from svm_core.diagnosis import refuse_if_not_separable, refuse_if_not_separated
from svm_core.driver import SECONDS, Clock, solve
from svm_core.kernels import KernelChoice
from svm_core.solution import Problem, Solution
from svm_core.solvers.auto import SOLVERS
from svm_core.solvers.warm_start import warm_start
from svm_core.sparsity import sparse
from svm_core.tasks.classify import program, read_answer, with_every_row
from svm_core.threads import one_blas_thread


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    kernel: KernelChoice = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    solver: str = "auto",
    class_weight: str | Mapping[Any, float] | None = None,
    start: Solution | None = None,
    sample_weight: ArrayLike | None = None,
) -> Solution:
    """Solve  min ½‖w‖² + CΣξᵢ  with  yᵢf(xᵢ) ≥ 1 − ξᵢ, ξᵢ ≥ 0,  within 10 seconds.

    X has shape (n, d). y has n labels of two values, and the later in sort order is +1.
    `C=math.inf` is the hard margin. `start` is an earlier Solution, and only a hint.
    `sample_weight` multiplies each point's C. A point of weight 0 takes no part, but keeps its row.
    The answer's `certificate` says whether it is optimal. Bad input raises InputError.
    """
    problem = read_problem(X, y, C, kernel, gamma, degree, coef0, class_weight, sample_weight)
    return fit_problem(problem, Clock(SECONDS), solver, start)


@np.errstate(all="ignore")
def read_problem(
    X: Any,
    y: object,
    C: object = 1.0,
    kernel: object = "linear",
    gamma: object = None,
    degree: object = 3,
    coef0: object = 1.0,
    class_weight: object = None,
    sample_weight: object = None,
    most_points: float = inputs.MAX_POINTS,
) -> Problem:
    points = inputs.read_training_points(X, most_points)
    classes, members = inputs.read_labels(y, len(points))
    cost = math.inf if isinstance(C, Real) and math.inf == C else inputs.positive("C", C)
    weights = inputs.read_class_weights(sample_weight, class_weight, classes, members)
    K = inputs.read_gram(points, kernel, weights > 0, centred=True, gamma=gamma, degree=degree, coef0=coef0)
    return Problem(
        **vars(program(K, 2.0 * members - 1, np.where(weights > 0, cost * weights, 0))),
        classes=classes,
        columns=list(getattr(X, "columns", [])),
        index=getattr(X, "index", None) if hasattr(X, "columns") else None,
    )


# Overflow and 0/0 need no warnings: the certificate rejects whatever they spoil.
@np.errstate(all="ignore")
@one_blas_thread()
def fit_problem(problem: Problem, clock: Clock, solver: str = "auto", start: object = None) -> Solution:
    steps = inputs.read_choice("solver", solver, SOLVERS)
    # A point with C = 0 has α = 0, so the solvers need not see it.
    qp = problem if problem.C.all() else problem.among(np.flatnonzero(problem.C))
    if qp.hard:
        refuse_if_not_separable(qp)
    warm = warm_start(qp, start.problem, start._answer) if isinstance(start, Solution) else None
    answer, route = solve(qp, steps, clock, warm)
    if qp.hard:
        refuse_if_not_separated(qp, answer)
    if route != "warm":
        # A warm start frees only independent points, so it keeps its α sparse by itself.
        answer = sparse(qp, answer, clock)
    return read_answer(problem, answer if qp is problem else with_every_row(problem, answer), route)
