"""A quick guess at the optimum, for a start from which many multipliers must change sides at once.

The active-set method moves one multiplier a step. Rounding off the hinge's corner gives a smooth primal
instead, in which  cᵢ = clip(anchorᵢ + σrᵢ)  for the residual r = p − Kc − b,  and one Newton step moves
them all. Each time a step is taken nearly whole, the anchor follows c and the corner is made sharper.
This is the augmented Lagrangian method. Nothing rests on its answer: the exact finish always follows.
"""

import time

import numpy as np
from scipy.linalg import lapack

from svm_core.kernels import Array
from svm_core.solvers.box_problem import BoxProblem

_MAX_STEPS = 16
# With this few multipliers still changing sides, the finish is the quicker way on.
_FEW_CHANGES = 4
_STEP_LENGTHS = np.array([0, 0.01, 0.03, 0.1, 0.2, 0.35, 0.5, 0.75, 1])


def smoothed_guess(box: BoxProblem, anchor: Array, c: Array, b: float, deadline: float) -> Array:
    """Return a feasible c. `anchor` is a first guess at it, and `c` and `b` give a first guess at f."""

    def clipped(values: Array) -> Array:
        return np.minimum(np.maximum(values, box.lower), box.upper)

    sigma, Kc = 2 * float(np.abs(anchor).max()), box.times(c)
    r = box.p - Kc - b
    for _ in range(_MAX_STEPS):
        wanted = anchor + sigma * r
        target = clipped(wanted)
        outside = np.abs(wanted - target)
        # The points in the rounded corner. At least one must be free to keep Σc = 0.
        free = (outside == outside.min()).nonzero()[0]
        target[free] = anchor[free]
        if time.monotonic() > deadline or (b_new := _newton(box, target, free, sigma)) is None:
            break
        K_target = box.times(target)
        fall = r - (box.p - K_target - b_new)
        if np.abs(clipped(wanted - sigma * fall) - target).max() <= 1e-9 * sigma:
            # No point changed sides on the way, so the step has solved the smooth problem.
            t = 1.0
            if np.count_nonzero(box.is_free(target) != box.is_free(anchor)) <= _FEW_CHANGES:
                return box.balanced(target)
        else:
            # The cost is convex along the step, so the best length is where its slope passes 0.
            step, trials = target - c, clipped(wanted - _STEP_LENGTHS[:, None] * (sigma * fall))
            slopes = step @ Kc + _STEP_LENGTHS * (step @ (K_target - Kc)) - trials @ fall
            t = float(np.interp(0, slopes, _STEP_LENGTHS))
        c, Kc, r = c + t * (target - c), Kc + t * (K_target - Kc), r - t * fall
        if not np.isfinite(r @ r):
            break
        if t > 0.8:
            anchor, sigma = clipped(anchor + sigma * r), 2 * sigma
    return box.balanced(anchor)


def _newton(box: BoxProblem, c: Array, free: np.ndarray, sigma: float) -> float | None:
    """Add to c the d with  (K_FF + I/σ) d + b·1 = p_F − K_F c  that makes Σc = 0, and return b."""
    rows = box.rows(free)
    H, right = rows[:, free], np.ones((len(free), 2), order="F")
    H.flat[:: len(free) + 1] += 1 / sigma
    right[:, 0] = box.p[free] - rows @ c
    _, solved, failed = lapack.dposv(H, right, overwrite_a=True)
    if failed:
        return None
    totals = solved.sum(axis=0)
    b = float((totals[0] + c.sum()) / totals[1])
    c[free] += solved[:, 0] - b * solved[:, 1]
    return b
