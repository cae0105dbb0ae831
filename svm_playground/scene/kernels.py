"""The kernels that a Scene can name: the core's, and the two that a person types."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from svm_core import InputError, kernels
from svm_core.kernels import Kernel
from svm_core.linalg import Array
from svm_playground.formulas import Formula, read_features, read_kernel
from svm_playground.formulas.writing import written
from svm_playground.wording import short

# It suits a number line too, where it has the features x, 0 and x².
USUAL_PHI = "x1, x2, x1^2 + x2^2"
# A typed k is worked out for each support vector at each place in the picture. This bounds
# points × operations, and so the time that one frame can take.
_MOST_WORK = 24_000
_NO_SECOND = "These points have one feature, so there is no x₂."


class UnusableError(InputError):
    """A typed formula does not suit these points, whatever the other settings are."""


def _pair(point: Array) -> str:
    return f"({short(point[0])}, {short(point[1])})"


def _first_gap(values: Array) -> tuple[int, int] | None:
    """Exact numbers have no gaps: their own arithmetic refuses."""
    if values.dtype == object or np.isfinite(values).all():
        return None
    row, column = np.argwhere(~np.isfinite(values))[0]
    return row, column


def _variables(name: str, points: Array) -> dict[str, Array]:
    return {name: points, f"{name}1": points[0], f"{name}2": points[1]}


@dataclass(frozen=True)
class Features(Kernel):
    """k(x, z) = φ(x)·φ(z), for a typed φ."""

    label, template = "Your φ(x)", "φ(x)·φ(z)"
    is_mercer = True
    phi: str

    @property
    def formulas(self) -> tuple[Formula, ...]:
        return read_features(self.phi)

    @property
    def definition(self) -> str:
        listed = ", ".join(map(written, self.formulas))
        return f"φ(x) = ({listed})" if len(self.formulas) > 1 else f"φ(x) = {listed}"

    def formula(self, show: Callable[[float], str]) -> str:
        return self.template

    def features_or_nan(self, X: Array) -> Array:
        variables = _variables("x", X.T)
        features = np.empty((len(X), len(self.formulas)), dtype=np.result_type(X, float))
        for column, formula in enumerate(self.formulas):
            features[:, column] = formula(**variables)
        return features

    def features(self, X: Array) -> Array:
        """φ(x), with a row for each point."""
        if gap := _first_gap(features := self.features_or_nan(X)):
            raise UnusableError(
                f"φ(x) has no value at the point x = {_pair(X[gap[0]])}: "
                f"{written(self.formulas[gap[1]])} is not a finite number there. Change φ or the point."
            )
        return features

    def w(self, centres: Array, weights: Array) -> Array:
        """Σ weightsᵢ φ(centresᵢ)."""
        return np.asarray(weights @ self.features(centres))

    def matrix(self, A: Array, B: Array) -> Array:
        return self.features(A) @ self.features(B).T

    def diagonal(self, X: Array) -> Array:
        return np.asarray(np.square(self.features(X)).sum(axis=1))

    def expansion(self, X: Array, centres: Array, weights: Array) -> Array:
        return self.features(X) @ self.w(centres, weights)

    def grid(self, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        variables = _variables("x", np.stack(np.meshgrid(xs, ys)))
        terms = zip(self.w(centres, weights), self.formulas, strict=True)
        return sum((w * formula(**variables) for w, formula in terms), np.zeros((len(ys), len(xs))))

    def span(self, X: Array, most: int) -> Array | None:
        features = self.features(X)
        features = features / np.where(features.any(axis=0), np.abs(features).max(axis=0), 1)
        return np.asarray(features - features.mean(axis=0))


@dataclass(frozen=True)
class Typed(Kernel):
    """A typed k. It need not be a true kernel, so the core checks it on the points."""

    label = "Your k(x, z)"
    k_text: str

    @property
    def tree(self) -> Formula:
        return read_kernel(self.k_text)[0]

    @property
    def definition(self) -> str:
        return f"k(x, z) = {written(self.tree)}"

    def formula(self, show: Callable[[float], str]) -> str:
        return written(self.tree)

    def _matrix_or_nan(self, A: Array, B: Array) -> Array:
        values = self.tree(**_variables("x", A.T[:, :, None]), **_variables("z", B.T[:, None, :]))
        return (
            values if values.shape == (len(A), len(B)) else np.broadcast_to(values, (len(A), len(B))).copy()
        )

    def matrix(self, A: Array, B: Array) -> Array:
        if gap := _first_gap(values := self._matrix_or_nan(A, B)):
            raise UnusableError(
                f"k(x, z) has no value at the points x = {_pair(A[gap[0]])} and z = {_pair(B[gap[1]])}: "
                f"{written(self.tree)} is not a finite number there. Change k or the points."
            )
        return values

    def diagonal(self, X: Array) -> Array:
        """Every fit begins here, with all of its points."""
        if (fault := read_kernel(self.k_text)[1]) and X[:, 1].any():
            raise UnusableError(f"This k(x, z) suits only one feature, and these points have two. {fault}")
        if len(X) > (most := _MOST_WORK // max(self.tree.size, 1)):
            raise UnusableError(
                f"A typed k(x, z) of this length takes up to {most:,} training points, not {len(X):,}. "
                "Use fewer points, a built-in kernel, or your own φ(x)."
            )
        return super().diagonal(X)

    def with_gaps(self) -> Kernel:
        return _WithGaps(self.k_text)


class _WithGaps(Typed):
    """Away from the data, a place where k has no value is only a gap in the picture."""

    matrix = Typed._matrix_or_nan


def check_columns(kernel: Kernel, count: int, is_wide: bool) -> None:
    """With one feature x₂ is stored as 0, so a slip for x² would give a fit that looks right."""
    if is_wide and isinstance(kernel, Features | Typed):
        raise UnusableError("A typed formula knows only the board's columns. Choose another kernel.")
    features = kernel.formulas if isinstance(kernel, Features) and kernel.phi != USUAL_PHI else ()
    if count == 1 and any("x2" in formula.variables for formula in features):
        raise UnusableError(f"{_NO_SECOND} Write φ in x alone, such as x, x^2.")
    if count == 1 and isinstance(kernel, Typed) and {"x2", "z2"} & kernel.tree.variables:
        raise UnusableError(f"{_NO_SECOND} Write k in x and z alone, such as (1 + x z)^2.")


KERNELS: dict[str, type[Kernel]] = {**kernels.KERNELS, "features": Features, "typed": Typed}


def make_kernel(name: str, **settings: Any) -> Kernel:
    """It takes the settings that it has a use for."""
    return KERNELS[name](*(settings[parameter] for parameter in KERNELS[name].parameters()))
