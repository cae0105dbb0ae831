"""The points W that are held on the margin, and the linear system that keeps them there:

    K_WW d + Aᵀb = right,   Ad = 0.

Adding a multiple of AᵀA to K changes no such d, and makes the matrix definite wherever d is unique.
Where it is not, the factor's tiny ridge sends d far along the flat direction, until a bound stops it.
An indefinite K has directions that curve downwards. They are flattened, so that d runs along those too.
"""

import numpy as np

from svm_core.interruption import checkpoint
from svm_core.linalg import EPS, Array, Indices, cholesky, solve_factored, with_column, without_column
from svm_core.qp import QP

# Below this size, factoring afresh is as quick as updating, and gathers no rounding.
_UPDATES_FROM = 100
_MOST_UPDATES = 150


def most_members(n: int) -> int:
    """Their rows of K must fit in about 200 MB, and a step in a fraction of a second."""
    return min(n, 2_500, 25_000_000 // n)


def _flattened(K: Array, A: Array) -> Array:
    """K along the directions with Ad = 0, with each negative eigenvalue raised to about 0."""
    keep_sums = np.eye(len(K)) - np.linalg.pinv(A) @ A
    values, vectors = np.linalg.eigh(keep_sums @ K @ keep_sums)
    return np.asarray(vectors * np.maximum(values, len(K) * EPS * np.abs(K).max()) @ vectors.T)


class MarginSet:
    def __init__(self, qp: QP, members: Indices) -> None:
        self._qp, self._sum_of, self.members = qp, qp.sums, members
        self._rows = np.empty((most_members(len(qp.y)), len(qp.y)))
        for first in range(0, len(members), 200):
            checkpoint()
            self.rows[first : first + 200] = qp.K[members[first : first + 200]]
        self._R: Array | None = None
        self._shift, self._updates = 1.0, 0

    @property
    def rows(self) -> Array:
        return self._rows[: len(self.members)]

    def peers(self, point: int) -> Indices:
        """The members that are in one sum with this point."""
        return self.members.compress(self._sum_of[self.members] == self._sum_of[point])

    def add(self, point: int) -> None:
        W = self.members = np.concatenate([self.members, [point]])
        self.rows[-1] = self._qp.K[point : point + 1]
        if (R := self._factor_to_update()) is not None:
            self._R = with_column(
                R, self.rows[-1, W] + self._shift * (self._sum_of[W] == self._sum_of[point])
            )

    def remove(self, point: int) -> None:
        place = int((self.members == point).argmax())
        self.rows[place:-1] = self.rows[place + 1 :]
        self.members = self.members[self.members != point]
        if (R := self._factor_to_update()) is not None:
            self._R = without_column(R, place)

    def _factor_to_update(self) -> Array | None:
        R, self._R, self._updates = self._R, None, self._updates + 1
        is_worth_it = len(self.members) >= _UPDATES_FROM and self._updates <= _MOST_UPDATES
        return R if is_worth_it and not self._qp.K.is_indefinite else None

    def centred(self, values: Array) -> Array:
        """Values at the members, less their mean within each sum."""
        if len(self._qp.totals) == 1:
            return np.asarray(values - values.sum() / len(values))
        sums = self._sum_of[self.members]
        return np.asarray(values - np.bincount(sums, values)[sums] / np.bincount(sums)[sums])

    def solve(self, right: Array) -> Array:
        A = self._qp.A.take(self.members, axis=1).astype(float)
        if self._R is None:
            K = self.rows.take(self.members, axis=1)
            self._shift, self._updates = float(np.abs(K.diagonal()).sum()) / len(K) or 1.0, 0
            self._R = cholesky(K + (self._shift * A.T).dot(A))
            if self._qp.K.flaw and np.isnan(self._R[0, 0]):
                self._R = cholesky(_flattened(K, A) + (self._shift * A.T).dot(A))
        # Solve for `right` and for each row of A, then eliminate each b in turn.
        solved = solve_factored(self._R, np.concatenate([right[None], A]).T)
        for k, row in enumerate(A, start=1):
            if (totals := row @ solved)[k]:
                solved -= solved[:, k, None] * (totals / totals[k])
        return self.centred(solved[:, 0])
