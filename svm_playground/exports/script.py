"""A script and a notebook that rebuild the fit with NumPy and CVXOPT alone."""

import json

from svm_playground.exports import script_steps as code
from svm_playground.exports.script_parts import estimator_arguments, kernel_code, listed
from svm_playground.exports.task_script import task_steps
from svm_playground.scene.fits import Fitted, NuFitted
from svm_playground.scene.kernels import Features
from svm_playground.scene.state import Model
from svm_playground.scene.task_fits import TaskFit

_TITLE = "A support vector machine from the SVM playground, rebuilt with NumPy and CVXOPT"
_INSTALL = "pip install --prefer-binary numpy cvxopt scikit-learn"


def python_script(caption: str, fit: Fitted | TaskFit) -> str:
    steps = [f"# %% {title}\n\n{text}" for title, text in _steps(caption, fit)]
    return "\n\n\n".join([f'"""{_TITLE}.\n\n{_INSTALL}\n"""\n\n{code.IMPORTS}', *steps]) + "\n"


def notebook(caption: str, fit: Fitted | TaskFit) -> str:
    """The user's words appear only in string literals, where neither Markdown nor LaTeX is rendered."""
    cells = [("markdown", f"# {_TITLE}\n\nFirst run `%{_INSTALL}` if you lack them."), ("code", code.IMPORTS)]
    for title, text in _steps(caption, fit):
        cells += [("markdown", f"## {title}"), ("code", text)]
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
            "language_info": {"name": "python"},
        },
        "cells": [
            {"id": f"cell-{index}", "cell_type": kind, "metadata": {}, "source": text.splitlines(True)}
            | ({"execution_count": None, "outputs": []} if kind == "code" else {})
            for index, (kind, text) in enumerate(cells)
        ],
    }
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def _steps(caption: str, fit: Fitted | TaskFit) -> list[tuple[str, str]]:
    if isinstance(fit, TaskFit | NuFitted):
        return task_steps(caption, fit)
    model = fit.model
    linear = model.k.is_linear
    primal = linear and model.solver == "primal"
    bias = code.HARD_BIAS if model.hard else code.SOFT_BIAS
    uncentre = code.UNCENTRE.format(w="w[:1]" if fit.points.has_one_feature else "w")
    w = uncentre if linear else code.W_IN_FEATURES * isinstance(model.k, Features)
    report = code.REPORT
    if fit.flaw:
        report = report.replace("is optimal", "is as good").replace("the optimum", "a stationary point")
    return [
        ("The points", _data(caption, fit)),
        ("The model", _model(model, primal)),
        (f"The {'primal' if primal else 'dual'} quadratic program", _program(fit, primal)),
        ("The decision function f", f"{code.LINEAR_G if linear else code.KERNEL_G}\n\n{bias}"),
        ("The results", f"{w}\n{report}".lstrip()),
        ("The same fit in scikit-learn", _scikit_learn(model)),
    ]


def _data(caption: str, fit: Fitted) -> str:
    points = fit.points
    columns = (points.ids + 1, *points.X.T, points.signs, points.is_test.astype(int))
    rows = listed(zip(*(column.tolist() for column in columns), strict=True))
    return code.DATA.format(caption=caption, axes=points.axis_names, classes=points.class_names, rows=rows)


def _model(model: Model, primal: bool) -> str:
    parts = []
    if model.standardise:
        scaling = [float(value) for value in model.scaling]
        parts.append(code.STANDARDISE.format(centre=scaling[:2], unit=scaling[2:]))
    if model.k.is_linear:
        parts.append(code.CENTRE)
    parts.append(code.SPLIT)
    if not model.hard:
        parts.append((code.BALANCED_COSTS if model.balanced else code.COSTS).format(C=float(model.C)))
    if not primal:
        parts.append("\n" + kernel_code(model))
    return "\n\n".join(parts)


def _program(fit: Fitted, primal: bool) -> str:
    model = fit.model
    if (flaw := fit.solution.problem.K.flaw) and flaw.is_proved:
        cause = code.NOT_SYMMETRIC if flaw.is_asymmetry else code.NEGATIVE_EIGENVALUE
        cost = "np.inf" if model.hard else "cost"
        return code.STATIONARY.format(alpha=listed(fit.solution.alpha.tolist()), cost=cost, cause=cause)
    if primal:
        program = code.HARD_PRIMAL if model.hard else code.SOFT_PRIMAL
    else:
        program = code.HARD_DUAL if model.hard else code.SOFT_DUAL
        if model.k.is_linear:
            program += f"\n{code.W_FROM_ALPHA}"
    return f"{code.SOLVE}\n\n\n{program}"


def _scikit_learn(model: Model) -> str:
    arguments = estimator_arguments(model, "C=2 * alpha.max()" if model.hard else "C=C")
    return code.SCIKIT_LEARN.format(arguments=arguments, note=code.NO_HARD_MARGIN * model.hard)
