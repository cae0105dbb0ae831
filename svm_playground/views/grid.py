"""The grid of models that /explore shows in three ways: its values, its scores, and its best cell."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError
from svm_core.linalg import Array
from svm_core.model_selection import plain_folds, stratified_folds
from svm_playground.blocks import setting
from svm_playground.scene.action_types import Action
from svm_playground.scene.fitting import acting_model
from svm_playground.scene.hidden import hidden
from svm_playground.scene.memo import Memo
from svm_playground.scene.pairs import picked_contest
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.rbf_width import sigma_of
from svm_playground.scene.scales import clamp_gamma, natural_gamma
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import NO_PAIR, UNUSED
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.grid_measures import Measure, measure_of
from svm_playground.views.grid_numbers import labels, tidied
from svm_playground.views.grid_search import Result, Score, Search, first_setting, uses_mean_rule
from svm_playground.views.jobs import Job
from svm_playground.views.stopping import Stop

# Unless it is told to use all rows, the grid takes a sample of so many training points.
SAMPLE = 600
# A cell is marked as under- or overfitted when it validates this much worse than the best.
CLEARLY_WORSE = 0.04
# Far less than one point's worth.
_SAME_SCORE = 1e-9
# The rows' usual values: against a second setting, and alone.
_USUAL = {
    "C": ((0.01, 0.1, 1.0, 10.0, 100.0), (0.001, 0.003, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)),
    "nu": ((0.05, 0.1, 0.2, 0.4, 0.7), (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 0.9)),
}


@dataclass(frozen=True)
class Grid:
    """The rows are values of C or ν. `other` is "gamma" or "degree"; a kernel with neither has a dummy value.

    `others` are in the order shown, in which σ ascends. `scores` are in the order of their fitting.
    """

    scene: Scene
    points: Points
    firsts: tuple[float, ...]
    other: str
    others: tuple[float, ...]
    in_sigma: bool
    folds: NDArray[np.int64] | None
    scores: list[Score]
    fits_done: int
    fits_in_all: int
    is_done: bool
    refusal: str
    stop: Stop

    @property
    def is_stopped(self) -> bool:
        return not self.is_done and self.stop.is_pressed

    @property
    def by_held(self) -> bool:
        """Whether the held-out points choose the best cell, which makes them a validation set."""
        return self.scene.view.choose == "held" and self.measure.is_score

    @cached_property
    def measure(self) -> Measure:
        return measure_of(self.points.task)

    @property
    def is_mean_rule(self) -> bool:
        return uses_mean_rule(self.scene, self.points)

    @property
    def first(self) -> str:
        return first_setting(self.points.task)

    @property
    def first_symbol(self) -> str:
        return {"C": "C", "nu": "ν"}[self.first]

    @cached_property
    def can_open(self) -> bool:
        return not hidden(self.scene) & {self.first, self.other}

    @property
    def other_symbol(self) -> str:
        return {"gamma": "σ" if self.in_sigma else "γ", "degree": "degree", "": ""}[self.other]

    def written(self, other: float) -> float:
        """A value of the second setting, in the visitor's notation."""
        return tidied(sigma_of(other)) if self.in_sigma else other

    @cached_property
    def first_labels(self) -> dict[float, str]:
        return dict(zip(self.firsts, labels(self.firsts), strict=True))

    @cached_property
    def other_labels(self) -> dict[float, str]:
        return dict(zip(self.others, labels(list(map(self.written, self.others))), strict=True))

    @cached_property
    def _cells(self) -> dict[tuple[float, float], Score]:
        return {(score.first, score.other): score for score in self.scores}

    def at(self, row: int, column: int) -> Score | None:
        return self._cells.get((self.firsts[row], self.others[column]))

    @cached_property
    def in_rows(self) -> list[Score | None]:
        """Every cell, a row after a row. For C, this is also the order of scikit-learn's GridSearchCV."""
        return [self._cells.get((first, other)) for first in self.firsts for other in self.others]

    def table(self, name: str) -> Array:
        """With NaN where the work has not yet come, or a cell has no such value."""
        values = [getattr(score, name) if score else np.nan for score in self.in_rows]
        return np.reshape(np.array(values, dtype=float), (len(self.firsts), -1))

    @cached_property
    def best(self) -> Score | None:
        """As in scikit-learn, the first of the highest validation scores."""
        if self.refusal or not self.is_done or np.isnan(scores := self.table("validation")).all():
            return None
        return self.in_rows[int(np.nanargmax(scores))]

    @cached_property
    def tied(self) -> list[Score]:
        """All that validate as well as the best, itself included."""
        least = self.best.validation - _SAME_SCORE if self.best else np.inf
        return [score for score in self.in_rows if score and score.validation > least]

    @cached_property
    def decimals(self) -> int:
        """Enough, in a percentage, to show one point's worth of a validation score."""
        return 1 + int(np.sum(self.points.is_test == self.by_held) > 1000)

    def name(self, score: Score) -> str:
        other = f", {self.other_symbol} = {self.other_labels[score.other]}" if self.other else ""
        return f"{self.first_symbol} = {self.first_labels[score.first]}{other}"

    def opens(self, score: Score) -> list[Action]:
        if not self.can_open:
            return []
        values: dict[str, object] = {self.first: score.first}
        values |= {} if "hard" in UNUSED[self.points.task] else {"hard": False}
        values |= {self.other: score.other} if self.other else {}
        # The cell scored all the classes.
        values |= {"pair": NO_PAIR} if picked_contest(self.scene) and "pair" not in hidden(self.scene) else {}
        return setting(**values, view="board")

    def diagnosis(self, score: Score) -> str:
        """Of the clearly worse models, one that learns its own points well overfits; the others underfit."""
        best = self.best
        # An unfinished fit may score badly for no fault of its model.
        if best is None or score.doubt or score.failure or score.validation > best.validation - CLEARLY_WORSE:
            return "best" if score is best else ""
        lead, lag = score.train - score.validation, best.train - score.train
        is_learnt = lag <= 0 or lead > lag + CLEARLY_WORSE
        # A larger ν is a smaller C.
        way = 1 if self.first == "C" else -1
        is_simpler = any(
            way * score.first <= way * top.first and score.other <= top.other for top in self.tied
        )
        return "overfits" if is_learnt and not (score.is_stiff or is_simpler) else "underfits"


