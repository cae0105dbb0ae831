"""A decision function, whoever found its weights: a fit, or a solver on its way to one."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from svm_core.gram import Gram
from svm_core.kernels import Kernel, Linear
from svm_core.linalg import Array


@dataclass(frozen=True, eq=False)
class Decision:
    """f(x) = Σ weightsᵢ k(centresᵢ, x − origin) + offset."""

    kernel: Kernel
    centres: Array
    origin: Array | float
    weights: Array
    offset: float

    @staticmethod
    def expansion(K: Gram, weights: Array, offset: float) -> "Decision":
        return Decision(K.kernel, K.X, K.origin, weights, float(offset))

    @staticmethod
    def plane(w: Array, origin: Array | float, offset: float) -> "Decision":
        return Decision(Linear(), np.eye(len(w)), origin, w, float(offset))

    @property
    def w(self) -> Array | None:
        return self.weights @ self.centres if self.kernel.is_linear else None

    @property
    def b(self) -> float:
        """The bias in the caller's coordinates."""
        return self.offset - (0.0 if (w := self.w) is None else float((w * self.origin).sum()))

    def with_b(self, b: float) -> "Decision":
        return replace(self, offset=self.offset + (b - self.b))

    def times(self, factor: float) -> "Decision":
        return replace(self, weights=factor * self.weights, offset=factor * self.offset)

    def __call__(self, X: Array) -> Array:
        return self.kernel.expansion(X - self.origin, self.centres, self.weights) + self.offset

    def grid(self, xs: Array, ys: Array, rest: ArrayLike = ()) -> Array:
        """f at every (x, y), with a row for each y. Any further features are held at `rest`."""
        used, origin = self.weights != 0, np.broadcast_to(self.origin, self.centres.shape[1])
        grid = partial(self.kernel.slice, rest - origin[2:]) if len(origin) > 2 else self.kernel.grid
        return grid(xs - origin[0], ys - origin[1], self.centres[used], self.weights[used]) + self.offset

    def terms(self, x: Array) -> Array:
        """Each weightᵢ k(xᵢ, x), in the caller's coordinates. With b they sum to f(x)."""
        return np.asarray(self.weights * self.kernel.matrix(x[None, :], self.centres + self.origin)[0])
