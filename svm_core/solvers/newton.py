"""A quick guess at the optimum: Newton's method on the primal, with the hinge's corner rounded off.

The unknowns are v = (w, b), in features Φ. With Z = [Φ Aᵀ], the residual r = p − Zv and
cᵢ = clip(anchorᵢ + σᵢrᵢ),  the smooth cost has

    gradient  Pv + (0, totals) − Zᵀc,      Hessian  P + Z_Fᵀ σ_F Z_F,

where vᵀPv = ‖w‖², and F holds only the points in the rounded corner. So a step costs about the same at any
C, and moves many multipliers at once. When a smooth problem is about solved, the anchor follows c and the
corner is made sharper: this is the augmented Lagrangian method. The exact finish follows.

Without features, w is written as Σaᵢφ(xᵢ), and v holds those weights a.
"""

from collections.abc import Generator
from functools import partial

import numpy as np

from svm_core.certificate import Answer
from svm_core.interruption import checkpoint
from svm_core.linalg import EPS, Array, Indices, cholesky_solver
from svm_core.qp import QP
from svm_core.solvers import Step
from svm_core.solvers.feasible import feasible

_MAX_STEPS = 150
# σ, as a multiple of the largest α, at which the corner is sharp enough, and at which to give up.
_SHARP, _SHARPEST = 5, 1e6
_SHARPENING = 2.5
# With this few multipliers still changing sides, the finish is the quicker way on.
_FEW_CHANGES = 8
# Gives b some curvature when no point is in the corner.
_RIDGE = 1e-6
# So many features at a time take a few hundredths of a second.
_BLOCK_ENTRIES = 1_000_000


def newton_steps(
    qp: QP, c: Array, features: Array | None, start: Answer | None = None
) -> Generator[Step, None, Array]:
    """c is the anchor. Without features, `start` may give a first guess at f. Return the residual r."""
    if features is None:
        direction, size = partial(_in_weights, qp), len(c)
    else:
        Z = np.empty((len(c), features.shape[1] + len(qp.A)))
        rows = _BLOCK_ENTRIES // Z.shape[1] + 1
        for first in range(0, len(c), rows):
            checkpoint()
            some = slice(first, first + rows)
            np.concatenate([features[some], qp.A.T[some]], axis=1, out=Z[some])
        direction, size = partial(_in_features, qp, Z), features.shape[1]
    if start:
        sigma = np.full(len(c), _SHARP * np.abs(c).max())
        v, r = np.append(start.c, start.b), qp.p - start.Kc - start.b[qp.sums]
    else:
        # At first the corner is so blunt that every point is in it.
        sigma, v, r, c[:] = qp.C / 2, np.zeros(size + len(qp.totals)), qp.p, 0
    for _ in range(_MAX_STEPS):
        F = (trial := qp.clipped(wanted := c + sigma * r)) == wanted
        d, fall, Pd = direction(v[:size], trial, F.nonzero()[0], sigma)
        # Along d, the cost's slope is  linear + t·curvature − cᵀfall.
        linear, curvature = float(v[:size] @ Pd + qp.totals @ d[size:]), float(d[:size] @ Pd)
        if not (steepness := float(trial @ fall) - linear) > -EPS * abs(linear) * len(c):
            break
        t, trial = 1.0, qp.clipped(ahead := wanted - (shift := sigma * fall))
        if linear + curvature - trial @ fall > 0.3 * abs(steepness):
            t = _along(qp, wanted, shift, fall, -abs(steepness), curvature)
            trial = qp.clipped(ahead := wanted - t * shift)
        now_F = trial == ahead
        v, r = v + t * d, r - t * fall
        yield Step("newton")
        if t > 0.7 and np.count_nonzero(now_F != F) <= 0.3 * np.count_nonzero(F) + 1:
            changes, c[:] = np.count_nonzero(now_F != qp.is_free(c)), trial
            if sigma.max() >= (_SHARP if changes <= _FEW_CHANGES else _SHARPEST) * np.abs(c).max():
                break
            sigma *= _SHARPENING
    c[:] = feasible(qp, c)
    return np.asarray(r)


def _in_features(
    qp: QP, Z: Array, w: Array, c: Array, F: Indices, sigma: Array
) -> tuple[Array, Array, Array]:
    """Newton's direction d, how fast r falls along it, and Pd. The system has the size of v."""
    hessian: Array = np.diag((np.arange(Z.shape[1]) < len(w)) + _RIDGE)
    rows = _BLOCK_ENTRIES // Z.shape[1] + 1
    for first in range(0, len(F), rows):
        checkpoint()
        weighted = Z.take(some := F[first : first + rows], axis=0)
        weighted *= np.sqrt(sigma[some])[:, None]
        hessian += weighted.T @ weighted
    d = cholesky_solver(hessian)(c @ Z - np.concatenate([w, qp.totals]))
    return d, Z @ d, d[: len(w)]


def _in_weights(qp: QP, a: Array, c: Array, F: Indices, sigma: Array) -> tuple[Array, Array, Array]:
    """The same. Outside F each weight simply moves to c, so the system has the size of F."""
    da, db, rows, A_F = c - a, (qp.A @ c - qp.totals) / _RIDGE, qp.K[F], 1.0 * qp.A.take(F, axis=1)
    if len(F):
        system = rows.take(F, axis=1) + A_F.T.dot(A_F) * (1 / _RIDGE)
        system.flat[:: len(F) + 1] += 1 / sigma[F]
        x = cholesky_solver(system)(rows @ da + db[qp.sums[F]])
        da[F], db = da[F] - x, db - A_F @ x / _RIDGE
    Kd = qp.K @ da
    return np.concatenate([da, db]), Kd + db[qp.sums], Kd


@np.errstate(divide="ignore", invalid="ignore")
def _along(qp: QP, wanted: Array, shift: Array, fall: Array, slope: float, curvature: float) -> float:
    """The step length t ≤ 1 at which the cost stops falling, given its slope at 0.

    The slope is piecewise linear. Each point adds to its rate of growth while it is in the corner.
    """
    to_lower, to_upper = (wanted - qp.lower) / shift, (wanted - qp.upper) / shift
    enters, leaves = np.maximum(np.fmin(to_lower, to_upper), 0), np.minimum(np.fmax(to_lower, to_upper), 1)
    passing = (enters < leaves).nonzero()[0]
    times, added = (
        np.concatenate([[0], enters[passing], leaves[passing], [1]]),
        shift[passing] * fall[passing],
    )
    order = times.argsort()
    times, rates = times[order], curvature + np.concatenate([[0], added, -added, [0]])[order].cumsum()
    slopes = slope + (rates[:-1] * (times[1:] - times[:-1])).cumsum()
    return float(np.interp(0, np.concatenate([[slope], slopes]), times))
