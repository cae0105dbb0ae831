"""The dual as a CVXOPT program. With Q = diag(y) K diag(y):

    min ½αᵀQα − Σα   with   α ≤ C,   −α ≤ 0,   yᵀα = 0  (its multiplier is b).

The hard margin has no upper bound. Given features Φ of low rank, Q = ZZᵀ with Z = diag(y)Φ, and no
n × n matrix is formed. Without them, Q is dense.
"""

import math
from collections.abc import Callable

import numpy as np

from svm_core.kernels import Array
from svm_core.problem import Problem
from svm_core.solvers.interior_point import NewtonSolve, Program, cholesky_solver


class Dual(Program):
    def __init__(self, problem: Problem, features: Array | None) -> None:
        super().__init__(problem)
        self.features = features
        self.n, self.hard, y = len(problem.y), problem.hard, problem.y
        if features is None:
            self.Q = np.outer(y, y / self.unit) * problem.kernel.matrix(problem.X, problem.X)
        else:
            self.Z = y[:, None] * features / math.sqrt(self.unit)
        self.q = -np.ones(self.n)
        self.h = np.append([] if self.hard else self.bounds, np.zeros(self.n))
        self.A = y[None, :]

    def P(self, u: Array) -> Array:
        return self.Q @ u if self.features is None else self.Z @ (u @ self.Z)

    def G(self, u: Array) -> Array:
        return -u if self.hard else np.concatenate([u, -u])

    def G_transposed(self, z: Array) -> Array:
        return -z if self.hard else z[: self.n] - z[self.n :]

    def factor(self, D: Array) -> NewtonSolve:
        """GᵀDG is diagonal, so a step is  (Q + D) Δα + y Δb = right,  yᵀΔα = right_b."""
        diagonal, y = D if self.hard else D[: self.n] + D[self.n :], self.problem.y
        if self.features is None:
            solve = cholesky_solver(self.Q + np.diag(diagonal))
        else:
            solve = _low_rank_solver(self.Z, diagonal)
        along_y = solve(y)

        def newton(right: Array, right_b: Array) -> tuple[Array, Array]:
            free_step = solve(right)
            b = (y @ free_step - right_b) / (y @ along_y)
            return free_step - b * along_y, b

        return newton

    def read(self, u: Array, nu: Array, z: Array) -> tuple[Array, float, Array | None, Array]:
        w = None if self.features is None else u @ self.Z
        return u, float(nu[0]), w, self.P(u) + nu[0] * self.problem.y


def _low_rank_solver(Z: Array, D: Array) -> Callable[[Array], Array]:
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
