"""The form in which SMO and the active-set method see the dual. It knows neither labels nor C.

    min ½cᵀKc − pᵀc   with   lower ≤ c ≤ upper,  Σcᵢ = 0

For an SVM, cᵢ = αᵢyᵢ and p = y. The residual r = p − Kc is then each point's estimate of b, and c is
optimal when some b has rᵢ ≤ b wherever cᵢ can rise, and rᵢ ≥ b wherever it can fall.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core.kernels import EPS, Array, Kernel


@dataclass(frozen=True, eq=False)
class BoxProblem:
    kernel: Kernel
    X: Array
    p: Array
    lower: Array
    upper: Array

    @cached_property
    def diagonal(self) -> Array:
        return self.kernel.diagonal(self.X)

    def rows(self, indices: NDArray[np.intp] | slice) -> Array:
        return self.kernel.matrix(self.X[indices], self.X)

    def times(self, c: Array) -> Array:
        """Kc."""
        return self.kernel.expansion(self.X, self.X, c)

    def among(self, movable: NDArray[np.intp], c: Array) -> "BoxProblem":
        """The problem in a few multipliers, with the others held at c. Their sum stays as it is, not 0."""
        held, X = c.copy(), self.X[movable]
        held[movable] = 0
        p = self.p[movable] - self.kernel.expansion(X, self.X, held)
        return BoxProblem(self.kernel, X, p, self.lower[movable], self.upper[movable])

    def is_free(self, c: Array) -> NDArray[np.bool_]:
        return (c > self.lower) & (c < self.upper)

    def rounding(self, c: Array) -> Array:
        """The size of the rounding error in each entry of Kc, from |Kᵢⱼ| ≤ √(KᵢᵢKⱼⱼ)."""
        return np.asarray(EPS * np.sqrt(self.diagonal * (c**2 @ self.diagonal)))

    def balanced(self, c: Array) -> Array:
        """Make c feasible: clip it, then shrink the heavier side, its free entries first."""
        c = np.clip(c, self.lower, self.upper)
        excess = float(c.sum())
        if abs(excess) <= 4 * EPS * np.abs(c).sum():
            return c
        heavy = np.flatnonzero(c * np.sign(excess) > 0)
        free = heavy[self.is_free(c)[heavy]]
        if abs(total := float(c[free].sum())) > abs(excess):
            c[free] *= 1 - excess / total
            return c
        order = np.append(free, np.setdiff1d(heavy, free))
        sizes = np.abs(c[order])
        c[order] = np.sign(excess) * np.clip(np.cumsum(sizes) - abs(excess), 0, sizes)
        return c
