"""Questions about a classifier's geometry: does a hard margin exist, and is α unique?"""

import numpy as np

from svm_core.certificate import OUT_OF_DIGITS, Answer
from svm_core.errors import InputError, NotSeparableError
from svm_core.gram import Gram
from svm_core.linalg import Array, Indices, distance_to_cone
from svm_core.qp import QP
from svm_core.solution import Solution
from svm_core.tolerances import EXACT, OPTIMAL, rounding

# Up to these sizes, either question takes a fraction of a second.
_MAX_FEATURES = 300
_MAX_ENTRIES = 2_000_000


def spanning_basis(K: Gram) -> Array | None:
    """Orthonormal columns that span every f at K's points. Both questions depend on that span alone."""
    X, most = K.points, _MAX_ENTRIES // len(K.points)
    most = most if len(X) <= _MAX_FEATURES else min(most, _MAX_FEATURES)
    span = K.kernel.span(X, most)
    if span is None and not (K.kernel.is_mercer or K.flaw):
        # A kernel that is known only by its values has no features but those of its Gram matrix.
        span = K.features(most)
    if span is None:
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


def places(X: Array) -> Indices:
    """The same number for points at the same place."""
    order, place = np.lexsort(X.T[::-1]), np.zeros(len(X), dtype=np.intp)
    # np.unique takes five times as long over rows, and a drag asks at every frame.
    place[order[1:]] = np.cumsum((X[order[1:]] != X[order[:-1]]).any(axis=1))
    return place


def _has_clashing_points(qp: QP) -> bool:
    place = places(qp.K.points)
    return bool(np.isin(place[qp.y > 0], place[qp.y < 0]).any())


def _has_hard_margin(qp: QP) -> bool | None:
    """None if it cannot be told quickly. The classes are separable unless their convex hulls meet."""
    basis = spanning_basis(qp.K)
    if basis is not None and (meet := _hull_holds_origin(qp.y[:, None] * basis, 1e-13)) is not None:
        return not meet
    return False if _has_clashing_points(qp) else qp.K.kernel.is_local or None


def is_separable(solution: Solution) -> bool | None:
    counted = np.flatnonzero(solution.bounds)
    return bool(solution.margins[counted].min() > OPTIMAL) or _has_hard_margin(
        solution.problem.among(counted)
    )


def refuse_if_not_separable(qp: QP) -> None:
    if _has_hard_margin(qp) is not False:
        return
    if _has_clashing_points(qp):
        cause, remedy = "one point is in both classes", "Use a finite C"
    elif qp.K.kernel.is_linear:
        cause, remedy = "no line or hyperplane divides them", "Use a finite C, or a kernel"
    else:
        cause, remedy = (
            f"no boundary of this {qp.K.kernel.label.lower()} kernel divides them",
            "Use a finite C, or RBF",
        )
    raise NotSeparableError(f"The classes are not separable: {cause}, so there is no hard margin. {remedy}.")


def refuse_if_not_separated(qp: QP, answer: Answer) -> None:
    """An approximate hard margin is of use only if it keeps the classes well apart."""
    if answer.stationary:
        return
    if qp.K.flaw and qp.K.is_indefinite:
        raise InputError(
            f"{qp.K.flaw.cause} With a hard margin, the dual of such a kernel can rise without limit, "
            "and no fit was found. Use a finite C, or another kernel."
        )
    if not (qp.y * (answer.Kc + answer.b)).min() >= 0.5:
        raise InputError(
            "A hard margin here is so thin that it is beyond double precision. "
            "Use a finite C, standardise the data, or with RBF raise γ."
            if answer.certificate.reason.endswith(OUT_OF_DIGITS)
            else "No hard margin was found in the time allowed. Use a finite C, or fewer points."
        )


def on_margin(qp: QP, answer: Answer) -> Indices:
    """The points with y·f = 1. Only their multipliers can differ from one optimal α to another."""
    miss = np.abs(qp.y * (answer.Kc + answer.b) - 1)
    is_near = miss < EXACT + 8 * rounding(qp.K.sizes, answer.c)
    return np.flatnonzero((is_near & (qp.C > 0)) | qp.is_free(answer.c))


def alpha_is_unique(solution: Solution) -> bool:
    """Other α are optimal if the points on the margin can trade multipliers without changing w or Σαy."""
    qp, c = solution.problem, solution.alpha * solution.problem.y
    if len(points := on_margin(qp, solution._answer)) < 2:
        return True
    can_rise, can_fall = (c < qp.upper)[points], (c > qp.lower)[points]
    free = can_rise & can_fall
    if (basis := spanning_basis(qp.K.among(points))) is None:
        # Distinct points are independent in so large a feature space, so only twins can trade.
        place = places(qp.K.points[points])
        rising, falling, all_here = (np.bincount(place, chosen) for chosen in (can_rise, can_fall, None))
        return not ((rising > 0) & (falling > 0) & (all_here > 1)).any()
    _, sizes, axes = np.linalg.svd(basis[free], full_matrices=False)
    if np.sum(sizes > EXACT) < free.sum():
        return False
    # A multiplier at a bound moves one way only; the free ones can make up for any move in their span.
    moves = np.where(can_rise, 1, -1)[~free, None] * basis[~free]
    return not (len(moves) and _hull_holds_origin(moves - moves @ axes.T @ axes, EXACT))
