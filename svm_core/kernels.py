"""Kernels, and explicit features that stand in for them."""

import math
import time
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

Array = NDArray[np.float64]
EPS = float(np.finfo(float).eps)
# Larger blocks leave the cache, and each would cost fresh pages of memory.
_BLOCK_ENTRIES = 16_000


def _squared_distances(A: Array, B: Array) -> Array:
    # Imported here, so that a linear fit does not wait for it.
    from scipy.spatial.distance import cdist

    # By differences: ‖a‖² + ‖b‖² − 2a·b would lose the distance between near points.
    return np.asarray(cdist(A, B, "sqeuclidean"))


@dataclass(frozen=True)
class Kernel:
    """linear: x·z.  rbf: exp(−γ‖x − z‖²).  poly: (γ x·z + coef0)^degree."""

    name: str = "linear"
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    def matrix(self, A: Array, B: Array) -> Array:
        if self.name == "rbf":
            exponent = _squared_distances(A, B)
            exponent *= -self.gamma
            if exponent.min(initial=0) < -300:
                # Products of denormal numbers are slow, and e⁻³⁰⁰ is as good as 0.
                np.maximum(exponent, -300, out=exponent)
            return np.asarray(np.exp(exponent, out=exponent))
        return self._of_inner_products(A @ B.T)

    def diagonal(self, X: Array) -> Array:
        if self.name == "rbf":
            return np.ones(len(X))
        return self._of_inner_products(np.einsum("ij,ij->i", X, X))

    def _of_inner_products(self, products: Array) -> Array:
        if self.name == "linear":
            return products
        base = self.gamma * products + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):
            power *= base
        return power

    def expansion(self, X: Array, centres: Array, weights: Array) -> Array:
        """Σⱼ weightsⱼ k(centresⱼ, x) for each row x, in blocks so that no large matrix is held."""
        if self.name == "linear":
            return np.asarray(X @ (weights @ centres))
        used = weights != 0
        centres, weights = centres.compress(used, axis=0), weights[used]
        values = np.zeros(len(X))
        rows = max(_BLOCK_ENTRIES // max(len(centres), 1), 8)
        for first in range(0, len(X) if len(centres) else 0, rows):
            values[first : first + rows] = self.matrix(X[first : first + rows], centres) @ weights
        return values


def _sample_needs_more(kernel: Kernel, X: Array, rank: int, negligible: float) -> bool:
    """Whether a few of the points alone need more than `rank` features."""
    if len(X) <= rank:
        return False
    sample = X[np.linspace(0, len(X) - 1, min(len(X), 3 * rank // 2)).astype(int)]
    K = kernel.matrix(sample, sample)
    K[np.abs(K) < 1e-40] = 0
    return bool(lapack.dpstrf(K.T, tol=negligible, overwrite_a=True)[2] > rank)


def low_rank_features(kernel: Kernel, X: Array, max_rank: int, deadline: float = math.inf) -> Array | None:
    """Features Φ with ΦΦᵀ = K to 10⁻¹² of its diagonal, or None if they need more rank or time than given.

    Pivoted Cholesky: each step takes the point that is worst explained so far, and makes what is left
    of its kernel column a new feature. It reads only those columns of K.
    """
    unexplained = kernel.diagonal(X)
    negligible = 1e-12 * unexplained + 50 * EPS * unexplained.max()
    features = np.empty((min(max_rank, len(X)), len(X)))
    for rank in range(len(features) + 1):
        pivot = int(np.argmax(unexplained - negligible))
        if unexplained[pivot] <= negligible[pivot]:
            return features[:rank].T.copy() if rank else np.zeros((len(X), 1))
        if rank == len(features) or time.monotonic() > deadline:
            break
        # Reaching a high limit takes a second, and a sample can often foretell it.
        if rank == max_rank // 4 > 100 and _sample_needs_more(kernel, X, max_rank, negligible.max()):
            break
        column = kernel.matrix(X[pivot : pivot + 1], X)[0] - features[:rank, pivot] @ features[:rank]
        features[rank] = np.where(np.abs(column) > 1e-100, column, 0) / math.sqrt(unexplained[pivot])
        unexplained = unexplained - features[rank] ** 2
        unexplained[pivot] = 0
    return None


def rough_features(kernel: Kernel, X: Array, error: float, max_rank: int, deadline: float) -> Array | None:
    """Features Φ with ΦΦᵀ within `error` of K, or None if they need more rank or time than given.

    The same factor as above, with many pivots a round: far quicker, and good to fewer digits.
    """
    unexplained = kernel.diagonal(X)
    error = max(error, 1e-11 * unexplained.max())
    features, rank = np.empty((max_rank, len(X))), 0
    while (worst := unexplained.max()) > error:
        poor = np.flatnonzero(unexplained > max(error, 1e-3 * worst))
        sample = np.append(poor[:: len(poor) // 100 + 1], unexplained.argmax())
        known = features[:rank, sample]
        left = kernel.matrix(X[sample], X[sample]) - known.T @ known
        # Dividing by a pivot far below the worst point's would magnify that point's rounding.
        L, order, count, _ = lapack.dpstrf(left, tol=max(error, 1e-5 * worst) / 2, lower=True)
        # A sample that is almost all independent foretells at least as many features again.
        needed = count * (2 if count > 0.85 * len(sample) > 50 else 1)
        if not 0 < needed <= max_rank - rank or time.monotonic() > deadline:
            return None
        chosen = order[:count] - 1
        rows = kernel.matrix(X[sample[chosen]], X) - known[:, chosen].T @ features[:rank]
        new = lapack.dtrtri(np.tril(L[:count, :count]), lower=True)[0] @ rows
        features[rank : rank + count] = new * (np.abs(new) > 1e-100)
        unexplained = unexplained - np.einsum("ij,ij->j", new, new)
        rank += count
    return features[:rank].T
