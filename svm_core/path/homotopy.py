"""Following the optimum as C grows, from one change of the margin set to the next.

Dividing the dual by C² leaves, in θ = c/C and λ = 1/C, a problem whose box stands still:

    min ½θᵀKθ − λyᵀθ   with   lower ≤ θ ≤ upper,  Σθᵢ = 0.

Only the multipliers of a set W move. Its points stay on the margin if dθ/dλ = a, where

    K_WW a + b·1 = y_W,   Σa = 0.

That holds until a member meets its bound and leaves, or another point reaches the margin and comes in.
As in the simplex method, ties are taken one at a time in steps of length 0, lowest index first, and
a member may rest on its bound. So W is never empty, even when no support vector is free. A point that
depends on W's points keeps its margin and never comes in, so repeated and collinear points do no harm.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.errors import InputError
from svm_core.linalg import EPS, Array
from svm_core.qp import QP
from svm_core.solvers.active_set import active_set_steps
from svm_core.solvers.feasible import feasible
from svm_core.solvers.margin_set import MarginSet
from svm_core.tolerances import EXACT, HOPELESS_ROUNDING, rounding, snap

# An error in θ grows with C on its way into f, so it is removed each time C has grown by this factor.
_REFRESH_FACTOR = math.e


class Segment(NamedTuple):
    """It ends at `C` with `theta`. Along it Kc = intercept + C·(something fixed), to within `noise`."""

    C: float
    theta: Array
    intercept: Array
    noise: float


class Homotopy:
    """`qp` is a classifier's dual at C = 1, and `theta` is optimal at `C`."""

    def __init__(self, qp: QP, theta: Array, C: float) -> None:
        self.qp, self.lam = qp, 1 / C
        self._start_from(theta.copy())

    def _start_from(self, theta: Array) -> None:
        qp, self.theta, self.K_theta = self.qp, theta, self.qp.K @ theta
        # A free point fixes b. Failing that, the point that sets the low end of b's interval will do.
        candidates = free if (free := qp.is_free(theta)).any() else theta < qp.upper
        estimates = np.where(candidates, self.lam * qp.p - self.K_theta, -math.inf)
        self.margin = MarginSet(qp, np.array([estimates.argmax()]))

    def segments(self, high: float) -> Iterator[Segment | None]:
        """The last one ends at exactly `high`. None is a step that leaves C where it is."""
        while self.lam > 1 / high:
            yield from self._down_to(max(self.lam / _REFRESH_FACTOR, 1 / high), high)
            if not rounding(self.qp.K.diagonal, self.theta).max() < HOPELESS_ROUNDING / 10 * self.lam:
                raise InputError(
                    f"Near C = {1 / self.lam:.2g} the path is beyond double precision. "
                    "Standardise the data, or end C_range well below that."
                )

    def _down_to(self, goal: float, high: float) -> Iterator[Segment | None]:
        qp, caution, seen = self.qp, 1.0, set[bytes]()
        while True:
            W, a = self.margin.members, np.zeros(len(qp.y))
            a[W] = self.margin.solve(qp.y[W] - qp.y[W[0]])
            Ka, noise = a[W] @ self.margin.rows, rounding(qp.K.diagonal, a).max() + EPS
            room = self._room(a, Ka, 100 * noise * caution)
            point = int(room.argmin())
            if (t := min(float(room[point]), self.lam - goal)) > 0:
                arrived = t == self.lam - goal
                self.lam = goal if arrived else self.lam - t
                self.theta -= t * a
                self.K_theta -= t * Ka
                if not arrived and a[point]:
                    self.theta[point] = qp.upper[point] if a[point] < 0 else qp.lower[point]
                snap(self.theta, qp.lower, qp.upper, qp.K.diagonal.max() / self.lam)
                if arrived:
                    yield from self._refresh()
                yield Segment(high if self.lam <= 1 / high else 1 / self.lam, self.theta.copy(), Ka, noise)
                if arrived:
                    return
            if t > 1e-13 * self.lam:
                seen, caution = set(), 1.0
            # Only rounding can bring the same W back at the same C. Slower drifts are then ignored.
            if (key := np.sort(W).tobytes()) in seen:
                seen, caution = set(), 10 * caution
            seen.add(key)
            (self.margin.remove if a[point] else self.margin.add)(point)
            yield None

    def _room(self, a: Array, Ka: Array, tolerance: float) -> Array:
        """How far λ can fall before each member meets a bound, and each other point meets the margin."""
        qp, theta, W = self.qp, self.theta, self.margin.members
        # Each point's estimate of λb, measured from W's, and how fast it rises as λ falls.
        labels = qp.p - qp.p[W[0]]
        gap, drift = self.lam * labels - self.K_theta, Ka - labels
        gap, drift = gap - gap[W].sum() / len(W), drift - drift[W].sum() / len(W)
        approaching = np.where(drift > 0, theta < qp.upper, theta > qp.lower) & (np.abs(drift) > tolerance)
        on_margin = (np.abs(gap) <= 2 * rounding(qp.K.diagonal, theta).max()) | qp.is_free(theta)
        room = np.where(approaching, np.where(on_margin, 0, -gap / drift), math.inf)
        walls = np.where(a[W] < 0, qp.upper[W], qp.lower[W])
        room[W] = np.where(a[W] != 0, (theta[W] - walls) / a[W], math.inf)
        return np.maximum(room, 0)

    def _refresh(self) -> Iterator[None]:
        """Restore Σθ = 0, and put W's free points back on the margin, from fresh residuals."""
        qp, C, mended = self.qp, 1 / self.lam, self.theta.copy()
        if len(free := self.margin.members[qp.is_free(mended)[self.margin.members]]):
            mended[free] -= mended.sum() / len(free)
            right = self.lam * (qp.p[free] - qp.p[free[0]]) - qp.K[free] @ mended
            mended[free] += MarginSet(qp, free).solve(right - right[0])
            self.theta = mended if qp.is_free(mended)[free].all() else self.theta
        self.K_theta = qp.K @ self.theta
        # A violation too small to see at one C can matter at a larger one. The exact finish removes it.
        violation = qp.violations(self.theta, qp.p - C * self.K_theta)[1].max()
        if violation > EXACT + 100 * C * rounding(qp.K.diagonal, self.theta).max():
            scaled = replace(qp, C=C * qp.C)
            c = feasible(scaled, C * self.theta)
            yield from (None for _ in active_set_steps(scaled, c))
            snap(theta := c / C, qp.lower, qp.upper, C * qp.K.diagonal.max())
            self._start_from(theta)