def grid_values(scene: Scene) -> tuple[tuple[float, ...], str, tuple[float, ...]]:
    view, uses = scene.view, scene.model.k.parameters()
    first, is_alone = first_setting(scene.data.chosen_task), not {"gamma", "degree"} & set(uses)
    firsts = scene.setting(f"{first}s") or _USUAL[first][is_alone]
    if is_alone:
        return firsts, "", (1.0,)
    if "degree" in uses:
        return firsts, "degree", view.degrees or (1, 2, 3, 4, 5)
    around = {clamp_gamma(float(f"{natural_gamma(scene) * 10.0**power:.2g}")) for power in range(-2, 3)}
    return firsts, "gamma", view.gammas or tuple(sorted(around))


def varied(scene: Scene) -> tuple[str, str]:
    """The settings for which the grid has its own values."""
    first = first_setting(scene.data.chosen_task)
    return first, grid_values(scene)[1] or first


def _folds(scene: Scene, points: Points) -> NDArray[np.int64] | None:
    view, signs, measure = scene.view, points.training_signs, measure_of(points.task)
    if view.choose == "held" or not measure.is_score or len(signs) < view.folds * measure.fewest_points:
        return None
    deal = stratified_folds if points.has_classes else plain_folds
    try:
        return deal(signs, view.folds, scene.data.seed if view.shuffle else None)
    except InputError:
        return None


_jobs: Memo[Job[Result]] = Memo(48)


def grid_of(scene: Scene, *, advance: bool) -> Grid:
    points, view, (firsts, other, others) = points_of(scene.data), scene.view, grid_values(scene)
    folds, uses = _folds(scene, points), scene.model.k.parameters()
    search = Search(scene, points, firsts, other, others, folds)
    # The settings that the grid itself varies, or ignores, must not restart it.
    idle = {name: 1 for name in ("gamma", "degree", "coef0") if name == other or name not in uses}
    fixed = replace(acting_model(scene.model, points.task), C=1.0, nu=1.0, hard=False, solver="auto", **idle)  # type: ignore[arg-type]
    way = None if folds is None else (view.folds, view.shuffle)
    inputs = points.task, points.input_names, view.slice * points.is_wide
    key = fixed, firsts, others, way, view.choose, uses_mean_rule(scene, points), inputs
    job = _jobs.get((scene.data, key), lambda: Job(search.results, search.results))
    stop = Stop(scene, (key, scene.data.seed), points)
    if advance and not stop.is_pressed:
        job.advance()
    # In this order, since another visitor may finish the job between the two.
    is_done, results = job.is_done, list(job.results)
    in_sigma = other == "gamma" and notation_of(scene).uses_sigma(scene.model)
    scores = [result for result in results if isinstance(result, Score)]
    return Grid(
        scene,
        points,
        firsts,
        other,
        others[::-1] if in_sigma else others,
        in_sigma,
        folds,
        scores,
        len(results),
        search.fit_count,
        is_done,
        job.refusal,
        stop,
    )
