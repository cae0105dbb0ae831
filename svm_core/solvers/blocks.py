"""Thousands of multipliers at a time, for a kernel of high rank, as at a large γ.

Each round takes a block W: the free points, and those that violate their KKT condition or nearly do. It seeks
the best move d of their multipliers, at an added cost of ‖d‖²/2σ. Once it is known which of them, F, end up
free, that is the linear system

    (K_FF + I/σ) d_F + b·1 = r_F − K_FB d_B,   Σd = 0,

where the others, B, go to their bounds. So F is guessed, and corrected from the solution, all points at once:
this is the primal-dual active-set method. Such guessing settles quickly only if d is short, which the added
cost sees to. σ grows while it does settle, so the last rounds solve the KKT equations themselves.
"""

from collections.abc import Generator

import numpy as np

from svm_core.certificate import bias_interval
from svm_core.linalg import EPS, Array, Indices, Mask, cholesky_solver
from svm_core.qp import QP
from svm_core.solvers import Step
from svm_core.solvers.band import BLOCKS, Band
from svm_core.solvers.feasible import feasible
from svm_core.tolerances import EXACT, HOPELESS_ROUNDING, rounding

_MOST_ROUNDS = 80
# With its factor, a band of this size takes 190 MB.
_MOST_ENTRIES = 12_000_000
# Kernel values that take a few hundredths of a second.
_ENTRIES_A_STEP = 8_000_000
_NEWCOMERS = 400
# What σ is multiplied by if the guessing settles after 1, 2, … guesses, if it does not, and if a round fails.
_GROWTH, _UNSETTLED, _RETREAT = (25, 5, 5, 4, 2, 2, 2, 1, 1, 1), 0.5, 0.25


def block_steps(qp: QP, c: Array) -> Generator[Step, None, bool]:
    """Return whether c is optimal as far as rounding can tell."""
    r, size, sigma = qp.p - qp.K @ c, float(qp.K.diagonal.mean()) or 1.0, 0.0
    for _ in range(_MOST_ROUNDS):
        r = r - bias_interval(qp, c, r).mean(axis=1)[qp.sums]
        violation = np.where(free := qp.is_free(c), np.abs(r), np.where(c < qp.upper, r, -r))
        if not (noise := rounding(qp.K.sizes, c).max()) < HOPELESS_ROUNDING:
            break
        if not (worst := violation.max()) > max(EXACT / 100, 4 * noise):
            return True
        # At first, a move of σr is about the size of a multiplier.
        sigma = sigma or min(qp.C.max(), 1 / size) / min(worst, 1) ** 0.8
        # Beyond this, the ridge would be lost in the rounding of K.
        sigma = min(sigma, 1e-4 / EPS / size)
        newcomers, are_all = _newcomers(violation, free)
        # Entries far below the ridge hardly change the solution.
        band = Band(qp.K, np.append(np.flatnonzero(free), newcomers), min(1e-3, 1e-2 / sigma / size))
        if band.entries > _MOST_ENTRIES:
            break
        yield from band.fill()
        W, moved = band.points, c.copy()
        moved[W], growth = yield from _moved(qp, band, c[W], r[W], (free | (violation > 0))[W], sigma, size)
        d = (moved := feasible(qp, moved)) - c
        if np.count_nonzero(d) > np.count_nonzero(d[W]) or not d[W] @ (r[W] - band @ d[W] / 2) > 0:
            # The block cannot keep the sums by itself, or the cost would not fall.
            sigma *= _RETREAT
            continue
        c[:] = moved
        r = yield from _residual_after(qp, r, d, W[d[W] != 0])
        # While many points wait outside, a long move would only overshoot at them.
        sigma *= growth if are_all else min(growth, 2 if growth > 4 else 1)
    return False


def _newcomers(violation: Array, free: Mask) -> tuple[Indices, bool]:
    """The points at a bound that join the block, and whether every one that violates is among them."""
    bound, count = np.flatnonzero(~free), int(np.count_nonzero(free))
    violation, most = violation[bound], _NEWCOMERS + int(0.6 * count)
    if (wrong := int(np.count_nonzero(violation > 0))) > most:
        # The very worst lie side by side, and would all mend the same thing. Chance spreads them out.
        violation = violation * np.random.RandomState(count).rand(len(bound)) ** 3
    return bound[np.argsort(-violation)[: min(most, 30 + 3 * wrong // 2 + count // 10)]], wrong <= most


def _moved(
    qp: QP, band: Band, c: Array, r: Array, F: Mask, sigma: float, size: float
) -> Generator[Step, None, tuple[Array, float]]:
    """Return the block's new multipliers, and by how much σ may grow. F is the first guess."""
    lower, upper, A = qp.lower[band.points], qp.upper[band.points], 1.0 * qp.A[:, band.points]
    new, pull, changes = c.copy(), r, list[int]()
    while F.any() and len(changes) < len(_GROWTH):
        # Solve for the pull on each point and for each row of A. Then choose b so that Ad = 0.
        x = yield from band.solve(F, 1 / sigma, np.column_stack([pull[F], A.T[F]]))
        sums = A[:, F] @ x
        b = cholesky_solver(sums[:, 1:] + np.diag(~sums[:, 1:].any(axis=1)))(sums[:, 0] + A @ (new - c))
        new[F] += x[:, 0] - x[:, 1:] @ b
        d, r = new - c, r - b @ A
        pull = r - band @ d - d / sigma
        # A point leaves F if it overshoots its bound, and enters if it is pulled away from it.
        over = new - (new := np.minimum(np.maximum(new, lower), upper))
        leaves, enters = over != 0, ~F & np.where(new == lower, pull > 0, pull < 0)
        changes.append(int(np.count_nonzero(leaves | enters)))
        # What is still wrong must be few points, and matter little beside what the move gains.
        doubt = 100 * (size + 1 / sigma) * (over @ over) + pull[enters] @ pull[enters] / size
        if doubt <= d @ (r + pull) and enters.sum() <= len(c) // 50:
            # What was clipped off goes to the free points, each by its room, so that the sums still hold.
            room = np.minimum(new - lower, upper - new)
            shares = np.divide(A @ over, A @ room, out=np.zeros(len(A)), where=A @ room > 0)
            return new + room * (shares @ A), _GROWTH[len(changes) - 1]
        if len(changes) > 2 and changes[-1] > 1.3 * min(changes) + 10:
            break
        F, pull = F & ~leaves | enters, pull + band @ over + over / sigma
    return new, _UNSETTLED


def _residual_after(qp: QP, r: Array, d: Array, changed: Indices) -> Generator[Step, None, Array]:
    """r − Kd on the true kernel, in pieces. In the band's order, the points of a piece lie close together."""
    for piece in np.array_split(changed, 1 + len(changed) * len(r) // _ENTRIES_A_STEP):
        r = r - qp.K.kernel.expansion(qp.K.X, qp.K.X[piece], d[piece])
        yield BLOCKS
    return r
