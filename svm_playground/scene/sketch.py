"""A decision function that is not the Scene's optimum, such as a solver's iterate."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core.decision import Decision
from svm_core.linalg import Array
from svm_core.metrics import misclassified
from svm_playground.scene.fits import Fitted, Kind, kinds_of
from svm_playground.scene.points import Points
from svm_playground.scene.scales import axes_in_model_space, to_model_space
from svm_playground.scene.state import Model


@dataclass(frozen=True, eq=False)
class Sketch:
    """`grid` takes the two axes in the model's space. `b` is f far from every RBF bump."""

    points: Points
    model: Model
    f: Array
    grid: Callable[[Array, Array], Array]
    b: float = 0.0
    w: Array | None = None
    is_constant: bool = False
    training_alpha: Array | None = None
    # Given only where α can lie exactly on them, so that the kinds of point mean something.
    training_bounds: Array | None = None

    @cached_property
    def alpha(self) -> Array:
        if self.training_alpha is None:
            return np.full(len(self.points), np.nan)
        return self.points.spread(self.training_alpha)

    @property
    def slack(self) -> Array:
        shortfall = 1 - self.points.signs * self.f
        return np.where((shortfall > 1e-7) & ~self.points.is_test, shortfall, 0.0)

    @property
    def kinds(self) -> NDArray[np.int64]:
        if self.training_bounds is None:
            return np.where(self.points.is_test, Kind.TEST, Kind.UNDECIDED)
        return kinds_of(self.points, self.alpha, self.training_bounds)

    @property
    def wrong(self) -> NDArray[np.bool_]:
        return misclassified(self.points.signs, self.f)

    def on_grid(self, xs: Array, ys: Array) -> Array:
        return self.grid(*axes_in_model_space(xs, ys, self.model.scaling))


Drawable = Fitted | Sketch


def decision_sketch(fit: Fitted, decision: Decision) -> Sketch:
    """Another decision function, in the model's space, on the fit's points."""
    f, w = decision(to_model_space(fit.points.X, fit.model.scaling)), decision.w
    is_constant = not (decision.weights if w is None else w).any()
    return Sketch(fit.points, fit.model, f, decision.grid, decision.b, w, is_constant)


def with_bias(fit: Fitted, b: float) -> Sketch:
    """The fit's α, with another b."""
    return decision_sketch(fit, fit.solution.decision.with_b(b))
