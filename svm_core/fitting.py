"""The entry point: check the input, take a route, finish exactly, certify."""

import math
import time
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core.certificate import TOLERANCE
from svm_core.diagnosis import has_clashing_points, has_hard_margin
from svm_core.errors import InputError, NotSeparableError
from svm_core.kernels import Array
from svm_core.problem import Problem, read_problem
from svm_core.solution import Solution, solution_from
from svm_core.solvers.active_set import finish
from svm_core.solvers.routes import ROUTES
from svm_core.solvers.warm_start import carried_over, updated_product
from svm_core.threads import one_blas_thread

SECONDS = 10.0


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = 1.0,
    kernel: str = "linear",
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
    return fit_within(
        SECONDS,
        X,
        y,
        C=C,
        kernel=kernel,
        gamma=gamma,
        degree=degree,
        coef0=coef0,
        solver=solver,
        class_weight=class_weight,
        start=start,
    )


def fit_within(
    seconds: float, X: ArrayLike, y: ArrayLike, *, solver: str = "auto", start: object = None, **settings: Any
) -> Solution:
    """`fit`, with another time budget."""
    began = time.monotonic()
    if not isinstance(solver, str) or solver not in ROUTES:
        raise InputError(f'solver must be "auto", "primal", "dual" or "smo", not {solver!r}.')
    # Overflow and 0/0 need no warnings: the certificate rejects whatever they spoil.
    with one_blas_thread(), np.errstate(all="ignore"):
        problem = read_problem(X, y, **settings)
        # Time is kept back for evaluating f at every point, which cannot be interrupted.
        reserve = 1e-8 * len(problem.y) ** 2 * (problem.kernel.name != "linear")
        usable = seconds - min(0.07 * seconds + reserve, 0.5 * seconds)
        if problem.hard and has_hard_margin(problem) is False:
            raise _not_separable(problem)
        if isinstance(start, Solution) and (warm := _from_start(problem, start, began + usable / 2)):
            return warm
        route, c = ROUTES[solver](problem, began + 0.8 * usable)
        solution = _finished(problem, c, route, began + usable)
    if problem.hard and not solution.certificate.optimal and solution.margins.min() < 0.5:
        raise _no_hard_margin_found(time.monotonic() > began + usable)
    return solution


def _from_start(problem: Problem, start: Solution, deadline: float) -> Solution | None:
    if (c := carried_over(problem, start._problem, start.alpha)) is None:
        return None
    old = start._problem
    Kc = updated_product(problem, c, old, start.alpha * old.y, start.margins * old.y - start._centred_b)
    # From a poor start the method takes thousands of steps, and a cold route is quicker.
    c, converged = finish(problem.dual, c, deadline, max_steps=200 + len(c) // 5, Kc=Kc)
    return if_exact(solution_from(problem, c, "warm")) if converged else None


def if_exact(solution: Solution) -> Solution | None:
    """A short cut's answer is kept only if it is as good as the long way's would be."""
    return solution if solution.certificate.optimal and solution.certificate.gap < 1e-9 else None


def _finished(problem: Problem, c: Array, route: str, deadline: float) -> Solution:
    """Rounding gathers over a long finish, so a loose result is finished again from fresh residuals."""
    # Newton's route has finished the points near the margin, and the others seldom need it.
    quick = if_exact(solution_from(problem, c, route)) if route == "newton" else None
    if quick and quick.certificate.residuals.complementary_slackness < 1e-9:
        return quick
    best: tuple[float, Solution] | None = None
    for _ in range(3):
        if time.monotonic() < deadline:
            c, _ = finish(problem.dual, problem.dual.balanced(c), deadline)
        out_of_time = time.monotonic() > deadline
        solution = solution_from(problem, c, route, out_of_time)
        certificate = solution.certificate
        error = np.nan_to_num(abs(certificate.gap), nan=math.inf) + TOLERANCE * (not certificate.optimal)
        if best is None or error < best[0]:
            best = error, solution
        if error < 1e-10 or out_of_time:
            break
    assert best
    return best[1]


def _not_separable(problem: Problem) -> NotSeparableError:
    if has_clashing_points(problem):
        cause, remedy = "one point is in both classes", "Use a finite C"
    elif problem.kernel.name == "linear":
        cause, remedy = "no line or hyperplane divides them", "Use a finite C, or a kernel"
    else:
        cause, remedy = "no boundary of this polynomial kernel divides them", "Use a finite C, or RBF"
    return NotSeparableError(f"The classes are not separable: {cause}, so there is no hard margin. {remedy}.")


def _no_hard_margin_found(out_of_time: bool) -> InputError:
    if out_of_time:
        return InputError("No hard margin was found in the time allowed. Use a finite C, or fewer points.")
    return InputError(
        "A hard margin here is so thin that it is beyond double precision. "
        "Use a finite C, standardise the data, or with RBF raise γ."
    )
