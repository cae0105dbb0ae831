"""The errors in detail: the confusion matrix and the ROC curve, or the spread of a number."""

import numpy as np

from svm_core.linalg import Array
from svm_core.metrics import confusion_matrix, roc_curve
from svm_playground.blocks import row, text
from svm_playground.blocks.charts import axis, figure, line, literal
from svm_playground.blocks.kinds import Block
from svm_playground.drawing.palette import NEUTRAL
from svm_playground.scene.fits import Classifier, Unfitted
from svm_playground.scene.task_fits import Curve, Drawn, TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.wording import class_labels

_ACCENT = "#7c5cd6"
_BINS = 24
_LAYOUT = {"height": 300, "margin": {"l": 10, "r": 10, "t": 36, "b": 10}, "dragmode": False}
_TITLES = {SEVERAL: "Confusion matrix", "regression": "Histogram of errors", "one-class": "Histogram of f"}


def error_title(task: str) -> str:
    return _TITLES.get(task, "Confusion matrix and ROC curve")


def error_charts(fit: Drawn) -> list[Block]:
    if isinstance(fit, Unfitted):
        return [text("There is no fit to score yet.", "note")]
    if isinstance(fit, Curve):
        return [_histogram(fit, fit.points.X[:, 1] - fit.predicted, "Target less prediction")]
    if not isinstance(fit, Classifier | Voting):
        return [_histogram(fit, fit.f, "f; an outlier has f < 0")]
    matrices = [confusion_chart(fit, test=bool(test)) for test in np.unique(fit.points.is_test)]
    return [row(*matrices, *([] if fit.points.task == SEVERAL else [_roc_chart(fit)]), look="columns")]


def _histogram(fit: TaskFit, values: Array, title: str) -> Block:
    edges, test = np.histogram_bin_edges(values, _BINS), fit.points.is_test
    bars = [
        {
            "type": "bar",
            "name": name,
            "x": ((edges[1:] + edges[:-1]) / 2).tolist(),
            "y": np.histogram(values[rows], edges)[0].tolist(),
            "marker": {"color": colour},
        }
        for name, rows, colour in (("Train", ~test, NEUTRAL), ("Test", test, _ACCENT))
        if rows.any()
    ]
    layout = {"barmode": "stack", "bargap": 0.05, "xaxis": axis(title), "yaxis": axis("Points")}
    return figure(error_title(fit.points.task), bars, _LAYOUT | layout)


def confusion_chart(fit: Classifier | Voting, *, test: bool) -> Block:
    chosen, title = fit.points.is_test == test, "Test points" if test else "Training points"
    names = [literal(name) for name in class_labels(fit.points.class_names)]
    predicted = fit.predicted if isinstance(fit, Voting) else fit.f > 0
    ticks = {"tickvals": list(range(len(names))), "ticktext": names, "showgrid": False, "zeroline": False}
    cells = {
        "type": "heatmap",
        "z": confusion_matrix(fit.points.members[chosen], predicted[chosen], len(names)).tolist(),
        "zmin": 0,
        "texttemplate": "%{z:,}",
        "textfont": {"size": 20 if len(names) < 5 else 12, "color": "#1c2230"},
        "colorscale": [[0, "#f1eefb"], [1, "#b7a4ee"]],
        "showscale": False,
        "hoverinfo": "skip",
        "xgap": 3,
        "ygap": 3,
    }
    axes = {"xaxis": axis("Predicted", **ticks), "yaxis": axis("True", autorange="reversed", **ticks)}
    return figure(
        f"Confusion matrix: {title.lower()}", [cells], {**_LAYOUT, **axes, "title": {"text": title}}
    )


def _roc_chart(fit: Classifier | Voting) -> Block:
    curves = [line([0, 1], [0, 1], NEUTRAL, width=1, dash="dot")]
    for name, test, colour, width, dash in (
        ("Train", False, NEUTRAL, 2, "dash"),
        ("Test", True, _ACCENT, 3, "solid"),
    ):
        chosen = fit.points.is_test == test
        if len(np.unique(fit.points.signs[chosen])) == 2:
            false, true, area = roc_curve(fit.points.signs[chosen], fit.f[chosen])
            curves.append(line(false, true, colour, f"{name}, area {area:.3f}", width, dash, hoverinfo="x+y"))
    ends = {"range": [-0.02, 1.02], "zeroline": False}
    layout = {
        "title": {"text": "ROC curve"},
        "xaxis": axis("False positive rate", **ends),
        "yaxis": axis("True positive rate", **ends),
        "legend": {"x": 1, "xanchor": "right", "y": 0.03, "bgcolor": "rgba(0,0,0,0)"},
    }
    return figure("ROC curve", curves, _LAYOUT | layout)
