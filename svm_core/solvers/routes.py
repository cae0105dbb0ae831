"""Each route brings c = αy near the optimum in its own way. The active-set method then makes it exact."""

import math
import time
from collections.abc import Callable
from itertools import islice

import numpy as np

from svm_core.errors import InputError
from svm_core.kernels import Array, low_rank_features
from svm_core.problem import Problem
from svm_core.solvers import interior_point
from svm_core.solvers.active_set import working_set_limit
from svm_core.solvers.dual import Dual
from svm_core.solvers.primal import Primal
from svm_core.solvers.smo import smo_steps

# Limits that keep one interior-point step to about a quarter of a second.
_MAX_STEP_COST = 6e9
_MAX_DENSE_POINTS = 2_500
SMO_TOLERANCE = 1e-3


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


def _run_smo(problem: Problem, c: Array, tolerance: float, max_steps: int, deadline: float) -> bool:
    """Return whether it reached the tolerance."""
    taken = 0
    for _ in islice(smo_steps(problem.dual, c, tolerance), max_steps):
        taken += 1
        if time.monotonic() > deadline:
            return False
    return taken < max_steps


def _by_smo(problem: Problem, deadline: float, start: Array | None = None) -> Array:
    n = len(problem.y)
    c = np.zeros(n) if start is None else start
    _run_smo(problem, c, SMO_TOLERANCE, smo_step_limit(n), deadline)
    # With many free multipliers an active-set step is dear, or out of reach, so SMO goes further.
    free = int(problem.dual.is_free(c).sum())
    if free > 300 and problem.kernel.name == "rbf":
        tolerance, steps = (1e-6, 10 * n) if free < working_set_limit(n) else (1e-12, 1000 * n)
        _run_smo(problem, c, tolerance, steps, deadline)
    return c


def _fastest(problem: Problem, deadline: float) -> tuple[str, Array]:
    """SMO wins on small problems and at small C; CVXOPT's time hardly depends on C, but needs a low rank."""
    n, d = problem.X.shape
    if (
        n > 300
        and problem.kernel.name != "rbf"
        and (features := _features(problem, 100, deadline)) is not None
    ):
        return _by_cvxopt(Primal(problem, features), deadline)
    if d > 20 and n <= 600:
        return _by_cvxopt(dual_program(problem, deadline), deadline)
    c = np.zeros(n)
    if n > 600 and not _run_smo(problem, c, 0.1, n, deadline):
        features = _features(problem, min(n / 3, math.sqrt(2e9 / n)), deadline)
        if features is not None:
            return _by_cvxopt(Primal(problem, features), deadline)
    return "smo", _by_smo(problem, deadline, c)


# Each gives the name of the route taken, and a feasible c.
ROUTES: dict[str, Callable[[Problem, float], tuple[str, Array]]] = {
    "auto": _fastest,
    "primal": lambda problem, deadline: _by_cvxopt(primal_program(problem, deadline), deadline),
    "dual": lambda problem, deadline: _by_cvxopt(dual_program(problem, deadline), deadline),
    "smo": lambda problem, deadline: ("smo", _by_smo(problem, deadline)),
}
