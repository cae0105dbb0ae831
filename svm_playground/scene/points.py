"""The points that a Scene's data stands for."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from svm_core.datasets.generators import SAMPLERS, generate, number_line, six_points
from svm_core.datasets.split import held_out
from svm_playground.scene.samples import sample_selection
from svm_playground.scene.settings import MAX_POINTS
from svm_playground.scene.state import Data, Edits


@dataclass(frozen=True, eq=False)
class Points:
    """Coordinates in the user's units. `ids` count through the data set's own points, then the added ones."""

    X: NDArray[np.float64]
    signs: NDArray[np.int64]
    is_test: NDArray[np.bool_]
    ids: NDArray[np.int64]
    axis_names: tuple[str, str] = ("x₁", "x₂")
    class_names: tuple[str, str] = ("−1", "+1")

    def __len__(self) -> int:
        return len(self.X)

    @property
    def has_one_feature(self) -> bool:
        """A number line: the second axis has no name, and every point lies at x₂ = 0."""
        return not self.axis_names[1]

    @property
    def training_X(self) -> NDArray[np.float64]:
        return self.X[~self.is_test]

    @property
    def training_signs(self) -> NDArray[np.int64]:
        return self.signs[~self.is_test]

    @property
    def training_numbers(self) -> NDArray[np.int64]:
        """The numbers that the screen gives the training points."""
        return self.ids[~self.is_test] + 1

    def spread(self, training_values: NDArray[np.float64]) -> NDArray[np.float64]:
        """A value for every point: 0 for the test points."""
        values = np.zeros(len(self))
        values[~self.is_test] = training_values
        return values


def unedited_points(data: Data) -> Points:
    points, typed = _unedited_points(replace(data, edits=Edits(), cap=MAX_POINTS)), data.edits.typed
    return replace(points, axis_names=typed.axis_names, class_names=typed.class_names) if typed else points


@lru_cache(maxsize=64)
def _unedited_points(data: Data) -> Points:
    names: tuple[tuple[str, str], ...] = ()
    if data.data in SAMPLERS:
        X, signs = generate(data.data, data.n, noise=data.noise, balance=data.balance, seed=data.seed)
    elif data.data == "six-points":
        X, signs = six_points()
    elif data.data == "number-line":
        (X, signs), names = number_line(), (("x", ""),)
    elif data.columns:
        chosen = sample_selection(data.data, data.columns, data.wanted)
        X, signs, names = chosen.X, chosen.signs, (chosen.axis_names, chosen.class_names)
    else:
        rows = np.frombuffer(data.own.rows if data.own else b"").reshape(-1, 3)
        X, signs = rows[:, :2], rows[:, 2].astype(np.int64)
        names = (data.own.axis_names, data.own.class_names) if data.own else ()
    held = data.own and data.own.held
    is_test = np.isin(np.arange(len(X)), list(held)) if held else held_out(signs, data.test, data.seed)
    return Points(X, signs, is_test, np.arange(len(X)), *names)


def points_of(data: Data) -> Points:
    """The data set with its edits. Added points always train, so that each click has an effect."""
    base, edits = unedited_points(data), data.edits
    rows = np.vstack([np.column_stack([base.X, base.signs]), np.reshape(edits.added, (-1, 3))])
    for index, point in edits.changed:
        rows[index] = point
    if base.has_one_feature:
        rows[:, 1] = 0
    ids = np.delete(np.arange(len(rows)), list(edits.removed))
    is_test = np.append(base.is_test, np.zeros(len(edits.added), dtype=bool))
    if np.sum(~is_test[ids]) > data.cap:
        ids = _sample(ids, rows[ids, 2], is_test[ids], len(base), data.cap)
    return replace(base, X=rows[ids, :2], signs=rows[ids, 2].astype(np.int64), is_test=is_test[ids], ids=ids)


def _sample(
    ids: NDArray[np.int64], signs: NDArray[np.float64], is_test: NDArray[np.bool_], first_added: int, cap: int
) -> NDArray[np.int64]:
    """A stratified sample of `cap` training points. Ranks are fixed, so an edit hardly changes it."""
    # Drawn points come first, the newest foremost, so that each click has an effect.
    rank = np.where(ids < first_added, np.random.RandomState(0).random_sample(ids[-1] + 1)[ids], -ids)
    training = int(np.sum(~is_test))
    kept = []
    for test in (False, True):
        groups = sorted((np.flatnonzero((is_test == test) & (signs == sign)) for sign in (-1, 1)), key=len)
        rare = math.ceil(len(groups[0]) * cap / training)
        counts = rare, round(sum(map(len, groups)) * cap / training) - rare
        kept += [
            group[np.argsort(rank[group])[: max(count, 1)]]
            for group, count in zip(groups, counts, strict=True)
        ]
    return np.sort(ids[np.concatenate(kept)])
