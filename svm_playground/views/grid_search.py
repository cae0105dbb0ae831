"""The fits behind the grid, one at a time, so that a search of any size can pause after each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from svm_core.class_codes import signs_of
from svm_core.driver import Clock
from svm_core.linalg import Array
from svm_core.model_selection import fold_scores, solutions_along_C
from svm_playground.blocks.kinds import SmallPicture
from svm_playground.scene.fits import Classifier, Fitted, Kind, Unfitted, cause_in, kernel_arguments
from svm_playground.scene.fitting import SECONDS_AT_REST, fit_points
from svm_playground.scene.points import Others, Points
from svm_playground.scene.scales import natural_gamma, scaling_of, to_model_space
from svm_playground.scene.state import Model, Scene
from svm_playground.scene.task_fits import AnyFit, TaskFit, Voting
from svm_playground.scene.task_settings import NO_PAIR, UNUSED
from svm_playground.views.grid_measures import measure_of
from svm_playground.views.small_boards import small_picture, small_window

# A fit's time grows with its points, up to that of the board's own fit.
_FEWEST_SECONDS, _POINTS_A_SECOND = 0.5, 300
# With more mean slack than this a model has hardly used its points, whatever its training accuracy.
# It cannot have overfitted, unless γ is so many times the natural one that each point stands alone.
_STIFF_SLACK, _LOCAL_GAMMA = 0.5, 3
IN_A_FOLD = "One fold has no fit. "


def first_setting(task: str) -> str:
    """What the grid's rows vary."""
    return "nu" if "C" in UNUSED[task] else "C"


def uses_mean_rule(scene: Scene, points: Points) -> bool:
    return scene.view.rule == "mean" and points.is_plain


class Fold(NamedTuple):
    score: float
    doubt: str
    failure: str = ""


@dataclass(frozen=True, eq=False)
class Score:
    """One model, by its task's measure. A value is NaN where it has no points or no fit.

    `validation` is what chooses the best, and `folds` is empty without cross-validation. `doubt` says why one
    of its fits is not certified, and `failure` why one could not be made.
    """

    first: float
    other: float
    folds: Array
    failure: str
    train: float = np.nan
    test: float = np.nan
    validation: float = np.nan
    supports: float = np.nan
    is_stiff: bool = False
    doubt: str = ""
    # A packed row for each binary digit of the predicted classes, since many searches are kept.
    class_bits: NDArray[np.uint8] = field(default_factory=lambda: np.empty((0, 0), np.uint8))
    picture: SmallPicture | None = None

    def predicted(self, rows: NDArray[np.intp]) -> NDArray[np.int64]:
        bits = np.unpackbits(self.class_bits, axis=1)[:, rows]
        return signs_of(2 ** np.arange(len(bits)) @ bits)


Result = Fold | Score


