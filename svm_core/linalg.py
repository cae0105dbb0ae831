"""Linear algebra. Each function works with NumPy alone, and uses SciPy, which is quicker, if it is there."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

try:
    import scipy as scipy
    from scipy.linalg import lapack
except ImportError:
    scipy = None

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
EPS = float(np.finfo(float).eps)


def squared_distances(A: Array, B: Array) -> Array:
    """By differences: ‖a‖² + ‖b‖² − 2a·b would lose the distance between near points."""
    if len(A) > len(B):
        # Long rows are up to twice as quick as short ones.
        return squared_distances(B, A).T
    if scipy:
        return np.asarray(scipy.spatial.distance.cdist(A, B, "sqeuclidean"))
    return np.asarray(sum(np.subtract.outer(a, b) ** 2 for a, b in zip(A.T, B.T, strict=True)))


def city_block_distances(A: Array, B: Array) -> Array:
    if scipy:
        return np.asarray(scipy.spatial.distance.cdist(A, B, "cityblock"))
    return np.asarray(sum(np.abs(np.subtract.outer(a, b)) for a, b in zip(A.T, B.T, strict=True)))


def cholesky(matrix: Array) -> Array:
    """An upper triangle R with RᵀR = matrix, whose diagonal gains the least ridge that works; or else NaN."""
    for ridge in (0, 1e-15, 1e-14, 1e-12, 1e-9):
        if ridge:
            matrix.flat[:: len(matrix) + 1] *= 1 + ridge
        try:
            R, failed = lapack.dpotrf(matrix.T) if scipy else (np.linalg.cholesky(matrix).T, False)
        except np.linalg.LinAlgError:
            continue
        if not failed:
            return np.asarray(R)
    return np.full(matrix.shape, math.nan)


def solve_lower(L: Array, right: Array) -> Array:
    """Forward substitution. NumPy has none, so there it goes a block at a time."""
    if scipy:
        return np.asarray(lapack.dtrtrs(L.T, right, trans=1)[0])
    x = right.copy()
    for first in range(0, len(L), 32):
        block = slice(first, first + 32)
        # Reversed, the block is an upper triangle, which `solve` takes without exchanging rows.
        rest = x[block] - L[block, :first] @ x[:first]
        x[block] = np.linalg.solve(L[block, block][::-1, ::-1], rest[::-1])[::-1]
    return x


def inverse_upper(R: Array) -> Array:
    return np.asarray(lapack.dtrtri(R)[0] if scipy else solve_lower(R.T, np.eye(len(R))).T)


def solve_factored(R: Array, right: Array) -> Array:
    """The x with RᵀRx = right."""
    if scipy:
        return np.asarray(lapack.dpotrs(R, right)[0])
    return solve_lower(R[::-1, ::-1], solve_lower(R.T, right)[::-1])[::-1]


def cholesky_solver(matrix: Array) -> Callable[[Array], Array]:
    return partial(solve_factored, cholesky(matrix))


def with_column(R: Array, column: Array) -> Array:
    """The Cholesky factor once the matrix gains a last row and column, in O(n²)."""
    size, above = len(R), solve_lower(R.T, column[:-1])
    larger = np.zeros((size + 1, size + 1), order="F")
    larger[:size, :size], larger[:size, size] = R, above
    # For a column that the others almost explain, the floor does what the ridge does.
    larger[size, size] = math.sqrt(max(column[-1] - above @ above, 2 * EPS * abs(column[-1])))
    return larger


def without_column(R: Array, place: int) -> Array:
    """The Cholesky factor once the matrix loses a row and column. Only the part after them changes."""
    smaller, rest = np.asfortranarray(np.delete(R[:-1], place, axis=1)), R[place:, place:]
    if len(rest) > 1 and scipy:
        unit = np.eye(len(rest), order="F")
        smaller[place:, place:] = scipy.linalg.qr_delete(unit, rest, 0, 1, "col", check_finite=False)[1][:-1]
    elif len(rest) > 1:
        smaller[place:, place:] = np.linalg.qr(rest[:, 1:], mode="r")
    return smaller


def pivoted_cholesky(matrix: Array, negligible: float) -> tuple[Indices, Array]:
    """Rows that explain all the others, each the worst explained so far, and L with LLᵀ = their block.

    L is for `solve_lower`: what lies above its diagonal means nothing.
    """
    if scipy:
        L, order, rank, _ = lapack.dpstrf(matrix, tol=negligible, lower=True)
        return order[:rank] - 1, L[:rank, :rank]
    L, unexplained, chosen = np.zeros(matrix.shape), matrix.diagonal().copy(), list[int]()
    while unexplained[pivot := int(unexplained.argmax())] > negligible:
        L[:, len(chosen)] = (matrix[pivot] - L @ L[pivot]) / math.sqrt(unexplained[pivot])
        unexplained -= L[:, len(chosen)] ** 2
        unexplained[pivot] = 0
        chosen.append(pivot)
    return np.array(chosen, dtype=np.intp), np.tril(L[chosen, : len(chosen)])


def distance_to_cone(A: Array, target: Array) -> float:
    """min ‖Au − target‖ over u ≥ 0, by Lawson and Hanson's method. RuntimeError if it does not settle."""
    most_steps = 20 * len(A) + 100
    if scipy:
        return float(scipy.optimize.nnls(A, target, maxiter=most_steps)[1])
    u, used, distance = np.zeros(A.shape[1]), np.zeros(A.shape[1], dtype=bool), math.inf
    for _ in range(most_steps):
        best = np.zeros(len(u))
        best[used] = np.linalg.lstsq(A[:, used], target)[0]
        if len(negative := np.flatnonzero(best < 0)):
            room = u[negative] / (u - best)[negative]
            u += room.min() * (best - u)
            used[negative[room.argmin()]] = False
            continue
        u, left = best, target - A @ best
        if not np.linalg.norm(left) < distance:
            return distance
        distance = float(np.linalg.norm(left))
        used[np.where(used, -math.inf, left @ A).argmax()] = True
    raise RuntimeError


def low_rank_solver(Z: Array, D: Array) -> Callable[[Array], Array]:
    """Solve (ZZᵀ + D) x = right, through w = Zᵀx.

    Woodbury's identity divides by D, which tends to 0 at the free support vectors and would lose every
    digit there. So those few rows, F, are kept as a dense block, and only the rest, B, are eliminated:

        M = I + Z_BᵀD_B⁻¹Z_B,    t = Z_BᵀD_B⁻¹ right_B,    w = M⁻¹(t + Z_Fᵀx_F)
    """
    F = np.argsort(D)[: 2 * Z.shape[1] + 10]
    F = F[D[F] < 1e-3]
    inverse = 1 / D
    inverse[F] = 0
    weighted = Z * np.sqrt(inverse)[:, None]
    solve_M = cholesky_solver(weighted.T @ weighted + np.eye(Z.shape[1]))
    if len(F):
        coupling = solve_M(Z[F].T)  # M⁻¹Z_Fᵀ
        solve_F = cholesky_solver(Z[F] @ coupling + np.diag(D[F]))

    def solve(right: Array) -> Array:
        w, x_F = solve_M((inverse * right) @ Z), np.empty(0)
        if len(F):
            x_F = solve_F(right[F] - Z[F] @ w)  # (D_F + Z_F M⁻¹Z_Fᵀ) x_F = right_F − Z_F M⁻¹t
            w = w + coupling @ x_F
        x = inverse * (right - Z @ w)  # D_B x_B = right_B − Z_B w
        x[F] = x_F
        return x

    return solve
