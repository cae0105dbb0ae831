"""What a lesson can say about a fit, such as `train_errors == 0`, and how it changes a scene to say it."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from urllib.parse import parse_qsl

import numpy as np

from svm_core import InputError
from svm_playground.scene.actions import apply_action
from svm_playground.scene.changes import change_setting
from svm_playground.scene.fits import Classifier, Fit, Fitted, Kind, Unfitted
from svm_playground.scene.points import points_of
from svm_playground.scene.setting_kinds import Number, Switch
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.views import beat, compare, lift, others, saddle
from svm_playground.views.shown import show
from svm_playground.wording import quoted


@dataclass(frozen=True)
class Situation:
    """A scene with its fit, and the scene that the step began with."""

    scene: Scene
    fit: Fit
    start: Scene

    def meets(self, conditions: "Iterable[Condition]") -> bool:
        return all(condition.holds(self) for condition in conditions)


def _errors(fit: Classifier | Unfitted, *, test: bool = False) -> float:
    return float(fit.wrong[fit.points.is_test == test].sum()) if isinstance(fit, Classifier) else math.nan


def _changed_points(now: Situation) -> int:
    before, after = (
        {(int(point_id), *row) for point_id, *row in np.column_stack([points.ids, points.X, points.signs])}
        for points in (points_of(now.start.data), points_of(now.scene.data))
    )
    return len({point[0] for point in before ^ after})


def _moved(now: Situation) -> np.ndarray:
    """The ids of the step's own points that are now somewhere else."""
    before, after = points_of(now.start.data), points_of(now.scene.data)
    ids, earlier, later = np.intersect1d(before.ids, after.ids, return_indices=True)
    return np.asarray(ids[(before.X[earlier] != after.X[later]).any(axis=1)])


def _moved_of_kind(now: Situation, *kinds: Kind) -> float:
    """By what each point was when the step began."""
    start = show(now.start).optimum
    if not isinstance(start, Fitted):
        return math.nan
    return int(np.isin(start.points.ids[np.isin(start.kinds, kinds)], _moved(now)).sum())


def _drift(now: Situation, fit: Fitted) -> float:
    """The most that f has changed, at the places of the step's own points."""
    start = show(now.start).optimum
    if not isinstance(start, Fitted):
        return math.nan
    return float(
        np.abs(
            fit.solution.decision_function(start.solution.problem.K.points) - start.f[~start.points.is_test]
        ).max()
    )


