"""The Gram matrix of some points, without the entries that are too small to matter.

A local kernel is about 0 between points that are far apart. So once the points are sorted along an axis, only
a band around the diagonal is left. Its Cholesky factor has the same band, and costs n·width² instead of n³/3.
For any other kernel the band is the whole matrix.

The upper half is held as panels of rows, each from the diagonal to the edge of the band. Long work yields
after each panel, so that it can be stopped there.
"""

from collections.abc import Generator, Iterator

import numpy as np

from svm_core.gram import Gram
from svm_core.linalg import Array, Indices, Mask, cholesky, inverse_upper
from svm_core.solvers import Step

BLOCKS = Step("blocks")
_ROWS = 96


class Band:
    def __init__(self, K: Gram, points: Indices, negligible: float) -> None:
        """Only lay it out, so that a caller can see how many `entries` it would take to `fill`."""
        X, reach = K.X[points], K.kernel.reach(negligible)
        along = X[:, np.ptp(X, axis=0).argmax()]
        self.points, along = points[along.argsort()], np.sort(along)
        self._K, self._starts, self._panels = K, range(0, len(points), _ROWS), list[Array]()
        lasts = np.minimum(np.add(self._starts, _ROWS), len(points)) - 1
        self._ends: list[int] = along.searchsorted(along[lasts] + reach, "right").tolist()
        self.entries = _ROWS * (sum(self._ends) - sum(self._starts))

    def fill(self) -> Iterator[Step]:
        for start, end in zip(self._starts, self._ends, strict=True):
            self._panels.append(self._K.block(self.points[start : start + _ROWS], self.points[start:end]))
            yield BLOCKS

    def __matmul__(self, v: Array) -> Array:
        product = np.zeros(len(v))
        for start, end, panel in zip(self._starts, self._ends, self._panels, strict=True):
            stop = start + len(panel)
            product[start:stop] += panel @ v[start:end]
            product[stop:end] += v[start:stop] @ panel[:, len(panel) :]
        return product

    def _among(self, kept: Mask) -> Iterator[Array]:
        for start, end, panel in zip(self._starts, self._ends, self._panels, strict=True):
            if (rows := kept[start : start + _ROWS]).any():
                yield panel.compress(rows, axis=0).compress(kept[start:end], axis=1)

    def solve(self, kept: Mask, ridge: float, right: Array) -> Generator[Step, None, Array]:
        """Return x with (K + ridge·I) x = right among the `kept` points, by way of the factor RᵀR.

        Each panel of R is a triangle on the diagonal, of which the inverse is kept, and the part `beyond` it.
        """
        x, start, factor = right.copy(), 0, list[tuple[int, Array, Array]]()
        for panel in self._among(kept):
            size, stop = len(panel), start + len(panel)
            panel.flat[:: panel.shape[1] + 1] += ridge
            for first, _, beyond in factor:
                if (overlap := first + beyond.shape[1] - start) > 0:
                    above = beyond[:, -overlap:]
                    panel[:overlap, :overlap] -= above[:, :size].T @ above
            inverse = inverse_upper(cholesky(panel[:, :size]))
            factor.append((stop, inverse, beyond := inverse.T @ panel[:, size:]))
            # Forward substitution goes along with the factoring.
            x[start:stop] = inverse.T @ x[start:stop]
            x[stop : stop + beyond.shape[1]] -= beyond.T @ x[start:stop]
            start = stop
            yield BLOCKS
        for stop, inverse, beyond in reversed(factor):
            own = slice(stop - len(inverse), stop)
            x[own] = inverse @ (x[own] - beyond @ x[stop : stop + beyond.shape[1]])
        return x
