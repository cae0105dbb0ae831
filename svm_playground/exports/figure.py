"""The board's picture on white, for slides, print and notebooks."""

from functools import partial

from svm_playground import readout
from svm_playground.drawing.classifier import draw
from svm_playground.drawing.plotly_figure import paper_figure
from svm_playground.drawing.plotly_traces import Json
from svm_playground.readout.captions import pin_caption, settings_line
from svm_playground.scene.fits import fit_at_rest
from svm_playground.scene.sketch import Drawable
from svm_playground.scene.state import Scene

Size = tuple[int, int]

USUAL_SIZE = (960, 560)
# The key and the axes' words need the smallest. A PNG of the largest still fits in a browser's canvas.
SIDES = {"width": (500, 2400), "height": (400, 2400)}


def board_figure(scene: Scene, shown: Drawable, size: Size = USUAL_SIZE, settings: str = "") -> Json:
    """`settings` stands in for the model's, where those cannot describe the fit."""
    summary = _summary(shown, settings or settings_line(shown.model))
    pinned = scene.view.ghost
    ghost = (fit_at_rest(pinned), pin_caption(pinned, scene)) if pinned else None
    return paper_figure(partial(draw, scene, shown, ghost=ghost), size, scene.view.caption, summary)


def _summary(shown: Drawable, settings: str) -> str:
    figures = {label: value for label, value, _ in readout.headline(shown) if value != "–"}  # type: ignore[arg-type]
    told = ("Support vectors", "Train accuracy", "Test accuracy")
    parts = [
        settings,
        *(f"{name.lower()} {figures[name]}" for name in told if name in figures),
    ]
    if shown.is_constant:
        parts.append("w = 0, so there is no boundary")
    if figures.get("Certificate") == "Approximate":
        parts.append("this fit is approximate")
    return " · ".join(parts)
