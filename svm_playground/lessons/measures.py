"""The facts that a lesson can name, and how each is measured. docs/lessons.md lists them."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from svm_core import Solution
from svm_core.linalg import Array
from svm_playground.readout.tasks import root_mean_square
from svm_playground.scene.fits import Classifier, Fitted, Kind, Unfitted
from svm_playground.scene.pairs import picked_contest
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import model_inputs, whole_window
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import AnyFit, Curve, Region, TaskFit, Voting
from svm_playground.views import beat, compare, lift, others, saddle
from svm_playground.views.shown import optimum_of

_SUPPORTING = (Kind.FREE, Kind.BOUNDED)
_SAMPLES_ACROSS = 150


@dataclass(frozen=True)
class Moment:
    """A scene with its fit, and the scene that the step began with."""

    scene: Scene
    fit: AnyFit
    start: Scene


class Family(NamedTuple):
    """Facts that have a meaning for the same fits. One whose name ends in [] has a value for each point."""

    needs: str
    takes: Callable[[Fitted | TaskFit], bool]
    facts: dict[str, Callable[[Moment, Any], Any]]


def _errors(fit: Classifier | AnyFit, *, test: bool = False) -> float:
    return math.nan if isinstance(fit, Unfitted) else float(fit.wrong[fit.points.is_test == test].sum())


def _changed_points(now: Moment) -> int:
    before, after = (
        {(int(point_id), *row) for point_id, *row in np.column_stack([points.ids, points.X, points.signs])}
        for points in (points_of(now.start.data), points_of(now.scene.data))
    )
    return len({point[0] for point in before ^ after})


def _moved(now: Moment) -> np.ndarray:
    """The ids of the step's own points that are now somewhere else."""
    before, after = points_of(now.start.data), points_of(now.scene.data)
    ids, earlier, later = np.intersect1d(before.ids, after.ids, return_indices=True)
    return np.asarray(ids[(before.X[earlier] != after.X[later]).any(axis=1)])


def _moved_of_kind(now: Moment, *kinds: Kind) -> float:
    """By what each point was when the step began."""
    start = optimum_of(now.start)
    if isinstance(start, Unfitted):
        return math.nan
    return int(np.isin(start.points.ids[np.isin(start.kinds, kinds)], _moved(now)).sum())


def _drift(now: Moment, fit: Fitted | TaskFit) -> float:
    """The most that f has changed, at the places of the step's own points."""
    start = optimum_of(now.start)
    if isinstance(start, Unfitted) or start.points.input_names != fit.points.input_names:
        return math.nan
    assert fit.decision
    training = ~start.points.is_test
    return float(
        np.abs(fit.decision(model_inputs(start.points, start.model)[training]) - start.f[training]).max()
    )


def _count(fit: Fitted | TaskFit, *kinds: Kind) -> int:
    return int(np.isin(fit.kinds, kinds).sum())


def _share(fit: Fitted | TaskFit, count: int) -> float:
    return count / len(fit.points.training_signs)


def _part(fit: Fitted | Voting) -> Solution:
    return fit.solution if isinstance(fit, Fitted) else fit.parts[fit.focus or 0]


def _margins(_: Moment, fit: Fitted | Voting) -> Array:
    sides = fit.points.signs if isinstance(fit, Fitted) else fit.sides
    return np.where(sides, sides * fit.f, np.nan)


def _tied_share(now: Moment, fit: Voting) -> float:
    left, right, bottom, top = whole_window(now.scene)
    xs, ys = np.linspace((left, bottom), (right, top), _SAMPLES_ACROSS).T
    values = np.column_stack([fit.grid(decision, xs, ys).ravel() for decision in fit.decisions])
    return float(fit.is_tied(values).mean())


def _misplaced(_: Moment, fit: Voting) -> Array:
    """Whether the slice has another winner at each point's place than all of the point's columns give."""
    inputs = fit.inputs_at(fit.points.X)
    return np.asarray(fit.winners(np.column_stack([f(inputs) for f in fit.decisions])) != fit.predicted)


def _rms_error(fit: Curve, predicted: Array, *, test: bool = False) -> float:
    errors = (fit.points.X[:, 1] - predicted)[fit.points.is_test == test]
    return root_mean_square(errors) if len(errors) else math.nan


def _slope(fit: Curve, w: Array | None) -> float:
    return math.nan if w is None else float(w[0] * fit.model.scaling.y_unit / fit.model.scaling.x_unit)


