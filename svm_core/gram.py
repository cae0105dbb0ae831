"""The Gram matrix Kᵢⱼ = k(xᵢ, xⱼ). At 20,000 points it would take 3 GB, so its rows are made on demand."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svm_core.interruption import checkpoint
from svm_core.kernels import Kernel
from svm_core.linalg import EPS, Array, Indices, pivoted_cholesky, solve_lower
from svm_core.mercer import Flaw, find_flaw
from svm_core.products import Product, product

# A stored matrix of more points would take over 8 MB, for as long as a search stands unfinished.
MOST_STORED = 1_000
_PIVOTS_A_ROUND = 100
_SAMPLED_ROWS = 20


@dataclass(frozen=True, eq=False)
class Gram:
    """`K[rows]` and `K @ c` work as for an array. The kernel sees X: the points, measured from `origin`."""

    kernel: Kernel
    points: Array
    origin: Array | float = 0.0
    # The matrix that this one was cut from. That has been checked, so this one need not be.
    whole: "Gram | None" = field(default=None, repr=False)
    # The last product, if there was one. The next often differs from it in only a few terms.
    _last: list[Product] = field(default_factory=list, init=False, repr=False)

    @cached_property
    def X(self) -> Array:
        return self.points - self.origin

    @cached_property
    def diagonal(self) -> Array:
        return self.kernel.diagonal(self.X)

    @cached_property
    def flaw(self) -> Flaw | None:
        """None if the matrix is known to be symmetric and positive semi-definite."""
        return self.whole.flaw if self.whole else find_flaw(self.kernel, self.X)

    @property
    def is_indefinite(self) -> bool:
        """Proved to be no matrix of inner products."""
        return self.flaw is not None and self.flaw.is_proved

    @cached_property
    def sizes(self) -> Array:
        """For judging rounding: |Kᵢⱼ| ≤ √(sizesᵢ · sizesⱼ), or about that if K is indefinite."""
        if not self.is_indefinite:
            return np.abs(self.diagonal)
        return np.asarray(np.abs(np.vstack([self.diagonal, self.sampled_rows()])).max(axis=0))

    def __getitem__(self, rows: Indices | slice) -> Array:
        return self.kernel.matrix(self.X[rows], self.X)

    def __matmul__(self, c: Array) -> Array:
        """A shorter c gives the product among that many of the first points."""
        X = self.X[: len(c)]
        if self.kernel.is_linear:
            return self.kernel.expansion(X, X, c)
        found = product(self.kernel, X, self.sizes[: len(c)], c, next(iter(self._last), None))
        self._last[:] = [found]
        return found.Kc.copy()

    def follow(self, old: "Gram") -> None:
        """Let the next product build on the last of a matrix in which perhaps only a few points differ."""
        # A caller's function may give other values by now.
        if self.kernel == old.kernel and self.kernel.is_mercer and self.X.shape == old.X.shape:
            self._last[:] = old._last

    def sampled_rows(self) -> Array:
        return self[:: len(self.X) // _SAMPLED_ROWS + 1]

    def block(self, rows: Indices, columns: Indices) -> Array:
        return self.kernel.matrix(self.X.take(rows, axis=0), self.X.take(columns, axis=0))

    def among(self, some: Indices) -> "Gram":
        """The rows and columns of some of the points."""
        return Gram(self.kernel, self.points[some], self.origin, self)

    def stored(self) -> "StoredGram":
        return StoredGram(self.kernel, self.points, self.origin, self)

    def features(self, max_rank: float, error: float = 0.0) -> Array | None:
        """Φ with ΦΦᵀ within `error` of K, or within rounding; None if `max_rank` columns cannot do that.

        Pivoted Cholesky: each round takes points that are poorly explained so far, and makes what is left
        of their rows of K into new features. It reads only those rows.
        """
        X, unexplained = self.X, self.diagonal
        if self.kernel.is_linear and X.shape[1] <= max_rank:
            return X
        if self.is_indefinite:
            return None
        negligible = max(error, 500 * EPS * unexplained.max())
        features, rank = np.empty((int(min(max_rank, len(X))), len(X))), 0
        while (worst := unexplained.max()) > negligible:
            checkpoint()
            # Dividing by a pivot far below the worst point's would magnify that point's rounding.
            least = max(negligible / 2, worst * (1e-5 if error else 1e-3))
            poor = np.flatnonzero(unexplained > max(negligible, 1e-3 * worst))
            sample = np.append(poor[:: len(poor) // _PIVOTS_A_ROUND + 1], unexplained.argmax())
            known = features[:rank, sample]
            chosen, L = pivoted_cholesky(self.kernel.matrix(X[sample], X[sample]) - known.T @ known, least)
            if rank + len(chosen) > len(features):
                return None
            if not len(chosen):
                break
            new = solve_lower(L, self[sample[chosen]] - known[:, chosen].T @ features[:rank])
            # Denormal numbers would slow every later product.
            features[rank : rank + len(new)] = new * (np.abs(new) > 1e-100)
            unexplained, rank = unexplained - np.einsum("ij,ij->j", new, new), rank + len(new)
        return features[:rank].T if rank else np.zeros((len(X), 1))


class StoredGram(Gram):
    """For a small matrix whose rows are needed again and again."""

    @cached_property
    def matrix(self) -> Array:
        return self.kernel.matrix(self.X, self.X)

    def __getitem__(self, rows: Indices | slice) -> Array:
        return self.matrix[rows]

    def __matmul__(self, c: Array) -> Array:
        return self.matrix @ c

    def block(self, rows: Indices, columns: Indices) -> Array:
        return self.matrix.take(rows, axis=0).take(columns, axis=1)
