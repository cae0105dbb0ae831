"""Classifiers, the values that they give each point, and the one that is a Scene's fit."""

import math
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from svm_core import Solution
from svm_core.certificate import Certificate
from svm_core.decision import Decision
from svm_core.diagnosis import alpha_is_unique, is_separable
from svm_core.fitting import read_problem
from svm_core.linalg import Array
from svm_core.metrics import misclassified
from svm_core.model_selection import mean_rule_bias
from svm_core.solution import Problem
from svm_core.tasks.nu import NuSolution
from svm_playground.scene.kernels import check_columns
from svm_playground.scene.points import Points
from svm_playground.scene.scales import axes_in_model_space, to_model_space
from svm_playground.scene.state import Model
from svm_playground.wording import class_labels

# Slack below this is the solver's rounding, not a point inside the margin.
NO_SLACK = 1e-7
_ON_BOUNDARY = 1e-13
# With a duality gap above this, the picture may look nothing like the optimum's.
_WIDE_GAP = 0.01


class Kind(IntEnum):
    OUTSIDE = 0
    FREE = 1
    BOUNDED = 2
    TEST = 3
    UNDECIDED = 4


@dataclass(frozen=True, eq=False)
class Unfitted:
    """Points for which there is no fit. `hint` says why, and `by_hand` what an edit could do about it."""

    points: Points
    hint: str
    lacks: Literal["points", "separation", "digits or time", "a boundary", "a usable ν"]
    by_hand: str = ""
    nu_range: tuple[float, float] | None = None


def cause_in(message: str) -> str:
    """The core's messages end with a sentence of advice to a programmer. This is the rest."""
    cause, stop, _ = message.rpartition(". ")
    return f"{cause}." if stop else message


def caveat_of(certificate: Certificate, flaw: str) -> str:
    if certificate.optimal:
        return ""
    if flaw:
        return cause_in(certificate.reason)
    doubt = "" if abs(certificate.gap) < _WIDE_GAP else ", and may be far from the optimum"
    return f"This fit is approximate{doubt}. {cause_in(certificate.reason)}"


def kinds_of(alpha: Array, bounds: Array | float) -> NDArray[np.int64]:
    return np.select([alpha == 0, alpha == bounds], [Kind.OUTSIDE, Kind.BOUNDED], Kind.FREE)


def without_specks(f: Array, is_training: NDArray[np.bool_]) -> Array:
    """Rounding must not choose the class of a point that lies on the boundary."""
    return np.where(np.abs(f) <= _ON_BOUNDARY * np.abs(f[is_training]).max(), 0.0, f)


@dataclass(frozen=True, eq=False)
class Classifier:
    """Any decision function on some points: a fit, a solver's iterate, a lift, a line drawn by hand.

    `decision` works in the model's space. `name` says what this is, where the model's settings do not.
    The properties cover every point; test points have α = ξ = 0.
    """

    points: Points
    model: Model
    decision: Decision
    name: str
    training_alpha: Array | None = None
    # Given only where α can lie exactly on them, so that the kinds of point mean something.
    training_bounds: Array | None = None
    # Why the kernel is not known to be an inner product here. Then ‖w‖ and the objective mean little.
    flaw: str = ""

    def instead(
        self, decision: Decision, name: str, alpha: Array | None = None, bounds: Array | None = None
    ) -> "Classifier":
        """Another decision function on the same points."""
        return Classifier(self.points, self.model, decision, name, alpha, bounds, self.flaw)

    @property
    def w(self) -> Array | None:
        return self.decision.w

    @property
    def b(self) -> float:
        return self.decision.b

    @cached_property
    def w_norm(self) -> float:
        if (w := self.w) is not None:
            return math.hypot(*w)
        centres, weights = self.decision.centres, self.decision.weights
        squared = float(weights @ self.decision.kernel.expansion(centres, centres, weights))
        return math.sqrt(abs(squared) if self.flaw else max(squared, 0))

    @property
    def is_constant(self) -> bool:
        return self.w_norm == 0

    @cached_property
    def f(self) -> Array:
        return self.decision(to_model_space(self.points.X, self.model.scaling))

    @cached_property
    def alpha(self) -> Array:
        """NaN for a classifier that has none."""
        if self.training_alpha is None:
            return np.full(len(self.points), np.nan)
        return self.points.spread(self.training_alpha)

    @cached_property
    def slack(self) -> Array:
        shortfall = self._shortfall()
        return self.points.spread(np.where(shortfall > NO_SLACK, shortfall, 0.0))

    def _shortfall(self) -> Array:
        return (1 - self.points.signs * self.f)[~self.points.is_test]

    def loss(self, costs: Array) -> float:
        """ΣCᵢξᵢ. Under a hard margin it is 0 or ∞."""
        slack = self.slack[~self.points.is_test]
        return float(costs[slack > 0] @ slack[slack > 0])

    @cached_property
    def kinds(self) -> NDArray[np.int64]:
        test, bounds = self.points.is_test, self.training_bounds
        if bounds is None:
            return np.where(test, Kind.TEST, Kind.UNDECIDED)
        return np.where(test, Kind.TEST, kinds_of(self.alpha, self.points.spread(bounds)))

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        return misclassified(self.points.signs, self.f)

    def on_grid(self, xs: Array, ys: Array) -> Array:
        """f at every (x, y), given in the user's units; one row for each y."""
        # A number line has no up or down, so f is the same at every height.
        ys = np.zeros_like(ys) if self.points.has_one_feature else ys
        return self.decision.grid(*axes_in_model_space(xs, ys, self.model.scaling))


