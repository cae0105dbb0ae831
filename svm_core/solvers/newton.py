"""A quick guess at the optimum for many points: Newton's method on the primal, in a few features Φ.

It rounds the hinge's corner as smoothed.py does, but its unknowns are v = (w, b). With Z = [Φ 1], the
residual r = p − Zv and  cᵢ = clip(anchorᵢ + σᵢrᵢ),  the smooth cost has

    gradient  Pv − Zᵀc,      Hessian  P + Z_Fᵀ σ_F Z_F,

where P is the identity without b, and F holds only the points in the rounded corner. So a step costs
little more than two products with Z, whatever C is. Nothing rests on the answer: the exact finish follows.
"""

import time

import numpy as np
from scipy.linalg import lapack

from svm_core.kernels import Array
from svm_core.solvers.box_problem import BoxProblem

_MAX_STEPS = 150
_SHARPENING = 2.5
# With this few multipliers still changing sides, the finish is the quicker way on.
_FEW_CHANGES = 4
# Gives b some curvature when no point is in the corner.
_RIDGE = 1e-6


def newton_guess(box: BoxProblem, features: Array, deadline: float) -> tuple[Array, Array]:
    """Return a feasible c, and the residual r that goes with it. The box must be finite."""
    n, rank = features.shape
    Z, P = np.ones((n, rank + 1)), np.append(np.ones(rank), 0)
    Z[:, :rank] = features
    # At first the corner is so blunt that every point is in it.
    sigma, anchor, v, r = (box.upper - box.lower) / 2, np.zeros(n), np.zeros(rank + 1), box.p.copy()
    for _ in range(_MAX_STEPS):
        wanted = anchor + sigma * r
        c = _clipped(box, wanted)
        F = c == wanted
        weighted = Z[F] * np.sqrt(sigma[F])[:, None]
        hessian, descent = weighted.T @ weighted, c @ Z - P * v
        hessian.flat[:: rank + 2] += P + _RIDGE
        _, d, failed = lapack.dposv(hessian.T, descent, lower=True, overwrite_a=True)
        if failed or not descent @ d >= 0 or time.monotonic() > deadline:
            break
        fall = Z @ d
        t, c, now_F = _along(box, wanted, sigma * fall, fall, (P * v) @ d, (P * d) @ d, descent @ d)
        v += t * d
        r -= t * fall
        if t == 1 and np.count_nonzero(now_F != F) <= 0.3 * len(weighted) + 1:
            # This smooth problem is about solved. The next has a sharper corner.
            changes, anchor = np.count_nonzero(now_F != box.is_free(anchor)), c
            if sigma.max() > (5 if changes <= _FEW_CHANGES else 1e6) * np.abs(c).max():
                break
            sigma *= _SHARPENING
    return box.balanced(anchor), r


def _clipped(box: BoxProblem, values: Array) -> Array:
    return np.minimum(np.maximum(values, box.lower), box.upper)


def _along(
    box: BoxProblem, wanted: Array, shift: Array, fall: Array, w_d: float, d_d: float, steepness: float
) -> tuple[float, Array, np.ndarray]:
    """A step length t ≤ 1 at which the cost has about stopped falling, with c and F there."""
    t, short, long = 1.0, 0.0, 1.0
    for tries_left in range(20, -1, -1):
        trial = wanted - t * shift
        c = _clipped(box, trial)
        F, slope = c == trial, w_d + t * d_d - c @ fall
        if not tries_left or (slope <= 0.3 * steepness and (t == 1 or slope >= -0.3 * steepness)):
            break
        short, long = (t, long) if slope < 0 else (short, t)
        t -= slope / (d_d + shift[F] @ fall[F])
        if not short < t < long:
            t = (short + long) / 2
    return t, c, F
