"""Starting from the answer to a program that has changed a little."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import islice

import numpy as np

from svm_core.certificate import Answer
from svm_core.gram import MOST_STORED
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.solvers import Solver, Step
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.blocks import block_steps
from svm_core.solvers.feasible import feasible
from svm_core.solvers.newton import newton_steps
from svm_core.solvers.shrinking import MANY_FREE

# Where Newton's method has not settled by then, the margin is tiny and the finish is the quicker way on.
_NEWTON_STEPS = 40
# Beyond this many free multipliers, even the finish's first factor costs more than all the block steps.
_MOST_FREE = 1_000


def warm_start(qp: QP, old: QP, answer: Answer) -> Solver | None:
    """A solver that goes straight to the finish, or None if the programs have too little in common."""
    qp.K.follow(old.K)
    if _has_same_points(qp, old):
        if answer.stationary and all(
            map(np.array_equal, (qp.C, qp.p, qp.totals), (old.C, old.p, old.totals))
        ):
            return partial(_as_it_was, answer)
        if len(qp.y) <= MOST_STORED and (qp.totals != old.totals).any():
            return partial(_with_other_totals, old, answer)
    if (start := carried_over(qp, old, answer.c)) is None:
        return None

    def steps(qp: QP, c: Array) -> Iterator[Step]:
        c[:] = start
        # A new kernel makes a share of all the free points change case, and a moved point only a few.
        most = MANY_FREE if qp.K.kernel != old.K.kernel else _MOST_FREE
        yield from block_steps(qp, c) if np.count_nonzero(qp.is_free(c)) > most else _short_finish(qp, c)

    return steps


def _short_finish(qp: QP, c: Array) -> Iterator[Step]:
    # From a poor start the method takes thousands of steps, and a cold route is quicker.
    yield from active_set_steps(qp, c, 200 + len(c) // 5)


def _has_same_points(qp: QP, old: QP) -> bool:
    return qp.K.kernel == old.K.kernel and np.array_equal(qp.K.X, old.K.X) and np.array_equal(qp.y, old.y)


def _as_it_was(answer: Answer, qp: QP, c: Array) -> Iterator[Step]:
    c[:] = answer.c
    yield from ()


def _with_other_totals(old: QP, answer: Answer, qp: QP, c: Array) -> Iterator[Step]:
    """A new ν. While no multiplier is at C, they all scale with it."""
    if (np.abs(answer.c) < old.C).all():
        c[:] = answer.c * (qp.totals / old.totals)[qp.sums]
    else:
        # Many go from one bound to the other. Newton's method moves them all at once.
        c[:] = qp.clipped(answer.c)
        yield from islice(newton_steps(qp, c, None, answer), _NEWTON_STEPS)
    c[:] = feasible(qp, c)
    yield from _short_finish(qp, c)


def carried_over(qp: QP, old: QP, old_c: Array) -> Array | None:
    """A feasible c in which the points that are still there keep their part."""
    if type(old.K.kernel) is not type(qp.K.kernel) or old.K.X.shape[1] != qp.K.X.shape[1]:
        return None
    if all(map(np.array_equal, (qp.y, qp.C), (old.y, old.C))):
        return feasible(qp, old_c)
    source = np.arange(len(qp.y))
    if len(qp.y) != len(old.y):
        # Points at one place are paired off in order.
        places = defaultdict(list)
        for index, row in reversed(list(enumerate(old.K.points))):
            places[row.tobytes()].append(index)
        source = np.array([(places[row.tobytes()] or [-1]).pop() for row in qp.K.points])
    kept = (source >= 0) & (old.y[source] == qp.y)
    if kept.sum() < len(kept) / 2:
        return None
    alpha, old_C = np.abs(old_c[source]) * kept, old.C[source]
    if (bounded := (alpha == old_C) & (alpha > 0)).any() and not qp.hard:
        # While some α are at C, all tend to scale with it.
        alpha = np.where(bounded, qp.C, alpha * (qp.C / np.where(alpha > 0, old_C, 1)))
    return feasible(qp, alpha * qp.y)
