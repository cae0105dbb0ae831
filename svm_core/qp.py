"""The one quadratic program that every solver solves. In the variables cᵢ = αᵢyᵢ, the SVM's dual is

    min ½cᵀKc − pᵀc   with   0 ≤ αᵢ ≤ Cᵢ,   Ac = totals.

For a classifier p = y, A is one row of ones and its total is 0, which says Σαᵢyᵢ = 0. Other tasks have
another p or total, or part the points into two sums. Each sum has a Lagrange multiplier, its bias b.

The residual r = p − Kc is each point's estimate of b: the b that would put it on its margin. The KKT
conditions say that c is optimal when some b has rᵢ ≤ b wherever cᵢ can rise, and rᵢ ≥ b wherever it can fall.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from svm_core.gram import Gram
from svm_core.linalg import Array, Indices, Mask


@dataclass(frozen=True, eq=False)
class QP:
    """y is ±1. `sums` says which sum each point is in. An infinite C is the classifier's hard margin."""

    K: Gram
    y: Array
    C: Array
    p: Array
    sums: Indices
    totals: Array
    # How far rounding may have moved p, where a task had to work it out.
    p_error: float = field(default=0.0, kw_only=True)

    @cached_property
    def A(self) -> Mask:
        return np.asarray(self.sums == np.arange(len(self.totals))[:, None])

    @cached_property
    def hard(self) -> bool:
        return bool(np.isinf(self.C).any())

    @cached_property
    def lower(self) -> Array:
        return np.where(self.y < 0, -self.C, 0.0)

    @cached_property
    def upper(self) -> Array:
        return np.where(self.y > 0, self.C, 0.0)

    def among(self, some: Indices) -> "QP":
        """The program for some of the points, as if the others were not there."""
        return QP(self.K.among(some), self.y[some], self.C[some], self.p[some], self.sums[some], self.totals)

    def is_free(self, c: Array) -> Mask:
        return (c > self.lower) & (c < self.upper)

    def clipped(self, c: Array) -> Array:
        return np.minimum(np.maximum(c, self.lower), self.upper)

    def limits_on_b(self, c: Array, r: Array) -> tuple[Array, Array]:
        """The floor and the ceiling that each point sets on b, with a row for each sum."""
        can_rise, can_fall = self.A & (c < self.upper), self.A & (c > self.lower)
        return np.where(can_rise, r, -math.inf), np.where(can_fall, r, math.inf)

    def violations(self, c: Array, r: Array) -> tuple[int, Array]:
        """The point i with the highest floor, and how far that is above each point's ceiling.

        c is optimal when none of these is positive. Of two sums, the one that is further from that speaks.
        """
        floors, ceilings = self.limits_on_b(c, r)
        worst = (floors.max(axis=1) - ceilings.min(axis=1)).argmax() if len(self.A) > 1 else 0
        i = int(floors[worst].argmax())
        return i, floors[worst, i] - ceilings[worst]
