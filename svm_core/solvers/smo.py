"""Sequential minimal optimisation: two multipliers at a time, along a line inside a box.

Raising cᵢ and lowering cⱼ by t keeps Σc as it is, and lowers the cost by t(rᵢ − rⱼ) − ½t²η, where
η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. The best t is (rᵢ − rⱼ)/η, clipped to the box.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svm_core.linalg import EPS, Array
from svm_core.qp import QP
from svm_core.solvers import Step
from svm_core.tolerances import SMO_TOLERANCE, WIDEST_SCALE

_CACHED_ENTRIES = 20_000_000


class Pair(NamedTuple):
    """cᵢ rose and cⱼ fell by `taken`; without the box it would have been `wanted`."""

    i: int
    j: int
    wanted: float
    taken: float


def smo_steps(qp: QP, c: Array, tolerance: float = SMO_TOLERANCE) -> Iterator[Step]:
    """Improve c until no pair disagrees on b by over `tolerance`."""
    diagonal, lower, upper = qp.K.diagonal, qp.lower, qp.upper
    # Two points at one place have η = 0, and an indefinite K can give η < 0. The box then ends the step.
    least_eta = 50 * EPS * float(qp.K.sizes.max()) + WIDEST_SCALE**-2

    @lru_cache(maxsize=_CACHED_ENTRIES // len(c))
    def row(i: int) -> Array:
        return np.asarray(qp.K[i : i + 1][0])

    r = qp.p - qp.K @ c
    while True:
        i, violations = qp.violations(c, r)
        if not violations.max() > tolerance:
            return
        # Second-order choice: the partner that would lower the cost most.
        eta = np.maximum(diagonal[i] + diagonal - 2 * row(i), least_eta)
        j = int((np.maximum(violations, 0) ** 2 / eta).argmax())
        wanted, room_i, room_j = float(violations[j] / eta[j]), upper[i] - c[i], c[j] - lower[j]
        t = min(wanted, room_i, room_j)
        # A multiplier that meets its bound, but for rounding, lands exactly on it.
        c[i] = upper[i] if room_i - t <= 8 * EPS * t else c[i] + t
        c[j] = lower[j] if room_j - t <= 8 * EPS * t else c[j] - t
        r -= t * (row(i) - row(j))
        yield Step("smo", Pair(i, j, wanted, t))
