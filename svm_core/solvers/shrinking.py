"""The finish among only the points near the margin, where each step is cheaper. The others hold still."""

import math
from collections.abc import Generator, Iterator
from itertools import islice

import numpy as np

from svm_core.linalg import Array, Indices
from svm_core.qp import QP
from svm_core.solvers import FINISH, Step
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.blocks import block_steps
from svm_core.solvers.margin_set import most_members
from svm_core.solvers.smo import smo_steps
from svm_core.tolerances import OPTIMAL, SAME_B

# From this many free multipliers, it is quicker to move them in blocks than to let one in or out at a time.
MANY_FREE = 300


def shrunk_steps(qp: QP, c: Array, r: Array, max_steps: float = math.inf) -> Generator[Step, None, bool]:
    """Here r has b taken off. Return whether the points near the margin are at their optimum."""
    free = int(qp.is_free(c).sum())
    violation = np.where(qp.is_free(c), math.inf, np.where(c < qp.upper, r, -r))
    unsettled = int(np.count_nonzero(violation > 0))
    # Only a kernel of high rank has room for all of those to end up free.
    has_many = (unsettled if qp.K.kernel.is_local else free) > MANY_FREE and not qp.K.is_indefinite
    count = min(unsettled + 100 + min(2 * free, 100 + free // 2), len(c))
    near = np.sort(np.argpartition(-violation, count - 1)[:count])
    part, moved = _among(qp, near, c), c[near]

    def steps() -> Iterator[Step]:
        if has_many and (yield from block_steps(part, moved)):
            return
        if free < most_members(count):
            yield from active_set_steps(part, moved, max_steps=max_steps)
        else:
            yield from islice(smo_steps(part, moved, SAME_B), 1000 * len(c))

    for _ in steps():
        c[near] = moved
        yield Step(FINISH)
    return bool(part.violations(moved, part.p - part.K @ moved)[1].max() < OPTIMAL)


def _among(qp: QP, some: Indices, c: Array) -> QP:
    """The program in some of the multipliers, with the others held at c."""
    held, K = c.copy(), qp.K.among(some)
    held[some] = 0
    p = qp.p[some] - K.kernel.expansion(K.X, qp.K.X, held)
    return QP(K, qp.y[some], qp.C[some], p, qp.sums[some], qp.A[:, some] @ c[some])
