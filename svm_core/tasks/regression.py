"""Regression: a flat curve f, whose tube of half-width ε holds most of the targets t.

    Primal:  min ½‖w‖² + Σ Cᵢ(ξᵢ + ξᵢ*)   with  −ε − ξᵢ* ≤ tᵢ − f(xᵢ) ≤ ε + ξᵢ,  ξᵢ, ξᵢ* ≥ 0
    Dual:    max Σtᵢβᵢ − εΣ(αᵢ + αᵢ*) − ½ΣΣ βᵢβⱼk(xᵢ, xⱼ)   with  β = α − α*,  0 ≤ αᵢ, αᵢ* ≤ Cᵢ,  Σβᵢ = 0

Each point comes twice, once for each wall of the tube. With c = (α, −α*), the dual is the program of qp.py
with p = (t − ε, t + ε) and the one sum Σcᵢ = 0.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from svm_core.certificate import Certificate
from svm_core.decision import Decision
from svm_core.driver import Clock, with_remedy
from svm_core.gram import Gram
from svm_core.linalg import EPS, Array, Indices
from svm_core.qp import QP
from svm_core.solution import ReadOnly, values_at
from svm_core.solvers import Solver, Step
from svm_core.solvers.auto import by_auto
from svm_core.tasks.sample import Sample
from svm_core.threads import one_blas_thread
from svm_core.tolerances import SAME_B
from svm_core.units import Scaled, refit_scaled, solve_scaled


@dataclass(frozen=True, eq=False)
class Regression(ReadOnly):
    """f(x) = Σ alphaᵢk(xᵢ, x) + b, where `alpha` is α − α*. See docs/api.md."""

    alpha: Array = field(repr=False)
    b: float
    w: Array | None
    certificate: Certificate
    _decision: Decision = field(repr=False)
    _sample: Sample = field(repr=False)
    _scaled: Scaled = field(repr=False)
    # The rest of the problem, for a figure.
    _targets: Array = field(repr=False)
    _C: float = field(repr=False)
    _epsilon: float = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        return values_at(X, self._decision, self._sample.columns)


class _Twice(Gram):
    """The points come twice, so half of each row is enough to work out."""

    def __getitem__(self, rows: Indices | slice) -> Array:
        half = self.kernel.matrix(self.X[rows], self.X[: len(self.X) // 2])
        return np.concatenate([half, half], axis=1)

    def __matmul__(self, c: Array) -> Array:
        return np.tile(super().__matmul__(c.reshape(2, -1).sum(axis=0)), 2)


def program(K: Gram, targets: Array, C: Array, epsilon: float) -> QP:
    twice, walls = _Twice(K.kernel, np.tile(K.points, (2, 1)), K.origin, K), np.repeat([1.0, -1.0], len(C))
    p, sums = np.tile(targets, 2) - epsilon * walls, np.zeros(len(walls), dtype=np.intp)
    return QP(twice, walls, np.tile(C, 2), p, sums, np.zeros(1), p_error=2 * EPS * epsilon)


def _stay(qp: QP, c: Array) -> Iterator[Step]:
    yield from ()


def _by_one_wall(solver: Solver) -> Solver:
    """At ε = 0, α and α* can grow together at no cost, and their difference would lose its digits."""

    def steps(qp: QP, c: Array) -> Iterator[Step]:
        yield from solver(qp, c)
        beta = c.reshape(2, -1).sum(axis=0)
        c[:] = np.append(np.maximum(beta, 0), np.minimum(beta, 0))

    return steps


@np.errstate(all="ignore")
@one_blas_thread()
def solve_regression(
    sample: Sample, targets: Array, C: float, epsilon: float, clock: Clock, start: Regression | None = None
) -> Regression:
    stated = targets.copy(), C, epsilon
    # Moving every target alike changes only b. The median keeps the most digits, whatever the outliers.
    middle = float(np.median(targets := targets[sample.counted]))
    targets = targets - middle
    reach = float(np.ptp(targets)) / 2
    if is_flat := reach <= epsilon * (1 + SAME_B):
        # A level tube holds every point, so the optimum is α = 0 and costs nothing. No relative gap could
        # then forgive a slack that is only rounding.
        epsilon = max(epsilon, reach * (1 + SAME_B))
    size = max(float(np.median(np.abs(targets[targets != 0]))) if reach else 0, epsilon)
    qp = program(sample.K.among(sample.counted), targets, C * sample.weights[sample.counted], epsilon)
    earlier = start._scaled if isinstance(start, Regression) and not is_flat else None
    scaled = refit_scaled(qp, size, clock, earlier, _by_one_wall) if earlier else None
    if not (scaled and scaled.is_settled):
        scaled = solve_scaled(qp, size, clock, _stay if is_flat else _by_one_wall(by_auto))

    answer, unit = scaled.answer, scaled.unit
    alpha = sample.with_every_row(unit * answer.c.reshape(2, -1).sum(axis=0))
    decision = Decision.expansion(sample.K, alpha * (answer.w_norm > 0), middle + unit * answer.b[0])
    certificate = with_remedy(scaled.certificate, "Try fewer points, or a smaller C.")
    return Regression(alpha, decision.b, decision.w, certificate, decision, sample, scaled, *stated)
