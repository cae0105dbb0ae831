"""The grid of models that /explore shows in three ways: its values, its scores, and its best cell."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError
from svm_core.linalg import Array
from svm_core.model_selection import stratified_folds, sweep_C
from svm_playground.blocks import setting
from svm_playground.blocks.kinds import SmallPicture
from svm_playground.scene.action_types import Action
from svm_playground.scene.fits import Fitted, kernel_arguments
from svm_playground.scene.hidden import hidden
from svm_playground.scene.memo import Memo
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.rbf_width import sigma_of
from svm_playground.scene.scales import clamp_gamma, natural_gamma, to_model_space
from svm_playground.scene.state import Scene
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.jobs import Job
from svm_playground.views.small_boards import small_picture, small_window
from svm_playground.wording import short

SAMPLE = 600
_CELL_SECONDS = 1.0
# A cell is marked as under- or overfitted when it validates this much worse than the best.
CLEARLY_WORSE = 0.04
# With more mean slack than this a model has hardly used its points, whatever its training accuracy.
# It cannot have overfitted, unless γ is so many times the natural one that each point stands alone.
_STIFF_SLACK, _LOCAL_GAMMA = 0.5, 3


@dataclass(frozen=True)
class Score:
    """One model. `test` is NaN without test points, and `folds` is empty without cross-validation."""

    C: float
    other: float
    train: float
    test: float
    folds: Array
    supports: int
    is_stiff: bool
    certified: bool
    predicted: NDArray[np.int8]
    picture: SmallPicture

    @property
    def validation(self) -> float:
        return float(self.folds.mean()) if len(self.folds) else np.nan


@dataclass(frozen=True)
class Grid:
    """`other` is the second setting, "gamma" or "degree"; the linear kernel has none, and one dummy value."""

    points: Points
    Cs: tuple[float, ...]
    other: str
    others: tuple[float, ...]
    scores: list[Score]
    is_done: bool
    refusal: str
    can_open: bool
    rule: str
    in_sigma: bool

    @property
    def other_symbol(self) -> str:
        return {"gamma": "σ" if self.in_sigma else "γ", "degree": "degree", "": ""}[self.other]

    def written(self, other: float) -> float:
        """A value of the second setting, in the visitor's notation."""
        return float(f"{sigma_of(other):.3g}") if self.in_sigma else other

    def at(self, row: int, column: int) -> Score | None:
        place = column * len(self.Cs) + row
        return self.scores[place] if place < len(self.scores) else None

    def table(self, name: str) -> Array:
        """A row for each C, with NaN where the work has not yet come."""
        values = np.full(len(self.Cs) * len(self.others), np.nan)
        values[: len(self.scores)] = [getattr(score, name) for score in self.scores]
        return values.reshape(len(self.others), len(self.Cs)).T

    @property
    def best(self) -> Score | None:
        """By cross-validation alone. A tie goes to the simplest model: the smallest γ or degree, then C."""
        if not (self.is_done and self.scores and len(self.scores[0].folds)):
            return None
        return max(self.scores, key=lambda score: round(score.validation, 9))

    def name(self, score: Score) -> str:
        other = f", {self.other_symbol} = {short(self.written(score.other))}" if self.other else ""
        return f"C = {short(score.C)}{other}"

    def opens(self, score: Score) -> list[Action]:
        if not self.can_open:
            return []
        return setting(
            C=score.C, hard=False, **({self.other: score.other} if self.other else {}), view="board"
        )


def diagnosis(score: Score, best: Score | None) -> str:
    """Of the clearly worse models, one that learns its own points well overfits; the others underfit."""
    if best is None or score.validation > best.validation - CLEARLY_WORSE:
        return "best" if score is best else ""
    is_learnt = (
        score.train >= best.train or score.train - score.validation > best.train - score.train + CLEARLY_WORSE
    )
    return "overfits" if is_learnt and not score.is_stiff else "underfits"


def grid_values(scene: Scene) -> tuple[tuple[float, ...], str, tuple[float, ...]]:
    view, uses = scene.view, scene.model.k.parameters()
    if not uses:
        return view.Cs or (0.001, 0.003, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0), "", (0.0,)
    Cs = view.Cs or (0.01, 0.1, 1.0, 10.0, 100.0)
    if "degree" in uses:
        return Cs, "degree", view.degrees or (1, 2, 3, 4, 5)
    around = {clamp_gamma(float(f"{natural_gamma(scene) * 10.0**power:.2g}")) for power in range(-2, 3)}
    return Cs, "gamma", view.gammas or tuple(sorted(around))


def varied(scene: Scene) -> tuple[str, str]:
    """The settings for which the grid has its own values."""
    return "C", grid_values(scene)[1] or "C"


def _scores(scene: Scene, points: Points, folds: NDArray[np.int64] | None) -> Iterator[Score]:
    (Cs, other, others), window = grid_values(scene), small_window(scene)
    is_mean, test = scene.view.rule == "mean", points.is_test
    for value in others:
        model = replace(scene.model, hard=False, **({other: value} if other else {}))  # type: ignore[arg-type]
        is_local = model.k.is_local and model.gamma > _LOCAL_GAMMA * natural_gamma(scene)
        for cell in sweep_C(
            points.training_X,
            points.training_signs,
            Cs,
            folds,
            standardise=model.standardise,
            full_X=to_model_space(points.training_X, model.scaling),
            mean_rule=is_mean,
            seconds=_CELL_SECONDS,
            **kernel_arguments(model),
        ):
            fit = Fitted.of(points, replace(model, C=cell.C), cell.solution)
            drawn = fit.with_mean_rule() if is_mean else fit
            right = ~drawn.wrong
            yield Score(
                cell.C,
                value,
                float(right[~test].mean()),
                float(right[test].mean()) if test.any() else np.nan,
                cell.fold_scores,
                int(np.count_nonzero(cell.solution.alpha)),
                bool(cell.solution.slack.mean() > _STIFF_SLACK) and not is_local,
                cell.certified,
                np.where(drawn.f > 0, 1, -1).astype(np.int8),
                small_picture(drawn, window, margins=not other),
            )


_jobs: Memo[Job[Score]] = Memo(48)


def grid_of(scene: Scene, *, advance: bool) -> Grid:
    points, view, values = points_of(scene.data), scene.view, grid_values(scene)
    try:
        folds = stratified_folds(points.training_signs, view.folds, scene.data.seed)
    except InputError:
        folds = None
    # The settings that the grid itself varies, or ignores, must not restart it.
    fixed = replace(scene.model, C=1.0, hard=False, solver="auto", degree=1)
    fixed = fixed if values[1] == "degree" else replace(fixed, gamma=1.0, coef0=1.0)
    job = _jobs.get(
        (scene.data, fixed, values, view.folds, view.rule),
        lambda: Job(partial(_scores, scene, points, folds)),
    )
    if advance:
        job.advance()
    is_done, can_open = job.is_done, not hidden(scene) & set(varied(scene))
    in_sigma = notation_of(scene).uses_sigma(scene.model)
    return Grid(points, *values, list(job.results), is_done, job.refusal, can_open, view.rule, in_sigma)
