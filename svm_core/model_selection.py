"""Cross-validation along C, for one kernel setting."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from svm_core.certificate import Answer
from svm_core.driver import Clock, solve
from svm_core.errors import InputError
from svm_core.fitting import read_problem
from svm_core.gram import MOST_STORED, Gram, StoredGram
from svm_core.inputs import positive
from svm_core.linalg import EPS, Array, Indices
from svm_core.metrics import misclassified
from svm_core.qp import QP
from svm_core.solution import Solution
from svm_core.solvers import Step
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.auto import by_auto
from svm_core.solvers.newton import newton_steps
from svm_core.sparsity import sparse
from svm_core.tasks.classify import read_answer
from svm_core.threads import one_blas_thread
from svm_core.tolerances import EXACT

_LOW_RANK = 150


class FoldScore(NamedTuple):
    """`doubt` is the certificate's reason, which is empty for an optimal fit."""

    accuracy: float
    doubt: str


def stratified_folds(signs: NDArray[np.int64], k: int, seed: int | None) -> NDArray[np.int64]:
    """Each point's fold, from 0 to k − 1. Every fold has each class that has points, in their proportions.

    Without a seed they are those of scikit-learn's StratifiedKFold: each class is cut into runs of rows.
    """
    classes = [np.flatnonzero(signs == code) for code in np.unique(signs)]
    # With one class, it is the second that is missing.
    if (fewest := min(map(len, classes)) if len(classes) > 1 else 0) < k and k >= 2:
        which = "smallest" if len(classes) > 2 else "smaller"
        raise InputError(f"The {which} class has {_too_few(fewest, k)} to that class.")
    return _dealt(classes, k, seed)


def plain_folds(targets: NDArray[Any], k: int, seed: int | None) -> NDArray[np.int64]:
    """The same for points without classes. Without a seed they are those of scikit-learn's KFold."""
    if len(targets) < k and k >= 2:
        raise InputError(f"The data has {_too_few(len(targets), k)}.")
    return _dealt([np.arange(len(targets))], k, seed)


def _too_few(count: int, k: int) -> str:
    remedy = f"Use {count} folds, or add points" if count > 1 else "Even 2 folds need 2, so add points"
    return f"{count} training point{'s' * (count != 1)}, and each of the {k} folds needs one. {remedy}"


def _dealt(groups: list[Indices], k: int, seed: int | None) -> NDArray[np.int64]:
    """Like cards, one group of rows after the other."""
    if k < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {k}.")
    count = sum(map(len, groups))
    folds, dealt = np.empty(count, dtype=np.int64), np.arange(count) % k
    if seed is None:
        for rows in sorted(groups, key=lambda rows: rows[0]):
            folds[rows], dealt = np.sort(dealt[: len(rows)]), dealt[len(rows) :]
    else:
        # A stream of its own: the generators and the test split draw from the same seed.
        rng = RandomState([seed, 2])
        folds[np.concatenate([rng.permutation(rows) for rows in groups])] = dealt
    return folds


def mean_rule_bias(solution: Solution) -> float:
    """The mean of yᵢ − Σⱼαⱼyⱼk(xⱼ, xᵢ) over all support vectors. It is not optimal once some α are at C."""
    # yᵢ − f(xᵢ) = yᵢ(1 − marginᵢ) is how far each point would move b.
    shifts = (solution.problem.y * (1 - solution.margins))[solution.alpha > 0]
    return solution.b + (float(shifts.mean()) if len(shifts) else 0.0)


def answers_along_C(
    unit: QP, Cs: Sequence[float], seconds: float, is_sparse: bool
) -> Iterator[tuple[Answer, str]]:
    """`unit` is the program at C = 1. Each fit starts from the last, so it is quickest if the Cs ascend."""
    is_small, last, growth = len(unit.y) <= MOST_STORED, None, 1.0
    K = (StoredGram if is_small else Gram)(unit.K.kernel, unit.K.X, whole=unit.K)
    # Among many points, a cold fit in a few features is quicker than a warm one on the kernel's rows.
    is_warm = is_small or K.is_indefinite or K.features(_LOW_RANK, error=2e-3 / max(*Cs, 1)) is None

    def from_last(qp: QP, c: Array) -> Iterator[Step]:
        if last:
            c[:] = qp.clipped(growth * last.c)
        if qp.violations(c, qp.p - K @ c)[1].max() > EXACT:
            # Many multipliers change sides from one C to the next. Newton's method moves them all at once.
            yield from newton_steps(qp, c, None, last)
            yield from active_set_steps(qp, c, max_steps=200 + len(c))

    for before, C in pairwise([math.nan, *Cs]):
        qp = QP(K, unit.y, positive("C", C) * unit.C, unit.p, unit.sums, unit.totals)
        # While some α are at C, all tend to scale with it. The excess keeps those on their bound.
        growth = C / before * (1 + 4 * EPS) if last and (np.abs(last.c) == before * unit.C).any() else 1.0
        last, route = solve(
            qp, by_auto, clock := Clock(seconds), from_last if is_small or (is_warm and last) else None
        )
        yield sparse(qp, last, clock) if is_sparse else last, route


def solutions_along_C(
    X: Array,
    signs: NDArray[np.int64],
    Cs: Sequence[float],
    *,
    seconds: float = 2.0,
    is_sparse: bool = True,
    **settings: Any,
) -> Iterator[Solution]:
    """A fit for each C, in at most `seconds` each. `settings` are `fit`'s kernel and weight arguments.

    Where α is not unique, `is_sparse` asks for few support vectors, as `fit` gives. f is the same either way.
    """
    unit = read_problem(X, signs, **settings)
    answers = answers_along_C(unit, Cs, seconds, is_sparse)
    for C in Cs:
        # Left before the yield: the caller may pause there, or go on in another thread.
        with one_blas_thread(), np.errstate(all="ignore"):
            solution = read_answer(replace(unit, C=positive("C", C) * unit.C), *next(answers))
        yield solution


def fold_scores(
    X: Array,
    signs: NDArray[np.int64],
    Cs: Sequence[float],
    held: NDArray[np.bool_],
    *,
    standardise: bool,
    mean_rule: bool = False,
    **settings: Any,
) -> Iterator[FoldScore]:
    """For each C, how well a fit on the other points classifies the `held` ones.

    Those others alone set the scale and the class weights, so nothing leaks from the points that score it.
    """
    X = _standardised(X, X[~held]) if standardise else X
    held_X, held_signs = X[held], signs[held]
    for solution in solutions_along_C(X[~held], signs[~held], Cs, is_sparse=mean_rule, **settings):
        with one_blas_thread(), np.errstate(all="ignore"):
            decision = solution.decision.with_b(mean_rule_bias(solution)) if mean_rule else solution.decision
            wrong = misclassified(held_signs, decision(held_X))
        yield FoldScore(np.count_nonzero(~wrong) / len(wrong), solution.certificate.reason)


def _standardised(X: Array, training: Array) -> Array:
    # Measured from the first point, so that a constant column has a spread of exactly 0.
    shifted = training - training[0]
    spread = shifted.std(axis=0)
    return np.asarray((X - training[0] - shifted.mean(axis=0)) / np.where(spread > 0, spread, 1))
