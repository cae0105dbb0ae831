"""Questions about a problem's geometry: does a hard margin exist, and is α unique?"""

import math
from itertools import combinations_with_replacement

import numpy as np

from svm_core.kernels import Array, Kernel
from svm_core.problem import Problem
from svm_core.solution import Solution

_MAX_FEATURES = 300
_MAX_ENTRIES = 2_000_000


def _spanning_basis(kernel: Kernel, X: Array) -> Array | None:
    """Orthonormal columns that span every f of a linear or polynomial kernel, at the points X.

    Both questions depend on that span alone, so γ and the data's scale can be left out of it.
    """
    n, d = X.shape
    degree = 1 if kernel.name == "linear" else kernel.degree
    homogeneous = degree > 1 and kernel.coef0 == 0
    count = math.comb(d + degree, degree)
    if min(n, count) > _MAX_FEATURES or n * count > _MAX_ENTRIES:
        return None
    X = X if homogeneous else X - X[0] - (X - X[0]).mean(axis=0)
    X = X / np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
    if degree > 1:
        X = X if homogeneous else np.column_stack([X, np.ones(n)])
        products = combinations_with_replacement(range(X.shape[1]), degree)
        X = np.column_stack([X[:, factors].prod(axis=1) for factors in products])
    basis, sizes, _ = np.linalg.svd(np.column_stack([X, np.ones(n)]), full_matrices=False)
    return np.asarray(basis[:, sizes > 1e-12 * sizes[0]])


def _hull_holds_origin(rows: Array, tolerance: float) -> bool | None:
    """Whether some weights u ≥ 0 with Σu = 1 give Σuᵢ·rowᵢ = 0."""
    # Imported here, since it takes longer to load than most fits take to run.
    from scipy.optimize import nnls

    system = np.vstack([rows.T, np.ones(len(rows))])
    try:
        return bool(nnls(system, np.eye(len(system))[-1], maxiter=20 * len(system) + 100)[1] < tolerance)
    except RuntimeError:
        return None


def _places(X: Array) -> np.ndarray:
    """The same number for points at the same place."""
    return np.unique(X + 0.0, axis=0, return_inverse=True)[1].ravel()


def has_clashing_points(problem: Problem) -> bool:
    places = _places(problem.points)
    return bool(np.isin(places[problem.y > 0], places[problem.y < 0]).any())


def has_hard_margin(problem: Problem) -> bool | None:
    """None if it cannot be told quickly. The classes are separable unless their convex hulls meet."""
    if problem.kernel.name == "rbf":
        return not has_clashing_points(problem)
    basis = _spanning_basis(problem.kernel, problem.points)
    meet = None if basis is None else _hull_holds_origin(problem.y[:, None] * basis, 1e-13)
    if meet is None:
        return False if has_clashing_points(problem) else None
    return not meet


def is_separable(solution: Solution) -> bool | None:
    return True if solution.margins.min() > 1e-6 else has_hard_margin(solution._problem)


def alpha_is_unique(solution: Solution) -> bool:
    """Other α are optimal if the points on the margin can trade multipliers without changing w or Σαy."""
    problem = solution._problem
    dual, c = problem.dual, solution.alpha * problem.y
    on_margin = np.flatnonzero(np.abs(solution.margins - 1) < 1e-9 + 8 * dual.rounding(c))
    if len(on_margin) < 2:
        return True
    can_rise, can_fall = (c < dual.upper)[on_margin], (c > dual.lower)[on_margin]
    free = can_rise & can_fall
    X = problem.points[on_margin]
    basis = None if problem.kernel.name == "rbf" else _spanning_basis(problem.kernel, X)
    if basis is None:
        # Distinct points are independent in RBF's feature space, so only twins can trade.
        places = _places(X)
        rising, falling, all_here = (np.bincount(places, chosen) for chosen in (can_rise, can_fall, None))
        return not ((rising > 0) & (falling > 0) & (all_here > 1)).any()
    _, sizes, axes = np.linalg.svd(basis[free], full_matrices=False)
    if np.sum(sizes > 1e-9) < free.sum():
        return False
    # A multiplier at a bound moves one way only; the free ones can make up for any move in their span.
    moves = np.where(can_rise, 1, -1)[~free, None] * basis[~free]
    return not (len(moves) and _hull_holds_origin(moves - moves @ axes.T @ axes, 1e-9))
