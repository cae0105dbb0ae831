"""The proof that an answer is optimal, computed from the program and the multipliers alone.

Any (w, b) gives an upper bound on the optimum, its primal objective. Any feasible α gives a lower one,
its dual objective. If the two meet, both are optimal, whichever solver found them.

    primal = ½‖w‖² + ΣCᵢξᵢ + b·totals,   with  w = Σcᵢφ(xᵢ)  and  ξᵢ = max(0, yᵢ(pᵢ − f(xᵢ)))
    dual   = pᵀc − ½‖w‖²

For a classifier the total is 0, yᵢpᵢ = 1 and pᵀc = Σα. A computer rounds, so the two need only meet to within
OPTIMAL, and what rounding could hide (`noise` in f, `doubt` in the primal) counts against the answer.

The bounds hold only if K is positive semi-definite. Otherwise the same checks show just that c is
stationary, and ‖w‖² = cᵀKc may even be negative.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.linalg import EPS, Array
from svm_core.qp import QP
from svm_core.tolerances import OPTIMAL, SAME_B, cancels, hidden_slack, rounding

OUT_OF_DIGITS = "The problem is beyond double precision. Standardise the data, or lower C."


@dataclass(frozen=True)
class Residuals:
    """How far each group of KKT conditions is from holding. All are free of units."""

    stationarity: float
    primal_feasibility: float
    dual_feasibility: float
    complementary_slackness: float


@dataclass(frozen=True)
class Certificate:
    """`gap` is (primal − dual) / primal. `reason` is empty if optimal, or else a cause and a remedy."""

    optimal: bool
    gap: float
    primal: float
    dual: float
    residuals: Residuals
    reason: str


@dataclass(frozen=True, eq=False)
class Answer:
    """The multipliers, and what follows from them. Each sum has a b, and a row of `b_interval`.

    `stationary` says that the KKT conditions hold. Unless the kernel has a flaw, that is to be optimal.
    """

    c: Array
    Kc: Array
    b: Array
    b_interval: Array
    w_norm: float
    stationary: bool
    certificate: Certificate


def bias_interval(qp: QP, c: Array, r: Array) -> Array:
    """A free support vector fixes b = r. Every other point only limits it from one side."""
    intervals: list[list[float]] = []
    for k, free in enumerate(qp.A & qp.is_free(c)):
        if free.any():
            ends = [float(r @ free / np.count_nonzero(free))]
        else:
            floors, ceilings = qp.limits_on_b(c, r)
            ends = [end for end in (floors[k].max(), ceilings[k].min()) if not math.isinf(end)] or [0]
        intervals.append(ends if ends[-1] - ends[0] > SAME_B else [(ends[0] + ends[-1]) / 2] * 2)
    return np.array(intervals)


def certify(qp: QP, c: Array, b: Array | None = None) -> Answer:
    """Judge c together with b, which is the middle of its interval unless it is given."""
    alpha, Kc = c * qp.y, qp.K @ c
    norm_squared = float(np.sum((c @ qp.K.X) ** 2) if qp.K.kernel.is_linear else c @ Kc)
    if not qp.K.flaw:
        norm_squared = max(norm_squared, 0.0)
    if cancels(qp.K.sizes, c, Kc):
        Kc, norm_squared = np.zeros(len(c)), 0.0
    interval = bias_interval(qp, c, qp.p - Kc) if b is None else np.column_stack([b, b])
    b = interval.sum(axis=1) / 2
    # How far each point is inside its margin: 1 − yf for a classifier.
    inside = qp.y * (qp.p - Kc - b[qp.sums])
    slack, noise = np.maximum(inside, 0), rounding(qp.K.sizes, c)

    dual = float(qp.p @ c) - norm_squared / 2
    if qp.hard:
        # Dividing (w, b) by the smallest margin makes it feasible.
        closest = 1 - float(inside.max())
        primal, doubt = norm_squared / 2 / closest / closest if closest > 0 else math.inf, 0.0
    else:
        primal = norm_squared / 2 + float(qp.C @ slack + b @ qp.totals)
        doubt = hidden_slack(qp.C, inside, noise + qp.p_error)
        doubt += 4 * EPS * float(np.abs(b) @ np.abs(qp.totals))
    gap = (primal - dual) / abs(primal) if 0 < abs(primal) < math.inf else float(primal != dual)

    scale = float(np.abs(alpha).max()) or 1.0
    residuals = Residuals(
        # w = Σαyφ(x), and β = C − α, hold by construction. That leaves Σαy = 0.
        stationarity=float(np.abs(qp.A @ c - qp.totals).max()) / scale,
        # With slack, ξ satisfies its constraints by construction.
        primal_feasibility=float(slack.max()) if qp.hard else 0.0,
        dual_feasibility=float(np.abs(c - qp.clipped(c)).max()) / scale,
        # α > 0 needs yf ≤ 1, and β > 0 needs ξ = 0.
        complementary_slackness=float(np.maximum(-inside * (alpha > 0), slack * (alpha < qp.C)).max()) + 0.0,
    )
    errors = [abs(gap) + doubt / (abs(primal) or 1), 4 * noise.max(), *vars(residuals).values()]
    stationary = all(error <= OPTIMAL for error in errors)
    gap, reason = (max(gap, 0.0), explained(qp, "")) if stationary else (gap, explained(qp, OUT_OF_DIGITS))
    certificate = Certificate(not reason, gap, primal, dual, residuals, reason)
    return Answer(c, Kc, b, interval, math.sqrt(abs(norm_squared)), stationary, certificate)


def explained(qp: QP, trouble: str) -> str:
    """Why an answer is not called optimal: the kernel's flaw, and the solver's trouble."""
    if not (flaw := qp.K.flaw):
        return trouble
    remedy = "Use another kernel" if flaw.is_proved else "Use a built-in kernel, or fewer points"
    doubt = f"So this fit is a stationary point, and a better one may exist. {remedy}."
    return f"{flaw.cause} {trouble or doubt}"
