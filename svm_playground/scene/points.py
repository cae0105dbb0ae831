"""The points that a Scene's data stands for."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from svm_core.class_codes import members_of
from svm_core.datasets.beyond_two import OF_SEVERAL, UNLABELLED, generate_several, generate_unlabelled
from svm_core.datasets.generators import generate, number_line, six_points
from svm_core.datasets.split import held_out
from svm_core.io.points import Selection
from svm_core.tasks.multiclass import Contest
from svm_playground.scene.class_names import UNNAMED
from svm_playground.scene.samples import sample_selection
from svm_playground.scene.state import Data, Edits
from svm_playground.scene.task_examples import GENERATED


@dataclass(frozen=True, eq=False)
class Others:
    """The inputs that the board does not show. Means and units come from the unedited training points."""

    names: tuple[str, ...]
    values: NDArray[np.float64]
    centres: NDArray[np.float64]
    units: NDArray[np.float64]

    @staticmethod
    def of(names: tuple[str, ...], values: NDArray[np.float64], is_test: NDArray[np.bool_]) -> "Others":
        if not len(training := values[~is_test]):
            return Others(names, values, np.zeros(len(names)), np.ones(len(names)))
        units = np.where(np.ptp(training, axis=0) > 0, training.std(axis=0), 1.0)
        return Others(names, values, training.mean(axis=0), units)


@dataclass(frozen=True, eq=False)
class Points:
    """Coordinates in the user's units. `ids` count through the data set's own points, then the added ones."""

    X: NDArray[np.float64]
    signs: NDArray[np.int64]
    is_test: NDArray[np.bool_]
    ids: NDArray[np.int64]
    axis_names: tuple[str, str] = ("x₁", "x₂")
    class_names: tuple[str, ...] = UNNAMED
    task: str = "classify"  # As the control shows it.
    given_others: Others | None = None

    def __len__(self) -> int:
        return len(self.X)

    @property
    def has_one_feature(self) -> bool:
        """A number line: the second axis has no name, and every point lies at x₂ = 0."""
        return not self.axis_names[1]

    @property
    def has_classes(self) -> bool:
        return bool(self.class_names)

    @property
    def members(self) -> NDArray[np.int64]:
        """Each point's class, counting from 0. Without classes, all are in the first."""
        return members_of(self.signs) * self.has_classes

    @property
    def others(self) -> Others:
        return self.given_others or Others((), np.empty((len(self), 0)), np.empty(0), np.empty(0))

    @property
    def is_wide(self) -> bool:
        """The fit has inputs that the board does not show."""
        return self.given_others is not None

    @property
    def is_plain(self) -> bool:
        """Two classes and a C, in the board's own columns. Every view takes that."""
        return self.task == "classify" and not self.is_wide

    @property
    def input_names(self) -> tuple[str, ...]:
        shown = self.axis_names[: 1 if self.task == "regression" or self.has_one_feature else 2]
        return *shown, *self.others.names

    @property
    def input_values(self) -> NDArray[np.float64]:
        """A column for each of `input_names`, in the user's units."""
        return np.hstack([self.X[:, : len(self.input_names) - len(self.others.names)], self.others.values])

    def among(self, rows: NDArray[np.intp] | NDArray[np.bool_]) -> "Points":
        others = self.given_others and replace(self.given_others, values=self.given_others.values[rows])
        arrays = {name: getattr(self, name)[rows] for name in ("X", "signs", "is_test", "ids")}
        return replace(self, **arrays, given_others=others)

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
    """Those of classes beyond `data.classes` too, so that an id means the same point whatever that is."""
    points = _unedited_points(data.unedited)
    if typed := data.edits.typed:
        points = replace(points, axis_names=typed.axis_names, class_names=_named(typed.class_names, data))
    return points


def _named(names: tuple[str, ...], data: Data) -> tuple[str, ...]:
    """A name for each class. Among several, −1 and +1 would mislead, so letters stand in."""
    if data.class_count == 2:
        return (*names, *UNNAMED[len(names) :])[:2]
    named = [*(() if names == UNNAMED else names), *[""] * data.class_count]
    for k in range(data.class_count):
        named[k] = named[k] or next(letter for letter in ascii_uppercase[k:] if letter not in named)
    return tuple(named[: data.class_count])


