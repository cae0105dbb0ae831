"""Sequential minimal optimisation: two multipliers at a time, along a line inside a box.

Raising cᵢ and lowering cⱼ by t keeps Σc = 0, and lowers the cost by t(rᵢ − rⱼ) − ½t²η, where
η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ. The best t is (rᵢ − rⱼ)/η, clipped to the box.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from svm_core.kernels import Array
from svm_core.solvers.box_problem import BoxProblem

_CACHED_ENTRIES = 20_000_000


class Step(NamedTuple):
    """cᵢ rose and cⱼ fell by `taken`; without the box it would have been `wanted`."""

    i: int
    j: int
    wanted: float
    taken: float
    violation: float


def smo_steps(problem: BoxProblem, c: Array, tolerance: float) -> Iterator[Step]:
    """Improve a feasible c in place, a step at a time, until no pair disagrees on b by over `tolerance`."""
    diagonal, lower, upper = problem.diagonal, problem.lower, problem.upper
    # Two points at one place have η = 0; the box alone then ends their step.
    flat = 1e-14 * float(diagonal.max()) + 1e-200

    @lru_cache(maxsize=_CACHED_ENTRIES // len(c))
    def row(i: int) -> Array:
        return np.asarray(problem.rows(slice(i, i + 1))[0])

    r = problem.p - problem.times(c)
    cannot_rise, cannot_fall = np.where(c < upper, 0, math.inf), np.where(c > lower, 0, math.inf)
    while True:
        i = int((r - cannot_rise).argmax())
        gain = np.maximum(r[i] - r - cannot_fall, 0)
        if not (violation := float(gain.max())) > tolerance:
            return
        # Second-order choice: the partner that would lower the cost most.
        eta = np.maximum(diagonal[i] + diagonal - 2 * row(i), flat)
        j = int((gain * gain / eta).argmax())
        wanted, room_i, room_j = float(gain[j] / eta[j]), upper[i] - c[i], c[j] - lower[j]
        t = min(wanted, room_i, room_j)
        c[i] = upper[i] if t == room_i else c[i] + t
        c[j] = lower[j] if t == room_j else c[j] - t
        r -= t * (row(i) - row(j))
        for k in (i, j):
            cannot_rise[k] = 0 if c[k] < upper[k] else math.inf
            cannot_fall[k] = 0 if c[k] > lower[k] else math.inf
        yield Step(i, j, wanted, t, violation)
