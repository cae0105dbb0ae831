"""The primal as a CVXOPT program, on explicit features Φ.

With v = (w, b), Z = diag(y)[Φ 1] and u = (v, ξ):

    min ½‖w‖² + Cᵀξ   with   −Zv − ξ ≤ −1  (multipliers α),   −ξ ≤ 0  (multipliers β).

The hard margin has no ξ and only the first block.
"""

import math

import numpy as np

from svm_core.kernels import Array
from svm_core.problem import Problem
from svm_core.solvers.interior_point import NewtonSolve, Program, cholesky_solver


class Primal(Program):
    features: Array

    def __init__(self, problem: Problem, features: Array) -> None:
        super().__init__(problem)
        self.features = features
        self.n, self.hard = len(features), problem.hard
        self.Z = problem.y[:, None] * np.column_stack([features / math.sqrt(self.unit), np.ones(self.n)])
        self.size = self.Z.shape[1]
        costs = np.empty(0) if self.hard else self.bounds
        self.q = np.append(np.zeros(self.size), costs)
        self.h = np.append(-np.ones(self.n), np.zeros(len(costs)))
        self.A = np.empty((0, len(self.q)))

    def P(self, u: Array) -> Array:
        product = np.zeros(len(u))
        product[: self.size - 1] = u[: self.size - 1]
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
        reduced[range(self.size - 1), range(self.size - 1)] += 1  # + P
        solve = cholesky_solver(reduced)

        def newton(right: Array, nu: Array) -> tuple[Array, Array]:
            if self.hard:
                return solve(right), nu
            share = right[self.size :] / (D1 + D2)
            v = solve(right[: self.size] - (D1 * share) @ Z)
            return np.concatenate([v, share - D1 / (D1 + D2) * (Z @ v)]), nu  # Δξ, from the second block

        return newton

    def read(self, u: Array, nu: Array, z: Array) -> tuple[Array, float, Array, Array]:
        v = u[: self.size]
        return z[: self.n], float(v[-1]), v[:-1], self.Z @ v
