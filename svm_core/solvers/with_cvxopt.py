"""CVXOPT's interior-point method. It has no callback, so it is stopped and resumed every few iterations."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import cvxopt
import numpy as np

from svm_core.linalg import Array
from svm_core.solvers.program import MAX_ITERATIONS, Point, Program, Progress
from svm_core.tolerances import EXACT, FEASIBLE

_COLUMNS = ("primal objective", "dual objective", "gap", "primal infeasibility", "dual infeasibility")


def _view(vector: Any) -> Array:
    """A CVXOPT vector as a NumPy array that shares its memory."""
    return np.asarray(vector)[:, 0] if len(vector) else np.empty(0)


def _operator(forward: Callable[[Array], Array], backward: Callable[[Array], Array]) -> Callable[..., None]:
    """CVXOPT's convention for a matrix given as a function: y := alpha·Mx + beta·y."""

    def apply(x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        if len(y):
            product, out = alpha * (forward if trans == "N" else backward)(_view(x)), _view(y)
            out[:] = product + beta * out if beta else product

    return apply


def cvxopt_points(program: Program, stride: int) -> Iterator[Point]:
    def kkt_solver(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        weights = _view(scaling["di"]).copy()
        newton = program.factor(D := weights**2)

        def solve(*vectors: Any) -> None:
            u, nu, z = map(_view, vectors)
            u[:], nu[:] = newton(u + program.G_transposed(D * z), nu)
            z[:] = weights * (program.G(u) - z)
            if not math.isfinite(z.sum()):
                raise ArithmeticError

        return solve

    arguments = {
        "P": _operator(program.P, program.P),
        "q": cvxopt.matrix(program.q),
        "G": _operator(program.G, program.G_transposed),
        "h": cvxopt.matrix(program.h),
        "A": _operator(lambda u: program.A @ u, lambda nu: nu @ program.A),
        "b": cvxopt.matrix(program.totals.tolist(), (len(program.A), 1), "d"),
    }
    # It will not run for 0 iterations, but accepts its starting point if any point will do.
    number, start, options = 0, None, {"abstol": math.inf, "feastol": math.inf}
    while number < MAX_ITERATIONS:
        # Given on each call: CVXOPT's global options would race between threads.
        options |= {"show_progress": False, "maxiters": min(stride, MAX_ITERATIONS - number)}
        try:
            result = cvxopt.solvers.coneqp(**arguments, initvals=start, kktsolver=kkt_solver, options=options)
        except (ValueError, ArithmeticError):
            # Rounding threw a point out of the cone. Single steps find the last good one.
            if stride == 1:
                return
            stride = 1
            continue
        if start and not result["iterations"]:
            return
        number += result["iterations"]
        u, nu, z = (_view(result[name]) for name in "xyz")
        yield number, u, nu, z, Progress(*(result[column] for column in _COLUMNS))
        start = {name: result[name] for name in "xsyz"}
        options = {"abstol": 0.0, "reltol": EXACT, "feastol": FEASIBLE}
