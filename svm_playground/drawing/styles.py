"""How each thing looks, on the canvas, in Plotly and in the key."""

from typing import get_args

from svm_playground.drawing.display_list import Dash, Marker, Shape, Style
from svm_playground.drawing.palette import FURTHER_CLASSES, NEGATIVE, NEUTRAL, POSITIVE, ROSE, TEAL

# The theme's colours on white paper.
ON_PAPER = {
    "$ink": "#1f2430",
    "$muted": "#636a78",
    "$paper": "#ffffff",
    "$accent": "#6b46d9",
    "$error": "#c9184a",
}
COLOURS = (NEGATIVE, POSITIVE, *FURTHER_CLASSES)
_SHAPES: tuple[Marker, ...] = get_args(Marker)
# A symbol has the same colour on the plot and in a formula (web/styles/words.css).
LABEL_COLOURS = {"slacks": "$error", "w": "$accent"}
# Points with a smaller radius are a crowd, and get lighter marks.
_CROWD = 3.5


def style(
    shape: Shape,
    colour: str,
    width: float = 0,
    dash: Dash = "solid",
    opacity: float = 1,
    hollow: bool = False,
) -> Style:
    return Style(shape=shape, colour=colour, width=width, dash=dash, opacity=opacity, hollow=hollow)


BOUNDARY = style("line", "$ink", 2.4)
MARGIN = style("line", "$muted", 1.4, "dash")
GHOST = style("line", "$accent", 3, "dot")
RIVALS = {"rival": style("line", ROSE, 3, "dot"), "rival 2": style("line", TEAL, 2.4, "dash")}
LEAST_SQUARES = style("line", ROSE, 2.4, "dot")
HIGHLIGHT = style("ring", "$accent", 2.4)
NUMBER_LINE = style("line", "$muted", 1.2)
W = style("arrow", "$accent", 2)
WIDTH = style("arrow", "$muted", 2)
TIES = style("hatch", "$muted", 1.1, opacity=0.6)


def usual_radius(count: int) -> float:
    """Markers shrink as they crowd."""
    return float(min(max(14.5 / max(count, 1) ** 0.23, 1.5), 7))


def tint(k: int | None, strength: float) -> Style:
    """None is for no one class."""
    return style("area", NEUTRAL if k is None else COLOURS[k], opacity=0.38 * strength)


def marker(k: int, radius: float, hollow: bool = False, faded: bool = False) -> Style:
    rim = min(1.5, radius / 2.5) if hollow else 0.7 * (radius > _CROWD)
    return style(_SHAPES[k], COLOURS[k], rim, opacity=0.45 if faded else 1, hollow=hollow)


def free_ring(radius: float) -> Style:
    return style("ring", "$ink", min(2.2, 0.6 * radius))


def bounded_ring(radius: float) -> Style:
    return style("ring", "$ink", 1.1, "dash") if radius > 2.85 else style("ring", "$muted", 0.5)


def cross(radius: float) -> Style:
    return style("cross", "$error", min(0.53 * radius, 2.4))


def segment(k: int, radius: float) -> Style:
    width, opacity = (1.6, 0.85) if radius > _CROWD else (1, 0.3)
    return style("line", COLOURS[k], width, opacity=opacity)


def dial(k: int) -> Style:
    return style("dial", COLOURS[k], opacity=0.45)