ANY_SCENE: dict[str, Callable[[Moment], float]] = {
    "has_fit": lambda now: not isinstance(now.fit, Unfitted),
    "points": lambda now: len(now.fit.points.training_signs),
    "changed_points": _changed_points,
    "moved_support_vectors": lambda now: _moved_of_kind(now, *_SUPPORTING),
    "moved_bounded": lambda now: _moved_of_kind(now, Kind.BOUNDED),
    "straight": lambda now: now.scene.model.k.is_linear,
    "shows_test": lambda now: now.scene.view.shown == "test",
    "shows_pair": lambda now: picked_contest(now.scene) is not None,
    "against_rest": lambda now: now.scene.data.class_count > 2 and now.scene.model.strategy == "ovr",
    "columns": lambda now: len(now.fit.points.input_names),
    "changed_settings": lambda now: sum(
        value != getattr(now.start.model, name) for name, value in vars(now.scene.model).items()
    ),
    "toy_dual": lambda now: saddle.dual_function(now.scene.view.multiplier, now.scene.view.bound),
}
# fmt: off
FAMILIES = (
    Family("a fit", lambda _: True, {
        "true_kernel": lambda _, fit: not fit.flaw,
        "support_vectors": lambda _, fit: _count(fit, *_SUPPORTING),
        "support_share": lambda _, fit: _share(fit, _count(fit, *_SUPPORTING)),
        "free": lambda _, fit: _count(fit, Kind.FREE),
        "bounded": lambda _, fit: _count(fit, Kind.BOUNDED),
        "moved[]": lambda now, fit: np.isin(fit.points.ids, _moved(now)),
    }),
    Family("one SVM, so choose a pair", lambda fit: fit.decision is not None, {
        "with_slack": lambda _, fit: np.sum(fit.slack > 0),
        "slack_share": lambda _, fit: _share(fit, np.sum(fit.slack > 0)),
        "drift": _drift,
        "alpha[]": lambda _, fit: fit.alpha,
        "slack[]": lambda _, fit: fit.slack,
    }),
    Family("classes", lambda fit: fit.points.has_classes, {
        "train_errors": lambda _, fit: _errors(fit),
        "test_errors": lambda _, fit: _errors(fit, test=True),
        "misclassified[]": lambda _, fit: fit.wrong,
    }),
    Family("two classes, or a pair", lambda fit: fit.points.has_classes and fit.decision is not None, {
        "width": lambda _, fit: 2 / _part(fit).w_norm if _part(fit).w_norm else math.inf,
        "objective": lambda _, fit: _part(fit).certificate.primal,
        "dual_objective": lambda _, fit: _part(fit).certificate.dual,
        "gap": lambda _, fit: abs(_part(fit).certificate.gap),
        "b": lambda _, fit: _part(fit).b,
        "b_range": lambda _, fit: _part(fit).b_interval[1] - _part(fit).b_interval[0],
        "margin[]": _margins,
    }),
    Family("two classes and a C, in two columns", lambda fit: fit.points.is_plain, {
        "errors_at_lower_C": lambda now, fit: _errors(optimum_of(now.scene.with_model(C=fit.model.C / 1.3))),
        "separable": lambda _, fit: bool(fit.separable),
        "iterations": lambda now, fit: (
            compare.solve_alone(fit.solution.problem, now.scene.view.problem).iterate.number
        ),
        "mean_rule_shift": lambda _, fit: abs(fit.with_mean_rule().b - fit.b),
        "line_errors": lambda now, fit: int(np.sum(beat.score(now.scene, fit).margins <= 0)),
        "line_margin": lambda now, fit: float(beat.score(now.scene, fit).margins.min()),
        "line_width": lambda now, fit: 2 / beat.score(now.scene, fit).norm,
        "line_excess": lambda now, fit: beat.score(now.scene, fit).total / fit.solution.certificate.dual - 1,
        "lift_errors": lambda now, fit: _errors(lift.in_the_plane(now.scene, fit)),
        "logistic_move": lambda now, fit: others.moves(now.scene, fit).get("logistic", math.nan),
        "perceptron_stops": lambda _, fit: others.lines(fit)["perceptron"].converged,
        "perceptron_errors": lambda _, fit: (
            _errors(fit.instead(others.lines(fit)["perceptron"].decision, ""))
        ),
    }),
    Family("several classes, or classes in more columns", lambda fit: isinstance(fit, Voting), {
        "svms": lambda _, fit: len(fit.parts),
        "tied_share": _tied_share,
        "tied[]": lambda _, fit: fit.is_tied(fit.values),
        "predicted[]": lambda _, fit: fit.predicted + 1,
        "misplaced": lambda now, fit: _misplaced(now, fit).sum(),
        "misplaced[]": _misplaced,
    }),
    Family("task=nu", lambda fit: fit.points.task == "nu", {"equivalent_C": lambda _, fit: fit.model.C}),
    Family("task=one-class", lambda fit: isinstance(fit, Region), {
        "outliers": lambda _, fit: _errors(fit),
        "test_outliers": lambda _, fit: _errors(fit, test=True),
        "outlier[]": lambda _, fit: fit.wrong,
    }),
    Family("task=regression", lambda fit: isinstance(fit, Curve), {
        "in_tube": lambda _, fit: np.sum(fit.slack[~fit.points.is_test] == 0),
        "rms_error": lambda _, fit: _rms_error(fit, fit.predicted),
        "test_rms_error": lambda _, fit: _rms_error(fit, fit.predicted, test=True),
        "squares_error": lambda _, fit: _rms_error(fit, fit.predicted_by_least_squares),
        "test_squares_error": lambda _, fit: _rms_error(fit, fit.predicted_by_least_squares, test=True),
        "slope": lambda _, fit: _slope(fit, fit.decision.w),
        "squares_slope": lambda _, fit: _slope(fit, fit.least_squares.w),
    }),
)
# fmt: on
FAMILY_OF = {fact: family for family in FAMILIES for fact in family.facts}
