"""The script's steps for several classes, more columns, ν, regression and one class."""

from typing import Any, NamedTuple

import numpy as np

from svm_core.linalg import Array
from svm_playground.exports import script_steps as shared
from svm_playground.exports import task_steps as code
from svm_playground.exports.script_parts import estimator_arguments, kernel_code, listed
from svm_playground.scene.fits import NuFitted
from svm_playground.scene.kernels import Features, Typed
from svm_playground.scene.task_fits import Curve, Region, TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL

_Fit = TaskFit | NuFitted


class _Task(NamedTuple):
    """`settings` have scikit-learn's names. `training` and `comparison` are for its `estimator`."""

    settings: tuple[str, ...]
    estimator: str
    training: str
    comparison: str


_SAME_F = code.SAME_F.format(values="decision_function")
_TASKS = {
    "classify": _Task(("C",), "SVC", "X, y", _SAME_F),
    "nu": _Task(("nu",), "NuSVC", "X, y", _SAME_F),
    SEVERAL: _Task(("C",), "SVC", "X, labels", code.SAME_CLASSES),
    "regression": _Task(("C", "epsilon"), "SVR", "X, t", code.SAME_F.format(values="predict")),
    "one-class": _Task(("nu",), "OneClassSVM", "X", _SAME_F),
}


def task_steps(caption: str, fit: _Fit) -> list[tuple[str, str]]:
    return [
        ("The points", _data(caption, fit)),
        ("The model", _model(fit)),
        ("The dual quadratic program", f"{_solver(fit)}\n\n\n{code.FINISH}"),
        ("The fit", _program(fit)),
        ("The results", _results(fit)),
        ("The same fit in scikit-learn", _scikit_learn(fit)),
    ]


def _data(caption: str, fit: _Fit) -> str:
    points, classes = fit.points, f"CLASSES = {fit.points.class_names!r}"
    # The names, the column after the inputs in words, its variable, and its values.
    by_task: dict[str, tuple[str, str, str, list[Any]]] = {
        SEVERAL: (f"{classes}  # y = 0, 1, 2, ...\n", "y, ", "y_all", [points.members]),
        "regression": (f"TARGET = {points.axis_names[1]!r}\n", "the target t, ", "t_all", [points.X[:, 1]]),
        "one-class": ("", "", "", []),
    }
    of_two = f"{classes}  # y = -1, y = +1\n", "y, ", "y_all", [points.signs]
    names, outcome, variable, values = by_task.get(points.task, of_two)
    columns = (points.ids + 1, *points.input_values.T, *values, points.is_test.astype(int))
    rows = listed(zip(*(column.tolist() for column in columns), strict=True))
    data = code.DATA.format(
        caption=caption, inputs=points.input_names, names=names, outcome=outcome, rows=rows
    )
    return data + f"\n{variable} = DATA[:, -2]" * bool(variable)


def _is_centred(fit: _Fit) -> bool:
    """One class is parted from the origin, which must therefore stay."""
    return fit.model.k.is_linear and not isinstance(fit, Region)


def _model(fit: _Fit) -> str:
    model, others, parts = fit.model, fit.points.others, []
    shown, scaling = len(fit.points.input_names) - len(others.names), [*map(float, model.scaling)]
    if model.standardise:
        centre, unit = scaling[:shown] + others.centres.tolist(), scaling[2:][:shown] + others.units.tolist()
        parts.append(shared.STANDARDISE.format(centre=centre, unit=unit))
    if isinstance(fit, Curve):
        parts.append(code.SCALE_TARGETS.format(centre=scaling[1], unit=scaling[3]))
    parts += [shared.CENTRE] * _is_centred(fit)
    parts += [code.PAD] * (shown == 1 and isinstance(model.k, Features | Typed))
    settings = [f"{name} = {float(getattr(model, name))!r}" for name in _TASKS[fit.points.task].settings]
    parts.append("C = np.inf  # a hard margin" if model.hard else "\n".join(settings))
    return "\n\n".join([*parts, f"\n{kernel_code(model)}\n", code.GRAM])


def _solver(fit: _Fit) -> str:
    if not fit.flaw:
        return f"{shared.SOLVE}\n\n\n{code.BY_CVXOPT}"
    return code.BY_SMO.format(starts="\n".join(f"    [\n{listed(c.tolist())}\n    ]," for c in _starts(fit)))


def _starts(fit: _Fit) -> list[Array]:
    """The c of each program, as the script states it."""
    if isinstance(fit, Curve):
        return [np.append(np.maximum(fit.solution.alpha, 0), np.minimum(fit.solution.alpha, 0))]
    if isinstance(fit, Region):
        return [fit.solution.alpha]
    assert isinstance(fit, Voting | NuFitted)
    parts = fit.parts if isinstance(fit, Voting) else [fit.solution]
    return [part.alpha * part.problem.y / (part.bounds if fit.nu else 1) for part in parts]


def _is_against_rest(fit: _Fit) -> bool:
    return isinstance(fit, Voting) and fit.is_against_rest


def _program(fit: _Fit) -> str:
    rest, balanced = _is_against_rest(fit), fit.model.balanced and not fit.model.hard
    parts, winner = (code.EACH_AND_REST, code.LARGEST_F) if rest else (code.PAIRS, code.MOST_VOTES)
    return {
        "classify": code.TWO_CLASSES.format(cost=code.BALANCED_COST if balanced else code.COST),
        "nu": code.NU,
        SEVERAL: code.SEVERAL.format(parts=parts, winner=winner),
        "regression": code.REGRESSION,
        "one-class": code.ONE_CLASS,
    }[fit.points.task]


def _results(fit: _Fit) -> str:
    task, linear = fit.points.task, fit.model.k.is_linear
    lines = [code.W] * linear + [code.UNCENTRE] * _is_centred(fit)
    if task == SEVERAL:
        lines += [code.EACH_PART.format(w=" w = {w[j]}," * linear), code.SUPPORT, ""]
        return "\n".join([*lines, code.ACCURACY.format(right="predicted == y_all")])
    lines += [*[code.PRINT_W] * linear, code.PRINT_B, code.SUPPORT]
    if not fit.points.has_classes:
        return "\n".join([*lines, code.ERRORS if isinstance(fit, Curve) else f"\n{code.OUTLIERS}"])
    lines += [code.WIDTH] * (not fit.flaw) + [code.BOUNDS_OF_NU] * (task == "nu")
    return "\n".join([*lines, "", code.ACCURACY.format(right="(f > 1e-9) == (y_all > 0)")])


def _scikit_learn(fit: _Fit) -> str:
    model, task = fit.model, _TASKS[fit.points.task]
    settings = ["C=2 * np.abs(c).max()"] if model.hard else [f"{name}={name}" for name in task.settings]
    imports = f"from sklearn.svm import {task.estimator}"
    estimator = f"{task.estimator}({estimator_arguments(model, *settings)}, tol=1e-6, max_iter=1_000_000)"
    if _is_against_rest(fit):
        imports = f"from sklearn.multiclass import OneVsRestClassifier\n    {imports}"
        estimator = f"OneVsRestClassifier({estimator})"
    return code.SCIKIT_LEARN.format(
        imports=imports,
        note=shared.NO_HARD_MARGIN * model.hard,
        estimator=estimator,
        training=task.training,
        comparison=task.comparison,
    )
