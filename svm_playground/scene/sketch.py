"""A decision function that is not the Scene's optimum, such as a solver's iterate."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core.field import expansion_grid
from svm_core.kernels import Array, Kernel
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


def plane_sketch(points: Points, model: Model, w: Array, origin: Array, height: float) -> Sketch:
    """f(x) = w·(x − origin) + height, in the model's space."""
    return Sketch(
        points,
        model,
        (to_model_space(points.X, model.scaling) - origin) @ w + height,
        lambda xs, ys: (
            expansion_grid(Kernel(), w[None, :], np.ones(1), xs - origin[0], ys - origin[1]) + height
        ),
        w=w,
        is_constant=not w.any(),
    )


def expansion_sketch(fit: Fitted, weights: Array, b: float) -> Sketch:
    """f(x) = Σ weightsᵢ k(xᵢ, x) + b, over the fit's training points as its solver sees them."""
    problem = fit.solution._problem
    if problem.kernel.name == "linear":
        return plane_sketch(fit.points, fit.model, weights @ problem.X, problem.centre, b)
    return Sketch(
        fit.points,
        fit.model,
        problem.kernel.expansion(to_model_space(fit.points.X, fit.model.scaling), problem.X, weights) + b,
        lambda xs, ys: expansion_grid(problem.kernel, problem.X, weights, xs, ys) + b,
        b,
        is_constant=not weights.any(),
    )


def with_bias(fit: Fitted, b: float) -> Sketch:
    """The fit's α, with another b."""
    solution = fit.solution
    weights = solution.alpha * solution._problem.y * (not fit.is_constant)
    return expansion_sketch(fit, weights, solution._centred_b + (b - solution.b))
