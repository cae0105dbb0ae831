"""The grid of models that /explore shows in three ways: its values, its scores, and its best cell."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError
from svm_core.linalg import Array
from svm_core.model_selection import stratified_folds
from svm_playground.blocks import setting
from svm_playground.scene.action_types import Action
from svm_playground.scene.hidden import hidden
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.rbf_width import sigma_of
from svm_playground.scene.scales import clamp_gamma, natural_gamma
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.grid_numbers import labels, tidied
from svm_playground.views.grid_search import Result, Score, Search
from svm_playground.views.jobs import Job

# Unless it is told to use all rows, the grid takes a sample of so many training points.
SAMPLE = 600
# A cell is marked as under- or overfitted when it validates this much worse than the best.
CLEARLY_WORSE = 0.04
# Far less than one point's worth.
_SAME_SCORE = 1e-9


@dataclass(frozen=True)
class Grid:
    """`other` is the second setting, "gamma" or "degree"; a kernel with neither has one dummy value.

    `others` are in the order shown, in which σ ascends. `scores` are in the order of their fitting.
    """

    scene: Scene
    points: Points
    Cs: tuple[float, ...]
    other: str
    others: tuple[float, ...]
    in_sigma: bool
    folds: NDArray[np.int64] | None
    scores: list[Score]
    fits_done: int
    fits_in_all: int
    is_done: bool
    refusal: str
    checksum: int

    @property
    def is_stopped(self) -> bool:
        return not self.is_done and self.scene.view.paused == self.checksum

    @property
    def by_held(self) -> bool:
        """Whether the held-out points choose the best cell, which makes them a validation set."""
        return self.scene.view.choose == "held"

    @cached_property
    def can_open(self) -> bool:
        return not hidden(self.scene) & {"C", self.other}

    @property
    def other_symbol(self) -> str:
        return {"gamma": "σ" if self.in_sigma else "γ", "degree": "degree", "": ""}[self.other]

    def written(self, other: float) -> float:
        """A value of the second setting, in the visitor's notation."""
        return tidied(sigma_of(other)) if self.in_sigma else other

    @cached_property
    def C_labels(self) -> dict[float, str]:
        return dict(zip(self.Cs, labels(self.Cs), strict=True))

    @cached_property
    def other_labels(self) -> dict[float, str]:
        return dict(zip(self.others, labels(list(map(self.written, self.others))), strict=True))

    @cached_property
    def _cells(self) -> dict[tuple[float, float], Score]:
        return {(score.C, score.other): score for score in self.scores}

    def at(self, row: int, column: int) -> Score | None:
        return self._cells.get((self.Cs[row], self.others[column]))

    @cached_property
    def in_rows(self) -> list[Score | None]:
        """Every cell, a row after a row. This is also the order of scikit-learn's GridSearchCV."""
        return [self._cells.get((C, other)) for C in self.Cs for other in self.others]

    def table(self, name: str) -> Array:
        """A row for each C, with NaN where the work has not yet come."""
        values = [getattr(score, name) if score else np.nan for score in self.in_rows]
        return np.reshape(np.array(values, dtype=float), (len(self.Cs), -1))

    @cached_property
    def best(self) -> Score | None:
        """As in scikit-learn, the first of the highest validation scores."""
        if self.refusal or not self.is_done or np.isnan(self.scores[0].validation):
            return None
        return self.in_rows[int(self.table("validation").argmax())]

    @cached_property
    def tied(self) -> list[Score]:
        """All that validate as well as the best, itself included."""
        least = self.best.validation - _SAME_SCORE if self.best else np.inf
        return [score for score in self.in_rows if score and score.validation > least]

    def percent(self, accuracy: float) -> str:
        """With enough decimals to show one point's worth."""
        scoring = int(np.sum(self.points.is_test == self.by_held))
        return f"{accuracy:.{1 + (scoring > 1000)}%}"

    def name(self, score: Score) -> str:
        other = f", {self.other_symbol} = {self.other_labels[score.other]}" if self.other else ""
        return f"C = {self.C_labels[score.C]}{other}"

    def opens(self, score: Score) -> list[Action]:
        if not self.can_open:
            return []
        other = {self.other: score.other} if self.other else {}
        return setting(C=score.C, hard=False, **other, view="board")

    def diagnosis(self, score: Score) -> str:
        """Of the clearly worse models, one that learns its own points well overfits; the others underfit."""
        best = self.best
        # An unfinished fit may score badly for no fault of its model.
        if best is None or score.doubt or score.validation > best.validation - CLEARLY_WORSE:
            return "best" if score is best else ""
        lead, lag = score.train - score.validation, best.train - score.train
        is_learnt = lag <= 0 or lead > lag + CLEARLY_WORSE
        is_simpler = any(score.C <= top.C and score.other <= top.other for top in self.tied)
        return "overfits" if is_learnt and not (score.is_stiff or is_simpler) else "underfits"


def grid_values(scene: Scene) -> tuple[tuple[float, ...], str, tuple[float, ...]]:
    view, uses = scene.view, scene.model.k.parameters()
    if not {"gamma", "degree"} & set(uses):
        return view.Cs or (0.001, 0.003, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0), "", (1.0,)
    Cs = view.Cs or (0.01, 0.1, 1.0, 10.0, 100.0)
    if "degree" in uses:
        return Cs, "degree", view.degrees or (1, 2, 3, 4, 5)
    around = {clamp_gamma(float(f"{natural_gamma(scene) * 10.0**power:.2g}")) for power in range(-2, 3)}
    return Cs, "gamma", view.gammas or tuple(sorted(around))


def varied(scene: Scene) -> tuple[str, str]:
    """The settings for which the grid has its own values."""
    return "C", grid_values(scene)[1] or "C"


def _folds(scene: Scene, points: Points) -> NDArray[np.int64] | None:
    view = scene.view
    if view.choose == "held":
        return None
    try:
        return stratified_folds(points.training_signs, view.folds, scene.data.seed if view.shuffle else None)
    except InputError:
        return None


_jobs: Memo[Job[Result]] = Memo(48)


def grid_of(scene: Scene, *, advance: bool) -> Grid:
    points, view, (Cs, other, others) = points_of(scene.data), scene.view, grid_values(scene)
    folds, uses = _folds(scene, points), scene.model.k.parameters()
    search = Search(scene, points, Cs, other, others, folds)
    # The settings that the grid itself varies, or ignores, must not restart it.
    idle = {name: 1 for name in ("gamma", "degree", "coef0") if name == other or name not in uses}
    fixed = replace(scene.model, C=1.0, hard=False, solver="auto", **idle)  # type: ignore[arg-type]
    way = None if folds is None else (view.folds, view.shuffle)
    key = fixed, Cs, others, way, view.choose, view.rule
    job = _jobs.get((scene.data, key), lambda: Job(search.results, search.results))
    # Stop names this search alone, so any other one runs. Unlike a hash, it is the same after a reload.
    named = repr((key, scene.data.seed)).encode()
    checksum = 1 + zlib.crc32(named + points.training_X.tobytes() + points.training_signs.tobytes())
    if advance and view.paused != checksum:
        job.advance()
    # In this order, since another visitor may finish the job between the two.
    is_done, results = job.is_done, list(job.results)
    in_sigma = other == "gamma" and notation_of(scene).uses_sigma(scene.model)
    scores = [result for result in results if isinstance(result, Score)]
    return Grid(
        scene,
        points,
        Cs,
        other,
        others[::-1] if in_sigma else others,
        in_sigma,
        folds,
        scores,
        len(results),
        search.fit_count,
        is_done,
        job.refusal,
        checksum,
    )