@dataclass(frozen=True, eq=False)
class Search:
    """For each of the `others`, it goes along the `firsts` in each fold and then on all the training points.

    Two classes with a C take the core's route along C, which shares one Gram matrix among a row's fits.
    """

    scene: Scene
    points: Points
    firsts: tuple[float, ...]
    other: str
    others: tuple[float, ...]
    folds: NDArray[np.int64] | None

    @property
    def _fold_count(self) -> int:
        return 0 if self.folds is None else self.scene.view.folds

    @property
    def fit_count(self) -> int:
        return len(self.firsts) * len(self.others) * (self._fold_count + 1)

    @property
    def _seconds(self) -> float:
        # Among k classes, a point is in k − 1 or k of the SVMs.
        count = len(self.points.training_signs) * max(len(self.points.class_names) - 1, 1)
        return min(max(count / _POINTS_A_SECOND, _FEWEST_SECONDS), SECONDS_AT_REST)

    def results(self, done: Sequence[Result] = ()) -> Iterator[Result]:
        """One for each fit after those that are `done`."""
        results = list(done)
        while len(results) < self.fit_count:
            for result in self._rest_of_sweep(results):
                results.append(result)
                yield result

    def _rest_of_sweep(self, done: Sequence[Result]) -> Iterator[Result]:
        sweep, row = divmod(len(done), len(self.firsts))
        column, fold = divmod(sweep, self._fold_count + 1)
        firsts, other = self.firsts[row:], self.others[column]
        model = replace(self.scene.model, hard=False, solver="auto")
        model = _with(model, self.other, other) if self.other else model
        step = len(self.firsts)
        # For each cell, its folds so far.
        earlier = [
            [each for each in done[place - fold * step : place : step] if isinstance(each, Fold)]
            for place in range(len(done), len(done) + len(firsts))
        ]
        if fold < self._fold_count:
            yield from self._in_fold(model, firsts, np.asarray(self.folds == fold), earlier)
            return
        for first, fit, folds in zip(firsts, self._fits(model, firsts), earlier, strict=True):
            yield self._score(first, other, fit, folds)

    def _in_fold(
        self,
        model: Model,
        firsts: Sequence[float],
        held: NDArray[np.bool_],
        earlier: Sequence[Sequence[Fold]],
    ) -> Iterator[Fold]:
        points, fit = self.points, None
        if points.is_plain:
            settings: dict[str, Any] = {**kernel_arguments(model), "seconds": self._seconds}
            settings |= {"standardise": model.standardise, "mean_rule": uses_mean_rule(self.scene, points)}
            scores = fold_scores(points.training_X, points.training_signs, firsts, held, **settings)
            yield from (Fold(*score) for score in scores)
            return
        points, model = _holding_out(points, model, held)
        for first, folds in zip(firsts, earlier, strict=True):
            # The cell can have no score any more, and to refuse a ν takes longer than a fit.
            if folds and folds[-1].failure:
                yield folds[-1]
                continue
            fit = fit_points(
                points,
                _with(model, first_setting(points.task), first),
                Clock(self._seconds, advises=False),
                fit,
            )
            if isinstance(fit, Unfitted):
                yield Fold(np.nan, "", IN_A_FOLD + _failure(fit))
            else:
                yield Fold(measure_of(points.task).of(fit, held), fit.certificate.reason)

    def _fits(self, model: Model, firsts: Sequence[float]) -> Iterator[AnyFit]:
        points = self.points
        models = [_with(model, first_setting(points.task), first) for first in firsts]
        if not points.is_plain:
            # Cold, as on the board: α need not be unique, and the cell counts its support vectors.
            return (fit_points(points, each, Clock(self._seconds, advises=False)) for each in models)
        X, settings = to_model_space(points.training_X, model.scaling), kernel_arguments(model)
        solutions = solutions_along_C(X, points.training_signs, firsts, seconds=self._seconds, **settings)
        return (Fitted.of(points, *pair) for pair in zip(models, solutions, strict=True))

    def _score(self, first: float, other: float, fit: AnyFit, folds: Sequence[Fold]) -> Score:
        scene, is_test, measure = self.scene, self.points.is_test, measure_of(self.points.task)
        scores = np.array([fold.score for fold in folds])
        if isinstance(fit, Unfitted):
            return Score(first, other, scores, _failure(fit))
        drawn: Classifier | TaskFit = fit
        if isinstance(fit, TaskFit):
            drawn = fit = fit.seen_in(scene.with_view(pair=NO_PAIR))
        elif uses_mean_rule(scene, self.points):
            drawn = fit.with_mean_rule()
        test, model = measure.of(drawn, is_test), fit.model
        is_held = scene.view.choose == "held" and measure.is_score
        is_local = model.k.is_local and model.gamma > _LOCAL_GAMMA * natural_gamma(scene)
        # A grid along one setting has large boards, on which coarse borders between votes would wobble.
        size = 0.9 if isinstance(fit, Voting) and not self.other else 0.3
        return Score(
            first,
            other,
            scores,
            failure=next((fold.failure for fold in folds if fold.failure), ""),
            train=measure.of(drawn, ~is_test),
            test=test,
            validation=test if is_held else float(scores.mean()) if folds else np.nan,
            supports=int(np.isin(fit.kinds, (Kind.FREE, Kind.BOUNDED)).sum()),
            is_stiff=_mean_slack(fit) > _STIFF_SLACK and not is_local,
            doubt=fit.certificate.reason or next((fold.doubt for fold in folds if fold.doubt), ""),
            class_bits=_class_bits(drawn),
            picture=small_picture(drawn, small_window(scene), size=size, margins=not self.other),
        )


def _with(model: Model, name: str, value: Any) -> Model:
    return replace(model, **{name: value})


def _holding_out(points: Points, model: Model, held: NDArray[np.bool_]) -> tuple[Points, Model]:
    """The training points, with a fold as their test set. The rest alone set the scale, so nothing leaks."""
    points = points.among(~points.is_test)
    others = points.given_others and Others.of(points.others.names, points.others.values, held)
    points = replace(points, is_test=held, given_others=others)
    return points, replace(model, scaling=scaling_of(points.training_X)) if model.standardise else model


def _failure(fit: Unfitted) -> str:
    """Without the range of ν that works, which differs from cell to cell and from fold to fold."""
    return cause_in(fit.hint) if fit.lacks == "a usable ν" else fit.hint


def _mean_slack(fit: Fitted | TaskFit) -> float:
    """In half-widths of the margin, which only classes have."""
    parts = fit.parts if isinstance(fit, Voting) else [fit.solution] if isinstance(fit, Fitted) else []
    return max((float(part.slack.mean()) for part in parts), default=0.0)


def _class_bits(fit: Classifier | TaskFit) -> NDArray[np.uint8]:
    members = fit.predicted if isinstance(fit, Voting) else (fit.f > 0).astype(np.intp)
    digits = np.arange(max(len(fit.points.class_names) - 1, 0).bit_length())
    return np.packbits(members >> digits[:, None] & 1, axis=1)
