"""Questions about a classifier's geometry: does a hard margin exist, and is α unique?"""

import numpy as np

from svm_core.certificate import OUT_OF_DIGITS, Certificate
from svm_core.errors import InputError, NotSeparableError
from svm_core.kernels import Kernel
from svm_core.linalg import Array, Indices, distance_to_cone
from svm_core.qp import QP
from svm_core.solution import Solution
from svm_core.tolerances import EXACT, OPTIMAL, rounding

# Up to these sizes, either question takes a fraction of a second.
_MAX_FEATURES = 300
_MAX_ENTRIES = 2_000_000


def _spanning_basis(kernel: Kernel, X: Array) -> Array | None:
    """Orthonormal columns that span every f at the points X. Both questions depend on that span alone."""
    most = _MAX_ENTRIES // len(X)
    if (span := kernel.span(X, most if len(X) <= _MAX_FEATURES else min(most, _MAX_FEATURES))) is None:
        return None
    basis, sizes, _ = np.linalg.svd(np.column_stack([span, np.ones(len(X))]), full_matrices=False)
    return np.asarray(basis[:, sizes > 1e-12 * sizes[0]])


def _hull_holds_origin(rows: Array, tolerance: float) -> bool | None:
    """Whether some weights u ≥ 0 with Σu = 1 give Σuᵢ·rowᵢ = 0."""
    system = np.vstack([rows.T, np.ones(len(rows))])
    try:
        return distance_to_cone(system, np.eye(len(system))[-1]) < tolerance
    except RuntimeError:
        return None


def _places(X: Array) -> Indices:
    """The same number for points at the same place."""
    return np.unique(X + 0.0, axis=0, return_inverse=True)[1].ravel()


def _has_clashing_points(qp: QP) -> bool:
    places = _places(qp.K.points)
    return bool(np.isin(places[qp.y > 0], places[qp.y < 0]).any())


def _has_hard_margin(qp: QP) -> bool | None:
    """None if it cannot be told quickly. The classes are separable unless their convex hulls meet."""
    basis = _spanning_basis(qp.K.kernel, qp.K.points)
    if basis is not None and (meet := _hull_holds_origin(qp.y[:, None] * basis, 1e-13)) is not None:
        return not meet
    return False if _has_clashing_points(qp) else qp.K.kernel.is_local or None


def is_separable(solution: Solution) -> bool | None:
    return True if solution.margins.min() > OPTIMAL else _has_hard_margin(solution.problem)


def refuse_if_not_separable(qp: QP) -> None:
    if _has_hard_margin(qp) is not False:
        return
    if _has_clashing_points(qp):
        cause, remedy = "one point is in both classes", "Use a finite C"
    elif qp.K.kernel.is_linear:
        cause, remedy = "no line or hyperplane divides them", "Use a finite C, or a kernel"
    else:
        cause = f"no boundary of this {qp.K.kernel.label.lower()} kernel divides them"
        remedy = "Use a finite C, or RBF"
    raise NotSeparableError(f"The classes are not separable: {cause}, so there is no hard margin. {remedy}.")


def refuse_if_not_separated(margins: Array, certificate: Certificate) -> None:
    """An approximate hard margin is of use only if it keeps the classes well apart."""
    if not certificate.optimal and margins.min() < 0.5:
        raise InputError(
            "A hard margin here is so thin that it is beyond double precision. "
            "Use a finite C, standardise the data, or with RBF raise γ."
            if certificate.reason == OUT_OF_DIGITS
            else "No hard margin was found in the time allowed. Use a finite C, or fewer points."
        )


def alpha_is_unique(solution: Solution) -> bool:
    """Other α are optimal if the points on the margin can trade multipliers without changing w or Σαy."""
    qp, c = solution.problem, solution.alpha * solution.problem.y
    on_margin = np.flatnonzero(np.abs(solution.margins - 1) < EXACT + 8 * rounding(qp.K.diagonal, c))
    if len(on_margin) < 2:
        return True
    can_rise, can_fall = (c < qp.upper)[on_margin], (c > qp.lower)[on_margin]
    free = can_rise & can_fall
    X = qp.K.points[on_margin]
    if (basis := _spanning_basis(qp.K.kernel, X)) is None:
        # Distinct points are independent in so large a feature space, so only twins can trade.
        places = _places(X)
        rising, falling, all_here = (np.bincount(places, chosen) for chosen in (can_rise, can_fall, None))
        return not ((rising > 0) & (falling > 0) & (all_here > 1)).any()
    _, sizes, axes = np.linalg.svd(basis[free], full_matrices=False)
    if np.sum(sizes > EXACT) < free.sum():
        return False
    # A multiplier at a bound moves one way only; the free ones can make up for any move in their span.
    moves = np.where(can_rise, 1, -1)[~free, None] * basis[~free]
    return not (len(moves) and _hull_holds_origin(moves - moves @ axes.T @ axes, EXACT))
