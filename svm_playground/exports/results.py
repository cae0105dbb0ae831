"""A result of svm_core as a figure: the Scene and the shown model that stand for it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svm_core import InputError, Solution
from svm_core.class_codes import signs_of
from svm_core.decision import Decision
from svm_core.gram import Gram
from svm_core.kernels import Kernel, Symmetrised
from svm_core.linalg import Array
from svm_core.tasks.multiclass import Multiclass
from svm_core.tasks.nu import NuSolution
from svm_core.tasks.one_class import OneClass
from svm_core.tasks.regression import Regression
from svm_playground.drawing.plotly_traces import Json
from svm_playground.exports.figure import board_figure
from svm_playground.readout.captions import settings_line
from svm_playground.scene.class_names import UNNAMED
from svm_playground.scene.fits import Fitted, NuFitted
from svm_playground.scene.kernels import KERNELS
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.state import Data, Model, OwnPoints, Scene
from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.views.shown import Shown
from svm_playground.wording import counted, short

Result = Solution | NuSolution | Multiclass | Regression | OneClass


@dataclass(frozen=True)
class _AlongX(Kernel):
    """A function of one feature, as the board asks for it: at (x, 0)."""

    f: Decision

    def matrix(self, A: Array, B: Array) -> Array:
        return replace(self.f, kernel=self.f.kernel.with_gaps())(A[:, :1])[:, None]


def result_figure(result: Result) -> Json:
    match result:
        case Solution():
            return _of_two_classes(result)
        case NuSolution():
            return _of_nu(result)
        case Multiclass():
            return _of_several(result)
        case Regression():
            return _of_curve(result)
        case OneClass():
            return _of_region(result)
    raise InputError(
        "figure takes the Solution that svm_core.fit returns, or the result of one of its relatives, "
        f"not a {type(result).__name__}."
    )


def _of_two_classes(solution: Solution) -> Json:
    K, data = solution.problem.K, _labelled(solution, "classify")
    fit = Fitted.of(points_of(data), _model_with(K, solution.bounds), solution)
    return _figure(data, fit, _settings(data, fit.model, K, solution.bounds))


def _of_nu(result: NuSolution) -> Json:
    solution = result._solution
    K, data = solution.problem.K, _labelled(solution, "nu")
    model = replace(_model_with(K), nu=float(solution.alpha.sum() / solution.bounds.sum()))
    fit = NuFitted.of_nu(points_of(data), model, result)
    return _figure(data, fit, _settings(data, model, K, solution.bounds))


def _of_several(result: Multiclass) -> Json:
    contests, parts, members = result._contests, result._parts, result._members
    K, bounds = parts[0].problem.K, np.concatenate([part.bounds for part in parts])
    X = np.empty((len(members), K.points.shape[1]))
    for contest, part in zip(contests, parts, strict=True):
        X[contest.rows(members)] = part.problem.K.points
    data = _data(X, result._columns, "classify", signs_of(members), result.classes)
    model = replace(_model_with(K, bounds), strategy="ovr" if contests[0].minus is None else "ovo")
    fit = Voting.of(points_of(data), model, contests, parts)
    return _figure(data, fit, _settings(data, model, K, bounds))


def _of_region(result: OneClass) -> Json:
    K, weights = result._sample.K, result._sample.weights
    data = _data(K.points, result._sample.columns, "one-class")
    model = replace(_model_with(K), nu=float(result.alpha.sum() / weights.sum()))
    return _figure(data, Region.of(points_of(data), model, result), _settings(data, model, K, weights))


def _of_curve(result: Regression) -> Json:
    K, f, bounds = result._sample.K, result._decision, result._C * result._sample.weights
    if (count := K.points.shape[1]) != 1:
        raise InputError(
            f"A figure of a regression needs one feature, and this one has {counted(count, 'feature')}."
        )
    X = np.column_stack([K.points, result._targets])
    data = _data(X, [*(result._sample.columns or ["x"]), "target"], "regression")
    model = replace(_model_with(K, bounds), epsilon=result._epsilon)
    fit = Curve.of(
        points_of(data), model, result, Decision(_AlongX(f), np.zeros((1, 2)), 0.0, np.ones(1), 0.0)
    )
    return _figure(data, fit, _settings(data, model, K, bounds))


def _labelled(solution: Solution, task: str) -> Data:
    problem = solution.problem
    return _data(problem.K.points, problem.columns, task, problem.y, solution.classes)


def _data(X: Array, columns: Sequence[Any], task: str, signs: Any = 1, classes: Any = UNNAMED) -> Data:
    if (count := X.shape[1]) != 2:
        raise InputError(
            f"A figure needs a fit to two features, and this one has {counted(count, 'feature')}."
        )
    across, up = map(str, columns or Points.axis_names)
    rows = np.column_stack([X, np.broadcast_to(signs, len(X))])
    own = OwnPoints((across, up), tuple(map(str, classes)), rows.tobytes())
    return Data("own", test=0, task=task, classes=len(classes), own=own, cap=len(X))


def _kernel(K: Gram) -> Kernel:
    return K.kernel.original if isinstance(K.kernel, Symmetrised) else K.kernel


def _model_with(K: Gram, bounds: Array | float = 1.0) -> Model:
    """A Scene cannot name a function. The sigmoid stands in, since drawing assumes nothing of its shape."""
    kernel, C = _kernel(K), float(np.max(bounds))
    name = next((name for name, kind in KERNELS.items() if type(kernel) is kind), "sigmoid")
    parameters = {parameter: getattr(kernel, parameter) for parameter in kernel.parameters()}
    return Model(name, C=C, hard=math.isinf(C), **parameters)


def _settings(data: Data, model: Model, K: Gram, bounds: Array) -> str:
    kernel, low, high = _kernel(K), float(bounds.min()), float(bounds.max())
    # The linear kernel has no parameters to list.
    named = model if model.k == kernel else replace(model, kernel="linear")
    line = settings_line(named, task=data.chosen_task)
    line = line.replace(f"{named.k.label} kernel", f"{kernel.label} kernel")
    if low < high and (cost := f"C = {short(high)}") in line:
        return line.replace(cost, f"weighted C = {short(low)} to {short(high)}")
    return line + ", weighted points" * (low < high)


def _figure(data: Data, fit: Fitted | TaskFit, settings: str) -> Json:
    return board_figure(Shown(Scene(data, fit.model), fit, fit), description=settings)
