"""One frame: all that the board paints for a Scene, as JSON."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Literal, TypedDict

import numpy as np

from svm_playground import readout
from svm_playground.blocks.kinds import Block
from svm_playground.drawing.classifier import Ghost, draw
from svm_playground.drawing.display_list import Tag
from svm_playground.drawing.packing import as_json, packed
from svm_playground.drawing.plotly_figure import screen_figure
from svm_playground.lessons.story import tell
from svm_playground.panels.model import model_controls
from svm_playground.readout.captions import pin_caption
from svm_playground.scene import scales
from svm_playground.scene.fits import Fit, Fitted, Unfitted
from svm_playground.scene.schema import Box, Pair
from svm_playground.scene.sketch import Drawable
from svm_playground.scene.state import Edits, Scene
from svm_playground.views.advice import advise
from svm_playground.views.catalogue import VIEWS, build_exhibit, hidden_controls
from svm_playground.wording import class_labels

DEFAULT_ASPECT = 1.5
_PROBE_TERMS = 40


class PointClasses(TypedDict):
    """Bytes, in base64."""

    signs: str
    isTest: str


class FitFacts(TypedDict):
    """What the table of points needs beside the drawing's readings."""

    optimal: bool
    kinds: str
    bounds: list[float] | None  # Each class's C.


class Frame(TypedDict):
    settings: dict[str, Any]
    controls: list[Block]
    edited: bool
    axisNames: tuple[str, str]
    classLabels: Sequence[str]
    home: Box
    window: Box | None
    unitRatio: float
    drawing: Any  # A Drawing, with its arrays packed.
    figure: dict[str, Any] | None  # The same for Plotly, if that is to draw it.
    points: PointClasses
    headline: Sequence[tuple[str, str, str]]
    formula: list[str]
    sentence: str
    remedies: list[Block]
    description: str
    fit: FitFacts | None
    pinned: bool
    layout: Literal["board", "beside", "alone", "none"]
    story: list[Block]
    exhibit: list[Block] | None  # None keeps the last one.
    working: bool
    marks: list[Tag]


class Probe(TypedDict):
    at: Pair
    f: float
    b: float
    count: int
    terms: list[tuple[int, float]]


def usable_aspect(aspect: float) -> float:
    return min(max(aspect, 0.2), 6.0)


def build_frame(scene: Scene, fit: Fit, ghost: Fit | None, aspect: float, *, at_rest: bool = True) -> Frame:
    """`fit` is that of the Scene as its view stages it. Long work is done only `at_rest`."""
    points, scaling = fit.points, scene.model.scaling
    story = tell(scene, fit)
    exhibit = story.exhibit or build_exhibit(scene, fit, at_rest)
    view = VIEWS[scene.view.view]
    layout = "alone" if story.exhibit else view.layout
    picture = (exhibit and exhibit.picture) or fit
    trouble, remedies = advise(scene, fit) if layout == "board" else ("", [])
    has_plot = layout in ("board", "beside")
    pinned: Ghost | None = exhibit.ghost if exhibit else None
    if not pinned and ghost and scene.view.ghost:
        pinned = ghost, pin_caption(scene.view.ghost, scene)
    named = (*story.marks, *(exhibit.marks if exhibit else ()))
    marks = [Tag(at=mark.at, label=mark.label, handle=mark.handle) for mark in named]
    draw_at = partial(
        draw,
        scene,
        picture if has_plot else Unfitted(points, "", "a boundary"),
        ghost=pinned if has_plot else None,
        tags=marks,
        # Beside an exhibit the plot is small, and the numbers would bury its marks.
        slack_values=0 if layout == "beside" and len(points) > 50 else 30,
        secret=story.is_secret,
    )
    is_plotly = has_plot and scene.view.plot == "plotly"
    return {
        "settings": scene.settings() | view.fixes | {"hide": hidden_controls(scene)},
        "controls": model_controls(
            scene.with_settings(**view.fixes), hidden_controls(scene), readout.route(fit)
        ),
        "edited": scene.data.edits != Edits(),
        "axisNames": points.axis_names,
        "classLabels": class_labels(points.class_names),
        "home": scales.whole_window(scene),
        "window": scene.view.window,
        "unitRatio": scaling.x_unit / scaling.y_unit,
        "drawing": as_json(draw_at(aspect)),
        "figure": as_json(screen_figure(draw_at, aspect)) if is_plotly else None,
        "points": {"signs": packed(points.signs, "i1"), "isTest": packed(points.is_test, "i1")},
        "headline": readout.headline(fit),
        "formula": readout.formula(fit),
        "sentence": trouble or readout.explanation(fit),
        "remedies": remedies,
        "description": readout.description(fit),
        "fit": _fit_part(picture) if has_plot and not isinstance(picture, Unfitted) else None,
        "pinned": scene.view.ghost is not None,
        "layout": layout,
        "story": story.blocks,
        "exhibit": story.without_answers(exhibit.blocks) if exhibit else None,
        "working": bool(exhibit and exhibit.working),
        "marks": marks,
    }


def _fit_part(fit: Drawable) -> FitFacts:
    return {
        "optimal": not isinstance(fit, Fitted) or fit.solution.certificate.optimal,
        "kinds": packed(fit.kinds, "i1"),
        "bounds": _class_bounds(fit) if isinstance(fit, Fitted) and not fit.model.hard else None,
    }


def _class_bounds(fit: Fitted) -> list[float]:
    return [float(fit.solution.bounds[fit.points.training_signs == sign][0]) for sign in (-1, 1)]


def build_probe(fit: Fit, position: Pair | None) -> Probe | None:
    """f at a position, and the largest of the terms αᵢyᵢk(xᵢ, x) that it sums."""
    if position is None:
        return None
    at = np.array(position)
    if not isinstance(fit, Fitted):
        return None
    x = scales.to_model_space(at, fit.model.scaling)
    with np.errstate(over="ignore", invalid="ignore"):
        terms = fit.solution.decision.terms(x)
        f = float(fit.on_grid(at[:1], at[1:])[0, 0])
    if not (np.isfinite(f) and np.isfinite(terms).all()):
        return None
    largest = [
        i for i in np.argsort(-np.abs(terms), kind="stable")[:_PROBE_TERMS] if fit.solution.alpha[i] > 0
    ]
    training = np.flatnonzero(~fit.points.is_test)
    return {
        "at": position,
        "f": f,
        "b": fit.solution.b,
        "count": int(np.count_nonzero(fit.alpha)),
        "terms": [(int(training[i]), float(terms[i])) for i in largest],
    }
