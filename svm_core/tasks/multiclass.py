"""Several classes, from two-class parts that are each a problem of classify.py.

    One against one ("ovo"):       a part for each pair of classes, fitted on their points alone. Each votes.
                                   The most votes win, and of classes that tie, the first in sort order.
    One against the rest ("ovr"):  a part for each class, fitted on all the points. The largest f wins.

The parts share no variable, so the whole is optimal when each of them is.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svm_core.certificate import Certificate
from svm_core.linalg import Array, Indices
from svm_core.solution import ReadOnly, Solution, values_at


class Contest(NamedTuple):
    """The classes that a part calls −1 and +1, by number. None stands for all the rest."""

    minus: int | None
    plus: int

    def rows(self, members: Indices) -> Indices:
        return np.flatnonzero((self.minus is None) | (members == self.minus) | (members == self.plus))

    def name(self, classes: NDArray[Any]) -> str:
        labels = classes.tolist()
        if self.minus is None:
            return f"Class {labels[self.plus]!r} against the rest"
        return f"Class {labels[self.minus]!r} against {labels[self.plus]!r}"


def one_against_one(count: int) -> list[Contest]:
    return [Contest(*pair) for pair in combinations(range(count), 2)]


def one_against_rest(count: int) -> list[Contest]:
    return [Contest(None, plus) for plus in range(count)] if count > 2 else one_against_one(count)


STRATEGIES = {"ovo": one_against_one, "ovr": one_against_rest}


def tally(contests: Sequence[Contest], f: Array) -> tuple[Array, Array]:
    """Each class's votes, and the sum of f in its favour. f has a column for each part."""
    numbers = np.arange(contests[-1].plus + 1)
    minus, plus = (1.0 * (np.array(side)[:, None] == numbers) for side in zip(*contests, strict=True))
    return (f > 0) @ plus + (f <= 0) @ minus, f @ (plus - minus)


def scores(contests: Sequence[Contest], f: Array) -> Array:
    """scikit-learn's decision function. Its pairs give votes, plus under a third of one for their f."""
    if len(contests) == 1:
        return f[:, 0]
    votes, favour = tally(contests, f)
    return f if contests[0].minus is None else votes + favour / (3 * (np.abs(favour) + 1))


def winners(contests: Sequence[Contest], f: Array) -> Indices:
    return np.asarray((f if contests[0].minus is None else tally(contests, f)[0]).argmax(axis=1))


def badness(part: Solution) -> tuple[bool, float]:
    return not part.certificate.optimal, np.nan_to_num(abs(part.certificate.gap), nan=np.inf)


def worst(parts: Sequence[Solution]) -> Certificate:
    return max(parts, key=badness).certificate


@dataclass(frozen=True, eq=False)
class Multiclass(ReadOnly):
    """See docs/api.md."""

    classes: NDArray[Any]
    certificate: Certificate
    _contests: list[Contest] = field(repr=False)
    _parts: list[Solution] = field(repr=False)
    _columns: list[Any] = field(repr=False)
    _members: Indices = field(repr=False)

    def _values(self, X: ArrayLike) -> Array:
        return np.column_stack([values_at(X, part.decision, self._columns) for part in self._parts])

    def decision_function(self, X: ArrayLike) -> Array:
        return scores(self._contests, self._values(X))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return np.asarray(self.classes[winners(self._contests, self._values(X))])
