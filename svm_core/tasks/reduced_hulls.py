"""What the two tasks with a ν share. Their duals have p = 0, and fix the sum of α in each class:

    min ½‖Σcᵢφ(xᵢ)‖²   with   0 ≤ αᵢ ≤ sᵢ,   Σαᵢ = νΣsᵢ in all,

where s holds the points' weights. So w is the shortest way between two convex hulls, or from the origin to
one, and a larger ν shrinks each hull towards its mean. Where they meet, w = 0 and the margin ρ vanishes.
"""

import numpy as np

from svm_core.driver import Clock
from svm_core.gram import Gram
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.tolerances import OPTIMAL, rounding
from svm_core.units import Scaled, refit_scaled, solve_scaled

_MOST_REFINEMENTS = 3
# Within this factor of the certificate's limits, the route's own rounding decides whether a fit passes.
_SPARE = 8


def program(K: Gram, y: Array, weights: Array, nu: float) -> QP:
    """A sum for each sign in y."""
    signs, sums = np.unique(y, return_inverse=True)
    each = min(nu * weights.sum() / len(signs), np.bincount(sums, weights).min())
    # No α can pass its sum. A bound far above that would only magnify rounding in the primal.
    return QP(K, y, np.minimum(weights, 2 * each), np.zeros(len(y)), sums, signs * each)


def margin(scaled: Scaled) -> float:
    """ρ, in the unit. At the optimum ρΣα = ‖w‖² + Σsξ, which gives a floor for an unfinished answer."""
    qp, answer = scaled.qp, scaled.answer
    return float(max(abs(answer.b @ qp.totals), answer.w_norm * answer.w_norm) / np.abs(qp.totals).sum())


def solved(qp: QP, clock: Clock) -> Scaled:
    """f has the size of ρ, which is known only afterwards."""
    # One class's terms add up, and those of two mostly cancel.
    alpha = qp.totals[0] / 4 if len(qp.totals) == 1 else np.median(qp.C)
    guess = float(alpha * (np.median(qp.K.sizes) or qp.K.sizes.max()))
    return _in_its_unit(solve_scaled(qp, guess, clock), clock)


def refitted(qp: QP, clock: Clock, start: Scaled) -> Scaled | None:
    """A short cut, which may stop short of the optimum."""
    warm = refit_scaled(qp, margin(start) * start.unit, clock, start)
    return _in_its_unit(warm, clock) if warm and warm.answer.stationary else warm


def continued(qp: QP, clock: Clock, start: Scaled) -> Scaled:
    """The short cut, and then the rest of the way, unless the margin has about vanished."""
    scaled = refitted(qp, clock, start) or solved(qp, clock)
    if scaled.is_settled or not _stands_out(scaled, _SPARE):
        return scaled
    return _in_its_unit(scaled.refined(scaled.unit, clock), clock)


def _in_its_unit(scaled: Scaled, clock: Clock) -> Scaled:
    for _ in range(_MOST_REFINEMENTS):
        if scaled.suits(size := margin(scaled) * scaled.unit) or not _stands_out(scaled):
            break
        scaled = scaled.refined(size, clock)
    return scaled


def _stands_out(scaled: Scaled, times: float = 1.0) -> bool:
    """Whether ρ is far enough above the rounding in f to be certified."""
    noise = rounding(scaled.qp.K.sizes, scaled.answer.c).max()
    return scaled.answer.w_norm > 0 and bool(4 * times * noise < OPTIMAL * margin(scaled))


def has_margin(scaled: Scaled) -> bool:
    qp, answer = scaled.qp, scaled.answer
    # Only an indefinite kernel can make ρ negative. Between two classes, that would exchange them.
    faces_right = len(qp.totals) == 1 or bool(answer.b @ qp.totals < 0)
    return answer.stationary and _stands_out(scaled) and faces_right


def has_sure_margin(scaled: Scaled) -> bool:
    """Whether any other route would find the margin too."""
    is_close = _SPARE * scaled.answer.certificate.gap < OPTIMAL
    return has_margin(scaled) and is_close and _stands_out(scaled, _SPARE)
