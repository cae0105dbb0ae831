"""The fit of a Scene, and the values that it gives each point."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError, NotSeparableError, Solution
from svm_core.diagnosis import alpha_is_unique, is_separable
from svm_core.field import decision_grid
from svm_core.fitting import fit_within
from svm_core.metrics import misclassified
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.scales import axes_in_model_space, to_model_space
from svm_playground.scene.state import Model, Scene

SECONDS_AT_REST = 10.0
_CACHED_FITS = 64
# Slack below this is the solver's rounding, not a point inside the margin.
_NO_SLACK = 1e-7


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
    """Points for which there is no fit. `hint` says why, and what to do."""

    points: Points
    hint: str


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

    @cached_property
    def f(self) -> NDArray[np.float64]:
        test = self.points.is_test
        f = self.points.spread(self.solution.margins) * self.points.signs
        if test.any():
            f[test] = self.solution.decision_function(to_model_space(self.points.X[test], self.model.scaling))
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
        return decision_grid(self.solution, *axes_in_model_space(xs, ys, self.model.scaling))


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
    """The arguments that `fit` shares with the path and the grid."""
    weights = "balanced" if model.balanced else None
    return {
        "kernel": model.kernel,
        "gamma": model.gamma,
        "degree": model.degree,
        "coef0": model.coef0,
        "class_weight": weights,
    }


def missing_class(points: Points) -> str:
    """Why nothing can be fitted to these points, or empty."""
    if not len(points):
        return "There are no points yet. Click the board to add some of each class."
    for sign, name in zip((-1, 1), points.class_names, strict=True):
        if sign not in points.training_signs:
            return f"An SVM needs two classes to train on. Add a point of class {name}."
    return ""


def _solve(scene: Scene, solver: str, seconds: float, start: Solution | None) -> Fit:
    points, model = points_of(scene.data), scene.model
    if hint := missing_class(points):
        return Unfitted(points, hint)
    try:
        solution = fit_within(
            seconds,
            to_model_space(points.training_X, model.scaling),
            points.training_signs,
            C=math.inf if model.hard else model.C,
            solver=solver,
            start=start,
            **kernel_arguments(model),
        )
    except NotSeparableError:
        return Unfitted(points, _no_hard_margin(model))
    except InputError as error:
        return Unfitted(points, str(error))
    return Fitted(points, model, solution)


def _no_hard_margin(model: Model) -> str:
    cause, remedy = {
        "linear": ("no straight line separates the classes", "try a kernel"),
        "poly": (f"no curve of this kernel (degree {model.degree}) separates the classes", "try RBF"),
        "rbf": ("two points of different classes lie at the same place", "move one of them"),
    }[model.kernel]
    return f"Not separable: {cause}, so there is no hard margin. Switch it off, or {remedy}."
