"""The solvers that a caller can name. Each brings c near the optimum; the driver finishes and certifies."""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from svm_core.errors import InputError
from svm_core.gram import Gram
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.solvers import Solver, Step
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.blocks import block_steps
from svm_core.solvers.dual import Dual
from svm_core.solvers.interior_point import interior_point_steps
from svm_core.solvers.margin_set import most_members
from svm_core.solvers.newton import newton_steps
from svm_core.solvers.primal import Primal
from svm_core.solvers.shrinking import shrunk_steps
from svm_core.solvers.smo import smo_steps

# Limits that keep one interior-point step to about a quarter of a second.
_MAX_STEP_COST = 6e9
_MAX_DENSE_POINTS = 2_500
# Up to these counts: SMO needs few steps; rows of K are cheaper than features; the whole of K is cheap.
_FEW_POINTS, _SOME_POINTS, _MANY_POINTS = 120, 300, 600
# The rank up to which features are worth their cost, at a small C and at a large one.
_LOW_RANK, _HIGH_RANK = 500, 1_000
_LARGE_C = 10
# Up to this rank, they cost no more than a try with SMO would.
_CHEAP_RANK = 150
_MANY_COLUMNS = 20


def by_auto(qp: QP, c: Array) -> Iterator[Step]:
    """Newton's method wins where the kernel has a low rank, and block steps where it has not."""
    n, d = qp.K.X.shape
    rank = _likely_rank(qp.K) if n > _SOME_POINTS else 0
    # Classes that are well apart have few support vectors, and SMO finds those sooner than anything.
    if (rank > _CHEAP_RANK or (qp.hard and n > _SOME_POINTS)) and (yield from _tried_by_smo(qp, c)):
        return
    if (features := _rough_features(qp, rank)) is not None:
        yield from _by_newton(qp, c, features)
    elif d > _MANY_COLUMNS and n <= _MANY_POINTS and not qp.K.is_indefinite:
        # The whole matrix is then cheaper than its rows one by one.
        yield from interior_point_steps(program_for("dual", qp), c)
    elif n <= (_SOME_POINTS if qp.hard else _FEW_POINTS) or qp.K.is_indefinite:
        yield from islice(smo_steps(qp, c), 300 + n)
    elif n <= _MANY_POINTS and not qp.hard:
        yield from newton_steps(stored := replace(qp, K=qp.K.stored()), c, None)
        yield from active_set_steps(stored, c, 200 + n)
    else:
        yield from block_steps(qp, c)


def _tried_by_smo(qp: QP, c: Array) -> Generator[Step, None, bool]:
    """Return whether a few hundred steps were enough."""
    yield from islice(steps := smo_steps(qp, c, tolerance=0.1), 150 + len(c) // 20)
    return next(steps, None) is None


def _likely_rank(K: Gram) -> float:
    """1 / mean(k²) bumps of a local kernel would cover the points. Their rank is several times that."""
    return 8 / float(np.mean(K.sampled_rows() ** 2)) if K.kernel.is_local else 0


def _rough_features(qp: QP, likely_rank: float) -> Array | None:
    """For Newton's method, where it applies. An error in K is felt in f about C times over."""
    if (n := len(qp.y)) <= (_SOME_POINTS if qp.K.kernel.is_local else _FEW_POINTS) or qp.hard:
        return None
    max_rank = min(_HIGH_RANK if qp.C.max() > _LARGE_C else _LOW_RANK, n / 3, 16_000_000 / n)
    if likely_rank > max_rank:
        return None
    return qp.K.features(max_rank, error=2e-3 / max(qp.C.max(), 1))


def _by_newton(qp: QP, c: Array, features: Array) -> Iterator[Step]:
    r = yield from newton_steps(qp, c, features)
    # Too many free multipliers mean that the corner is still blunt.
    is_sharp = qp.is_free(c).sum() < most_members(len(c))
    if not (is_sharp and (yield from shrunk_steps(qp, c, r, max_steps=400 + features.shape[1]))):
        # At extreme scales Newton's method does not settle. The interior-point method hardly feels them.
        exact = qp.K.features(min(len(c), math.sqrt(_MAX_STEP_COST / len(c))) / 2)
        yield from () if exact is None else interior_point_steps(Primal(qp, exact), c)


def program_for(name: str, qp: QP) -> Primal | Dual:
    if qp.K.flaw and qp.K.is_indefinite:
        raise InputError(
            f"{qp.K.flaw.cause} An interior-point method, on the primal or on the dual, needs a kernel "
            "that is an inner product. Use the auto or SMO solver, or another kernel."
        )
    n = len(qp.y)
    can_be_dense = name == "dual" and n <= _MAX_DENSE_POINTS
    # From a rank of about 0.4 n, factoring the dense matrix is the cheaper step.
    features = qp.K.features(min(math.sqrt(_MAX_STEP_COST / n), 0.4 * n if can_be_dense else 1_800))
    if features is None and not can_be_dense:
        raise InputError(
            f"The {name} cannot serve {n:,} points with this kernel: it would need too many "
            "features. Use the auto or SMO solver, or a smaller γ."
        )
    return Primal(qp, features) if name == "primal" and features is not None else Dual(qp, features)


SOLVERS: dict[str, Solver] = {
    "auto": by_auto,
    "primal": lambda qp, c: interior_point_steps(program_for("primal", qp), c),
    "dual": lambda qp, c: interior_point_steps(program_for("dual", qp), c),
    # At large C, SMO crawls. Past this many steps the finish is the quicker way on.
    "smo": lambda qp, c: islice(smo_steps(qp, c), 300 + 5 * len(c)),
}
