"""Running CVXOPT on  min ½uᵀPu + qᵀu  with  Gu ≤ h, Au = 0,  where P, G and A are functions.

Each of its steps solves, for a positive diagonal D that it supplies as weights,

    (P + GᵀDG) Δu + Aᵀ Δν = right,   A Δu = right_ν.

That solve is all the cost, and it is where the primal and the dual each use their own structure.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import cvxopt
import numpy as np
from scipy.linalg import lapack

from svm_core.errors import InputError
from svm_core.kernels import Array
from svm_core.problem import Problem

# (right, right_ν) -> (Δu, Δν)
NewtonSolve = Callable[[Array, Array], tuple[Array, Array]]
_OPTIONS = {"show_progress": False, "abstol": 0.0, "reltol": 1e-9, "feastol": 1e-7}
_MAX_ITERATIONS = 70


@dataclass(frozen=True)
class Iterate:
    """One of CVXOPT's iterates in the SVM's terms, with the row of its progress table.

    `w` is in the program's features; in the dual it is Σαᵢyᵢφ(xᵢ), or None if there are none.
    """

    alpha: Array
    b: float
    w: Array | None
    margins: Array
    number: int
    converged: bool
    primal_cost: float
    dual_cost: float
    gap: float
    primal_residual: float
    dual_residual: float


class Program(ABC):
    """K is divided by `unit`, and C multiplied by it. That scales α and the cost, but not f."""

    q: Array
    h: Array
    A: Array
    features: Array | None

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        typical = float(problem.dual.diagonal.mean())
        # Ordinary data stays as it is, so that the iterates are those of the textbook's matrices.
        self.unit = 1.0 if typical == 0 or 0.03 < typical < 30 else typical
        self.bounds = problem.bounds * self.unit

    @abstractmethod
    def P(self, u: Array) -> Array: ...

    @abstractmethod
    def G(self, u: Array) -> Array: ...

    @abstractmethod
    def G_transposed(self, z: Array) -> Array: ...

    @abstractmethod
    def factor(self, D: Array) -> NewtonSolve: ...

    @abstractmethod
    def read(self, u: Array, nu: Array, z: Array) -> tuple[Array, float, Array | None, Array]:
        """α, b, w and the margins y·f, in the program's units."""


def cholesky_solver(matrix: Array) -> Callable[[Array], Array]:
    """Factor a positive definite matrix. If rounding has spoilt it, the least ridge that works is added."""
    for ridge in (0, 1e-14, 1e-11):
        matrix.flat[:: len(matrix) + 1] *= 1 + ridge
        factor, failed = lapack.dpotrf(matrix, clean=False)
        if not failed and np.isfinite(factor.diagonal()).all():
            return lambda right: np.asarray(lapack.dpotrs(factor, right)[0])
    raise ArithmeticError


def _view(vector: Any) -> Array:
    """A CVXOPT vector as a NumPy array that shares its memory."""
    return np.asarray(vector)[:, 0] if len(vector) else np.empty(0)


def _operator(forward: Callable[[Array], Array], backward: Callable[[Array], Array]) -> Callable[..., None]:
    """CVXOPT's convention for a matrix given as a function: y := alpha·Mx + beta·y."""

    def apply(x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        product = alpha * (forward if trans == "N" else backward)(_view(x))
        _view(y)[:] = product + beta * _view(y) if beta else product

    return apply


def solve(program: Program, deadline: float = math.inf, iterations: int = _MAX_ITERATIONS) -> Iterate:
    """Run CVXOPT to the optimum, the deadline or the given iteration. It is deterministic."""
    factorisations = 0

    def kkt_solver(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        nonlocal factorisations
        # CVXOPT answers an ArithmeticError by returning the iterate that it has.
        if factorisations > 1 and time.monotonic() > deadline:
            raise ArithmeticError
        factorisations += 1
        weights = _view(scaling["di"]).copy()
        newton = program.factor(weights**2)

        def step(*vectors: Any) -> None:
            u, nu, z = map(_view, vectors)
            u[:], nu[:] = newton(u + program.G_transposed(weights**2 * z), nu)
            z[:] = weights * (program.G(u) - z)
            if not math.isfinite(z.sum()):
                raise ArithmeticError

        return step

    # It will not run for 0 iterations, but accepts its starting point if any point will do.
    options = {"maxiters": iterations} if iterations else {"abstol": math.inf, "feastol": math.inf}
    try:
        result = cvxopt.solvers.coneqp(
            _operator(program.P, program.P),
            cvxopt.matrix(program.q),
            _operator(program.G, program.G_transposed),
            cvxopt.matrix(program.h),
            A=_operator(lambda u: program.A @ u, lambda nu: nu @ program.A),
            b=cvxopt.matrix(0.0, (len(program.A), 1)),
            kktsolver=kkt_solver,
            # Given on each call: CVXOPT's global options would race between threads.
            options=_OPTIONS | options,
        )
    except (ValueError, ArithmeticError):
        # Rounding threw an iterate out of the cone. The one before it is still good.
        if iterations and factorisations > 1:
            return solve(program, deadline, min(factorisations - 2, iterations - 1))
        raise InputError(
            "This problem is beyond double precision for CVXOPT. Standardise the data or lower C."
        ) from None
    alpha, b, w, margins = program.read(*(_view(result[name]) for name in "xyz"))
    unit = program.unit
    return Iterate(
        alpha / unit,
        b,
        None if w is None else w / math.sqrt(unit),
        margins,
        result["iterations"],
        result["status"] == "optimal" and iterations > 0,
        result["primal objective"] / unit,
        result["dual objective"] / unit,
        result["gap"] / unit,
        result["primal infeasibility"],
        result["dual infeasibility"],
    )


def snapped(problem: Problem, iterate: Iterate) -> Array:
    """A feasible c = αy, with each α sent to the bound that its complementary slack points to."""
    alpha = np.nan_to_num(np.clip(iterate.alpha, 0, problem.bounds))
    beyond_margin = (iterate.margins - 1) * alpha.max()
    at_bound = [alpha < beyond_margin, problem.bounds - alpha < -beyond_margin]
    return problem.dual.balanced(problem.y * np.select(at_bound, [0, problem.bounds], alpha))
