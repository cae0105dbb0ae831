"""Each route brings c = αy near the optimum in its own way. The active-set method then makes it exact."""

import math
import time
from collections.abc import Callable
from itertools import islice

import numpy as np

from svm_core.errors import InputError
from svm_core.kernels import Array, low_rank_features, rough_features
from svm_core.problem import Problem
from svm_core.solvers import interior_point
from svm_core.solvers.active_set import finish, near_margin
from svm_core.solvers.box_problem import BoxProblem
from svm_core.solvers.dual import Dual
from svm_core.solvers.newton import newton_guess
from svm_core.solvers.primal import Primal
from svm_core.solvers.smo import smo_steps
from svm_core.solvers.working_set import working_set_limit

# Limits that keep one interior-point step to about a quarter of a second.
_MAX_STEP_COST = 6e9
_MAX_DENSE_POINTS = 2_500
SMO_TOLERANCE = 1e-3
_FEW_POINTS = 300
_LOW_RANK = 170
_MOST_ROUNDS = 8


def _features(problem: Problem, max_rank: float, deadline: float) -> Array | None:
    n, d = problem.X.shape
    affordable = int(min(max_rank, math.sqrt(_MAX_STEP_COST / n)))
    if problem.kernel.name == "linear" and d <= affordable:
        return problem.X
    return low_rank_features(problem.kernel, problem.X, affordable, deadline)


def _too_large(route: str, problem: Problem) -> InputError:
    return InputError(
        f"The {route} cannot serve {len(problem.y):,} points with this kernel: it would need too many "
        "features. Use the auto or SMO solver, or a smaller γ."
    )


def primal_program(problem: Problem, deadline: float = math.inf) -> Primal:
    if (features := _features(problem, 1_800, deadline)) is None:
        raise _too_large("primal", problem)
    return Primal(problem, features)


def dual_program(problem: Problem, deadline: float = math.inf) -> Dual:
    n, d = problem.X.shape
    can_be_dense = n <= _MAX_DENSE_POINTS
    # From about this rank, factoring the dense matrix is the cheaper step.
    max_rank = 0.4 * n if can_be_dense else math.inf
    is_wide = problem.kernel.name == "linear" and d > max_rank
    features = None if is_wide else _features(problem, max_rank, deadline)
    if features is None and not can_be_dense:
        raise _too_large("dual", problem)
    return Dual(problem, features)


PROGRAMS: dict[str, Callable[[Problem], interior_point.Program]] = {
    "primal": primal_program,
    "dual": dual_program,
}


def _by_cvxopt(program: interior_point.Program, deadline: float) -> tuple[str, Array]:
    try:
        iterate = interior_point.solve(program, deadline)
    except InputError:
        # At absurd scales CVXOPT cannot even start. The finish then does all the work, under its own name.
        return "active-set", np.zeros(len(program.problem.y))
    return "primal" if isinstance(program, Primal) else "dual", interior_point.snapped(
        program.problem, iterate
    )


def smo_step_limit(n: int) -> int:
    """At large C, SMO crawls. Past this many steps the active-set method is the quicker way on."""
    return 300 + 5 * n


def _run_smo(box: BoxProblem, c: Array, tolerance: float, max_steps: int, deadline: float) -> bool:
    """Return whether it reached the tolerance."""
    taken = 0
    for _ in islice(smo_steps(box, c, tolerance), max_steps):
        taken += 1
        if time.monotonic() > deadline:
            return False
    return taken < max_steps


def _by_smo(problem: Problem, deadline: float, start: Array | None = None) -> Array:
    n, box = len(problem.y), problem.dual
    c = np.zeros(n) if start is None else start
    _run_smo(box, c, SMO_TOLERANCE, smo_step_limit(n), deadline)
    return _refined(box, c, deadline) if n > 2 * _FEW_POINTS and problem.kernel.name == "rbf" else c


