"""Cross-validation along C, for one kernel setting."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from svm_core.certificate import Answer
from svm_core.driver import Clock, solve
from svm_core.errors import InputError
from svm_core.fitting import read_problem
from svm_core.gram import StoredGram
from svm_core.inputs import positive
from svm_core.linalg import EPS, Array
from svm_core.metrics import misclassified
from svm_core.qp import QP
from svm_core.solution import Solution
from svm_core.solvers import Step
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.auto import by_auto
from svm_core.solvers.newton import newton_steps
from svm_core.tasks.classify import read_answer
from svm_core.threads import one_blas_thread
from svm_core.tolerances import EXACT


@dataclass(frozen=True, eq=False)
class Cell:
    """`solution` is fitted on all the points. `certified` covers it and the fit of every fold."""

    C: float
    solution: Solution
    fold_scores: Array
    certified: bool


def stratified_folds(signs: NDArray[np.int64], k: int, seed: int) -> NDArray[np.int64]:
    """Each point's fold, from 0 to k − 1. Every fold has both classes, in their proportions."""
    if k < 2:
        raise InputError(f"Cross-validation needs at least 2 folds, not {k}.")
    classes = [np.flatnonzero(signs == sign) for sign in (-1, 1)]
    if (fewest := min(map(len, classes))) < k:
        remedy = f"Use {fewest} folds, or add points" if fewest > 1 else "Even 2 folds need 2, so add points"
        raise InputError(
            f"The smaller class has {fewest} training point{'s' * (fewest != 1)}, "
            f"and each of the {k} folds needs one. {remedy} to that class."
        )
    # A stream of its own: the generators and the test split draw from the same seed.
    rng = RandomState([seed, 2])
    folds = np.empty(len(signs), dtype=np.int64)
    # Dealt like cards, one class after the other.
    folds[np.concatenate([rng.permutation(members) for members in classes])] = np.arange(len(signs)) % k
    return folds


def mean_rule_bias(solution: Solution) -> float:
    """The mean of yᵢ − Σⱼαⱼyⱼk(xⱼ, xᵢ) over all support vectors. It is not optimal once some α are at C."""
    # yᵢ − f(xᵢ) = yᵢ(1 − marginᵢ) is how far each point would move b.
    shifts = (solution.problem.y * (1 - solution.margins))[solution.alpha > 0]
    return solution.b + (float(shifts.mean()) if len(shifts) else 0.0)


def answers_along_C(unit: QP, Cs: list[float], seconds: float) -> Iterator[tuple[Answer, str]]:
    """`unit` is the program at C = 1. The fits share a Gram matrix, and each starts from the last."""
    K, last, growth = StoredGram(unit.K.kernel, unit.K.X), None, 1.0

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
        last, route = solve(qp, by_auto, Clock(seconds), from_last)
        yield last, route


def sweep_C(
    X: Array,
    signs: NDArray[np.int64],
    Cs: Iterable[float],
    folds: NDArray[np.int64] | None,
    *,
    standardise: bool,
    full_X: Array | None = None,
    mean_rule: bool = False,
    seconds: float = 2.0,
    **settings: Any,
) -> Iterator[Cell]:
    """A Cell for each C, in at most about `seconds` each. It is quickest when the Cs ascend.

    `settings` are `fit`'s kernel and weight arguments. Each fold is standardised and weighted from its own
    training part, so nothing leaks from the points that score it. `full_X`, if given, is what each Cell's
    solution is fitted on, as it is.
    """
    Cs = list(map(float, Cs))

    def scaled(training: NDArray[np.bool_]) -> Array:
        return _standardised(X, X[training]) if standardise else X

    def scores(held: NDArray[np.bool_], seconds: float) -> Iterator[tuple[float, bool]]:
        points = scaled(~held)
        part = read_problem(points[~held], signs[~held], **settings)
        K_held = part.K.kernel.matrix(points[held] - part.K.origin, part.K.X)
        for answer, _ in answers_along_C(part, Cs, seconds):
            b = (part.y - answer.Kc)[answer.c != 0].mean() if mean_rule and answer.c.any() else answer.b
            wrong = misclassified(signs[held], K_held @ answer.c * (answer.w_norm > 0) + b)
            yield np.count_nonzero(~wrong) / len(wrong), answer.certificate.optimal

    helds = [] if folds is None else [folds == fold for fold in np.unique(folds)]
    whole = read_problem(scaled(np.ones(len(X), dtype=bool)) if full_X is None else full_X, signs, **settings)
    share = seconds / 2 if helds else seconds
    each_fold = [scores(held, share / len(helds)) for held in helds]
    fits = zip(answers_along_C(whole, Cs, share), *each_fold, strict=True)
    for C in Cs:
        # Left before the yield: the caller may pause there, or go on in another thread.
        with one_blas_thread(), np.errstate(all="ignore"):
            fit, *parts = next(fits)
            solution = read_answer(replace(whole, C=C * whole.C), *fit)
        certified = solution.certificate.optimal and all(optimal for _, optimal in parts)
        yield Cell(C, solution, np.array([score for score, _ in parts]), certified)


def _standardised(X: Array, training: Array) -> Array:
    # Measured from the first point, so that a constant column has a spread of exactly 0.
    shifted = training - training[0]
    spread = shifted.std(axis=0)
    return np.asarray((X - training[0] - shifted.mean(axis=0)) / np.where(spread > 0, spread, 1))
