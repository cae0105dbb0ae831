"""All the optimal α of a fit, of which the solver gives one.

By the KKT conditions αᵢ is 0 outside the margin and Cᵢ inside it. The points on the margin may trade
multipliers in any way that keeps w and Σαᵢyᵢ.
"""

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array, distance_to_cone
from svm_core.tolerances import EXACT, OPTIMAL
from svm_playground.scene.fits import Fitted

# With more points on the margin the search would take seconds, so only the solver's α counts.
_MOST_ON_MARGIN = 500
# As a share of the largest α: less than this does not make a support vector.
_SMALLEST = 1e-4


def on_margin(fit: Fitted) -> NDArray[np.bool_]:
    return np.abs(fit.solution.margins - 1) < OPTIMAL


def can_have_value(fit: Fitted, index: int, low: float, high: float) -> bool:
    """Whether some optimal α has this training point's multiplier from `low` to `high`."""
    lower, upper = np.zeros(len(fit.solution.alpha)), fit.solution.bounds.copy()
    lower[index], upper[index] = max(low, 0), min(high, upper[index])
    return _some_alpha_within(fit, lower, upper)


def can_be_support(fit: Fitted, chosen: NDArray[np.bool_]) -> bool:
    """Whether some optimal α is positive at just these training points."""
    alpha = fit.solution.alpha
    least = min(_SMALLEST * alpha.max(), alpha[alpha > 0].min())
    return _some_alpha_within(fit, least * chosen, np.where(chosen, fit.solution.bounds, 0))


def _some_alpha_within(fit: Fitted, lower: Array, upper: Array) -> bool:
    alpha, trading = fit.solution.alpha, on_margin(fit)
    is_within = (lower <= alpha) & (alpha <= upper)
    if is_within.all() or fit.alpha_is_unique or trading.sum() > _MOST_ON_MARGIN:
        return bool(is_within.all())
    if not is_within[~trading].all() or (lower > upper).any():
        return False
    # α = lower + u, with u ≥ 0, and with u + s = upper − lower for some s ≥ 0 where a limit can be reached.
    kept, room = _kept_sums(fit, trading), (upper - lower)[trading]
    limited = np.eye(len(room))[room < np.inf]
    system = np.block([[kept, np.zeros((len(kept), len(limited)))], [limited, np.eye(len(limited))]])
    target = np.concatenate([kept @ (alpha - lower)[trading], room[room < np.inf]])
    try:
        return distance_to_cone(system, target / alpha.max()) < _SMALLEST**2 * 10
    except RuntimeError:
        return False


def _kept_sums(fit: Fitted, trading: NDArray[np.bool_]) -> Array:
    """Orthonormal rows R: two α on these points give the same w and Σαᵢyᵢ just if Rα is the same."""
    problem = fit.solution.problem
    X = problem.K.X[trading]
    K = problem.K.kernel.matrix(X, X)
    sizes, axes = np.linalg.eigh(K / (np.abs(K).max() or 1) + 1)
    return np.asarray(axes[:, sizes > EXACT * 1e-3 * sizes[-1]].T * problem.y[trading])
