"""One frame: all that the board paints for a Scene, as JSON."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypedDict

from svm_core.threads import one_blas_thread
from svm_playground import readout
from svm_playground.blocks.kinds import Block
from svm_playground.blocks.typeset import typeset_blocks
from svm_playground.drawing.board import draw
from svm_playground.drawing.display_list import Tag
from svm_playground.drawing.packing import as_json, packed
from svm_playground.drawing.plotly_figure import screen_figure
from svm_playground.drawing.thinning import thinned
from svm_playground.lessons.progress import Progress
from svm_playground.lessons.staging import stage
from svm_playground.lessons.story import tell
from svm_playground.panels.model import model_controls, notation_controls
from svm_playground.readout.tasks import main_labels
from svm_playground.scene import scales
from svm_playground.scene.fits import Classifier, Fitted, Unfitted
from svm_playground.scene.rbf_width import sigma_of
from svm_playground.scene.schema import Box
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.slices import slider_values
from svm_playground.scene.state import Edits
from svm_playground.scene.task_fits import Curve, TaskFit
from svm_playground.scene.tube import tube_handle
from svm_playground.session.probe import probe_tags
from svm_playground.session.typed_parts import TypedParts, typed_parts
from svm_playground.typesetting import Words, typeset
from svm_playground.typesetting.glossary import term_of, untaught
from svm_playground.typesetting.notation import notation_of
from svm_playground.views.advice import advise
from svm_playground.views.catalogue import hidden_controls, view_of
from svm_playground.views.grid_views import grid_notice
from svm_playground.views.shown import Shown
from svm_playground.views.view import Layout
from svm_playground.wording import class_labels

DEFAULT_ASPECT = 1.5


class PointClasses(TypedDict):
    """Bytes, in base64."""

    signs: str
    isTest: str


class FitFacts(TypedDict):
    """What the table of points needs beside the drawing's readings."""

    optimal: bool
    bounds: list[float] | None  # Each class's C.


class HeadlineFigure(TypedDict):
    label: str
    value: str
    detail: Words
    term: str
    isExtra: bool  # It waits behind More.


class Frame(TypedDict):
    settings: dict[str, Any]
    task: str  # Of the points on the board, which may be one pair of several classes.
    controls: list[Block]
    notation: list[Block]
    edited: bool
    axisNames: tuple[str, str]
    classLabels: Sequence[str]
    home: Box
    window: Box | None
    unitRatio: float
    drawing: Any  # A Drawing, with its arrays packed.
    figure: dict[str, Any] | None  # The same for Plotly, if that is to draw it.
    points: PointClasses
    headline: Sequence[HeadlineFigure]
    formula: list[Words]
    sentence: Words
    symbols: dict[str, str]  # For the table and the probe, which the browser writes.
    remedies: list[Block]
    description: str
    fit: FitFacts | None
    pinned: bool
    layout: Layout
    story: list[Block]
    withheld: bool  # The figures and the sentence wait for a lesson's prediction.
    exhibit: list[Block] | None  # None keeps the last one.
    working: bool
    marks: list[Tag]
    typed: TypedParts


def usable_aspect(aspect: float) -> float:
    return min(max(aspect, 0.2), 6.0)


