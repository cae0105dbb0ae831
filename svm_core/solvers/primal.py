"""The primal as an interior-point program, on explicit features Φ.

With v = (w, b), Z = diag(y)[Φ 1] and u = (v, ξ):

    min ½‖w‖² + Cᵀξ   with   −Zv − ξ ≤ −1  (multipliers α),   −ξ ≤ 0  (multipliers β).

The hard margin has no ξ and only the first block. In other tasks the margin is yᵢpᵢ in place of 1, and each
sum of qp.py has a b that costs its total.
"""

import numpy as np

from svm_core.linalg import Array, cholesky_solver
from svm_core.qp import QP
from svm_core.solvers.program import NewtonSolve, Program


class Primal(Program):
    name = "primal"
    features: Array

    def __init__(self, qp: QP, features: Array) -> None:
        super().__init__(qp, features)
        self.Z = np.column_stack([self.signed(features), (qp.A * qp.y).T])
        self.d, self.size = features.shape[1], self.Z.shape[1]
        costs = np.empty(0) if self.hard else self.C
        self.q = np.concatenate([np.zeros(self.d), qp.totals * self.unit, costs])
        self.h = np.append(-qp.y * qp.p, np.zeros(len(costs)))
        self.A, self.totals = np.empty((0, len(self.q))), np.empty(0)

    def P(self, u: Array) -> Array:
        product = np.zeros(len(u))
        product[: self.d] = u[: self.d]
        return product

    def G(self, u: Array) -> Array:
        margins, xi = self.Z @ u[: self.size], u[self.size :]
        return -margins if self.hard else -np.concatenate([margins + xi, xi])

    def G_transposed(self, z: Array) -> Array:
        alpha, beta = z[: self.n], z[self.n :]
        return -(alpha @ self.Z) if self.hard else -np.concatenate([alpha @ self.Z, alpha + beta])

    def factor(self, D: Array) -> NewtonSolve:
        """With D = (D₁, D₂), a step is

            (P + ZᵀD₁Z) Δv + ZᵀD₁ Δξ = right_v,     D₁Z Δv + (D₁ + D₂) Δξ = right_ξ.

        The second block is diagonal in Δξ. Eliminating it leaves one system of size d + 1.
        """
        Z, D1, D2 = self.Z, D[: self.n], D[self.n :]
        weighted = Z * np.sqrt(D1 if self.hard else D1 * D2 / (D1 + D2))[:, None]
        reduced = weighted.T @ weighted  # Zᵀ D₁D₂/(D₁ + D₂) Z
        reduced[range(self.d), range(self.d)] += 1  # + P
        solve = cholesky_solver(reduced)

        def newton(right: Array, nu: Array) -> tuple[Array, Array]:
            if self.hard:
                return solve(right), nu
            share = right[self.size :] / (D1 + D2)
            v = solve(right[: self.size] - (D1 * share) @ Z)
            return np.concatenate([v, share - D1 / (D1 + D2) * (Z @ v)]), nu  # Δξ, from the second block

        return newton

    def read(self, u: Array, nu: Array, z: Array) -> tuple[Array, Array, Array, Array]:
        v = u[: self.size]
        return z[: self.n], v[self.d :], v[: self.d], self.Z @ v