def _generated(data: Data) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    name, n, noise, seed = data.data, data.n, data.noise, data.seed
    if name in UNLABELLED:
        return generate_unlabelled(name, n, noise=noise, seed=seed), np.ones(n, dtype=np.int64)
    if data.class_count > 2 and name in OF_SEVERAL:
        return generate_several(name, data.classes, n, noise=noise, seed=seed)
    return generate(name, n, noise=noise, balance=data.balance, seed=seed)


@lru_cache(maxsize=64)
def _unedited_points(data: Data) -> Points:
    source = sample_selection(data.data, data.columns, data.wanted) if data.columns else data.own
    unnamed = ("x", "y") if data.task == "regression" else Points.axis_names
    axis_names, others = source.axis_names if source else unnamed, None
    if isinstance(source, Selection):
        X, signs, others = source.X, source.signs, source.others
    elif data.data in GENERATED:
        X, signs = _generated(data)
    elif data.data == "six-points":
        X, signs = six_points()
    elif data.data == "number-line":
        (X, signs), axis_names = number_line(), ("x", "")
    else:
        rows = np.frombuffer(source.rows if source else b"").reshape(-1, 3)
        X, signs = rows[:, :2], rows[:, 2].astype(np.int64)
        others = np.frombuffer(source.others).reshape(len(X), -1) if source and source.others else None
    held = data.own and data.own.held
    is_test = np.isin(np.arange(len(X)), list(held)) if held else held_out(signs, data.test, data.seed)
    class_names = _named(source.class_names if source else (), data)
    points = Points(X, signs, is_test, np.arange(len(X)), axis_names, class_names, data.chosen_task)
    if source and source.other_names and others is not None and data.all_columns:
        return replace(points, given_others=Others.of(source.other_names, others, is_test))
    return points


def points_of(data: Data) -> Points:
    """The data set with its edits. Added points always train, so that each click has an effect."""
    base = unedited_points(data)
    points = _edited(base, data.edits)
    is_kept = points.members < max(data.class_count, 1)
    is_kept[list(data.edits.removed)] = False
    points = points.among(is_kept)
    if data.contest:
        points = _of_contest(points, data.contest)
    is_large = np.sum(~points.is_test) > data.cap
    return points.among(_sample(points, len(base), data.cap)) if is_large else points


def _edited(base: Points, edits: Edits) -> Points:
    """With the erased points still in place."""
    rows = np.vstack([np.column_stack([base.X, base.signs]), np.reshape(edits.added, (-1, 3))])
    for index, point in edits.changed:
        rows[index] = point
    if base.has_one_feature:
        rows[:, 1] = 0
    if others := base.given_others:
        added = np.tile(others.centres, (len(edits.added), 1))
        for values, place in zip(added, map(dict, edits.slices), strict=False):
            values[:] = [place.get(name, mean) for name, mean in zip(others.names, values, strict=True)]
        others = replace(others, values=np.vstack([others.values, added]))
    is_test = np.append(base.is_test, np.zeros(len(edits.added), dtype=bool))
    X, signs = rows[:, :2], rows[:, 2].astype(np.int64)
    return replace(base, X=X, signs=signs, is_test=is_test, ids=np.arange(len(X)), given_others=others)


def _of_contest(points: Points, contest: Contest) -> Points:
    pair, names = points.among(contest.rows(points.members)), points.class_names
    class_names = "the rest" if contest.minus is None else names[contest.minus], names[contest.plus]
    signs = np.where(pair.members == contest.plus, 1, -1)
    return replace(pair, signs=signs, class_names=class_names, task="classify")


def _sample(points: Points, first_added: int, cap: int) -> NDArray[np.intp]:
    """A stratified sample of `cap` training points. Ranks are fixed, so an edit hardly changes it."""
    ids, members, training = points.ids, points.members, len(points.training_signs)
    # Drawn points come first, the newest foremost, so that each click has an effect.
    rank = np.where(ids < first_added, np.random.RandomState(0).random_sample(ids[-1] + 1)[ids], -ids)
    classes, kept = range(max(len(points.class_names), 1)), []
    for test in (False, True):
        groups = sorted((np.flatnonzero((points.is_test == test) & (members == k)) for k in classes), key=len)
        rare = [math.ceil(len(group) * cap / training) for group in groups[:-1]]
        counts = *rare, round(sum(map(len, groups)) * cap / training) - sum(rare)
        kept += [
            group[np.argsort(rank[group])[: max(count, 1)]]
            for group, count in zip(groups, counts, strict=True)
        ]
    return np.sort(np.concatenate(kept))
