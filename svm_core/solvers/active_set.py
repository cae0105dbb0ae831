"""The exact finish, and the warm start: an active-set method on the true kernel.

Only a set W of multipliers moves. The step d that puts all of W on the margin solves

    K_WW d + b·1 = r_W,   Σd = 0.

Follow it until a multiplier meets its bound and leaves W. If none does, W is optimal, and the point
outside it that most violates its KKT condition comes in. Multipliers land exactly on their bounds.
"""

import math
from collections.abc import Generator

import numpy as np

from svm_core.linalg import EPS, Array, Indices, pivoted_cholesky
from svm_core.qp import QP
from svm_core.solvers import FINISH, Step
from svm_core.solvers.margin_set import MarginSet, most_members
from svm_core.tolerances import HOPELESS_ROUNDING, SAME_B, rounding


def _independent_free(qp: QP, c: Array) -> Indices:
    """Free multipliers whose points are independent in feature space. The others come in if they need to."""
    free = np.flatnonzero(qp.is_free(c))[: most_members(len(c)) - 1]
    if len(free) < 4 or qp.K.is_indefinite:
        return free
    K, A = qp.K.block(free, free), qp.A.take(free, axis=1)
    K += ((K.trace() / len(K) or 1.0) * A.T).dot(A)
    return free[pivoted_cholesky(K, len(K) * EPS / 2 * K.diagonal().max())[0]]


def active_set_steps(qp: QP, c: Array, max_steps: float = math.inf) -> Generator[Step, None, bool]:
    """Return whether c is optimal as far as rounding can tell."""
    r, margin = qp.p - qp.K @ c, MarginSet(qp, _independent_free(qp, c))
    settled, stalls, steps, noise = False, 0, 0, 0.0
    while steps < max_steps and stalls <= 50 + 2 * len(margin.members):
        if steps % 8 == 0 and (noise := rounding(qp.K.sizes, c).max()) > HOPELESS_ROUNDING:
            break
        steps += 1
        if settled or len(margin.members) < 2:
            i, violations = qp.violations(c, r)
            if not violations[j := int(violations.argmax())] > 2 * max(SAME_B, noise):
                return True
            # Of the worst pair, the one that is further from W's b comes in; both, if W has no b yet.
            b = r[peers].sum() / len(peers) if len(peers := margin.peers(i)) else None
            for point in (i, j) if b is None else (i if r[i] - b > b - r[j] else j,):
                if point not in peers:
                    if len(margin.members) == most_members(len(c)):
                        return False
                    margin.add(point)

        W = margin.members
        d = margin.solve(r_W := margin.centred(r[W]))
        Kd = d @ margin.rows
        slope, curvature = float(d @ r_W), float(d @ Kd[W])
        if not slope > 0:
            settled, stalls = True, stalls + 1
            continue
        walls = np.where(d > 0, qp.upper[W], qp.lower[W])
        room = np.where(d != 0, (walls - c[W]) / d, math.inf)
        blocker = int(room.argmin())
        best = slope / curvature if curvature > 0 else math.inf
        if (t := min(best, max(float(room[blocker]), 0.0))) == math.inf:
            break
        c[W] += t * d
        r -= t * Kd
        # Steps that gain nothing measurable mean a degenerate corner, where the method could circle.
        stalls = stalls + 1 if t * slope <= EPS**2 * (abs(c @ qp.p) or abs(c @ r)) else 0
        if not (settled := best < room[blocker]):
            c[W[blocker]] = walls[blocker]
            margin.remove(W[blocker])
        yield Step(FINISH)
    return False
