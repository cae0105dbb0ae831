"""A fitted SVM, and how it follows from α."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.certificate import Certificate, certify
from svm_core.errors import InputError
from svm_core.kernels import EPS, Array
from svm_core.problem import Problem, read_matrix


@dataclass(frozen=True, eq=False)
class Solution:
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, with its certificate. `fit` makes one; see docs/api.md."""

    alpha: Array = field(repr=False)
    bounds: Array = field(repr=False)
    b: float
    b_interval: tuple[float, float]
    w: Array | None
    w_norm: float
    margins: Array = field(repr=False)
    slack: Array = field(repr=False)
    classes: NDArray[Any]
    solver: str
    certificate: Certificate
    _problem: Problem = field(repr=False)
    _centred_b: float = field(repr=False)

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def decision_function(self, X: ArrayLike) -> Array:
        problem, points = self._problem, read_matrix(X)
        if points.shape[1] != problem.X.shape[1]:
            raise InputError(f"X has {points.shape[1]} columns, but the model has {problem.X.shape[1]}.")
        weights = self.alpha * problem.y * (self.w_norm > 0)
        return problem.kernel.expansion(points - problem.centre, problem.X, weights) + self._centred_b

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return np.asarray(self.classes[(self.decision_function(X) > 0).astype(int)])


def _bias_interval(problem: Problem, c: Array, g: Array) -> tuple[float, float]:
    """A free support vector fixes b = y − g. Every other point only bounds it from one side."""
    dual, estimates = problem.dual, problem.y - g
    if (free := dual.is_free(c)).any():
        b = float(estimates[free].mean())
        return b, b
    low, high = float(estimates[c < dual.upper].max()), float(estimates[c > dual.lower].min())
    return (low, high) if high - low > 1e-12 else ((low + high) / 2,) * 2


def _w_vanishes(problem: Problem, c: Array, g: Array) -> bool:
    """Whether g is about 0 because its terms cancel, rather than because they are all small."""
    terms = float(np.abs(c).sum() * problem.dual.diagonal.max())
    return bool(np.abs(g).max() <= min(max(1e-11, 8 * EPS * terms), 1e-9 * terms, 1e-7))


def solution_from(problem: Problem, c: Array, solver: str, out_of_time: bool = False) -> Solution:
    """Work out everything else from a feasible c = αy, and certify it."""
    y, g = problem.y, problem.dual.times(c)
    if vanishes := _w_vanishes(problem, c, g):
        g = np.zeros(len(y))
    low, high = _bias_interval(problem, c, g)
    b = (low + high) / 2

    # On separated data, a large C would magnify a support vector's rounding error into real hinge loss.
    # Stretching f by as little puts them all on the safe side.
    closest = float((y * (g + b)).min())
    stretch = (1 + 20 * float(problem.dual.rounding(c).max()) + 4 * EPS * (1 + abs(b))) / max(closest, 0.5)
    if abs(stretch - 1) < 3e-7 and (np.abs(c) * stretch < problem.bounds).all():
        c, g, low, high, b = c * stretch, g * stretch, low * stretch, high * stretch, b * stretch

    alpha, margins = np.abs(c), y * (g + b)
    w, w_norm, shift = None, math.sqrt(max(float(c @ g), 0.0)), 0.0
    if problem.kernel.name == "linear":
        w = np.zeros(problem.X.shape[1]) if vanishes else c @ problem.X
        w_norm, shift = float(np.linalg.norm(w)), float(w @ problem.centre)
    certificate = certify(problem, alpha, b, g, out_of_time)
    # Only a point at its bound has slack; in a certified fit, anything else is rounding.
    has_slack = (alpha == problem.bounds) | (not certificate.optimal)
    return Solution(
        alpha=alpha,
        bounds=problem.bounds,
        b=b - shift,
        b_interval=(low - shift, high - shift),
        w=w,
        w_norm=w_norm,
        margins=margins,
        slack=np.maximum(1 - margins, 0) * has_slack,
        classes=problem.classes,
        solver=solver,
        certificate=certificate,
        _problem=problem,
        _centred_b=b,
    )
