"""The problem to solve, and the one place where a caller's input is checked.

Primal:  min ½‖w‖² + Σ Cᵢξᵢ   with  yᵢ(w·φ(xᵢ) + b) ≥ 1 − ξᵢ,  ξᵢ ≥ 0
Dual:    max Σαᵢ − ½ΣΣ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ)   with  0 ≤ αᵢ ≤ Cᵢ,  Σαᵢyᵢ = 0
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core.errors import InputError
from svm_core.kernels import Array, Kernel
from svm_core.solvers.box_problem import BoxProblem

MAX_POINTS = 20_000
_MAX_DEGREE = 100
# Kernel values and C within this factor of 1 keep every product inside double precision.
_WIDEST_SCALE = 1e100


@dataclass(frozen=True, eq=False)
class Problem:
    """`points` are the caller's, `y` is ±1, and `bounds` is each Cᵢ."""

    points: Array
    centre: Array
    y: Array
    bounds: Array
    kernel: Kernel
    classes: NDArray[Any]

    @cached_property
    def X(self) -> Array:
        """Centred for the linear kernel, whose Gram matrix would otherwise lose the digits that matter."""
        return self.points - self.centre

    @property
    def hard(self) -> bool:
        return bool(np.isinf(self.bounds).any())

    @cached_property
    def dual(self) -> BoxProblem:
        """The dual in the variables cᵢ = αᵢyᵢ, where labels and C have become a linear term and bounds."""
        lower, upper = np.where(self.y < 0, -self.bounds, 0.0), np.where(self.y > 0, self.bounds, 0.0)
        return BoxProblem(self.kernel, self.X, self.y, lower, upper)


def read_matrix(X: object) -> Array:
    try:
        raw = np.asarray(X)
        if raw.dtype.kind in "cmM":
            raise TypeError
        matrix = raw.astype(float, order="C")
    except (TypeError, ValueError, OverflowError):
        raise InputError("X must be a table of real numbers, with the same count in every row.") from None
    if matrix.ndim != 2 or not matrix.shape[1]:
        raise InputError(
            f"X must have a row for each point and a column for each feature, not shape {raw.shape}."
        )
    if not np.isfinite(matrix).all():
        row = int(np.flatnonzero(~np.isfinite(matrix).all(axis=1))[0])
        raise InputError(f"X has a missing or infinite value in row {row} (counting from 0).")
    return matrix


def _read_labels(y: object, count: int) -> tuple[NDArray[Any], Array]:
    try:
        labels = np.asarray(y)
        labels = labels[:, 0] if labels.shape == (count, 1) else labels
        classes = np.unique(labels)
        # NumPy turns a NaN in a list of text into the label "nan".
        given = np.asarray(y, dtype=object) if labels.dtype.kind == "U" else labels
        missing = bool(np.any(given != given))
    except (TypeError, ValueError):
        raise InputError("y must be a list of labels of one kind, with none missing.") from None
    if labels.shape != (count,):
        raise InputError(f"y must have one label for each of X's {count} rows, not shape {labels.shape}.")
    if missing:
        raise InputError("y has a missing label.")
    if len(classes) != 2:
        raise InputError(f"An SVM needs exactly two classes, and y has {len(classes)}.")
    return classes, np.where(labels == classes[1], 1.0, -1.0)


def _number(name: str, value: object, expected: str, low: float, high: float) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and not value < low and value <= high:
        return float(value)
    raise InputError(f"{name} must be {expected}, not {value!r}.")


def _positive(name: str, value: object) -> float:
    return _number(name, value, "a positive number from 1e-100 to 1e100", 1 / _WIDEST_SCALE, _WIDEST_SCALE)


def _read_weights(class_weight: object, classes: NDArray[Any], y: Array) -> Array:
    if class_weight is None:
        return np.ones(len(y))
    if isinstance(class_weight, str) and class_weight == "balanced":
        factors = [len(y) / (2 * float(np.sum(y == sign))) for sign in (-1, 1)]
    elif isinstance(class_weight, Mapping):
        labels = classes.tolist()
        if unknown := [label for label in class_weight if label not in labels]:
            raise InputError(f"class_weight names {unknown[0]!r}, but the classes are {labels}.")
        factors = [_positive("A class weight", class_weight.get(label, 1)) for label in labels]
    else:
        raise InputError(f'class_weight must be "balanced" or a mapping of labels, not {class_weight!r}.')
    return np.where(y < 0, factors[0], factors[1])


def _read_kernel(name: object, gamma: object, degree: object, coef0: object, shifted: Array) -> Kernel:
    if not isinstance(name, str) or name not in ("linear", "rbf", "poly"):
        raise InputError(f'kernel must be "linear", "rbf" or "poly", not {name!r}.')
    if name == "linear":
        return Kernel()
    if gamma is None:
        variance = float(shifted.var(axis=0).sum())
        gamma = 1 / variance if variance else 1.0
    if name == "rbf":
        return Kernel(name, _positive("gamma", gamma))
    expected = f"a whole number from 1 to {_MAX_DEGREE}"
    if (power := _number("degree", degree, expected, 1, _MAX_DEGREE)) % 1:
        raise InputError(f"degree must be {expected}, not {degree!r}.")
    offset = _number("coef0", coef0, "0 or more (below 0 the kernel is no inner product)", 0, _WIDEST_SCALE)
    return Kernel(name, _positive("gamma", gamma), int(power), offset)


def read_problem(
    X: object,
    y: object,
    C: object = 1.0,
    kernel: object = "linear",
    gamma: object = None,
    degree: object = 3,
    coef0: object = 1.0,
    class_weight: object = None,
) -> Problem:
    points = read_matrix(X)
    if len(points) > MAX_POINTS:
        raise InputError(f"A fit takes at most {MAX_POINTS:,} points, not {len(points):,}. Fit a sample.")
    classes, signs = _read_labels(y, len(points))
    cost = math.inf if isinstance(C, Real) and math.inf == C else _positive("C", C)
    too_large = InputError(
        "The kernel's values are beyond double precision. Standardise the data, or lower γ."
    )
    if np.abs(points).max() > _WIDEST_SCALE:
        raise too_large
    # Measured from the first point, so that a constant column centres to exactly 0.
    shifted = points - points[0]
    chosen = _read_kernel(kernel, gamma, degree, coef0, shifted)
    # RBF works from differences already, and a shift would change the polynomial kernel.
    centre = points[0] + shifted.mean(axis=0) if chosen.name == "linear" else np.zeros(points.shape[1])
    bounds = cost * _read_weights(class_weight, classes, signs)
    problem = Problem(points, centre, signs, bounds, chosen, classes)
    if not problem.dual.diagonal.max() < _WIDEST_SCALE:
        raise too_large
    return problem
