"""One frame: all that the board paints for a Scene, as JSON. `static/types.d.ts` describes the same shape."""

import math
from typing import Any

import numpy as np

from svm_playground.exhibits.advice import advise
from svm_playground.exhibits.catalogue import VIEWS, build_exhibit, hidden_controls
from svm_playground.figures import readout
from svm_playground.figures.captions import pin_caption
from svm_playground.figures.field import sample_field
from svm_playground.figures.packing import packed
from svm_playground.lessons.story import tell
from svm_playground.scene import checks, scales
from svm_playground.scene.fits import Fit, Fitted, Unfitted
from svm_playground.scene.sketch import Drawable
from svm_playground.scene.state import Edits, Scene, Window
from svm_playground.wording import class_labels, short

DEFAULT_ASPECT = 1.5
# The field runs past the edges, so that the start of a pan shows no gap.
_OVERSCAN = 1.12
_PROBE_TERMS = 40

Json = dict[str, Any]


def read_aspect(value: object) -> float:
    (aspect,) = checks.numbers([value], "the aspect", 1)
    return min(max(aspect, 0.2), 6.0)


def build_frame(scene: Scene, fit: Fit, ghost: Fit | None, aspect: float, *, at_rest: bool = True) -> Json:
    """`fit` is that of the Scene as its view stages it. Long work is done only `at_rest`."""
    points, scaling = fit.points, scene.model.scaling
    extent = scales.visible_window(scene, aspect, _OVERSCAN)
    gamma_decade = scales.gamma_decade(scene)
    story = tell(scene, fit)
    exhibit = story.exhibit or build_exhibit(scene, fit, at_rest)
    view = VIEWS[scene.view.view]
    layout = "alone" if story.exhibit else view.layout
    picture = (exhibit and exhibit.picture) or fit
    trouble, remedies = advise(scene, fit) if layout == "board" else ("", [])
    frame: Json = {
        "settings": scene.settings() | view.fixes | {"hide": hidden_controls(scene)},
        "gammaRange": [10.0 ** max(gamma_decade - 3, -18), 10.0 ** min(gamma_decade + 3, 18)],
        "edited": scene.data.edits != Edits(),
        "axisNames": points.axis_names,
        "classLabels": class_labels(points.class_names),
        "home": scales.whole_window(scene),
        "window": scene.view.window,
        "unitRatio": scaling.x_unit / scaling.y_unit,
        "extent": extent,
        "points": {
            "xy": packed(points.X, "<f8"),
            "signs": packed(points.signs, "i1"),
            "isTest": packed(points.is_test, "i1"),
            "ids": packed(points.ids, "<i4"),
        },
        "headline": readout.headline(fit),
        "formula": readout.formula(fit),
        "route": readout.route(fit),
        "sentence": trouble or readout.explanation(fit),
        "remedies": remedies,
        "description": readout.description(fit),
        "isLinear": scene.model.k.is_linear if isinstance(picture, Unfitted) else picture.w is not None,
        "isSecret": story.is_secret,
        "fit": None,
        "ghost": None,
        "pinned": scene.view.ghost is not None,
        "layout": layout,
        "story": story.blocks,
        "exhibit": exhibit and story.without_answers(exhibit.blocks),
        "working": bool(exhibit and exhibit.working),
        "marks": [mark._asdict() for mark in (*story.marks, *(exhibit.marks if exhibit else ()))],
    }
    if layout in ("alone", "none"):
        return frame
    if not isinstance(picture, Unfitted):
        frame["fit"] = _fit_part(scene, picture, extent, aspect)
    if exhibit and exhibit.ghost:
        frame["ghost"] = _ghost_part(*exhibit.ghost, extent, aspect)
    elif ghost and scene.view.ghost:
        frame["ghost"] = _ghost_part(ghost, pin_caption(scene.view.ghost, scene), extent, aspect)
    return frame


def _ghost_part(ghost: Drawable | Unfitted, caption: str, extent: Window, aspect: float) -> Json:
    line = np.empty(0) if isinstance(ghost, Unfitted) else sample_field(ghost, extent, aspect).line(0)
    return {"line": packed(line, "<f4"), "caption": caption}


def _fit_part(scene: Scene, fit: Drawable, extent: Window, aspect: float) -> Json:
    field = sample_field(fit, extent, aspect)
    part: Json = {
        "optimal": not isinstance(fit, Fitted) or fit.solution.certificate.optimal,
        "f": packed(fit.f, "<f8"),
        "alpha": packed(fit.alpha, "<f8"),
        "slack": packed(fit.slack, "<f8"),
        "kinds": packed(fit.kinds, "i1"),
        "wrong": packed(fit.wrong, "i1"),
        "bounds": _class_bounds(fit) if isinstance(fit, Fitted) and not fit.model.hard else None,
        "lines": [packed(field.line(level), "<f4") for level in (-1, 0, 1)],
        "regions": [packed(field.above(level), "<f4") for level in (-1, 0, 1)],
        "shading": None,
        "linear": None if fit.w is None or fit.is_constant else _linear_marks(fit, extent),
    }
    if "shading" in scene.view.layers:
        rows, columns = field.f.shape
        values = packed(np.rint(127 * (field.f / (np.abs(field.f) + 2)))[::-1], "i1")
        part["shading"] = {"columns": columns, "rows": rows, "values": values}
    return part


def _class_bounds(fit: Fitted) -> list[float]:
    return [float(fit.solution.bounds[fit.points.training_signs == sign][0]) for sign in (-1, 1)]


def _linear_marks(fit: Drawable, extent: Window) -> Json | None:
    """`step` is the perpendicular move that raises f by 1, in the user's units; `foot` has f = 0."""
    w = np.array(readout.tidy_w(fit))
    norm, middle = math.hypot(*w), np.array([extent.left + extent.right, extent.bottom + extent.top]) / 2
    with np.errstate(all="ignore"):
        step = w / norm / norm * fit.model.scaling[2:]
        foot = middle - fit.on_grid(middle[:1], middle[1:])[0, 0] * step
    if not np.isfinite(foot).all():
        return None
    return {
        "step": step.tolist(),
        "foot": foot.tolist(),
        "w": f"w = ({short(w[0])}, {short(w[1])})",
        "width": f"2/‖w‖ = {short(2 / norm)}",
    }


def build_probe(fit: Fit, position: object) -> Json | None:
    """f at a position, and the largest of the terms αᵢyᵢk(xᵢ, x) that it sums."""
    if position is None:
        return None
    at = np.array(checks.numbers(position, "the probe", 2))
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
        "at": at.tolist(),
        "f": f,
        "b": fit.solution.b,
        "count": int(np.count_nonzero(fit.alpha)),
        "terms": [[int(training[i]), float(terms[i])] for i in largest],
    }
