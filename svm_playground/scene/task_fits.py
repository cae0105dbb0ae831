"""The fits that are more than one two-class boundary in the board's plane."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from svm_core.certificate import Certificate
from svm_core.decision import Decision
from svm_core.gram import Gram
from svm_core.linalg import Array
from svm_core.metrics import misclassified
from svm_core.solution import Solution
from svm_core.tasks.multiclass import Contest, tally, winners, worst
from svm_core.tasks.nu import NuSolution
from svm_core.tasks.one_class import OneClass, without_rounding
from svm_core.tasks.regression import Regression
from svm_playground.scene.fits import (
    NO_SLACK,
    Classifier,
    Fit,
    Kind,
    Unfitted,
    caveat_of,
    kinds_of,
    without_specks,
)
from svm_playground.scene.pairs import picked_contest
from svm_playground.scene.points import Points
from svm_playground.scene.scales import axes_in_model_space, inputs_at, model_inputs, model_targets
from svm_playground.scene.slices import slice_of
from svm_playground.scene.state import Model, Scene

_Solved = TypeVar("_Solved", Regression, OneClass)


def _flaw(*matrices: Gram) -> str:
    return next((K.flaw.cause for K in matrices if K.flaw), "")


@dataclass(frozen=True, eq=False)
class TaskFit(ABC):
    """The properties cover every point, and come from all of its columns. Test points have α = ξ = 0.

    `values` has a row for each point, and a column for each of the `decisions`, which work in the model's
    space. `slice` is where the picture cuts the other columns.
    """

    points: Points
    model: Model
    certificate: Certificate
    flaw: str
    decisions: list[Decision]
    values: Array
    slice: Array

    @property
    @abstractmethod
    def alpha(self) -> Array: ...

    @property
    @abstractmethod
    def slack(self) -> Array: ...

    @property
    @abstractmethod
    def kinds(self) -> NDArray[np.int64]: ...

    @property
    def decision(self) -> Decision | None:
        """The one function that is drawn, if there is only one."""
        return self.decisions[0]

    @property
    def f(self) -> Array:
        return self.values[:, 0]

    @property
    def wrong(self) -> NDArray[np.bool_]:
        return np.zeros(len(self.points), dtype=bool)

    @property
    def caveat(self) -> str:
        return caveat_of(self.certificate, self.flaw)

    def seen_in(self, scene: Scene) -> Self:
        return replace(self, slice=slice_of(scene))

    def inputs_at(self, places: Array) -> Array:
        return inputs_at(self.points, self.model, places, self.slice)

    def grid(self, decision: Decision, xs: Array, ys: Array) -> Array:
        """f at every (x, y) of the slice, given in the user's units; one row for each y."""
        ys = np.zeros_like(ys) if self.points.has_one_feature else ys
        rest = self.inputs_at(np.zeros((1, 2)))[0, 2:]
        return decision.grid(*axes_in_model_space(xs, ys, self.model.scaling), rest)


