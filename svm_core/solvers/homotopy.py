"""Following the optimum as C grows, from one change of the working set to the next.

Dividing the dual by C² leaves, in θ = c/C and λ = 1/C, a problem whose box stands still:

    min ½θᵀKθ − λyᵀθ   with   lower ≤ θ ≤ upper,  Σθᵢ = 0.

Only the multipliers of a working set W move. Its points stay on the margin if dθ/dλ = a, where

    K_WW a + b·1 = y_W,   Σa = 0.

That holds until a member meets its bound and leaves, or another point reaches the margin and comes in.
As in the simplex method, ties are taken one at a time in steps of length 0, lowest index first, and
a member may rest on its bound. So W is never empty, even when no support vector is free. A point that
depends on W's points keeps its margin and never comes in, so repeated and collinear points do no harm.
"""

import copy
import math
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svm_core.errors import InputError
from svm_core.kernels import EPS, Array
from svm_core.solvers.active_set import finish
from svm_core.solvers.box_problem import BoxProblem
from svm_core.solvers.margin_set import MarginSet

# An error in θ grows with C on its way into f, so it is removed each time C has grown by this factor.
_REFRESH_FACTOR = math.e
_HOPELESS_ROUNDING = 1e-3


class Stretch(NamedTuple):
    """It ends at `C` with `theta`. Along it Kc = intercept + C·(something fixed), to within `noise`."""

    C: float
    theta: Array
    intercept: Array
    noise: float


class Homotopy:
    """`box` is the dual at C = 1, and `theta` is optimal at `C`."""

    def __init__(self, box: BoxProblem, theta: Array, C: float) -> None:
        self.box, self.lam = box, 1 / C
        self.K = box.rows(slice(None))
        self.largest = float(box.diagonal.max()) or 1.0
        self._start_from(theta.copy())

    def _start_from(self, theta: Array) -> None:
        box, self.theta, self.K_theta = self.box, theta, self.K @ theta
        # A free point fixes b. Failing that, the point that sets the low end of b's interval will do.
        candidates = free if (free := box.is_free(theta)).any() else theta < box.upper
        estimates = np.where(candidates, self.lam * box.p - self.K_theta, -math.inf)
        self.working = MarginSet(self.K, int(estimates.argmax()))

    def stretches(self, high: float, deadline: float) -> Iterator[Stretch]:
        """The last one ends at exactly `high`."""
        while self.lam > 1 / high:
            yield from self._down_to(max(self.lam / _REFRESH_FACTOR, 1 / high), high, deadline)
            if not self._rounding(self.theta) < _HOPELESS_ROUNDING * self.lam:
                raise InputError(
                    f"Near C = {1 / self.lam:.2g} the path is beyond double precision. "
                    "Standardise the data, or end C_range well below that."
                )

    def _down_to(self, goal: float, high: float, deadline: float) -> Iterator[Stretch]:
        y, caution = self.box.p, 1.0
        seen: set[int] = set()
        while self.lam > goal:
            if time.monotonic() > deadline:
                raise InputError(
                    f"The path had reached only C = {1 / self.lam:.2g} in the time allowed. "
                    "Use fewer points, or a narrower C_range."
                )
            W = self.working.members
            a = np.zeros(len(y))
            a[W] = self.working.solve(y[W])
            Ka = a[W] @ self.K[W]
            noise = self._rounding(a) + EPS
            room = self._room(a, Ka, 100 * noise * caution)
            point = int(room.argmin())
            if (t := min(float(room[point]), self.lam - goal)) > 0:
                arrived = t == self.lam - goal
                self.lam = goal if arrived else self.lam - t
                self.theta -= t * a
                self.K_theta -= t * Ka
                if not arrived and a[point]:
                    self.theta[point] = self.box.upper[point] if a[point] < 0 else self.box.lower[point]
                self._remove_dust()
                if arrived:
                    self._refresh()
                    self._recover(deadline)
                yield Stretch(high if self.lam <= 1 / high else 1 / self.lam, self.theta.copy(), Ka, noise)
                if arrived:
                    return
            if t > 1e-13 * self.lam:
                seen, caution = set(), 1.0
            # Only rounding can bring the same W back at the same C. Slower drifts are then ignored.
            if (key := hash(np.sort(W).tobytes())) in seen:
                seen, caution = set(), 10 * caution
            seen.add(key)
            if a[point]:
                self.working.remove(point)
            else:
                self.working.add(point)

    def _room(self, a: Array, Ka: Array, tolerance: float) -> Array:
        """How far λ can fall before each member meets a bound, and each other point meets the margin."""
        box, theta, W = self.box, self.theta, self.working.members
        # Each point's estimate of λb, measured from W's, and how fast it rises as λ falls.
        labels = box.p - box.p[W[0]]
        gap, drift = self.lam * labels - self.K_theta, Ka - labels
        gap, drift = gap - gap[W].sum() / len(W), drift - drift[W].sum() / len(W)
        approaching = np.where(drift > 0, theta < box.upper, theta > box.lower) & (np.abs(drift) > tolerance)
        on_margin = (np.abs(gap) <= 2 * self._rounding(theta)) | box.is_free(theta)
        room = np.where(approaching, np.where(on_margin, 0, -gap / drift), math.inf)
        walls = np.where(a[W] < 0, box.upper[W], box.lower[W])
        room[W] = np.where(a[W] != 0, (theta[W] - walls) / a[W], math.inf)
        return np.maximum(room, 0)

    def _rounding(self, v: Array) -> float:
        """The size of the rounding error in Kv."""
        return EPS * math.sqrt(self.largest * (v**2 @ self.box.diagonal))

    def _remove_dust(self) -> None:
        """Multipliers that reach their bounds together miss them by a rounding error."""
        size = float(np.abs(self.theta).max())
        dust = max(min(1e-12 * size, 1e-11 * self.lam / self.largest), 4 * EPS * size)
        for wall, side in ((self.box.lower, 1), (self.box.upper, -1)):
            np.copyto(self.theta, wall, where=side * (self.theta - wall) <= dust)

    def _refresh(self) -> None:
        """Restore Σθ = 0, and put W's free points back on the margin, from fresh residuals."""
        box, theta = self.box, self.theta
        free = self.working.members[box.is_free(theta)[self.working.members]]
        if len(free):
            movers = self.working
            if len(free) < len(movers.members):
                movers = copy.copy(movers)
                for point in np.setdiff1d(movers.members, free):
                    movers.remove(point)
            mended = theta.copy()
            mended[free] -= theta.sum() / len(free)
            mended[free] += movers.solve(self.lam * (box.p[free] - box.p[free[0]]) - self.K[free] @ mended)
            if box.is_free(mended)[free].all():
                self.theta = mended
        self.K_theta = self.K @ self.theta

    def _recover(self, deadline: float) -> None:
        """A violation too small to see at one C can matter at a larger one. The exact finish removes it."""
        box, C = self.box, 1 / self.lam
        r = box.p - C * self.K_theta
        violation = r[self.theta < box.upper].max() - r[self.theta > box.lower].min()
        if violation > 1e-9 + 100 * C * self._rounding(self.theta):
            scaled = replace(box, lower=C * box.lower, upper=C * box.upper)
            c, _ = finish(scaled, scaled.balanced(C * self.theta), deadline)
            self._start_from(np.select([c == scaled.lower, c == scaled.upper], [box.lower, box.upper], c / C))