ANY_SCENE: dict[str, Callable[[Situation], float]] = {
    "has_fit": lambda now: isinstance(now.fit, Fitted),
    "points": lambda now: len(now.fit.points.training_signs),
    "changed_points": _changed_points,
    "moved_support_vectors": lambda now: _moved_of_kind(now, Kind.FREE, Kind.BOUNDED),
    "moved_bounded": lambda now: _moved_of_kind(now, Kind.BOUNDED),
    "straight": lambda now: now.scene.model.k.is_linear,
    "shows_test": lambda now: now.scene.view.shown == "test",
    "changed_settings": lambda now: sum(
        value != getattr(now.start.model, name) for name, value in vars(now.scene.model).items()
    ),
    "toy_dual": lambda now: saddle.dual_function(now.scene.view.multiplier, now.scene.view.bound),
}
FITTED: dict[str, Callable[[Situation, Fitted], float]] = {
    "train_errors": lambda _, fit: _errors(fit),
    "test_errors": lambda _, fit: _errors(fit, test=True),
    "errors_at_lower_C": lambda now, fit: _errors(show(now.scene.with_model(C=fit.model.C / 1.3)).optimum),
    "true_kernel": lambda _, fit: not fit.flaw,
    "separable": lambda _, fit: bool(fit.separable),
    "support_vectors": lambda _, fit: int(np.count_nonzero(fit.alpha)),
    "free": lambda _, fit: int(np.sum(fit.kinds == Kind.FREE)),
    "bounded": lambda _, fit: int(np.sum(fit.kinds == Kind.BOUNDED)),
    "with_slack": lambda _, fit: int(np.count_nonzero(fit.slack)),
    "width": lambda _, fit: 2 / fit.solution.w_norm if fit.solution.w_norm else math.inf,
    "objective": lambda _, fit: fit.solution.certificate.primal,
    "dual_objective": lambda _, fit: fit.solution.certificate.dual,
    "gap": lambda _, fit: abs(fit.solution.certificate.gap),
    "iterations": lambda now, fit: (
        compare.solve_alone(fit.solution.problem, now.scene.view.problem).iterate.number
    ),
    "b": lambda _, fit: fit.b,
    "b_range": lambda _, fit: fit.solution.b_interval[1] - fit.solution.b_interval[0],
    "mean_rule_shift": lambda _, fit: abs(fit.with_mean_rule().b - fit.b),
    "drift": _drift,
    "line_errors": lambda now, fit: int(np.sum(beat.score(now.scene, fit).margins <= 0)),
    "line_margin": lambda now, fit: float(beat.score(now.scene, fit).margins.min()),
    "line_width": lambda now, fit: 2 / beat.score(now.scene, fit).norm,
    "line_excess": lambda now, fit: beat.score(now.scene, fit).total / fit.solution.certificate.dual - 1,
    "lift_errors": lambda now, fit: _errors(lift.in_the_plane(now.scene, fit)),
    "logistic_move": lambda now, fit: others.moves(now.scene, fit).get("logistic", math.nan),
    "perceptron_stops": lambda _, fit: others.lines(fit)["perceptron"].converged,
    "perceptron_errors": lambda _, fit: _errors(fit.instead(others.lines(fit)["perceptron"].decision, "")),
}
# Written with a point's number, as in alpha[4].
OF_POINT: dict[str, Callable[[Situation, Fitted], np.ndarray]] = {
    "alpha": lambda _, fit: fit.alpha,
    "slack": lambda _, fit: fit.slack,
    "margin": lambda _, fit: fit.f * fit.points.signs,
    "moved": lambda now, fit: np.isin(fit.points.ids, _moved(now)),
}
_COMPARISONS: dict[str, Callable[[float, float], bool]] = {
    "==": lambda value, stated: math.isclose(value, stated, rel_tol=1e-6, abs_tol=1e-9),
    "~": lambda value, stated: math.isclose(value, stated, rel_tol=0.02),
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_NUMERIC_SETTINGS = [name for name, setting in SETTINGS.items() if isinstance(setting, Number | Switch)]


@dataclass(frozen=True)
class Condition:
    text: str
    fact: str
    point: int | None
    comparison: str
    stated: float

    def value(self, now: Situation) -> float:
        """NaN if the fact needs a fit or a point that is not there. No comparison holds then."""
        if self.fact in ANY_SCENE:
            return ANY_SCENE[self.fact](now)
        if self.fact in _NUMERIC_SETTINGS:
            return float(now.scene.setting(self.fact))
        if not isinstance(now.fit, Fitted):
            return math.nan
        if self.point is not None:
            return float(
                next(iter(OF_POINT[self.fact](now, now.fit)[now.fit.points.ids == self.point - 1]), math.nan)
            )
        try:
            return FITTED[self.fact](now, now.fit)
        except InputError:
            return math.nan

    def holds(self, now: Situation) -> bool:
        return _COMPARISONS[self.comparison](self.value(now), self.stated)


def read_condition(text: str) -> Condition:
    parts = re.fullmatch(
        r"(\w+)(?:\[([0-9]{1,6})\])? *(==|~|<=?|>=?) *(-?[0-9]+(?:\.[0-9]+)?(?:e-?[0-9]+)?)", text.strip()
    )
    if not parts:
        raise InputError(f"{quoted(text)} is not a condition such as “train_errors == 0”.")
    fact, point, comparison, stated = parts.groups()
    if fact not in (OF_POINT if point else (*ANY_SCENE, *FITTED, *_NUMERIC_SETTINGS)):
        raise InputError(f"there is no fact {quoted(fact)}{' about a point' * bool(point)}.")
    return Condition(text.strip(), fact, int(point) if point else None, comparison, float(stated))


def changed(scene: Scene, changes: str) -> Scene:
    """Apply settings as in a link, and the edits `move=point,x,y`, `erase=point` and `add=x,y,class`."""
    for name, text in parse_qsl(changes, keep_blank_values=True):
        if name in SETTINGS:
            scene = change_setting(scene, name, SETTINGS[name].parse(text))
        elif name in ("move", "erase", "add"):
            # A lesson's edit may land off the screen, so the axes need not hold still.
            scene = _edited(scene, name, text).with_view(window=scene.view.window)
        else:
            raise InputError(f"{quoted(name)} is neither a setting nor move, erase or add.")
    return scene


def _edited(scene: Scene, kind: str, text: str) -> Scene:
    points = points_of(scene.data)
    try:
        numbers = [float(word) for word in text.split(",")]
        if kind == "add":
            return apply_action(scene, {"type": "add", "point": numbers})
        index = (points.ids + 1).tolist().index(numbers[0])
    except ValueError:
        raise InputError(f"{kind}={quoted(text)} does not name a point with plain numbers.") from None
    return apply_action(
        scene, {"type": kind, "index": index, "at": points.X[index].tolist(), "to": numbers[1:]}
    )
