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

_TOLERANCE = 1e-12
# Once rounding moves f by this much, further steps would only chase it.
_HOPELESS_ROUNDING = 1e-2


def working_set_limit(n: int) -> int:
    """Its kernel rows must fit in about 200 MB, and a step in a fraction of a second."""
    return min(n, 2_000, 25_000_000 // n)


class _WorkingSet:
    """Indices, and their rows of K."""

    def __init__(self, problem: BoxProblem, members: np.ndarray) -> None:
        self._problem = problem
        self.size = 0
        self.limit = working_set_limit(len(problem.p))
        self._members = np.empty(self.limit, dtype=np.intp)
        self._rows = np.empty((self.limit, len(problem.p)))
        self.add(members)

    @property
    def members(self) -> np.ndarray:
        return self._members[: self.size]

    @property
    def rows(self) -> Array:
        return self._rows[: self.size]

    def add(self, members: np.ndarray) -> None:
        places = slice(self.size, self.size + len(members))
        self._members[places], self._rows[places] = members, self._problem.rows(members)
        self.size += len(members)

    def remove(self, place: int) -> None:
        self.size -= 1
        self._members[place], self._rows[place] = self._members[self.size], self._rows[self.size]


def _shifted(K: Array) -> Array:
    """A constant added to K changes no step with Σd = 0, and makes K definite wherever the step is unique."""
    return np.asarray(K + (K.trace() / len(K) or 1.0))


def _independent_free(problem: BoxProblem, c: Array) -> np.ndarray:
    """Free multipliers whose points are independent in feature space. The others come in if they need to."""
    free = np.flatnonzero(problem.is_free(c))[: working_set_limit(len(c)) - 1]
    if len(free) < 4:
        return free
    _, pivots, rank, _ = lapack.dpstrf(_shifted(problem.kernel.matrix(problem.X[free], problem.X[free])))
    return np.asarray(free[pivots[:rank] - 1])


def _direction(K: Array, r: Array) -> Array:
    """Solve for d. Where K is singular, the tiny ridge makes d run far along the flat direction."""
    H, right = _shifted(K), np.column_stack([r, np.ones(len(r))])
    diagonal = H.diagonal().copy()
    for ridge in (1e-15, 1e-14, 1e-12, 1e-9):
        H.flat[:: len(H) + 1] = diagonal * (1 + ridge)
        _, solved, failed = lapack.dposv(H, right)
        if not failed:
            break
    d = solved[:, 0] - solved[:, 1] * (solved[:, 0].sum() / solved[:, 1].sum())
    return np.asarray(d - d.sum() / len(d))


def finish(
    problem: BoxProblem, start: Array, deadline: float, max_steps: float = math.inf, Kc: Array | None = None
) -> tuple[Array, bool]:
    """From a feasible start, return a feasible c, and whether it is optimal as far as rounding can tell."""
    c, lower, upper = start.copy(), problem.lower, problem.upper
    r = problem.p - (problem.times(c) if Kc is None else Kc)
    working = _WorkingSet(problem, _independent_free(problem, c))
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
        K, r_W = working.rows[:, W], r[W] - r[W].sum() / len(W)
        d = _direction(K, r_W)
        slope, curvature = float(d @ r_W), float(d @ K @ d)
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
        r -= (t * d) @ working.rows
        # Steps that gain nothing measurable mean a degenerate corner, where the method could circle.
        stalls = stalls + 1 if t * slope <= EPS**2 * abs(c @ problem.p) else 0
        if not (settled := best < room[blocker]):
            c[W[blocker]] = walls[blocker]
            working.remove(blocker)
    return _without_dust(problem, c), False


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
    for wall in (problem.lower, problem.upper):
        # Moving it must not be felt in f either.
        dust = min(1e-12 * float(np.abs(c).max()), 1e-11 / (float(problem.diagonal.max()) or 1.0))
        c = np.where(np.abs(c - wall) <= np.maximum(dust, 8 * EPS * np.abs(c)), wall, c)
    return np.clip(c, problem.lower, problem.upper)
