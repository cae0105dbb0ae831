"""The fit of a Scene, and the values that it gives each point."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError, NotSeparableError, Solution
from svm_core.diagnosis import alpha_is_unique, is_separable
from svm_core.driver import Clock
from svm_core.fitting import fit_problem, read_problem
from svm_core.metrics import misclassified
from svm_core.solution import Problem
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.scales import axes_in_model_space, to_model_space
from svm_playground.scene.state import Model, Scene
from svm_playground.wording import class_labels

SECONDS_AT_REST = 10.0
_CACHED_FITS = 64
# Slack below this is the solver's rounding, not a point inside the margin.
_NO_SLACK = 1e-7
# With a duality gap above this, the picture may look nothing like the optimum's.
_WIDE_GAP = 0.01


class Kind(IntEnum):
    OUTSIDE = 0
    FREE = 1
    BOUNDED = 2
    TEST = 3
    UNDECIDED = 4


def kinds_of(
    points: Points, alpha: NDArray[np.float64], training_bounds: NDArray[np.float64]
) -> NDArray[np.int64]:
    cases = [points.is_test, alpha == 0, alpha == points.spread(training_bounds)]
    return np.select(cases, [Kind.TEST, Kind.OUTSIDE, Kind.BOUNDED], Kind.FREE)


@dataclass(frozen=True, eq=False)
class Unfitted:
    """Points for which there is no fit. `hint` says why, and `by_hand` what an edit could do about it."""

    points: Points
    hint: str
    lacks: Literal["points", "separation", "digits or time", "a boundary"]
    by_hand: str = ""


def cause_in(message: str) -> str:
    """The core's messages end with a sentence of advice to a programmer. This is the rest."""
    cause, stop, _ = message.rpartition(". ")
    return f"{cause}." if stop else message


@dataclass(frozen=True, eq=False)
class Fitted:
    """The arrays cover every point; test points have α = ξ = 0."""

    points: Points
    model: Model
    solution: Solution

    @property
    def w(self) -> NDArray[np.float64] | None:
        return self.solution.w

    @property
    def is_constant(self) -> bool:
        return self.solution.w_norm == 0

    @property
    def b(self) -> float:
        return self.solution.b

    @property
    def caveat(self) -> str:
        """Empty for an optimal fit."""
        certificate = self.solution.certificate
        if certificate.optimal:
            return ""
        doubt = "" if abs(certificate.gap) < _WIDE_GAP else ", and may be far from the optimum"
        return f"This fit is approximate{doubt}. {cause_in(certificate.reason)}"

    @cached_property
    def f(self) -> NDArray[np.float64]:
        test = self.points.is_test
        f = self.points.spread(self.solution.margins) * self.points.signs
        if test.any():
            f[test] = self.solution.decision(to_model_space(self.points.X[test], self.model.scaling))
        return f

    @cached_property
    def alpha(self) -> NDArray[np.float64]:
        return self.points.spread(self.solution.alpha)

    @cached_property
    def slack(self) -> NDArray[np.float64]:
        return self.points.spread(np.where(self.solution.slack > _NO_SLACK, self.solution.slack, 0.0))

    @cached_property
    def kinds(self) -> NDArray[np.int64]:
        return kinds_of(self.points, self.alpha, self.solution.bounds)

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        return misclassified(self.points.signs, self.f)

    @cached_property
    def separable(self) -> bool | None:
        return is_separable(self.solution)

    @cached_property
    def alpha_is_unique(self) -> bool:
        return alpha_is_unique(self.solution)

    def on_grid(self, xs: NDArray[np.float64], ys: NDArray[np.float64]) -> NDArray[np.float64]:
        """f at every (x, y), given in the user's units; one row for each y."""
        return self.solution.decision.grid(*axes_in_model_space(xs, ys, self.model.scaling))


Fit = Fitted | Unfitted

_at_rest: Memo[Fit] = Memo(_CACHED_FITS)


def fit_once(scene: Scene) -> Fit:
    """A fit that is not worth remembering."""
    return _solve(scene, scene.model.solver, SECONDS_AT_REST, None)


def fit_at_rest(scene: Scene) -> Fit:
    """Always the cold route: α need not be unique, and must not depend on the edits that led here."""
    return _at_rest.get((scene.data, scene.model), lambda: fit_once(scene))


def known_fit(scene: Scene) -> Fit | None:
    return _at_rest.known((scene.data, scene.model))


def fit_in_motion(scene: Scene, previous: Fit | None, seconds: float) -> Fit:
    """The same optimum by the quickest route, for the frames of a gesture."""
    start = previous.solution if isinstance(previous, Fitted) else None
    return known_fit(scene) or _solve(scene, "auto", seconds, start)


def kernel_arguments(model: Model) -> dict[str, Any]:
    """The arguments that `fit` shares with the grid."""
    weights = "balanced" if model.balanced else None
    return {
        "kernel": model.kernel,
        "gamma": model.gamma,
        "degree": model.degree,
        "coef0": model.coef0,
        "class_weight": weights,
    }


def problem_of(points: Points, model: Model) -> Problem:
    X, C = to_model_space(points.training_X, model.scaling), math.inf if model.hard else model.C
    return read_problem(X, points.training_signs, C, **kernel_arguments(model))


def missing_class(points: Points) -> Unfitted | None:
    if not len(points):
        return Unfitted(
            points, "There are no points yet.", "points", "Click the board to add some of each class."
        )
    for sign, label in zip((-1, 1), class_labels(points.class_names), strict=True):
        if sign not in points.training_signs:
            hint = "An SVM needs two classes to train on."
            return Unfitted(points, hint, "points", f"Add a point of class {label}.")
    return None


def _solve(scene: Scene, solver: str, seconds: float, start: Solution | None) -> Fit:
    points, model = points_of(scene.data), scene.model
    if unfitted := missing_class(points):
        return unfitted
    try:
        solution = fit_problem(problem_of(points, model), Clock(seconds), solver, start)
    except NotSeparableError:
        return _no_hard_margin(points, model)
    except InputError as error:
        return Unfitted(points, cause_in(str(error)), "digits or time")
    return Fitted(points, model, solution)


def _no_hard_margin(points: Points, model: Model) -> Unfitted:
    shape = "straight line" if model.k.is_linear else f"curve of this kernel (degree {model.degree})"
    cause, by_hand = f"no {shape} separates the classes", ""
    if model.k.is_local:
        cause, by_hand = "two points of different classes lie at the same place", "Move one of them."
    return Unfitted(points, f"Not separable: {cause}, so there is no hard margin.", "separation", by_hand)
