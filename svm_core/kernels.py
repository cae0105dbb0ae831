"""The kernels, and their registry. Other code asks a kernel what it can do, and never what it is called."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from itertools import combinations_with_replacement
from typing import Any, ClassVar

import numpy as np

from svm_core.errors import InputError
from svm_core.interruption import checkpoint
from svm_core.linalg import Array, city_block_distances, squared_distances
from svm_core.tolerances import UNSEEN

# Larger blocks leave the cache, and each would cost fresh pages of memory.
_BLOCK_ENTRIES = 16_000
_DIAGONAL_BLOCK = 40
# Below these counts, looking for the centres within reach costs more than it saves.
_FEW_PLACES, _FEW_ENTRIES = 100, 150_000


@dataclass(frozen=True)
class Kernel(ABC):
    """k(x, z) = φ(x)·φ(z). A kernel's fields are its parameters."""

    label: ClassVar[str]
    template: ClassVar[str]
    # φ(x) = x, so w can be written out.
    is_linear: ClassVar[bool] = False
    # k is a bump around each point. Distinct points are then independent, and far from them all f = b.
    is_local: ClassVar[bool] = False
    # k is a Gaussian, so its width can be given as σ, with γ = 1/(2σ²).
    has_sigma: ClassVar[bool] = False

    @property
    def is_mercer(self) -> bool:
        """Known to be symmetric and positive semi-definite on any points. Other kernels are checked."""
        return False

    @classmethod
    def parameters(cls) -> list[str]:
        return [each.name for each in fields(cls) if each.init]

    def formula(self, show: Callable[[float], str]) -> str:
        written = self.template.format(**{name: show(getattr(self, name)) for name in self.parameters()})
        return re.sub(r"\+ [-−]", "− ", written)

    @abstractmethod
    def matrix(self, A: Array, B: Array) -> Array:
        """k(a, b), with a row for each a and a column for each b."""

    def diagonal(self, X: Array) -> Array:
        blocks = np.split(X, range(_DIAGONAL_BLOCK, len(X), _DIAGONAL_BLOCK))
        return np.concatenate([self.matrix(block, block).diagonal() for block in blocks])

    def reach(self, negligible: float) -> float:
        """k is below `negligible` between points that are further apart than this."""
        return math.inf

    def expansion(self, X: Array, centres: Array, weights: Array) -> Array:
        """Σⱼ weightsⱼ k(centresⱼ, x) for each row x, in blocks so that no large matrix is held."""
        if len(used := weights.nonzero()[0]) < len(weights):
            centres, weights = centres.take(used, axis=0), weights[used]
        values, rows = np.zeros(len(X)), max(_BLOCK_ENTRIES // max(len(centres), 1), 8)
        for first in range(0, len(X) if len(centres) else 0, rows):
            checkpoint()
            values[first : first + rows] = self.matrix(X[first : first + rows], centres) @ weights
        return values

    def grid(self, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        """The expansion at every (x, y), with a row for each y."""
        places = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        return self.with_gaps().expansion(places, centres, weights).reshape(len(ys), len(xs))

    def slice(self, rest: Array, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        """`grid` for more than two features, with the others held at `rest`."""
        places = np.column_stack([xs, xs, np.tile(rest, (len(xs), 1))])
        rows = np.empty((len(ys), len(xs)))
        for row, y in zip(rows, ys, strict=True):
            places[:, 1] = y
            row[:] = self.expansion(places, centres, weights)
        return rows

    def with_gaps(self) -> "Kernel":
        """For a picture: a kernel that refuses a place where it has no value gives NaN there instead."""
        return self

    def span(self, X: Array, most: int) -> Array | None:
        """Up to `most` well-scaled features that, with 1, span every f at the points X; or None."""
        return None


@dataclass(frozen=True)
class Linear(Kernel):
    label, template, is_linear = "Linear", "x·z", True
    is_mercer = True

    def matrix(self, A: Array, B: Array) -> Array:
        return A @ B.T

    def diagonal(self, X: Array) -> Array:
        return np.asarray(np.einsum("ij,ij->i", X, X))

    def expansion(self, X: Array, centres: Array, weights: Array) -> Array:
        return np.asarray(X @ (weights @ centres))

    def grid(self, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        w = weights @ centres
        return np.asarray(np.add.outer(w[1] * ys, w[0] * xs))

    def slice(self, rest: Array, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        return np.asarray(self.grid(xs, ys, centres, weights) + weights @ centres[:, 2:] @ rest)

    def span(self, X: Array, most: int) -> Array | None:
        return Polynomial(1, 1, 1).span(X, most)


@dataclass(frozen=True)
class _Bump(Kernel):
    """exp(−γ · distance), where the distance is a sum with a term for each axis."""

    is_local = is_mercer = True
    gamma: float

    @abstractmethod
    def distances(self, A: Array, B: Array) -> Array: ...

    def matrix(self, A: Array, B: Array) -> Array:
        exponent = self.distances(A, B)
        exponent *= -self.gamma
        if exponent.min(initial=0) < -300:
            # Products of denormal numbers are slow, and e⁻³⁰⁰ is as good as 0.
            np.maximum(exponent, -300, out=exponent)
        return np.asarray(np.exp(exponent, out=exponent))

    def diagonal(self, X: Array) -> Array:
        return np.ones(len(X))

    def expansion(self, X: Array, centres: Array, weights: Array) -> Array:
        """Many places are halved again and again, and each half keeps only the centres within its reach."""
        if len(X) < _FEW_PLACES or len(X) * np.count_nonzero(weights) < _FEW_ENTRIES:
            return super().expansion(X, centres, weights)
        # Along a row, NumPy finds the extremes many times sooner than down a column.
        sides, reach = np.ptp(columns := np.ascontiguousarray(X.T), axis=1), self.reach(UNSEEN)
        if sides.max() < reach / 2:
            return super().expansion(X, centres, weights)
        values = np.empty(len(X))
        for half in np.array_split(columns[sides.argmax()].argpartition(len(X) // 2), 2):
            box = columns.take(half, axis=1)
            gaps = centres - np.minimum(np.maximum(centres, box.min(axis=1)), box.max(axis=1))
            near = np.flatnonzero((np.einsum("ij,ij->i", gaps, gaps) <= reach * reach) & (weights != 0))
            values[half] = self.expansion(X.take(half, axis=0), centres.take(near, axis=0), weights[near])
        return values

    def grid(self, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        # The exponential of such a sum is a factor in x times a factor in y.
        across, up = (self.matrix(centres[:, [axis]], line[:, None]) for axis, line in enumerate((xs, ys)))
        return np.asarray((up.T * weights) @ across)

    def slice(self, rest: Array, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        return self.grid(xs, ys, centres, weights * self.matrix(centres[:, 2:], rest[None, :])[:, 0])


@dataclass(frozen=True)
class RBF(_Bump):
    label, template, has_sigma = "RBF", "exp(−{gamma} ‖x − z‖²)", True

    def distances(self, A: Array, B: Array) -> Array:
        return squared_distances(A, B)

    def reach(self, negligible: float) -> float:
        return math.sqrt(-math.log(negligible) / self.gamma)


@dataclass(frozen=True)
class Laplacian(_Bump):
    label, template = "Laplacian", "exp(−{gamma} ‖x − z‖₁)"

    def distances(self, A: Array, B: Array) -> Array:
        return city_block_distances(A, B)

    def reach(self, negligible: float) -> float:
        return -math.log(negligible) / self.gamma


@dataclass(frozen=True)
class Polynomial(Kernel):
    label, template = "Polynomial", "({gamma} x·z + {coef0})^{degree}"
    gamma: float
    degree: int
    coef0: float

    @property
    def is_mercer(self) -> bool:
        return self.coef0 >= 0

    def matrix(self, A: Array, B: Array) -> Array:
        return self._raised(A @ B.T)

    def diagonal(self, X: Array) -> Array:
        return self._raised(Linear().diagonal(X))

    def _raised(self, products: Array) -> Array:
        # Multiplying is many times quicker than `**`.
        return np.asarray(math.prod([self.gamma * products + self.coef0] * self.degree))

    def grid(self, xs: Array, ys: Array, centres: Array, weights: Array) -> Array:
        # (γ(ax + by) + r)ᵈ = Σ coefficient[i, j] · aⁱxⁱ · bʲyʲ, so the sum over the centres is taken once.
        size = self.degree + 1
        coefficient = np.zeros((size, size))
        coefficient[0, 0] = 1
        for _ in range(self.degree):
            shifted = np.roll(coefficient, 1, axis=0) + np.roll(coefficient, 1, axis=1)
            coefficient = self.coef0 * coefficient + self.gamma * shifted
        a, b, x, y = (np.vander(values, size, increasing=True) for values in (*centres.T, xs, ys))
        return np.asarray(y @ np.where(coefficient != 0, coefficient * ((b.T * weights) @ a), 0) @ x.T)

    def span(self, X: Array, most: int) -> Array | None:
        """The monomials. Their span depends on neither γ nor the data's scale."""
        if math.comb(X.shape[1] + self.degree, self.degree) > most:
            return None
        if self.coef0 or self.degree == 1:
            X = np.column_stack([X - X[0] - (X - X[0]).mean(axis=0), np.ones(len(X))])
        X = X / np.where(X.any(axis=0), np.abs(X).max(axis=0), 1)
        products = combinations_with_replacement(range(X.shape[1]), self.degree)
        return np.column_stack([X[:, factors].prod(axis=1) for factors in products])


@dataclass(frozen=True)
class Quadratic(Polynomial):
    """The textbook's polynomial, with nothing to choose."""

    label = template = "(1 + x·z)²"
    gamma: float = field(default=1.0, init=False)
    degree: int = field(default=2, init=False)
    coef0: float = field(default=1.0, init=False)


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """Borrowed from neural networks. On most points it is not positive semi-definite."""

    label, template = "Sigmoid", "tanh({gamma} x·z + {coef0})"
    gamma: float
    coef0: float

    def matrix(self, A: Array, B: Array) -> Array:
        return np.asarray(np.tanh(self.gamma * (A @ B.T) + self.coef0))


@dataclass(frozen=True)
class Function(Kernel):
    """A caller's own k(A, B). Nothing is known of it, so each of its answers is checked."""

    label, template = "Custom", "k(x, z)"
    function: Callable[[Array, Array], Any]

    @classmethod
    def parameters(cls) -> list[str]:
        return []

    def matrix(self, A: Array, B: Array) -> Array:
        if not (len(A) and len(B)):
            return np.zeros((len(A), len(B)))
        wanted = f"Given A of shape {A.shape} and B of shape {B.shape}, it must return {len(A)} × {len(B)}"
        wanted += " real numbers: a row for each row of A, and a column for each row of B."
        try:
            # Copies, since the function may write to its arguments.
            values = np.asarray(self.function(A.copy(), B.copy()))
        except Exception as error:
            raise InputError(f"The kernel function raised {error!r}. {wanted}") from error
        if values.shape != (len(A), len(B)) or values.dtype.kind not in "biuf":
            raise InputError(f"The kernel function returned {values.dtype} of shape {values.shape}. {wanted}")
        if not np.isfinite(values).all():
            i, j = np.argwhere(~np.isfinite(values))[0]
            raise InputError(
                f"The kernel function returned {values[i, j]} for x = {A[i]} and z = {B[j]}. "
                "Every value must be finite."
            )
        return values.astype(float, order="C")

    def with_gaps(self) -> Kernel:
        return _FunctionWithGaps(self.function)


class _FunctionWithGaps(Function):
    def matrix(self, A: Array, B: Array) -> Array:
        """Halves the places until those that the function refuses stand alone."""
        try:
            return super().matrix(A, B)
        except InputError:
            if len(A) == 1:
                return np.full((1, len(B)), np.nan)
            return np.vstack([self.matrix(half, B) for half in np.array_split(A, 2)])


@dataclass(frozen=True)
class Symmetrised(Kernel):
    """All that the dual's cᵀKc sees of a kernel that is not symmetric."""

    label = "Symmetrised"
    original: Kernel

    @classmethod
    def parameters(cls) -> list[str]:
        return []

    def formula(self, show: Callable[[float], str]) -> str:
        return self.original.formula(show)

    def matrix(self, A: Array, B: Array) -> Array:
        return (self.original.matrix(A, B) + self.original.matrix(B, A).T) / 2

    def with_gaps(self) -> Kernel:
        return Symmetrised(self.original.with_gaps())


KERNELS: dict[str, type[Kernel]] = {
    "linear": Linear,
    "rbf": RBF,
    "poly": Polynomial,
    "quadratic": Quadratic,
    "laplacian": Laplacian,
    "sigmoid": Sigmoid,
}
# A name in KERNELS, or a function k(A, B). The playground also passes a Kernel.
KernelChoice = str | Callable[[Array, Array], Any] | Kernel
