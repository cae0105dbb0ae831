"""The interior-point method: CVXOPT's wherever that is installed, and otherwise the loop below.

With slacks s = h − Gu and their multipliers z, the optimum has

    Pu + q + Gᵀz + Aᵀν = 0,   Gu + s = h,   Au = totals,   sᵢzᵢ = 0,   s, z ≥ 0.

Newton's method is applied to these with sᵢzᵢ = μ instead, which keeps s and z positive, while μ falls to 0.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from svm_core.linalg import Array
from svm_core.solvers import Step
from svm_core.solvers.program import MAX_ITERATIONS, Point, Program, Progress

# Iterations are reported at least this often, counted in multiplications: about a tenth of a second.
_WORK_A_STEP = 3e8


class Iterate(NamedTuple):
    """A point in the SVM's terms. `w` is in the program's features, and None if it has none."""

    number: int
    alpha: Array
    b: Array
    w: Array | None
    margins: Array
    progress: Progress


def numpy_points(program: Program, stride: int) -> Iterator[Point]:
    """Mehrotra's predictor and corrector, which share one factorisation. Every point is reported."""
    q, h, A, G, G_transposed = program.q, program.h, program.A, program.G, program.G_transposed
    # Start from the u that treats each inequality as a wish, in least squares.
    u, nu = program.factor(np.ones(len(h)))(G_transposed(h) - q, program.totals)
    s = z = np.maximum(np.abs(h - G(u)), 1)
    size_q, size_h, size_totals = (max(float(np.linalg.norm(v)), 1) for v in (q, h, program.totals))
    for number in range(MAX_ITERATIONS + 1):
        if not math.isfinite(gap := float(s @ z)):
            return
        Pu = program.P(u)
        r_u, r_s, r_nu = Pu + q + G_transposed(z) + nu @ A, G(u) + s - h, A @ u - program.totals
        cost, off_u, off_s, off_nu = float(u @ (Pu / 2 + q)), *(math.sqrt(r @ r) for r in (r_u, r_s, r_nu))
        lagrangian, off = cost + float(z @ r_s + nu @ r_nu) - gap, max(off_s / size_h, off_nu / size_totals)
        yield number, u, nu, z, Progress(cost, lagrangian, gap, off, off_u / size_q)

        newton, wanted = program.factor(z / s), np.zeros(len(s))
        for _ in ("predictor", "corrector"):
            # Put Δs = −r_s − GΔu and zΔs + sΔz = wanted − sz into the first equation.
            du, dnu = newton(-r_u - G_transposed((wanted + z * r_s) / s - z), -r_nu)
            ds = -r_s - G(du)
            dz = (wanted - z * ds) / s - z
            # Go 99% of the way to the first sᵢ or zᵢ that would reach 0, or else the whole step.
            t = 0.99 / max(float(np.max(-ds / s)), float(np.max(-dz / z)), 0.99)
            # The better the predictor does, the lower the corrector aims. It also allows for ΔsΔz.
            wanted = ((s + t * ds) @ (z + t * dz) / gap) ** 3 * gap / len(s) - ds * dz
        u, nu, s, z = u + t * du, nu + t * dnu, s + t * ds, z + t * dz


try:
    from svm_core.solvers.with_cvxopt import cvxopt_points as points

    BACK_END = "CVXOPT"
except ImportError:
    BACK_END, points = "our own interior-point loop", numpy_points


def interior_point_steps(program: Program, c: Array, every_iteration: bool = False) -> Iterator[Step]:
    """It makes its own start, and keeps c's sums only roughly. At absurd scales it takes no step at all."""
    qp, unit, width = (
        program.qp,
        program.unit,
        len(c) if program.features is None else program.features.shape[1],
    )
    stride = 1 if every_iteration else math.ceil(_WORK_A_STEP / len(c) / (width**2 + 2_000))
    for number, u, nu, z, raw in points(program, stride):
        alpha, b, w, margins = program.read(u, nu, z)
        alpha, w = alpha / unit, None if w is None else w / math.sqrt(unit)
        # No α ever reaches a bound, so each is sent to the one that its complementary slack points to.
        beyond = (margins - qp.y * qp.p) * np.minimum(alpha, qp.C).max()
        c[:] = qp.y * np.where(alpha < beyond, 0, np.where(qp.C - alpha < -beyond, qp.C, alpha))
        progress = Progress(raw.primal_cost / unit, raw.dual_cost / unit, raw.gap / unit, *raw[3:])
        yield Step(program.name, Iterate(number, alpha, b, w, margins, progress))
        if raw.converged:
            return
