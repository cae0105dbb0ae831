"""The multipliers that the active-set method is moving, with their rows of K."""

import numpy as np

from svm_core.kernels import Array
from svm_core.solvers.box_problem import BoxProblem
from svm_core.solvers.margin_set import factored, margin_step, with_point, without_point

# Below this size, factoring afresh is as quick as updating, and gathers no rounding.
_UPDATES_FROM = 100
_MOST_UPDATES = 150


def working_set_limit(n: int) -> int:
    """Its kernel rows must fit in about 200 MB, and a step in a fraction of a second."""
    return min(n, 2_500, 25_000_000 // n)


def shift_of(K: Array) -> float:
    return float(K.trace()) / len(K) or 1.0


class WorkingSet:
    def __init__(self, problem: BoxProblem, members: np.ndarray) -> None:
        self._problem = problem
        self.size = 0
        self.limit = working_set_limit(len(problem.p))
        self._members = np.empty(self.limit, dtype=np.intp)
        self._rows = np.empty((self.limit, len(problem.p)))
        self._R: Array | None = None
        # The place in `members` of each of the factor's rows.
        self._order = np.empty(0, dtype=np.intp)
        self._shift, self._updates = 1.0, 0
        for first in range(0, len(members), 200):
            self.add(members[first : first + 200])

    @property
    def members(self) -> np.ndarray:
        return self._members[: self.size]

    @property
    def rows(self) -> Array:
        return self._rows[: self.size]

    def add(self, members: np.ndarray) -> None:
        places = slice(self.size, self.size + len(members))
        self._members[places], self._rows[places] = members, self._problem.rows(members)
        self.size += len(members)
        if self._R is not None:
            for place in range(places.start, places.stop):
                self._order = np.append(self._order, place)
                column = self._rows[place, self._members[self._order]] + self._shift
                self._R = with_point(self._R, column[:-1], column[-1])

    def remove(self, place: int) -> None:
        self.size -= 1
        self._members[place], self._rows[place] = self._members[self.size], self._rows[self.size]
        if self._R is not None:
            kept = self._order != place
            self._R = without_point(self._R, int(kept.argmin()))
            self._order = np.where(self._order == self.size, place, self._order)[kept]

    def step(self, r: Array) -> Array:
        """The d with  K_WW d + b·1 = r  and  Σd = 0."""
        self._updates += 1
        if self._R is None or self.size < _UPDATES_FROM or self._updates > _MOST_UPDATES:
            K = self.rows.take(self.members, axis=1)
            self._shift, self._updates, self._R = shift_of(K), 0, None
            if self.size < _UPDATES_FROM:
                return margin_step(factored(K, self._shift), r)
            self._R, self._order = factored(K, self._shift), np.arange(self.size)
        d = np.empty(self.size)
        d[self._order] = margin_step(self._R, r[self._order])
        return d
