"""The number that the grid gives a model in each task, and how it is written."""

from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from svm_playground.scene.fits import Classifier
from svm_playground.scene.points import Points
from svm_playground.scene.task_fits import Curve, TaskFit
from svm_playground.wording import short


class Measure:
    """Accuracy. Where `is_score`, more is better and 1 is perfect, so it can choose the best cell."""

    name: ClassVar = "accuracy"
    column: ClassVar = "accuracy"
    is_score: ClassVar[bool] = True
    is_share: ClassVar[bool] = True
    meaning: ClassVar = ""
    fewest_points: ClassVar = 1

    def of(self, fit: Classifier | TaskFit, rows: NDArray[np.bool_]) -> float:
        return self._of(fit, rows) if rows.sum() >= self.fewest_points else np.nan

    def _of(self, fit: Classifier | TaskFit, rows: NDArray[np.bool_]) -> float:
        return float(np.mean(~fit.wrong[rows]))

    def by_chance(self, points: Points) -> float:
        return 1 / len(points.class_names)

    def written(self, value: float, decimals: int = 1) -> str:
        """`decimals` are those of a percentage."""
        return f"{value:.{decimals}%}"

    def in_words(self, value: float, decimals: int = 1) -> str:
        """Where no title says what the number is."""
        return self.written(value, decimals)

    def bare(self, value: float) -> str:
        return self.written(value).removesuffix("%")


class _RSquared(Measure):
    name = "R²"
    column = "r2"
    is_share = False
    meaning = "A perfect model has R² = 1. One that always says the mean has 0, and a worse one has less."
    fewest_points = 2

    def _of(self, fit: Classifier | TaskFit, rows: NDArray[np.bool_]) -> float:
        assert isinstance(fit, Curve)
        targets = fit.points.X[rows, 1]
        errors, size = targets - fit.predicted[rows], np.ptp(targets)
        if not size:
            # As in scikit-learn, but for the rounding error of a perfect fit.
            return float(np.abs(errors).max() <= 1e-12 * abs(targets[0]))
        return float(1 - np.mean((errors / size) ** 2) / np.var((targets - targets[0]) / size))

    def by_chance(self, points: Points) -> float:
        return 0.0

    def written(self, value: float, decimals: int = 1) -> str:
        if value <= -10:
            return short(value, 2)
        return f"{value:z.{decimals + 2}f}".replace("-", "−")

    def in_words(self, value: float, decimals: int = 1) -> str:
        return f"R² = {self.written(value, decimals)}"

    def bare(self, value: float) -> str:
        return self.written(value, 0)


class _Outliers(Measure):
    name = "share of outliers"
    column = "outliers"
    is_score = False

    def _of(self, fit: Classifier | TaskFit, rows: NDArray[np.bool_]) -> float:
        return float(np.mean(fit.wrong[rows]))

    def by_chance(self, points: Points) -> float:
        return 0.0


def measure_of(task: str) -> Measure:
    return {"regression": _RSquared, "one-class": _Outliers}.get(task, Measure)()
