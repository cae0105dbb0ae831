"""The proof that an answer is optimal, computed from the problem and the answer alone.

Any (w, b) gives an upper bound on the optimum, its primal objective. Any feasible α gives a lower one,
its dual objective. If the two meet, both are optimal, whichever solver found them.
"""

import math
from dataclasses import dataclass

import numpy as np

from svm_core.kernels import Array
from svm_core.problem import Problem

TOLERANCE = 1e-6
OUT_OF_TIME = "The solver ran out of time. Try fewer points, a smaller C or another solver."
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


def certify(problem: Problem, alpha: Array, b: float, g: Array, out_of_time: bool = False) -> Certificate:
    """Judge α and b. `g` is Σⱼαⱼyⱼk(xⱼ, xᵢ) at each point, computed afresh rather than by the solver."""
    y, bounds, c = problem.y, problem.bounds, alpha * problem.y
    margins = y * (g + b)
    shortfall = np.maximum(1 - margins, 0)
    norm_squared = max(float(c @ g), 0.0)
    if problem.kernel.name == "linear":
        norm_squared = float(np.sum((c @ problem.X) ** 2))
    dual = float(alpha.sum()) - norm_squared / 2
    rounding = problem.dual.rounding(c)
    if problem.hard:
        # Dividing (w, b) by the smallest margin makes it feasible.
        closest = float(margins.min())
        primal = norm_squared / 2 / closest / closest if closest > 0 else math.inf
        doubt = 0.0
    else:
        primal = norm_squared / 2 + float(bounds @ shortfall)
        # What rounding could hide in the hinge loss of points that are about on the margin.
        doubt = float(np.linalg.norm((bounds * rounding)[np.abs(margins - 1) < 10 * rounding]))
    gap = (primal - dual) / primal if 0 < primal < math.inf else 1.0

    scale = float(np.abs(alpha).max()) or 1.0
    residuals = Residuals(
        # w = Σαyφ(x), and β = C − α, hold by construction. That leaves Σαy = 0.
        stationarity=abs(float(c.sum())) / scale,
        # With slack, ξ = max(0, 1 − yf) satisfies its constraints by construction.
        primal_feasibility=float(shortfall.max()) if problem.hard else 0.0,
        dual_feasibility=float(np.maximum(-alpha, alpha - bounds).max(initial=0)) / scale + 0.0,
        # α > 0 needs yf ≤ 1, and β > 0 needs ξ = 0.
        complementary_slackness=float(
            max((margins - 1)[alpha > 0].max(initial=0), shortfall[alpha < bounds].max(initial=0))
        ),
    )
    errors = np.array([abs(gap) + doubt / (primal or 1), 4 * rounding.max(), *vars(residuals).values()])
    optimal = bool((errors <= TOLERANCE).all())
    reason = "" if optimal else OUT_OF_TIME if out_of_time else OUT_OF_DIGITS
    return Certificate(optimal, max(gap, 0.0) if optimal else gap, primal, dual, residuals, reason)
