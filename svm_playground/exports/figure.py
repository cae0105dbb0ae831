"""The board's picture on white, for slides, print and notebooks."""

from functools import partial

from svm_playground import readout
from svm_playground.drawing.board import draw
from svm_playground.drawing.plotly_figure import paper_figure
from svm_playground.drawing.plotly_traces import Json
from svm_playground.readout.tasks import main_labels
from svm_playground.scene.action_types import Side
from svm_playground.scene.pairs import contest_in_view
from svm_playground.scene.task_fits import Drawn, TaskFit, Voting
from svm_playground.views.shown import Shown
from svm_playground.wording import short

Size = tuple[int, int]

USUAL_SIZE = (960, 560)
# The key and the axes' words need the smallest. A PNG of the largest still fits in a browser's canvas.
SIDES: dict[Side, Size] = {"width": (500, 2400), "height": (400, 2400)}
_DOUBTS = {
    ("Margin width", "∞"): "w = 0, so there is no boundary",
    ("Certificate", "Approximate"): "this fit is approximate",
    ("Certificate", "Stationary"): "this fit is only a stationary point",
    ("Certificate", "Not proved"): "this fit is not proved optimal",
}
_MOST_NAMED_COLUMNS = 6


def board_figure(shown: Shown, size: Size = USUAL_SIZE, description: str = "") -> Json:
    """A `description` is for a model that no Scene can state."""
    draw_at = partial(draw, shown.scene, shown.drawn, ghost=shown.ghost)
    opening = (description or shown.description) + _of_pair(shown) + _of_slice(shown.drawn)
    return paper_figure(
        draw_at, size, shown.scene.view.caption, " · ".join([opening, *_figures(shown.drawn)])
    )


def _of_pair(shown: Shown) -> str:
    """A view for two classes draws a pair without the other classes, and a reader must know of them."""
    points = shown.drawn.points
    if not (points.is_plain and contest_in_view(shown.scene)):
        return ""
    minus, plus = points.class_names
    pair = f"{plus} against {minus}" if shown.scene.model.strategy == "ovr" else f"{minus} against {plus}"
    return f", {pair}, of {shown.scene.data.classes} classes"


def _of_slice(fit: Drawn) -> str:
    """The sliders are not in the figure. Of many columns, it names those that are away from their means."""
    if not (isinstance(fit, TaskFit) and fit.points.is_wide):
        return ""
    others = fit.points.others
    is_few = len(others.names) <= _MOST_NAMED_COLUMNS
    places = [
        f"{name} = {short(value, 4)}"
        for name, value, mean in zip(others.names, fit.slice, others.centres, strict=True)
        if is_few or value != mean
    ]
    if len(places) > _MOST_NAMED_COLUMNS:
        places[_MOST_NAMED_COLUMNS:] = ["and more"]
    elif len(places) < len(others.names):
        places.append("the means of the other columns")
    return f", at {', '.join(places)}"


def _figures(fit: Drawn) -> list[str]:
    figures = {label: value for label, value, _ in readout.headline(fit) if value != "–"}
    told = dict.fromkeys(["Support vectors", *main_labels(fit.points)])
    # With a pair picked, the support vectors are its own, but the accuracy is still that of the whole.
    is_part = isinstance(fit, Voting) and fit.focus is not None and len(fit.parts) > 1
    return [
        f"{name[0].lower()}{name[1:]}{' on all classes' * (is_part and 'accuracy' in name)} {figures[name]}"
        for name in told
        if name in figures and name not in ("Margin width", "SVMs")
    ] + [words for (name, value), words in _DOUBTS.items() if figures.get(name) == value]
