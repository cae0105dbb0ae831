"""The board's picture on white, for slides, print and notebooks."""

from functools import partial

from svm_playground import readout
from svm_playground.drawing.board import draw
from svm_playground.drawing.plotly_figure import paper_figure
from svm_playground.drawing.plotly_traces import Json
from svm_playground.scene.action_types import Side
from svm_playground.views.shown import Shown

Size = tuple[int, int]

USUAL_SIZE = (960, 560)
# The key and the axes' words need the smallest. A PNG of the largest still fits in a browser's canvas.
SIDES: dict[Side, Size] = {"width": (500, 2400), "height": (400, 2400)}


def board_figure(shown: Shown, size: Size = USUAL_SIZE) -> Json:
    draw_at = partial(draw, shown.scene, shown.drawn, ghost=shown.ghost)
    return paper_figure(draw_at, size, shown.scene.view.caption, _summary(shown))


def _summary(shown: Shown) -> str:
    figures = {label: value for label, value, _ in readout.headline(shown.drawn) if value != "–"}
    told = ("Support vectors", "Train accuracy", "Test accuracy")
    parts = [shown.description, *(f"{name.lower()} {figures[name]}" for name in told if name in figures)]
    if figures.get("Margin width") == "∞":
        parts.append("w = 0, so there is no boundary")
    if figures.get("Certificate") == "Approximate":
        parts.append("this fit is approximate")
    if figures.get("Certificate") == "Stationary":
        parts.append("this fit is only a stationary point")
    return " · ".join(parts)
