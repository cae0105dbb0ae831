"""The points held on the margin along a path, and the linear system that keeps them there."""

import math

import numpy as np
from scipy.linalg import lapack, qr_delete

from svm_core.kernels import EPS, Array


class MarginSet:
    """Keeps a Cholesky factor RᵀR = K_WW + shift up to date, in O(|W|²) as a point comes or goes.

    The shift changes no step with Σd = 0, and makes the matrix definite wherever the step is unique.
    """

    def __init__(self, K: Array, first: int) -> None:
        self._K, self._shift = K, float(K.diagonal().mean()) or 1.0
        self.members = np.array([first])
        self._R = np.array([[math.sqrt(K[first, first] + self._shift)]])

    def add(self, point: int) -> None:
        size, own = len(self.members), self._K[point, point] + self._shift
        column, _ = lapack.dtrtrs(self._R, self._K[point, self.members] + self._shift, trans=1)
        R = np.zeros((size + 1, size + 1), order="F")
        R[:size, :size], R[:size, size] = self._R, column
        # For a point that the others almost explain, the floor sends the step far along the flat direction.
        R[size, size] = math.sqrt(max(own - column @ column, 2 * EPS * own))
        self._R, self.members = R, np.append(self.members, point)

    def remove(self, point: int) -> None:
        kept = self.members != point
        _, R = qr_delete(
            np.eye(len(kept), order="F"), self._R, kept.argmin(), which="col", check_finite=False
        )
        self._R, self.members = np.asfortranarray(R[:-1]), self.members[kept]

    def solve(self, right: Array) -> Array:
        """The d with  K_WW d + b·1 = right  and  Σd = 0. A constant right side gives exactly 0."""
        sides = np.ones((len(right), 2), order="F")
        sides[:, 0] = right - right[0]
        solved, _ = lapack.dpotrs(self._R, sides)
        d = solved[:, 0] - solved[:, 1] * (solved[:, 0].sum() / solved[:, 1].sum())
        return np.asarray(d - d.sum() / len(d))
