"""Cross-validation along C, for one kernel setting."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import RandomState
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.kernels import Array
from svm_core.metrics import misclassified
from svm_core.solution import Solution
from svm_core.solvers.ladder import Ladder
from svm_core.threads import one_blas_thread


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
    shifts = (solution._problem.y * (1 - solution.margins))[solution.alpha > 0]
    return solution.b + (float(shifts.mean()) if len(shifts) else 0.0)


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
    kernel: str = "linear",
    gamma: float | None = None,
    degree: int = 3,
    coef0: float = 1.0,
    class_weight: str | Mapping[Any, float] | None = None,
) -> Iterator[Cell]:
    """A Cell for each C, in at most about `seconds` each. It is quickest when the Cs ascend.

    Each fold is standardised and weighted from its own training part, so nothing leaks from the points
    that score it. `full_X`, if given, is what each Cell's solution is fitted on, as it is.
    """
    settings = {
        "kernel": kernel,
        "gamma": gamma,
        "degree": degree,
        "coef0": coef0,
        "class_weight": class_weight,
    }

    def scaled(training: NDArray[np.bool_]) -> Array:
        return _standardised(X, X[training]) if standardise else X

    with np.errstate(all="ignore"):
        whole = Ladder(scaled(np.ones(len(X), dtype=bool)) if full_X is None else full_X, signs, **settings)
        parts = []
        for held in [] if folds is None else [folds == fold for fold in np.unique(folds)]:
            points = scaled(~held)
            parts.append((Ladder(points[~held], signs[~held], **settings), points[held], signs[held]))

    for C in map(float, Cs):
        deadline = time.monotonic() + seconds
        # Left before the yield: the caller may pause there, or go on in another thread.
        with one_blas_thread(), np.errstate(all="ignore"):
            solution = whole.fit(C, seconds / 2 if parts else seconds)
            scores, certified = np.empty(len(parts)), solution.certificate.optimal
            for fold, (ladder, points, answers) in enumerate(parts):
                model = ladder.fit(C, (deadline - time.monotonic()) / (len(parts) - fold))
                f = model.decision_function(points) + (mean_rule_bias(model) - model.b if mean_rule else 0)
                scores[fold] = np.mean(~misclassified(answers, f))
                certified &= model.certificate.optimal
        yield Cell(C, solution, scores, certified)


def _standardised(X: Array, training: Array) -> Array:
    # Measured from the first point, so that a constant column has a spread of exactly 0.
    shifted = training - training[0]
    spread = shifted.std(axis=0)
    return np.asarray((X - training[0] - shifted.mean(axis=0)) / np.where(spread > 0, spread, 1))
