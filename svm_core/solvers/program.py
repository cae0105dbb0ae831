"""The form that an interior-point method takes:  min ½uᵀPu + qᵀu  with  Gu ≤ h,  Au = totals.

Each of its steps solves, for a positive diagonal D that it supplies,

    (P + GᵀDG) Δu + Aᵀ Δν = right,   A Δu = right_ν.

That solve is all the cost, and it is where the primal and the dual each use their own structure.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from svm_core.linalg import Array
from svm_core.qp import QP
from svm_core.tolerances import EXACT, FEASIBLE

MAX_ITERATIONS = 70
# (right, right_ν) -> (Δu, Δν)
NewtonSolve = Callable[[Array, Array], tuple[Array, Array]]


class Progress(NamedTuple):
    """A row of the method's table. `gap` is sᵀz: the slacks h − Gu, times their multipliers."""

    primal_cost: float
    dual_cost: float
    gap: float
    primal_residual: float
    dual_residual: float

    @property
    def converged(self) -> bool:
        feasible = max(self.primal_residual, self.dual_residual) <= FEASIBLE
        return feasible and self.gap <= EXACT * max(-self.primal_cost, self.dual_cost)


# The iteration's number, u, the multipliers ν and z, and the progress there.
Point = tuple[int, Array, Array, Array, Progress]


class Program(ABC):
    """K is divided by `unit`, and C multiplied by it. That scales α and the cost, but not f."""

    name: str
    q: Array
    h: Array
    A: Array
    totals: Array

    def __init__(self, qp: QP, features: Array | None) -> None:
        typical = float(qp.K.diagonal.mean())
        # Ordinary data stays as it is, so that the iterates are those of the textbook's matrices.
        self.unit = 1.0 if typical == 0 or 0.03 < typical < 30 else typical
        self.qp, self.features, self.n, self.hard, self.C = qp, features, len(qp.y), qp.hard, qp.C * self.unit

    def signed(self, features: Array) -> Array:
        """diag(y)Φ."""
        return self.qp.y[:, None] * features / math.sqrt(self.unit)

    @abstractmethod
    def P(self, u: Array) -> Array: ...

    @abstractmethod
    def G(self, u: Array) -> Array: ...

    @abstractmethod
    def G_transposed(self, z: Array) -> Array: ...

    @abstractmethod
    def factor(self, D: Array) -> NewtonSolve: ...

    @abstractmethod
    def read(self, u: Array, nu: Array, z: Array) -> tuple[Array, Array, Array | None, Array]:
        """α, b, w and the margins y·f, in the program's units."""
