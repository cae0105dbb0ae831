"""The fits behind the grid, one at a time, so that a search of any size can pause after each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svm_core import Solution
from svm_core.linalg import Array
from svm_core.model_selection import FoldScore, fold_scores, solutions_along_C
from svm_playground.blocks.kinds import SmallPicture
from svm_playground.scene.fits import Fitted, kernel_arguments
from svm_playground.scene.fitting import SECONDS_AT_REST
from svm_playground.scene.points import Points
from svm_playground.scene.scales import natural_gamma, to_model_space
from svm_playground.scene.state import Model, Scene
from svm_playground.views.small_boards import small_picture, small_window

# A fit's time grows with its points, up to that of the board's own fit.
_FEWEST_SECONDS, _POINTS_A_SECOND = 0.5, 300
# With more mean slack than this a model has hardly used its points, whatever its training accuracy.
# It cannot have overfitted, unless γ is so many times the natural one that each point stands alone.
_STIFF_SLACK, _LOCAL_GAMMA = 0.5, 3


@dataclass(frozen=True, eq=False)
class Score:
    """One model. An accuracy is NaN where it has no points, and `folds` is empty without cross-validation.

    `validation` is what chooses the best. `doubt` says why one of its fits is not certified, if one is not.
    """

    C: float
    other: float
    train: float
    test: float
    validation: float
    folds: Array
    supports: int
    is_stiff: bool
    doubt: str
    positive_bits: NDArray[np.uint8]
    picture: SmallPicture

    def predicted(self, rows: NDArray[np.intp]) -> NDArray[np.int64]:
        return np.where(np.unpackbits(self.positive_bits)[rows], 1, -1)


Result = FoldScore | Score


@dataclass(frozen=True, eq=False)
class Search:
    """For each of the `others`, it goes along C in each fold and then on all the training points."""

    scene: Scene
    points: Points
    Cs: tuple[float, ...]
    other: str
    others: tuple[float, ...]
    folds: NDArray[np.int64] | None

    @property
    def _fold_count(self) -> int:
        return 0 if self.folds is None else self.scene.view.folds

    @property
    def fit_count(self) -> int:
        return len(self.Cs) * len(self.others) * (self._fold_count + 1)

    def results(self, done: Sequence[Result] = ()) -> Iterator[Result]:
        """One for each fit after those that are `done`."""
        results = list(done)
        while len(results) < self.fit_count:
            for result in self._rest_of_sweep(results):
                results.append(result)
                yield result

    def _rest_of_sweep(self, done: Sequence[Result]) -> Iterator[Result]:
        sweep, row = divmod(len(done), len(self.Cs))
        column, fold = divmod(sweep, self._fold_count + 1)
        X, signs, Cs, value = (
            self.points.training_X,
            self.points.training_signs,
            self.Cs[row:],
            self.others[column],
        )
        model = replace(self.scene.model, hard=False, **({self.other: value} if self.other else {}))  # type: ignore[arg-type]
        seconds = min(max(len(X) / _POINTS_A_SECOND, _FEWEST_SECONDS), SECONDS_AT_REST)
        settings: dict[str, Any] = {**kernel_arguments(model), "seconds": seconds}
        if fold < self._fold_count:
            is_mean = self.scene.view.rule == "mean"
            yield from fold_scores(
                X,
                signs,
                Cs,
                np.asarray(self.folds == fold),
                standardise=model.standardise,
                mean_rule=is_mean,
                **settings,
            )
            return
        solutions = solutions_along_C(to_model_space(X, model.scaling), signs, Cs, **settings)
        for place, (C, solution) in enumerate(zip(Cs, solutions, strict=True), len(done)):
            same_C = done[place - fold * len(self.Cs) : place : len(self.Cs)]
            folds = [score for score in same_C if isinstance(score, FoldScore)]
            yield self._score(replace(model, C=C), value, solution, folds)

    def _score(self, model: Model, value: float, solution: Solution, folds: Sequence[FoldScore]) -> Score:
        scene, is_test, fit = self.scene, self.points.is_test, Fitted.of(self.points, model, solution)
        drawn = fit.with_mean_rule() if scene.view.rule == "mean" else fit
        right, accuracies = ~drawn.wrong, np.array([score.accuracy for score in folds])
        test = _mean(right[is_test])
        is_local = model.k.is_local and model.gamma > _LOCAL_GAMMA * natural_gamma(scene)
        return Score(
            C=model.C,
            other=value,
            train=_mean(right[~is_test]),
            test=test,
            validation=test if scene.view.choose == "held" else _mean(accuracies),
            folds=accuracies,
            supports=int(np.count_nonzero(solution.alpha)),
            is_stiff=bool(solution.slack.mean() > _STIFF_SLACK) and not is_local,
            doubt=solution.certificate.reason or next((score.doubt for score in folds if score.doubt), ""),
            positive_bits=np.packbits(drawn.f > 0),
            picture=small_picture(drawn, small_window(scene), margins=not self.other),
        )


def _mean(values: Array | NDArray[np.bool_]) -> float:
    return float(values.mean()) if len(values) else np.nan