@dataclass(frozen=True, eq=False, kw_only=True)
class Fitted(Classifier):
    """The solver's answer for this model. Where the solution has a value, that exact one is used."""

    solution: Solution

    @staticmethod
    def of(points: Points, model: Model, solution: Solution, name: str = "") -> "Fitted":
        flaw = found.cause if (found := solution.problem.K.flaw) else ""
        return Fitted(
            points, model, solution.decision, name, solution.alpha, solution.bounds, flaw, solution=solution
        )

    @property
    def b(self) -> float:
        return self.solution.b

    @cached_property
    def w_norm(self) -> float:
        return self.solution.w_norm

    @cached_property
    def f(self) -> Array:
        test = self.points.is_test
        f = self.points.spread(self.solution.margins) * self.points.signs
        if test.any():
            f[test] = self.decision(to_model_space(self.points.X[test], self.model.scaling))
        return without_specks(f, ~test)

    def _shortfall(self) -> Array:
        return self.solution.slack

    @property
    def certificate(self) -> Certificate:
        return self.solution.certificate

    @property
    def is_stationary(self) -> bool:
        """The KKT conditions hold. Without a flaw, that is to be optimal."""
        return self.solution._answer.stationary

    @property
    def caveat(self) -> str:
        """Empty for an optimal fit."""
        return caveat_of(self.solution.certificate, self.flaw)

    @cached_property
    def separable(self) -> bool | None:
        return is_separable(self.solution)

    @cached_property
    def alpha_is_unique(self) -> bool:
        return alpha_is_unique(self.solution)

    def with_mean_rule(self) -> Classifier:
        decision = self.decision.with_b(mean_rule_bias(self.solution))
        return self.instead(decision, "b as the mean over all support vectors")


@dataclass(frozen=True, eq=False, kw_only=True)
class NuFitted(Fitted):
    """A ν-SVM. It is also the optimum for the equivalent C, which its model holds."""

    nu: NuSolution

    @staticmethod
    def of_nu(points: Points, model: Model, nu: NuSolution) -> "NuFitted":
        return NuFitted(**vars(Fitted.of(points, replace(model, C=nu.C), nu._solution)), nu=nu)


Fit = Fitted | Unfitted


def kernel_arguments(model: Model) -> dict[str, Any]:
    """The arguments that `fit` shares with the grid."""
    return {"kernel": model.k, "class_weight": "balanced" if model.balanced else None}


def problem_of(points: Points, model: Model) -> Problem:
    check_columns(model.k, len(points.input_names), points.is_wide)
    X, C = to_model_space(points.training_X, model.scaling), math.inf if model.hard else model.C
    return read_problem(X, points.training_signs, C, **kernel_arguments(model))


def missing_class(points: Points) -> Unfitted | None:
    """What the points lack, if no settings could fit them."""
    if not len(points):
        by_hand = f"Click the board to add some{' of each class' * points.has_classes}."
        return Unfitted(points, "There are no points yet.", "points", by_hand)
    if points.task == "regression" and points.has_one_feature:
        return Unfitted(points, "Regression needs a second column, which it predicts.", "points")
    present = np.unique(points.members[~points.is_test])
    if not points.has_classes:
        return None if len(present) else Unfitted(points, "No point trains.", "points", "Add one.")
    if len(present) > 1:
        return None
    label = class_labels(points.class_names)[int(0 in present)]
    return Unfitted(
        points, "An SVM needs two classes to train on.", "points", f"Add a point of class {label}."
    )
