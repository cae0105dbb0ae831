"""What a link asks about a fit, and what can be asked about it."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core import InputError
from svm_playground.formulas import read_numbers
from svm_playground.readout import tidy_w
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.kernels import Features
from svm_playground.scene.question_settings import ASKABLE
from svm_playground.wording import quoted

# More would not fit in the field, and nobody finds them by hand.
_MOST_SUPPORT_VECTORS = 30


def askable(fit: Fit) -> list[str]:
    """The parts that have an answer. Only a certified optimum can mark."""
    if not isinstance(fit, Fitted) or not fit.solution.certificate.optimal:
        return []
    senseless = {
        "w": fit.w is None and not isinstance(fit.model.k, Features),
        "margin": fit.is_constant,
        "support": np.count_nonzero(fit.alpha) > _MOST_SUPPORT_VECTORS,
    }
    return [part for part in ASKABLE if not senseless.get(part)]


@dataclass(frozen=True)
class Question:
    """`point` is the number of the point whose α is asked for, and `at` the prediction's place as typed."""

    fit: Fitted
    point: int
    at: str

    @property
    def _features(self) -> int:
        return 1 if self.fit.points.has_one_feature else 2

    @property
    def w(self) -> list[float]:
        """With a typed φ, in its feature space."""
        kernel, decision = self.fit.model.k, self.fit.decision
        if isinstance(kernel, Features):
            w = kernel.w(decision.centres, decision.weights)
            return list(np.where(np.abs(w) < 1e-11 * np.abs(w).max(), 0.0, w))
        return tidy_w(self.fit)[: self._features]

    @property
    def index(self) -> int:
        """Of that point, among the training points."""
        numbers = self.fit.points.training_numbers.tolist()
        if self.point not in numbers:
            raise InputError(f"There is no training point {self.point}, so its α cannot be asked for.")
        return int(numbers.index(self.point))

    @property
    def place(self) -> tuple[float, float]:
        try:
            numbers = list(read_numbers(self.at))
        except InputError:
            numbers = []
        if not self._features <= len(numbers) <= 2 or any(numbers[self._features :]):
            example = "2.5, 1" if self._features > 1 else "2.5"
            raise InputError(f"The prediction needs a place such as {example}, not {quoted(self.at)}.")
        return numbers[0], sum(numbers[1:], 0.0)

    @property
    def f_range(self) -> tuple[float, float]:
        """f at that place, for the lowest and the highest optimal b."""
        with np.errstate(all="ignore"):
            f = float(self.fit.on_grid(*np.reshape(self.place, (2, 1)))[0, 0]) - self.fit.b
        if not math.isfinite(f):
            raise InputError(f"f has no value at {quoted(self.at)}. Choose a place nearer to the points.")
        low, high = self.fit.solution.b_interval
        return f + low, f + high

    def flaw(self, part: str) -> str:
        """Why this part cannot be asked. Empty if it can."""
        if part not in askable(self.fit):
            return f"{quoted(ASKABLE[part])} cannot be asked for with these points and this model."
        try:
            _ = (part == "alpha" and self.index) or (part == "prediction" and self.f_range)
        except InputError as error:
            return str(error)
        return ""