@dataclass(frozen=True, eq=False)
class Voting(TaskFit):
    """Classes, by a two-class SVM for each contest. α, ξ and f are those of the part in `focus`, or NaN.

    A class without training points is in no contest. With `nu`, the model's C is the equivalent one.
    """

    contests: list[Contest]
    parts: list[Solution]
    focus: int | None
    nu: NuSolution | None

    @staticmethod
    def of(
        points: Points,
        model: Model,
        contests: list[Contest],
        parts: list[Solution],
        nu: NuSolution | None = None,
    ) -> "Voting":
        X, decisions = model_inputs(points, model), [part.decision for part in parts]
        values = np.column_stack([without_specks(decision(X), ~points.is_test) for decision in decisions])
        flaw = _flaw(*(part.problem.K for part in parts))
        shared = points, model, worst(parts), flaw, decisions, values, points.others.centres
        return Voting(*shared, contests, parts, 0 if len(parts) == 1 else None, nu)

    def seen_in(self, scene: Scene) -> "Voting":
        contest = picked_contest(scene)
        focus = self.contests.index(contest) if contest in self.contests else self.focus
        return replace(self, slice=slice_of(scene), focus=focus)

    @property
    def decision(self) -> Decision | None:
        return None if self.focus is None else self.decisions[self.focus]

    def rows(self, part: int) -> NDArray[np.intp]:
        """The points that the part trains on."""
        rows = self.contests[part].rows(self.points.members)
        return rows[~self.points.is_test[rows]]

    @cached_property
    def sides(self) -> NDArray[np.int64]:
        """Each point's y in the part in focus: 0 for one that takes no part."""
        sides = np.zeros(len(self.points), dtype=np.int64)
        if self.focus is not None:
            contest, members = self.contests[self.focus], self.points.members
            rows = contest.rows(members)
            sides[rows] = np.where(members[rows] == contest.plus, 1, -1)
        return sides

    def _in_focus(self, name: str) -> Array:
        values = np.where(self.sides, 0.0, np.nan)
        if self.focus is not None:
            values[self.rows(self.focus)] = getattr(self.parts[self.focus], name)
        return values

    @cached_property
    def alpha(self) -> Array:
        return self._in_focus("alpha")

    @cached_property
    def slack(self) -> Array:
        slack = self._in_focus("slack")
        return np.where(slack <= NO_SLACK, 0.0, slack)

    @property
    def f(self) -> Array:
        return np.full(len(self.points), np.nan) if self.focus is None else self.values[:, self.focus]

    @cached_property
    def kinds(self) -> NDArray[np.int64]:
        """Without a focus, a point counts as bounded if it is so in any part, and else as free likewise."""
        kinds = np.full(len(self.points), Kind.OUTSIDE.value)
        for at in range(len(self.parts)) if self.focus is None else [self.focus]:
            rows, part = self.rows(at), self.parts[at]
            kinds[rows] = np.maximum(kinds[rows], kinds_of(part.alpha, part.bounds))
        takes_no_part = (self.sides == 0) & (self.focus is not None)
        return np.select([self.points.is_test, takes_no_part], [Kind.TEST, Kind.UNDECIDED], kinds)

    @cached_property
    def predicted(self) -> NDArray[np.intp]:
        """By all the parts, whatever the focus."""
        return self.winners(self.values)

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        return np.asarray(self.predicted != self.points.members)

    @property
    def on_wrong_side(self) -> NDArray[np.bool_]:
        """Of the part in focus, whatever the votes say."""
        return np.asarray((self.sides != 0) & misclassified(self.sides, self.f))

    @property
    def is_against_rest(self) -> bool:
        return self.contests[0].minus is None

    def winners(self, values: Array) -> NDArray[np.intp]:
        found = winners(self.contests, values)
        return np.array([contest.plus for contest in self.contests])[found] if self.is_against_rest else found

    def votes(self, values: Array) -> Array:
        """A column for each class, up to the last that trains. Against the rest, a part votes only for."""
        return tally(self.contests, values)[0]

    def is_tied(self, values: Array) -> NDArray[np.bool_]:
        votes = self.votes(values)
        return np.asarray((votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1)


@dataclass(frozen=True, eq=False)
class _OneFunction(TaskFit, Generic[_Solved]):
    solution: _Solved

    @classmethod
    def of(cls, points: Points, model: Model, solution: _Solved, f: Decision | None = None) -> Self:
        """`f` stands in for a solution that was not found in the model's space."""
        f, flaw = f or solution._decision, _flaw(solution._sample.K)
        values = f(model_inputs(points, model))[:, None]
        return cls(points, model, solution.certificate, flaw, [f], values, points.others.centres, solution)

    @cached_property
    def alpha(self) -> Array:
        return self.points.spread(self.solution.alpha)

    def _kinds(self, bound: float) -> NDArray[np.int64]:
        bounds = self.points.spread(bound * self.solution._sample.weights)
        return np.where(self.points.is_test, Kind.TEST, kinds_of(np.abs(self.alpha), bounds))


class Curve(_OneFunction[Regression]):
    """Regression of the board's y. Its f, ξ and ε are in the model's units, and `alpha` is α − α*."""

    @cached_property
    def residuals(self) -> Array:
        return model_targets(self.points, self.model) - self.f

    @cached_property
    def slack(self) -> Array:
        # Only a point at its bound can lie outside the tube. Any other excess is the solver's rounding.
        excess = np.abs(self.residuals) - self.model.epsilon
        return np.where((self.kinds == Kind.BOUNDED) & (excess > NO_SLACK * self._size), excess, 0.0)

    @property
    def _size(self) -> float:
        return float(np.ptp(model_targets(self.points, self.model)))

    @cached_property
    def kinds(self) -> NDArray[np.int64]:
        return self._kinds(self.solution._C)

    def in_user_units(self, f: Array) -> Array:
        return f * self.model.scaling.y_unit + self.model.scaling.y_centre

    @property
    def predicted(self) -> Array:
        return self.in_user_units(self.f)

    def along(self, xs: Array, decision: Decision | None = None) -> Array:
        """The prediction at each x of the slice, in the user's units."""
        return self.in_user_units(self.grid(decision or self.decisions[0], xs, self._no_height)[0])

    @property
    def _no_height(self) -> Array:
        return np.array([self.model.scaling.y_centre])

    @cached_property
    def least_squares(self) -> Decision:
        """The ordinary line or plane, whatever the kernel."""
        training = ~self.points.is_test
        X, targets = (each(self.points, self.model)[training] for each in (model_inputs, model_targets))
        centre, sizes = X.mean(axis=0), np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), np.inf)
        w = np.linalg.lstsq((X - centre) / sizes, targets - targets.mean())[0] / sizes
        return Decision.plane(w, centre, targets.mean())

    @property
    def predicted_by_least_squares(self) -> Array:
        return self.in_user_units(self.least_squares(model_inputs(self.points, self.model)))


class Region(_OneFunction[OneClass]):
    """One class. A point is `wrong` if it is an outlier."""

    @cached_property
    def f(self) -> Array:
        return self.tidied(self.values[:, 0])

    def tidied(self, f: Array) -> Array:
        return without_rounding(f, self.solution._zero)

    @cached_property
    def slack(self) -> Array:
        return np.where(self.wrong & ~self.points.is_test, -self.f, 0.0)

    @cached_property
    def kinds(self) -> NDArray[np.int64]:
        return self._kinds(1.0)

    @cached_property
    def wrong(self) -> NDArray[np.bool_]:
        return self.f < 0


AnyFit = Fit | TaskFit
# All that the board can draw.
Drawn = Classifier | TaskFit | Unfitted


def two_class_fit(fit: AnyFit) -> Fit:
    """For what has a meaning only with two classes and a C, in the board's own columns."""
    if fit.points.is_plain and not isinstance(fit, TaskFit):
        return fit
    return Unfitted(fit.points, "This is only for two classes and a C, in two columns.", "a boundary")