@one_blas_thread()
def build_frame(
    shown: Shown, aspect: float, *, at_rest: bool = True, progress: Progress | None = None
) -> Frame:
    """Long work is done only `at_rest`."""
    scene, drawn, view = shown.scene, shown.drawn, view_of(shown.scene)
    points, scaling = drawn.points, scales.plot_scaling(scene)
    story = tell(shown, progress or Progress())
    layout, content = stage(story, shown, at_rest)
    has_plot = (view.has_plot or shown.shows_question) and not story.content
    trouble, remedies = advise(scene, shown.optimum) if view.layout == "board" else ("", [])
    named = (*story.marks, *(content.marks if content else ()))
    marks = [Tag(at=mark.at, label=mark.label, handle=mark.handle) for mark in named]
    has_controls = not (story.withholds_numbers or shown.attempt)
    # Plotly cannot drag the tube's handle, and there ε still has its slider.
    has_tube = (
        has_plot and has_controls and scene.view.plot == "canvas" and "epsilon" not in hidden_controls(scene)
    )
    tube = (
        [Tag(at=tube_handle(scene, drawn), label="ε", handle="tube")]
        if has_tube and isinstance(drawn, Curve)
        else []
    )
    typed = typed_parts(shown, aspect, story.withholds_numbers)
    draw_at = partial(
        draw,
        scene,
        drawn if has_plot else Unfitted(points, "", "a boundary"),
        ghost=shown.ghost if has_plot else None,
        rivals=content.rivals.items() if content else (),
        tags=[*marks, *tube, *probe_tags(typed["probe"])],
        # Beside a view the plot is small, and the numbers would bury its marks.
        slack_values=0 if layout == "beside" and len(points) > 50 else 30,
        secret=story.withholds_numbers,
        at_rest=at_rest,
    )
    # Only the canvas has handles that can be dragged.
    is_plotly = has_plot and scene.view.plot == "plotly" and not any(mark["handle"] for mark in marks)
    controls = model_controls(
        scene.with_settings(**view.fixes), hidden_controls(scene), readout.route(shown.optimum)
    )
    hide = SETTINGS["hide"].check([*scene.view.hide, *["tools", "layers"] * bool(shown.attempt)])
    restated = {"sigma": sigma_of(scene.model.gamma), "task": scene.data.chosen_task, "hide": hide}
    notation = notation_of(scene)
    set_blocks = partial(typeset_blocks, notation=notation)
    return {
        "settings": scene.settings() | view.fixes | slider_values(scene) | restated,
        "task": points.task,
        "controls": set_blocks(controls) if has_controls else [],
        "notation": notation_controls(scene),
        "edited": scene.data.edits != Edits(),
        "axisNames": points.axis_names,
        "classLabels": class_labels(points.class_names),
        "home": scales.whole_window(scene),
        "window": scene.view.window,
        "unitRatio": scaling.x_unit / scaling.y_unit,
        "drawing": as_json(thinned(draw_at(aspect))),
        "figure": as_json(screen_figure(draw_at, aspect)) if is_plotly else None,
        "points": {"signs": packed(points.signs, "i1"), "isTest": packed(points.is_test, "i1")},
        "headline": _headline(shown),
        "formula": [typeset(line, notation) for line in readout.formula(drawn, notation)],
        "sentence": trouble or _sentence(shown),
        "symbols": {symbol: notation.in_label(symbol) for symbol in "αβb"},
        "remedies": set_blocks(remedies),
        "description": readout.description(drawn, notation),
        "fit": _fit_part(drawn) if has_plot and not isinstance(drawn, Unfitted) else None,
        "pinned": scene.view.ghost is not None,
        "layout": layout,
        "story": set_blocks(story.blocks),
        "withheld": story.withholds_numbers,
        "exhibit": set_blocks(content.blocks) if content else None,
        "working": bool(content and content.working),
        "marks": marks,
        "typed": typed,
    }


def _headline(shown: Shown) -> list[HeadlineFigure]:
    notation, unknown = notation_of(shown.scene), untaught(shown.scene.view)
    main = main_labels(shown.drawn.points)
    figures: list[HeadlineFigure] = []
    for label, value, detail in readout.headline(shown.drawn):
        term = term_of(label)
        words = (
            "" if term == "support" and "free" in unknown else typeset(detail, notation, marks_terms=False)
        )
        figures.append(
            {"label": label, "value": value, "detail": words, "term": term, "isExtra": label not in main}
        )
    return [figure for figure in figures if figure["term"] not in unknown]


def _sentence(shown: Shown) -> Words:
    scene, drawn = shown.scene, shown.drawn
    if isinstance(drawn, Unfitted):
        return drawn.hint
    return typeset(grid_notice(scene, drawn) or readout.explanation(drawn), notation_of(scene))


def _fit_part(fit: Classifier | TaskFit) -> FitFacts:
    return {
        "optimal": not (isinstance(fit, Fitted | TaskFit) and fit.caveat),
        "bounds": _class_bounds(fit) if isinstance(fit, Fitted) and not fit.model.hard else None,
    }


def _class_bounds(fit: Fitted) -> list[float]:
    return [float(fit.solution.bounds[fit.points.training_signs == sign][0]) for sign in (-1, 1)]