def _refined(box: BoxProblem, c: Array, deadline: float) -> Array:
    """Carry on among the points near the margin, where each step is cheaper, until no other has to move."""
    for _ in range(_MOST_ROUNDS):
        free = box.is_free(c)
        if not free.any() or time.monotonic() > deadline:
            break
        r = box.p - box.times(c)
        if r[c < box.upper].max() - r[c > box.lower].min() < 1e-9:
            break
        near = near_margin(box, c, r - np.median(r[free]), 100 + int(free.sum()) // 2)
        part, moved = box.among(near, c), c[near]
        if free.sum() >= working_set_limit(len(near)):
            _run_smo(part, moved, 1e-12, 1000 * len(c), deadline)
        else:
            if free.sum() > _FEW_POINTS:
                # An active-set step now costs as much as hundreds of SMO's.
                _run_smo(part, moved, 1e-4, 10 * len(near), deadline)
            moved, _ = finish(part, moved, deadline)
        c[near] = moved
    return c


def _by_newton(problem: Problem, max_rank: float, deadline: float) -> tuple[Array, bool] | None:
    """c, and whether it is exact among the points near the margin; or None if the method does not apply."""
    box, bounds = problem.dual, problem.bounds
    features: Array | None = problem.X
    if problem.kernel.name != "linear":
        # An error in K is felt in f about C times over.
        features = rough_features(
            problem.kernel, problem.X, 2e-3 / max(bounds.max(), 1), int(max_rank), deadline
        )
    if features is None or features.shape[1] > max_rank:
        return None
    c, r = newton_guess(box, features, deadline)
    if (free := int(box.is_free(c).sum())) > 2 * working_set_limit(len(c)):
        # The corner is still blunt. So many free multipliers are dearer to mend than to do without.
        return None
    near = near_margin(box, c, r, 100 + 2 * free)
    c[near], converged = finish(box.among(near, c), c[near], deadline, max_steps=400 + features.shape[1])
    return c, converged


def _fastest(problem: Problem, deadline: float) -> tuple[str, Array]:
    """Newton's method wins where the kernel has a low rank, and SMO where it has not, unless C is large.

    CVXOPT takes what Newton's method cannot: the hard margin, and problems on which it does not settle.
    """
    n, d = problem.X.shape
    has_newton = n > _FEW_POINTS and not problem.hard
    if has_newton and (guess := _by_newton(problem, min(n / 3, _LOW_RANK), deadline)):
        if guess[1]:
            return "newton", guess[0]
        has_newton = False
    has_few_features = n > _FEW_POINTS and problem.kernel.name != "rbf"
    if has_few_features and (features := _features(problem, 100, deadline)) is not None:
        return _by_cvxopt(Primal(problem, features), deadline)
    if d > 20 and n <= 2 * _FEW_POINTS:
        return _by_cvxopt(dual_program(problem, deadline), deadline)
    c = np.zeros(n)
    stalls = n > 2 * _FEW_POINTS and not _run_smo(
        problem.dual, c, 0.1, min(n, 15_000_000 // n, 3_000), deadline
    )
    few_are_free = problem.dual.is_free(c).sum() <= _FEW_POINTS
    if stalls and (n > 5_000 or not few_are_free):
        if has_newton and (guess := _by_newton(problem, min(n / 3, 1.6e7 / n, 1000), deadline)):
            return "newton", _refined(problem.dual, guess[0], deadline)
        if (features := _features(problem, min(n / 3, math.sqrt(2e9 / n)), deadline)) is not None:
            return _by_cvxopt(Primal(problem, features), deadline)
    elif c.any() and few_are_free and problem.kernel.name == "rbf":
        # Active-set steps are then cheap, and gain far more than further steps of SMO would.
        return "smo", _refined(problem.dual, c, deadline)
    return "smo", _by_smo(problem, deadline, c)


# Each gives the name of the route taken, and a feasible c.
ROUTES: dict[str, Callable[[Problem, float], tuple[str, Array]]] = {
    "auto": _fastest,
    "primal": lambda problem, deadline: _by_cvxopt(primal_program(problem, deadline), deadline),
    "dual": lambda problem, deadline: _by_cvxopt(dual_program(problem, deadline), deadline),
    "smo": lambda problem, deadline: ("smo", _by_smo(problem, deadline)),
}
