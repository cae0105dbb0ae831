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
from svm_core.tasks.classify import program, read_answer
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
) -> Solution:
    """Solve  min ½‖w‖² + CΣξᵢ  with  yᵢf(xᵢ) ≥ 1 − ξᵢ, ξᵢ ≥ 0,  within 10 seconds.

    X has shape (n, d). y has n labels of two values, and the later in sort order is +1.
    `C=math.inf` is the hard margin. `start` is an earlier Solution, and only a hint.
    The answer's `certificate` says whether it is optimal. Bad input raises InputError.
    """
    problem = read_problem(X, y, C, kernel, gamma, degree, coef0, class_weight)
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
) -> Problem:
    points = inputs.read_training_points(X)
    classes, signs = inputs.read_labels(y, len(points))
    cost = math.inf if isinstance(C, Real) and math.inf == C else inputs.positive("C", C)
    K = inputs.read_gram(points, kernel, centred=True, gamma=gamma, degree=degree, coef0=coef0)
    return Problem(
        **vars(program(K, signs, cost * inputs.read_weights(class_weight, classes, signs))),
        classes=classes,
        columns=list(getattr(X, "columns", [])),
        index=getattr(X, "index", None) if hasattr(X, "columns") else None,
    )


# Overflow and 0/0 need no warnings: the certificate rejects whatever they spoil.
@np.errstate(all="ignore")
@one_blas_thread()
def fit_problem(problem: Problem, clock: Clock, solver: str = "auto", start: object = None) -> Solution:
    steps = inputs.read_choice("solver", solver, SOLVERS)
    if problem.hard:
        refuse_if_not_separable(problem)
    warm = warm_start(problem, start.problem, start._answer) if isinstance(start, Solution) else None
    solution = read_answer(problem, *solve(problem, steps, clock, warm))
    if problem.hard:
        refuse_if_not_separated(solution.margins, solution.certificate)
    return solution
