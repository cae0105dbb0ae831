"""The hinge chart: what a point pays at each y·f, under each loss."""

import numpy as np

from svm_core.linalg import Array
from svm_core.other_classifiers import logistic_loss
from svm_playground.blocks import charts
from svm_playground.blocks.kinds import Block
from svm_playground.scene.points import Points
from svm_playground.scene.state import Scene
from svm_playground.typesetting.glossary import untaught
from svm_playground.views.content import selected


def loss_chart(scene: Scene, points: Points, margins: Array, losses: tuple[str, ...]) -> Block:
    """The training points lie on the hinge, at these values of y·f. `losses` names the other curves."""
    low, high = charts.padded(min(margins.min(), -1), max(margins.max(), 2), 0.04)
    top, smooth = 1 - low, np.union1d(np.linspace(low, high, 30), np.linspace(max(low, -5), min(high, 5), 40))
    curves = {
        "0-1": charts.line([low, 0, 0, high], [1, 1, 0, 0], charts.MUTED, "0-1", dash="dot"),
        "hard": charts.line([1, 1, high], [top, 0, 0], charts.ACCENT, "hard", dash="dash"),
        "logistic": charts.line(smooth, logistic_loss(smooth), charts.ROSE, "logistic", dash="dot", width=3),
        "perceptron": charts.line([low, 0, high], [-low, 0, 0], charts.TEAL, "perceptron", dash="dash"),
    }
    others = [name for name in losses if name not in untaught(scene.view)]
    signs, numbers, chosen = points.training_signs, points.training_numbers, selected(scene, points)
    traces = [
        charts.line([low, 1, high], [top, 0, 0], charts.INK, "hinge"),
        *(curves[name] for name in others),
        *charts.class_points(margins, np.maximum(1 - margins, 0), signs, numbers, chosen),
    ]
    layout = {
        "xaxis": charts.axis("y·f", range=[low, high]),
        "yaxis": charts.axis("loss", range=[-0.05 * top, top]),
    }
    description = f"Every point on the hinge loss, beside other losses: {', '.join(others)}."
    return charts.figure(description, traces, layout)
