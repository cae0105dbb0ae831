"""Mercer's condition: k is an inner product on some points only if their Gram matrix is symmetric and has
no negative eigenvalue. Without it there is no φ, the dual is not convex, and a gap of 0 proves nothing.

A Cholesky factor exists just when no eigenvalue is negative, so one is built, a block of points at a time.
A negative eigenvalue among some of the points is proof enough: adding points can only lower it.
"""

from typing import NamedTuple

import numpy as np

from svm_core.errors import InputError
from svm_core.interruption import checkpoint
from svm_core.kernels import Kernel, Symmetrised
from svm_core.linalg import Array, solve_lower
from svm_core.tolerances import NO_EIGENVALUE, SAME_K, WIDEST_SCALE

# How every cause begins.
FLAWED = "This kernel is not"
# Up to the first count the least eigenvalue is given exactly. Past the second, a proof takes too long.
_ONE_BLOCK, MOST_CHECKED = 500, 2_000
_BLOCK = 250


class Flaw(NamedTuple):
    """Why no fit can be called optimal. It is not proved if there were too many points to check."""

    cause: str
    is_proved: bool = True
    is_asymmetry: bool = False


def find_flaw(kernel: Kernel, X: Array) -> Flaw | None:
    if kernel.is_mercer:
        return None
    kernel, n = kernel.original if isinstance(kernel, Symmetrised) else kernel, len(X)
    if n > _ONE_BLOCK:
        # Shuffled, so that the first block is a fair sample.
        X = X[np.random.RandomState(0).permutation(n)[: n if n <= MOST_CHECKED else 2 * _BLOCK]]
    ridge = NO_EIGENVALUE * float(np.abs(kernel.diagonal(X)).sum()) + WIDEST_SCALE**-2
    L, size = np.zeros((len(X), len(X))), n if n <= _ONE_BLOCK else _BLOCK
    for first in range(0, len(X), size):
        checkpoint()
        block, so_far = slice(first, first + size), slice(first + size)
        rows, mirrored = kernel.matrix(X[block], X[so_far]), kernel.matrix(X[so_far], X[block]).T
        if not np.isfinite(difference := np.abs(rows - mirrored)).all():
            raise InputError("The kernel's value is not finite at some of these points. Use another kernel.")
        if difference.max() > SAME_K * np.abs(rows).max():
            i, j = np.unravel_index(difference.argmax(), difference.shape)
            return _asymmetric(X[first + i], X[j], rows[i, j], mirrored[i, j])
        earlier = L[:first, :first]
        known = solve_lower(earlier, rows[:, :first].T) if first else np.empty((0, len(rows)))
        rest = rows[:, block] + ridge * np.eye(len(rows)) - known.T @ known
        try:
            L[block, :first], L[block, block] = known.T, np.linalg.cholesky(rest)
        except np.linalg.LinAlgError:
            return _indefinite(_least_curvature(earlier, known, rest) - ridge, is_least=n <= _ONE_BLOCK)
    if len(X) == n:
        return None
    return Flaw(
        f"{FLAWED} known to be positive semi-definite on these points: "
        f"that is checked for at most {MOST_CHECKED:,}, and there are {n:,}.",
        is_proved=False,
    )


def _least_curvature(L: Array, known: Array, rest: Array) -> float:
    """vᵀKv / vᵀv for the v that broke the factor. The least eigenvalue of K is no higher."""
    if not len(L):
        return float(np.linalg.eigvalsh(rest)[0])
    values, vectors = np.linalg.eigh(rest)
    # v = (−L⁻ᵀ·known·u, u) for the least eigenvector u. Reversed, Lᵀ is a lower triangle.
    earlier = solve_lower(L.T[::-1, ::-1], (known @ vectors[:, 0])[::-1])
    return float(values[0] / (1 + earlier @ earlier))


def _written(value: float, digits: int = 4) -> str:
    return f"{value + 0.0:.{digits}g}".replace("-", "−")


def _indefinite(eigenvalue: float, is_least: bool) -> Flaw:
    value = _written(eigenvalue)
    found = f"the negative eigenvalue {value}" if is_least else f"a negative eigenvalue of {value} or lower"
    return Flaw(f"{FLAWED} positive semi-definite on these points: their Gram matrix has {found}.")


def _asymmetric(x: Array, z: Array, forward: float, backward: float) -> Flaw:
    digits = next((d for d in range(4, 17) if _written(forward, d) != _written(backward, d)), 17)
    x_is, z_is = (", ".join([*map(_written, point[:4]), *["…"] * (len(point) > 4)]) for point in (x, z))
    return Flaw(
        f"{FLAWED} symmetric: for x = ({x_is}) and z = ({z_is}), k(x, z) = {_written(forward, digits)} "
        f"but k(z, x) = {_written(backward, digits)}. Their mean is used, but k is no inner product.",
        is_asymmetry=True,
    )
