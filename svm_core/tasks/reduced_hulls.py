"""What the two tasks with a ν share. Their duals have p = 0, and fix the sum of α in each class:

    min ½‖Σcᵢφ(xᵢ)‖²   with   0 ≤ αᵢ ≤ sᵢ,   Σαᵢ = νΣsᵢ in all,

where s holds the points' weights. So w is the shortest way between two convex hulls, or from the origin to
one, and a larger ν shrinks each hull towards its mean. Where they meet, w = 0 and the margin ρ vanishes.
"""

import math
from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from svm_core.driver import Clock, Share, ran_out_of_time
from svm_core.errors import NuError
from svm_core.gram import Gram
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.tolerances import OPTIMAL, SAME_B, rounding
from svm_core.units import Scaled, refit_scaled, solve_scaled

# The values of ν that a message may offer, and the share of the time left that goes into trying them.
_ROUND_VALUES = [digits / 10**places for places in range(7, 1, -1) for digits in range(10, 100)]
_SEARCH = 0.25
_MOST_REFINEMENTS = 3

# In words, and as `NuError.works`.
_Advice = tuple[str, tuple[float, float] | None]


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


def solve_hulls(
    K: Gram, y: Array, weights: Array, nu: float, clock: Clock, remedy: str, start: Scaled | None
) -> Scaled:
    """A ν that gives no margin is refused, with the range that works. `remedy` is for when none does."""
    classes = np.bincount(np.unique(y, return_inverse=True)[1], weights)
    most = float(len(classes) * classes.min() / classes.sum())

    def attempt(nu: float, clock: Clock) -> Scaled:
        return _solved(program(K, y, weights, nu), clock)

    def advice(refused: float) -> _Advice:
        if K.is_indefinite:
            # There are no hulls, so the values that work need not be a range.
            return f"Try another ν of up to {_rounded_down(most):g}, or another kernel.", None
        return _advice(attempt, refused, _rounded_down(most), Share(clock, _SEARCH), remedy)

    if nu > most * (1 + SAME_B):
        cause = (
            f"ν = {nu:g} is infeasible: each class must supply half of Σα, so ν can be at most twice "
            f"the smaller class's share of the {'points' if np.ptp(weights) == 0 else 'weight'}."
        )
        raise NuError(cause, *advice(0))
    if start and (warm := _refitted(program(K, y, weights, nu), clock, start)) and _has_margin(warm):
        return warm
    scaled = attempt(nu, clock)
    if _has_margin(scaled) or (_is_unfinished(scaled) and scaled.answer.w_norm > 0):
        return scaled
    if K.flaw and K.is_indefinite:
        cause = f"{K.flaw.cause} At ν = {nu:g} it gives no margin."
    else:
        cause = f"At ν = {nu:g} the margin vanishes: w is 0, or too short for double precision."
    raise NuError(cause, *advice(nu))


def _solved(qp: QP, clock: Clock) -> Scaled:
    """f has the size of ρ, which is known only afterwards."""
    # One class's terms add up, and those of two mostly cancel.
    alpha = qp.totals[0] / 4 if len(qp.totals) == 1 else np.median(qp.C)
    guess = float(alpha * (np.median(qp.K.sizes) or qp.K.sizes.max()))
    return _in_its_unit(solve_scaled(qp, guess, clock), clock)


def _refitted(qp: QP, clock: Clock, start: Scaled) -> Scaled | None:
    warm = refit_scaled(qp, margin(start) * start.unit, clock, start)
    return _in_its_unit(warm, clock) if warm else None


def _in_its_unit(scaled: Scaled, clock: Clock) -> Scaled:
    for _ in range(_MOST_REFINEMENTS):
        if scaled.suits(size := margin(scaled) * scaled.unit) or not _stands_out(scaled):
            break
        scaled = scaled.refined(size, clock)
    return scaled


def _stands_out(scaled: Scaled) -> bool:
    """Whether ρ is far enough above the rounding in f to be certified."""
    noise = rounding(scaled.qp.K.sizes, scaled.answer.c).max()
    return scaled.answer.w_norm > 0 and bool(4 * noise < OPTIMAL * margin(scaled))


def _has_margin(scaled: Scaled) -> bool:
    qp, answer = scaled.qp, scaled.answer
    # Only an indefinite kernel can make ρ negative. Between two classes, that would exchange them.
    faces_right = len(qp.totals) == 1 or bool(answer.b @ qp.totals < 0)
    return answer.stationary and _stands_out(scaled) and faces_right


def _is_unfinished(scaled: Scaled) -> bool:
    return ran_out_of_time(scaled.answer.certificate)


def _rounded_down(nu: float) -> float:
    place = 10.0 ** (3 - math.floor(math.log10(nu)))
    return math.floor(nu * place * (1 + SAME_B / 2)) / place


def _advice(
    attempt: Callable[[float, Clock], Scaled], refused: float, top: float, clock: Clock, remedy: str
) -> _Advice:
    """The hulls only shrink as ν grows, so bisection finds the least ν. Each that is offered was fitted."""
    if not _has_margin(widest := attempt(top, clock)):
        words = f"Try a ν of up to {top:g}." if _is_unfinished(widest) else f"No ν gives a margin. {remedy}"
        return words, None
    values = [*(nu for nu in _ROUND_VALUES if refused < nu < top), top]
    least = bisect_left(
        values, True, hi=len(values) - 1, key=lambda nu: not clock.is_up() and _has_margin(attempt(nu, clock))
    )
    low, _ = works = values[least], top
    if clock.is_up():
        return f"A ν from {low:g} to {top:g} works, and a smaller one may.", works
    if not (least or refused):
        return f"A ν of up to {top:g} works.", (0.0, top)
    return f"A ν from {low:g} to {top:g} works." if low < top else f"ν = {top:g} works.", works
