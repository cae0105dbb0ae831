"""The points held on the margin, and the linear system that keeps them there."""

import math

import numpy as np
from scipy.linalg import lapack, qr_delete

from svm_core.kernels import EPS, Array


def factored(K: Array, shift: float) -> Array:
    """R with RᵀR = K + shift. Where that is singular, a tiny ridge sends steps far along the flat direction.

    The shift changes no step with Σd = 0, and makes the matrix definite wherever the step is unique.
    """
    H = K + shift
    diagonal = H.diagonal().copy()
    for ridge in (1e-15, 1e-14, 1e-12, 1e-9):
        H.flat[:: len(H) + 1] = diagonal * (1 + ridge)
        R, failed = lapack.dpotrf(H.T)
        if not failed:
            break
    return np.asarray(R)


def with_point(R: Array, shifted_column: Array, shifted_own: float) -> Array:
    """The factor with one more point, last, in O(|W|²)."""
    size, (column, _) = len(R), lapack.dtrtrs(R, shifted_column, trans=1)
    larger = np.zeros((size + 1, size + 1), order="F")
    larger[:size, :size], larger[:size, size] = R, column
    # For a point that the others almost explain, the floor does what the ridge does.
    larger[size, size] = math.sqrt(max(shifted_own - column @ column, 2 * EPS * shifted_own))
    return larger


def without_point(R: Array, place: int) -> Array:
    """The factor less one point, in O(|W|²). Only the part after its place changes."""
    size = len(R) - 1
    smaller = np.zeros((size, size), order="F")
    smaller[:place, :place], smaller[:place, place:] = R[:place, :place], R[:place, place + 1 :]
    if place < size:
        unit, rest = np.eye(len(R) - place, order="F"), np.array(R[place:, place:], order="F")
        _, rest = qr_delete(unit, rest, 0, which="col", overwrite_qr=True, check_finite=False)
        smaller[place:, place:] = rest[:-1]
    return smaller


def margin_step(R: Array, right: Array) -> Array:
    """The d with  K_WW d + b·1 = right  and  Σd = 0."""
    sides = np.ones((len(right), 2), order="F")
    sides[:, 0] = right
    solved, _ = lapack.dpotrs(R, sides)
    d = solved[:, 0] - solved[:, 1] * (solved[:, 0].sum() / solved[:, 1].sum())
    return np.asarray(d - d.sum() / len(d))


class MarginSet:
    """The points on the margin along a path, with their factor kept up to date."""

    def __init__(self, K: Array, first: int) -> None:
        self._K, self._shift = K, float(K.diagonal().mean()) or 1.0
        self.members = np.array([first])
        self._R: Array = np.array([[math.sqrt(K[first, first] + self._shift)]])

    def add(self, point: int) -> None:
        row = self._K[point]
        self._R = with_point(self._R, row[self.members] + self._shift, row[point] + self._shift)
        self.members = np.append(self.members, point)

    def remove(self, point: int) -> None:
        kept = self.members != point
        self._R, self.members = without_point(self._R, int(kept.argmin())), self.members[kept]

    def solve(self, right: Array) -> Array:
        """A constant right side gives exactly 0."""
        return margin_step(self._R, right - right[0])
