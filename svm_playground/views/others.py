"""Logistic regression and the perceptron beside the SVM."""

import math
from dataclasses import replace

import numpy as np

from svm_core.other_classifiers import Line, logistic_regression, perceptron
from svm_playground.blocks import table, text
from svm_playground.scene.fits import Classifier, Fitted, problem_of
from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.scales import to_model_space
from svm_playground.scene.state import Edits, Scene
from svm_playground.typesetting.glossary import untaught
from svm_playground.views.content import Content
from svm_playground.views.losses import loss_chart
from svm_playground.views.view import of_fit
from svm_playground.wording import short

_MOST_POINTS = 500
# So many looks at a point fit into one frame of a drag.
_PERCEPTRON_STEPS = 12_000
# As a share of the points' extent. Less is the solver's rounding.
_NO_MOVE = 1e-9
_STYLES = {"logistic": "rival", "perceptron": "rival 2"}
_NAMES = {"logistic": "Logistic regression", "perceptron": "Perceptron"}


def _passes(fit: Fitted) -> int:
    return _PERCEPTRON_STEPS // len(fit.points.training_signs)


def lines(fit: Fitted) -> dict[str, Line]:
    X, y = to_model_space(fit.points.training_X, fit.model.scaling), fit.points.training_signs.astype(float)
    costs = problem_of(fit.points, replace(fit.model, hard=False)).C
    return {"logistic": logistic_regression(X, y, costs), "perceptron": perceptron(X, y, _passes(fit))}


def _classifiers(fit: Fitted, others: dict[str, Line]) -> dict[str, Classifier]:
    rivals = {name: fit.instead(line.decision, _NAMES[name], line.alpha) for name, line in others.items()}
    return {"svm": fit, **rivals}


def moves(scene: Scene, fit: Fitted) -> dict[str, float]:
    """The most that the edits have changed a point's distance from each line. Empty if there was no line."""
    before = fit_at_rest(scene.with_data(edits=Edits()))
    if not isinstance(before, Fitted):
        return {}
    X = to_model_space(before.points.training_X, before.model.scaling)
    then, now = (
        {name: line.decision(X) / line.w_norm for name, line in _classifiers(each, lines(each)).items()}
        for each in (before, fit)
    )
    changes = {name: float(np.abs(now[name] - then[name]).max()) for name in now}
    return {name: change * (change > _NO_MOVE * np.ptp(X, axis=0).max()) for name, change in changes.items()}


def _content(scene: Scene, fit: Fitted) -> Content:
    others = {name: line for name, line in lines(fit).items() if name not in untaught(scene.view)}
    classifiers, training = _classifiers(fit, others), ~fit.points.is_test
    columns = {name: _figures(line, name == "logistic") for name, line in classifiers.items()}
    moved = moves(scene, fit) if scene.data.edits != Edits() else {}
    for name, column in columns.items():
        column["Distance moved by your edits"] = _distance(moved.get(name, math.nan))
    rows = [[figure, *(column[figure] for column in columns.values())] for figure in columns["svm"]]
    blocks = [
        # A lesson's step has its own task.
        *[text("Drag a point that is far from the lines, and see which of them move.", "lead")]
        * (not scene.view.lesson),
        table("The lines compared", ["", *(line.name or "SVM" for line in classifiers.values())], rows),
        loss_chart(scene, fit.points, (fit.f * fit.points.signs)[training], tuple(others)),
        text(" ".join(_notes(fit, others)), "note", lines=3),
    ]
    return Content(blocks, rivals={_STYLES[name]: classifiers[name] for name in others})


def _distance(move: float) -> str:
    return "—" if not math.isfinite(move) else short(move, 2) if move else "not at all"


def _figures(line: Classifier, every_point_counts: bool) -> dict[str, str]:
    points, test = line.points, line.points.is_test
    assert line.w is not None
    w, count = line.w[: 1 if points.has_one_feature else 2], len(points.training_signs)
    nearest = (line.f * points.signs)[~test].min() / line.w_norm if line.w_norm else 0.0
    figures = {
        "$w$": f"({', '.join(short(part, 4) for part in w)})",
        "$b$": short(line.b, 4),
        # A far point's α can be too small for a float, but it is never 0.
        "Points that shape it": f"{count if every_point_counts else np.count_nonzero(line.alpha)} of {count}",
        "Mistakes": str(line.wrong[~test].sum()),
        "Room to the nearest point": short(nearest) if nearest > 0 else "none",
    }
    return figures | ({"Test mistakes": str(line.wrong[test].sum())} if test.any() else {})


def _notes(fit: Fitted, others: dict[str, Line]) -> list[str]:
    notes = []
    if logistic := others.get("logistic"):
        notes.append(r"Logistic regression puts $\log(1 + exp(−y·f))$ in the place of the hinge.")
        notes += [f"It has no hard margin, so it uses $C = {short(fit.model.C)}$."] * fit.model.hard
        notes += ["Its line is approximate here."] * (not logistic.converged)
    if stepped := others.get("perceptron"):
        notes.append(
            f"The perceptron stopped at the first line without a mistake, after {stepped.alpha.sum():.0f} "
            "updates."
            if stepped.converged
            else f"The perceptron still makes mistakes after {_passes(fit):,} passes over the points, "
            "and this is its last line."
        )
    return notes


VIEW = of_fit(_content, cap=_MOST_POINTS, fixes={"kernel": "linear"})
