"""The exact finish, and the warm start: an active-set method on the true kernel.

Only a working set W of multipliers moves. The step d that puts all of W on the margin solves

    K_WW d + b·1 = r_W,   Σd = 0.

Follow it until a multiplier meets its bound and leaves W. If none does, W is optimal, and the point
outside it that most violates its KKT condition comes in. Multipliers land exactly on their bounds.
"""

import math
import time

import numpy as np
from scipy.linalg import lapack

from svm_core.kernels import EPS, Array
from svm_core.solvers.box_problem import BoxProblem
from svm_core.solvers.working_set import WorkingSet, shift_of, working_set_limit

_TOLERANCE = 1e-12
# Once rounding moves f by this much, further steps would only chase it.
_HOPELESS_ROUNDING = 1e-2


def _independent_free(problem: BoxProblem, c: Array) -> np.ndarray:
    """Free multipliers whose points are independent in feature space. The others come in if they need to."""
    free = np.flatnonzero(problem.is_free(c))[: working_set_limit(len(c)) - 1]
    if len(free) < 4:
        return free
    K = problem.kernel.matrix(problem.X[free], problem.X[free])
    _, pivots, rank, _ = lapack.dpstrf(K + shift_of(K))
    return np.asarray(free[pivots[:rank] - 1])


def finish(
    problem: BoxProblem, start: Array, deadline: float, max_steps: float = math.inf, Kc: Array | None = None
) -> tuple[Array, bool]:
    """From a feasible start, return a feasible c, and whether it is optimal as far as rounding can tell."""
    c, lower, upper = start.copy(), problem.lower, problem.upper
    r = problem.p - (problem.times(c) if Kc is None else Kc)
    working = WorkingSet(problem, _independent_free(problem, c))
    settled, stalls, steps, rounding = False, 0, 0, 0.0
    while steps < max_steps and time.monotonic() < deadline:
        if steps % 8 == 0:
            rounding = EPS * math.sqrt(problem.diagonal.max() * (c**2 @ problem.diagonal))
        if rounding > _HOPELESS_ROUNDING or stalls > 50 + 2 * working.size:
            break
        steps += 1
        if settled or working.size < 2:
            violators = _worst_violators(problem, c, r, working.members, max(_TOLERANCE, rounding))
            if not len(violators):
                return _without_dust(problem, c), True
            if violators[0] not in working.members:
                if working.size == working.limit:
                    break
                working.add(violators)

        W = working.members
        r_W = r[W] - r[W].sum() / len(W)
        d = working.step(r_W)
        Kd = d @ working.rows
        slope, curvature = float(d @ r_W), float(d @ Kd[W])
        if not slope > 0:
            settled, stalls = True, stalls + 1
            continue
        walls = np.where(d > 0, upper[W], lower[W])
        room = np.where(d != 0, (walls - c[W]) / d, math.inf)
        blocker = int(room.argmin())
        best = slope / curvature if curvature > 0 else math.inf
        t = min(best, max(float(room[blocker]), 0.0))
        if t == math.inf:
            break
        c[W] += t * d
        r -= t * Kd
        # Steps that gain nothing measurable mean a degenerate corner, where the method could circle.
        stalls = stalls + 1 if t * slope <= EPS**2 * abs(c @ problem.p) else 0
        if not (settled := best < room[blocker]):
            c[W[blocker]] = walls[blocker]
            working.remove(blocker)
    return _without_dust(problem, c), False


def near_margin(problem: BoxProblem, c: Array, r: Array, others: int) -> np.ndarray:
    """The free multipliers, and the `others` that are nearest to leaving their bound. r includes b."""
    urge = np.where(problem.is_free(c), math.inf, np.where(c < problem.upper, r, -r))
    count = min(others + int(np.count_nonzero(urge > 0)), len(c))
    return np.sort(np.argpartition(-urge, count - 1)[:count])


def _worst_violators(problem: BoxProblem, c: Array, r: Array, W: np.ndarray, tolerance: float) -> np.ndarray:
    """The point that most disagrees with W's b, or the worst pair if W is empty; none at the optimum."""
    rising, falling = np.where(c < problem.upper, r, -math.inf), np.where(c > problem.lower, r, math.inf)
    high, low = int(rising.argmax()), int(falling.argmin())
    if not rising[high] - falling[low] > 2 * tolerance:
        return np.empty(0, dtype=np.intp)
    if not len(W):
        return np.array([high, low])
    b = r[W].sum() / len(W)
    return np.array([high if rising[high] - b > b - falling[low] else low])


def _without_dust(problem: BoxProblem, c: Array) -> Array:
    """A multiplier can reach its bound just as the step ends, and miss it by a rounding error."""
    size = np.abs(c)
    # Moving it must not be felt in f either.
    unfelt = 1e-11 / (float(problem.diagonal.max()) or 1.0)
    dust = np.maximum(min(1e-12 * float(size.max()), unfelt), 8 * EPS * size)
    c = np.where(c - problem.lower <= dust, problem.lower, c)
    return np.where(problem.upper - c <= dust, problem.upper, c)
