"""Fitting a ν, or refusing it with the range of ν that works."""

import math
from bisect import bisect_left

import numpy as np

from svm_core.driver import Clock, Share, ran_out_of_time
from svm_core.errors import NuError
from svm_core.gram import MOST_STORED, Gram
from svm_core.linalg import Array
from svm_core.tasks.reduced_hulls import continued, has_margin, has_sure_margin, program, refitted, solved
from svm_core.tolerances import SAME_B
from svm_core.units import Scaled

# The values of ν that a message may offer, and the share of the time left that goes into trying them.
_ROUND_VALUES = [digits / 10**places for places in range(7, 1, -1) for digits in range(10, 100)]
_SEARCH = 0.25

# In words, and as `NuError.works`.
_Advice = tuple[str, tuple[float, float] | None]


def solve_hulls(
    K: Gram, y: Array, weights: Array, nu: float, clock: Clock, remedy: str, start: Scaled | None
) -> Scaled:
    """A ν that gives no margin is refused, with the range that works. `remedy` is for when none does."""
    classes = np.bincount(np.unique(y, return_inverse=True)[1], weights)
    most = float(len(classes) * classes.min() / classes.sum())

    def advice(refused: float) -> _Advice:
        if not clock.advises:
            return "", None
        if K.is_indefinite:
            # There are no hulls, so the values that work need not be a range.
            return f"Try another ν of up to {_rounded_down(most):g}, or another kernel.", None
        return _advice(K, y, weights, refused, _rounded_down(most), Share(clock, _SEARCH), remedy)

    if nu > most * (1 + SAME_B):
        cause = (
            f"ν = {nu:g} is infeasible: the two classes must push equally hard, so ν can be at most twice "
            f"the smaller class's share of the {'points' if np.ptp(weights) == 0 else 'weight'}."
        )
        raise NuError(cause, *advice(0))
    qp = program(K, y, weights, nu)
    # Only a cold fit may refuse, so that a refusal does not depend on the start.
    if start and (warm := refitted(qp, clock, start)) and warm.is_settled and has_margin(warm):
        return warm
    scaled = solved(qp, clock)
    if has_margin(scaled) or (_is_unfinished(scaled) and scaled.answer.w_norm > 0):
        return scaled
    if K.flaw and K.is_indefinite:
        cause = f"{K.flaw.cause} At ν = {nu:g} it gives no margin."
    else:
        cause = f"At ν = {nu:g} the margin vanishes: w is 0, or too short for double precision."
    raise NuError(cause, *advice(nu))


def _is_unfinished(scaled: Scaled) -> bool:
    return ran_out_of_time(scaled.answer.certificate)


def _rounded_down(nu: float) -> float:
    place = 10.0 ** (3 - math.floor(math.log10(nu)))
    return math.floor(nu * place * (1 + SAME_B / 2)) / place


def _advice(
    K: Gram, y: Array, weights: Array, refused: float, top: float, clock: Clock, remedy: str
) -> _Advice:
    """Each ν that is offered was fitted."""
    if len(y) <= MOST_STORED:
        K = K.stored()
    if not has_margin(widest := solved(program(K, y, weights, top), clock)):
        words = f"Try a ν of up to {top:g}." if _is_unfinished(widest) else f"No ν gives a margin. {remedy}"
        return words, None
    values = [*(nu for nu in _ROUND_VALUES if refused < nu < top), top]
    low = _least(values, weights, widest, clock)
    if clock.is_up():
        return f"A ν from {low:g} to {top:g} works, and a smaller one may.", (low, top)
    if low == values[0] and not refused:
        return f"A ν of up to {top:g} works.", (0.0, top)
    return f"A ν from {low:g} to {top:g} works." if low < top else f"ν = {top:g} works.", (low, top)


def _least(values: list[float], weights: Array, fit: Scaled, clock: Clock) -> float:
    """The hulls only shrink as ν grows, so bisection finds the least ν. `fit` is that of the last value."""
    K, y, first, least = fit.qp.K, fit.qp.y, 0, len(values) - 1
    while first < least and not clock.is_up():
        at = min(bisect_left(values, (values[first] + values[least]) / 2), least - 1)
        if not first and (np.abs(fit.answer.c) < fit.qp.C).all():
            # No α is at its bound, so the hulls are whole. A smaller ν then only scales the answer.
            at = 0
        qp = program(K, y, weights, values[at])
        # Among many points, a cold fit is quicker than so long a way from the last one.
        trial = continued(qp, clock, fit) if len(y) <= MOST_STORED else solved(qp, clock)
        if has_sure_margin(trial):
            least, fit = at, trial
        else:
            first = at + 1
    return values[least]
