"""The fit of a Scene, and the values that it gives each point."""

import math
import threading
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError, NotSeparableError, Solution
from svm_core.diagnosis import alpha_is_unique, is_separable
from svm_core.field import decision_grid
from svm_core.fitting import fit_within
from svm_core.metrics import misclassified
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.state import Data, Model, Scene

SECONDS_AT_REST = 10.0
_CACHED_FITS = 64
# Slack below this is the solver's rounding, not a point inside the margin.
_NO_SLACK = 1e-7


class Kind(IntEnum):
    OUTSIDE = 0
    FREE = 1
    BOUNDED = 2
    TEST = 3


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

    def _spread(self, training_values: NDArray[np.float64]) -> NDArray[np.float64]:
        values = np.zeros(len(self.points))
        values[~self.points.is_test] = training_values
        return values

    @cached_property
    def f(self) -> NDArray[np.float64]:
        test = self.points.is_test
        f = self._spread(self.solution.margins) * self.points.signs
        if test.any():
            f[test] = self.solution.decision_function(to_model_space(self.points.X[test], self.model.scaling))
        return f

    @cached_property
    def alpha(self) -> NDArray[np.float64]:
        return self._spread(self.solution.alpha)

    @cached_property
    def slack(self) -> NDArray[np.float64]:
        return self._spread(np.where(self.solution.slack > _NO_SLACK, self.solution.slack, 0.0))

    @cached_property
    def kinds(self) -> NDArray[np.int64]:
        cases = [self.points.is_test, self.alpha == 0, self.alpha == self._spread(self.solution.bounds)]
        return np.select(cases, [Kind.TEST, Kind.OUTSIDE, Kind.BOUNDED], Kind.FREE)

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
        x_centre, y_centre, x_unit, y_unit = self.model.scaling
        return decision_grid(self.solution, (xs - x_centre) / x_unit, (ys - y_centre) / y_unit)


Fit = Fitted | Unfitted

_at_rest: dict[tuple[Data, Model], Fit] = {}
_at_rest_lock = threading.Lock()


def fit_at_rest(scene: Scene) -> Fit:
    """Always the cold route: α need not be unique, and must not depend on the edits that led here."""
    key = (scene.data, scene.model)
    fit = _at_rest.get(key) or _solve(scene, scene.model.solver, SECONDS_AT_REST, None)
    with _at_rest_lock:
        _at_rest.pop(key, None)
        _at_rest[key] = fit
        if len(_at_rest) > _CACHED_FITS:
            del _at_rest[next(iter(_at_rest))]
    return fit


def known_fit(scene: Scene) -> Fit | None:
    return _at_rest.get((scene.data, scene.model))


def fit_in_motion(scene: Scene, previous: Fit | None, seconds: float) -> Fit:
    """The same optimum by the quickest route, for the frames of a gesture."""
    start = previous.solution if isinstance(previous, Fitted) else None
    return known_fit(scene) or _solve(scene, "auto", seconds, start)


def _solve(scene: Scene, solver: str, seconds: float, start: Solution | None) -> Fit:
    points, model = points_of(scene.data), scene.model
    signs = points.signs[~points.is_test]
    if not len(points):
        return Unfitted(points, "There are no points yet. Click the board to add some of each class.")
    for sign, name in zip((-1, 1), points.class_names, strict=True):
        if sign not in signs:
            return Unfitted(points, f"An SVM needs two classes to train on. Add a point of class {name}.")
    try:
        solution = fit_within(
            seconds,
            to_model_space(points.training_X, model.scaling),
            signs,
            C=math.inf if model.hard else model.C,
            kernel=model.kernel,
            gamma=model.gamma,
            degree=model.degree,
            coef0=model.coef0,
            solver=solver,
            class_weight="balanced" if model.balanced else None,
            start=start,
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
