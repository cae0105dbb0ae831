"""Where α is not unique, an optimal α with few support vectors.

The points on the margin can trade multipliers along any d with  Σdᵢφ(xᵢ) = 0  and  Σdᵢ = 0,  since that
changes neither f nor the objective. With Z a basis for the span of φ and 1 at those points, Zᵀd = 0.
Each trade goes on until a multiplier meets a bound. When none is left, α is a vertex of the optimal set,
and has at most rank(Z) free support vectors.
"""

import math
from itertools import combinations

import numpy as np

from svm_core.certificate import Answer
from svm_core.diagnosis import on_margin, places, spanning_basis
from svm_core.driver import Clock, finished
from svm_core.gram import Gram
from svm_core.linalg import EPS, Array, pivoted_cholesky
from svm_core.qp import QP
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.feasible import feasible
from svm_core.solvers.margin_set import most_members
from svm_core.solvers.shrinking import MANY_FREE
from svm_core.tolerances import OPTIMAL, SAME_B, snap

# Every subset of this many points can be tried in a few hundredths of a second.
_FEW_POINTS = 12
_MANY_COLUMNS = 20
# A little past the driver's share, so that a solver which took all of that still gets its turn.
_SHARE_OF_TIME = 0.97


def sparse(qp: QP, answer: Answer, clock: Clock) -> Answer:
    """For a classifier. The answer is certified anew, and stays as it was if that fails."""
    points = on_margin(qp, answer)
    if not answer.stationary or len(points) < 2:
        return answer
    margin, part = qp.among(points), answer.c[points]
    if _has_columns_to_spare(margin.K):
        return answer
    if (Z := spanning_basis(margin.K)) is None:
        _merge_twins(margin, part)
    elif Z.shape[1] < len(points):
        _go_to_vertex(margin, part, Z, clock)
        if len(points) <= _FEW_POINTS:
            _try_subsets(margin, part, Z)
    if (part == answer.c[points]).all():
        return answer
    c = answer.c.copy()
    c[points] = part
    if np.count_nonzero(qp.is_free(c := feasible(qp, c))) <= MANY_FREE:
        # With fewer free points, b is fixed by fewer equations, which can now be solved exactly.
        clock.run(active_set_steps(qp, c), _SHARE_OF_TIME)
    fewer = finished(qp, c, clock, _SHARE_OF_TIME)
    return fewer if fewer.stationary else answer


def _has_columns_to_spare(K: Gram) -> bool:
    """Whether the points are independent. With many columns, K tells that far sooner than a basis would."""
    n, d = K.X.shape
    if d <= _MANY_COLUMNS or n > min(d + 1, most_members(n)) or K.flaw:
        return False
    size = K.diagonal.max()
    return len(pivoted_cholesky(K[:] + size, n * EPS * size)[0]) == len(K.X)


def _merge_twins(qp: QP, c: Array) -> None:
    """In a large feature space, only points at one place can trade. They fill up one after another."""
    place = places(qp.K.points)
    for shared in np.flatnonzero(np.bincount(place, qp.is_free(c)) > 1):
        twins = np.flatnonzero(place == shared)
        room = np.minimum(qp.C[twins], total := np.abs(c[twins]).sum())
        c[twins] = qp.y[twins] * np.clip(total - (np.cumsum(room) - room), 0, room)


def _go_to_vertex(qp: QP, c: Array, Z: Array, clock: Clock) -> None:
    """Any rank + 1 free points have a trade. So they are dealt into such groups, which all trade at once."""
    while len(free := np.flatnonzero(qp.is_free(c))) > 1 and not clock.is_up(_SHARE_OF_TIME):
        basis, sizes, _ = np.linalg.svd(Z[free], full_matrices=False)
        if (rank := int(np.sum(sizes > SAME_B * sizes[0]))) == len(free):
            return
        groups = np.arange(len(free) - len(free) % (rank + 1)).reshape(-1, rank + 1)
        d, members = np.linalg.qr(basis[groups, :rank], mode="complete")[0][..., -1], free[groups]
        walls = np.where(d > 0, qp.upper[members], qp.lower[members])
        room = np.where(d != 0, (walls - c[members]) / d, math.inf)
        if not np.isfinite(step := room.min(axis=1, keepdims=True)).all():
            return
        c[members] = np.where(room == step, walls, c[members] + step * d)
        snap(c, qp.lower, qp.upper, qp.K.sizes.max())


def _try_subsets(qp: QP, c: Array, Z: Array) -> None:
    """The first of the smallest sets that can carry w. So an exercise gets one α, whatever the solver."""
    # A near miss is mended by the finish.
    target, miss = c @ Z, OPTIMAL * np.abs(c).max()
    for size in range(1, min(np.count_nonzero(c), Z.shape[1]) + 1):
        subsets = np.array(list(combinations(range(len(c)), size)))
        trials = np.zeros((len(subsets), len(c)))
        np.put_along_axis(trials, subsets, target @ np.linalg.pinv(Z[subsets], SAME_B), axis=1)
        trials = qp.clipped(trials)
        if len(found := np.flatnonzero(np.abs(trials @ Z - target).max(axis=1) <= miss)):
            c[:] = trials[found[0]]
            return
