"""The dual as an interior-point program. With Q = diag(y) K diag(y):

    min ½αᵀQα − Σα   with   α ≤ C,   −α ≤ 0,   yᵀα = 0  (its multiplier is b).

The hard margin has no upper bound. Other tasks bring their own p and sums, as qp.py says. Given features Φ
of low rank, Q = ZZᵀ with Z = diag(y)Φ, and no n × n matrix is formed. Without them, Q is dense.
"""

import numpy as np

from svm_core.linalg import Array, cholesky_solver, low_rank_solver
from svm_core.qp import QP
from svm_core.solvers.program import NewtonSolve, Program


class Dual(Program):
    name = "dual"

    def __init__(self, qp: QP, features: Array | None) -> None:
        super().__init__(qp, features)
        if features is None:
            self.Q = np.outer(qp.y, qp.y / self.unit) * qp.K[:]
        else:
            self.Z = self.signed(features)
        self.q = -qp.y * qp.p
        self.h = np.append([] if self.hard else self.C, np.zeros(self.n))
        self.A, self.totals = qp.A * qp.y, qp.totals * self.unit

    def P(self, u: Array) -> Array:
        return self.Q @ u if self.features is None else self.Z @ (u @ self.Z)

    def G(self, u: Array) -> Array:
        return -u if self.hard else np.concatenate([u, -u])

    def G_transposed(self, z: Array) -> Array:
        return -z if self.hard else z[: self.n] - z[self.n :]

    def factor(self, D: Array) -> NewtonSolve:
        """GᵀDG is diagonal, so a step is  (Q + D) Δα + y Δb = right,  yᵀΔα = right_b."""
        diagonal = D if self.hard else D[: self.n] + D[self.n :]
        if self.features is None:
            solve = cholesky_solver(self.Q + np.diag(diagonal))
        else:
            solve = low_rank_solver(self.Z, diagonal)
        # Δα = (Q + D)⁻¹(right − y Δb). Putting that in the second equation gives Δb.
        along_y = np.array([solve(y) for y in self.A])
        solve_b = cholesky_solver(along_y @ self.A.T)

        def newton(right: Array, right_b: Array) -> tuple[Array, Array]:
            free_step = solve(right)
            b = solve_b(self.A @ free_step - right_b)
            return free_step - b @ along_y, b

        return newton

    def read(self, u: Array, nu: Array, z: Array) -> tuple[Array, Array, Array | None, Array]:
        return u, nu, None if self.features is None else u @ self.Z, self.P(u) + nu @ self.A
