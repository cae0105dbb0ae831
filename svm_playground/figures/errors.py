"""The confusion matrix and the ROC curve."""

import html

import numpy as np
import plotly.graph_objects as go

from svm_core.metrics import confusion_matrix, roc_curve
from svm_playground.figures.palette import NEUTRAL
from svm_playground.scene.fits import Fitted
from svm_playground.wording import class_labels

_ACCENT = "#7c5cd6"
_LAYOUT = {"height": 300, "margin": {"l": 10, "r": 10, "t": 36, "b": 10}, "dragmode": False}


def confusion_figure(fit: Fitted, *, test: bool) -> go.Figure:
    chosen = fit.points.is_test == test
    counts = confusion_matrix(fit.points.signs[chosen], fit.f[chosen])
    # Plotly reads tags in any text, so names are escaped.
    names = [html.escape(name, quote=False) for name in class_labels(fit.points.class_names)]
    axis = {"tickvals": [0, 1], "ticktext": names, "showgrid": False, "zeroline": False}
    cells = go.Heatmap(
        z=counts.tolist(),
        zmin=0,
        texttemplate="%{z:,}",
        textfont={"size": 20, "color": "#1c2230"},
        colorscale=[[0, "#f1eefb"], [1, "#b7a4ee"]],
        showscale=False,
        hoverinfo="skip",
        xgap=3,
        ygap=3,
    )
    return go.Figure(
        cells,
        {
            **_LAYOUT,
            "title": "Test points" if test else "Training points",
            "xaxis": {**axis, "title": "Predicted"},
            "yaxis": {**axis, "title": "True", "autorange": "reversed"},
        },
    )


def roc_figure(fit: Fitted) -> go.Figure:
    chance = {"color": NEUTRAL, "width": 1, "dash": "dot"}
    curves = [go.Scatter(x=[0, 1], y=[0, 1], mode="lines", line=chance, showlegend=False, hoverinfo="skip")]
    for name, test, line in (
        ("Train", False, {"color": NEUTRAL, "dash": "dash"}),
        ("Test", True, {"color": _ACCENT, "width": 3}),
    ):
        chosen = fit.points.is_test == test
        if len(np.unique(fit.points.signs[chosen])) == 2:
            false, true, area = roc_curve(fit.points.signs[chosen], fit.f[chosen])
            curves.append(
                go.Scatter(x=false, y=true, mode="lines", line=line, name=f"{name}, area {area:.3f}")
            )
    axis = {"range": [-0.02, 1.02], "zeroline": False}
    return go.Figure(
        curves,
        {
            **_LAYOUT,
            "title": "ROC curve",
            "xaxis": {**axis, "title": "False positive rate"},
            "yaxis": {**axis, "title": "True positive rate"},
            "showlegend": True,
            "legend": {"x": 1, "xanchor": "right", "y": 0.03, "bgcolor": "rgba(0,0,0,0)"},
        },
    )
