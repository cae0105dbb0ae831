"""A picture of a fit in many columns that is no slice: every distance along its first axis is true."""

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.blocks import charts, row, text
from svm_playground.blocks.kinds import Block
from svm_playground.drawing import styles
from svm_playground.scene.fits import Kind
from svm_playground.scene.scales import model_inputs
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import Curve, TaskFit, Voting
from svm_playground.views.advice import offer
from svm_playground.views.pair_choice import pair_buttons
from svm_playground.wording import short


def picture(scene: Scene, fit: TaskFit) -> list[Block]:
    if isinstance(fit, Curve):
        return _against_prediction(scene, fit)
    if not isinstance(fit, Voting):
        return [text("One class has no right answers to score, and no margin between classes.", "note")]
    if not fit.model.k.is_linear:
        words = (
            "With this kernel the boundary is curved, so no one direction crosses it everywhere. "
            "A linear fit has such a direction, $w$, and its true margin can be drawn."
        )
        return [row(text(words, "note"), *offer(scene, "Use Linear", "kernel", "linear"))]
    if fit.focus is None:
        words = "Each two-class SVM has its own $w$. Choose one to see its margin in all the columns."
        return [text(words, "task"), *pair_buttons(scene, fit.points, fit.contests)]
    if not (norm := fit.parts[fit.focus].w_norm):
        return [text("Here $w = 0$, so there is no boundary to measure from.", "note")]
    return _along_w(scene, fit, norm)


def _places_along_w(fit: Voting, norm: float) -> Array:
    """Each point's distance from the boundary, and its place in the widest direction at right angles to w."""
    assert fit.decision is not None and fit.decision.w is not None
    X, unit = model_inputs(fit.points, fit.model), fit.decision.w / norm
    training = (fit.sides != 0) & ~fit.points.is_test
    X = X - X[training].mean(axis=0)
    flat = X - np.outer(X @ unit, unit)
    flat_training = flat[training] / (np.abs(flat[training]).max() or 1)
    widest = np.linalg.eigh(flat_training.T @ flat_training)[1][:, -1]
    # An eigenvector's sign is arbitrary, and the picture must not flip from one frame to the next.
    return np.column_stack([fit.f / norm, flat @ widest * np.copysign(1, widest.sum())])


def _along_w(scene: Scene, fit: Voting, norm: float) -> list[Block]:
    places, takes_part, half = _places_along_w(fit, norm), fit.sides != 0, 1 / norm
    x, y = places[takes_part].T
    lines = [
        charts.rule("x", 0, charts.INK, "solid", styles.BOUNDARY["width"]),
        *(charts.rule("x", side * half, charts.MUTED, "dash", styles.MARGIN["width"]) for side in (-1, 1)),
    ]
    above = {"yref": "paper", "yanchor": "bottom"}
    layout = {
        "xaxis": charts.axis(
            "distance from the boundary, f/‖w‖", range=charts.padded(min(x.min(), -half), max(x.max(), half))
        ),
        "yaxis": charts.axis("widest direction across w", range=charts.padded(y.min(), y.max())),
        "shapes": lines,
        "annotations": [charts.label(0, 1, f"margin width {short(2 * half)}", charts.INK, **above)],
    }
    units = ", standardised" * fit.model.standardise
    return [
        charts.figure(
            "The view along w: each point at its distance from the boundary, with both margins.",
            _marks(scene, fit, places, takes_part, fit.on_wrong_side),
            layout,
        ),
        text(
            f"From left to right is along $w$, in all {len(fit.points.input_names)} columns{units}. "
            "So the margin and each distance are true.",
            "note",
        ),
    ]


def _against_prediction(scene: Scene, fit: Curve) -> list[Block]:
    places = np.column_stack([fit.predicted, fit.points.X[:, 1]])
    ends = np.array(charts.padded(places.min(), places.max()))
    half, everyone = fit.model.epsilon * fit.model.scaling.y_unit, np.ones(len(places), dtype=bool)
    traces = [
        charts.line(ends, ends, charts.INK, width=styles.BOUNDARY["width"]),
        *(
            charts.line(ends, ends + side * half, charts.MUTED, width=styles.MARGIN["width"], dash="dash")
            for side in (-1, 1)
        ),
        *_marks(scene, fit, places, everyone, fit.wrong),
    ]
    layout = {
        "xaxis": charts.axis("prediction from all the columns", range=ends.tolist()),
        "yaxis": charts.axis(charts.literal(fit.points.axis_names[1]), range=ends.tolist()),
    }
    return [
        charts.figure("Each point's true value against its prediction, with the tube.", traces, layout),
        text(
            "A point's height above or below the solid line is its true error. The dashes are the tube.",
            "note",
        ),
    ]


def _marks(
    scene: Scene, fit: TaskFit, places: Array, shown: NDArray[np.bool_], wrong: NDArray[np.bool_]
) -> list[charts.Trace]:
    """As on the board, with its layers."""
    points, layers = fit.points, scene.view.layers
    shown = shown & (~points.is_test | ("test" in layers))
    radius = min(styles.usual_radius(int(shown.sum())), 5)
    signs = points.signs if points.has_classes else np.ones(len(points), dtype=np.int64)
    traces = []
    for is_test in (True, False):
        rows = shown & (points.is_test == is_test)
        traces += charts.class_points(
            places[rows, 0], places[rows, 1], signs[rows], points.ids[rows] + 1, None, 2 * radius, is_test
        )
    overlays = [
        (fit.kinds == Kind.FREE, styles.free_ring(radius), radius + 3),
        (fit.kinds == Kind.BOUNDED, styles.bounded_ring(radius), radius + 3),
        (wrong, styles.cross(radius), radius + 1),
        (points.ids + 1 == scene.view.point, styles.HIGHLIGHT, 10),
    ]
    return traces + [charts.marks(places[rows & shown], style, size) for rows, style, size in overlays]
