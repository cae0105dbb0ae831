"""One frame: all that the board paints for a Scene, as JSON. `static/types.d.ts` describes the same shape."""

import base64
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svm_core.field import contributions
from svm_playground.figures import readout
from svm_playground.figures.field import sample_field
from svm_playground.scene import checks, scales
from svm_playground.scene.fits import Fit, Fitted
from svm_playground.scene.state import Edits, Scene, Window
from svm_playground.wording import short

DEFAULT_ASPECT = 1.5
# The field runs past the edges, so that the start of a pan shows no gap.
_OVERSCAN = 1.12
_PROBE_TERMS = 40

Json = dict[str, Any]


def _packed(values: ArrayLike, dtype: str) -> str:
    return base64.b64encode(np.asarray(values).astype(dtype).tobytes()).decode()


def read_aspect(value: object) -> float:
    (aspect,) = checks.numbers([value], "the aspect", 1)
    return min(max(aspect, 0.2), 6.0)


def build_frame(scene: Scene, fit: Fit, ghost: Fit | None, aspect: float) -> Json:
    points, scaling = fit.points, scene.model.scaling
    extent = scales.visible_window(scene, aspect, _OVERSCAN)
    gamma_decade = scales.gamma_decade(scene)
    frame: Json = {
        "settings": scene.settings(),
        "gammaRange": [10.0 ** max(gamma_decade - 3, -18), 10.0 ** min(gamma_decade + 3, 18)],
        "edited": scene.data.edits != Edits(),
        "axisNames": points.axis_names,
        "classNames": points.class_names,
        "home": scales.home_window(scene),
        "window": scene.view.window,
        "unitRatio": scaling.x_unit / scaling.y_unit,
        "extent": extent,
        "points": {
            "xy": _packed(points.X, "<f8"),
            "signs": _packed(points.signs, "i1"),
            "isTest": _packed(points.is_test, "i1"),
            "ids": _packed(points.ids, "<i4"),
        },
        "headline": readout.headline(fit),
        "formula": readout.formula(fit),
        "route": readout.route(fit),
        "sentence": readout.explanation(fit),
        "fit": _fit_part(scene, fit, extent, aspect) if isinstance(fit, Fitted) else None,
        "ghost": None,
    }
    if scene.view.ghost:
        line = sample_field(ghost, extent, aspect).line(0) if isinstance(ghost, Fitted) else []
        frame["ghost"] = {"line": _packed(line, "<f4"), "caption": _caption(scene.view.ghost)}
    return frame


def _fit_part(scene: Scene, fit: Fitted, extent: Window, aspect: float) -> Json:
    field = sample_field(fit, extent, aspect)
    part: Json = {
        "optimal": fit.solution.certificate.optimal,
        "f": _packed(fit.f, "<f8"),
        "alpha": _packed(fit.alpha, "<f8"),
        "slack": _packed(fit.slack, "<f8"),
        "kinds": _packed(fit.kinds, "i1"),
        "wrong": _packed(fit.wrong, "i1"),
        "lines": [_packed(field.line(level), "<f4") for level in (-1, 0, 1)],
        "regions": [_packed(field.above(level), "<f4") for level in (-1, 0, 1)],
        "shading": None,
        "linear": _linear_marks(fit, extent)
        if fit.model.kernel == "linear" and fit.solution.w_norm
        else None,
    }
    if "shading" in scene.view.layers:
        rows, columns = field.f.shape
        values = _packed(np.rint(127 * (field.f / (np.abs(field.f) + 2)))[::-1], "i1")
        part["shading"] = {"columns": columns, "rows": rows, "values": values}
    return part


def _linear_marks(fit: Fitted, extent: Window) -> Json:
    """`step` is the perpendicular move that raises f by 1, in the user's units; `foot` has f = 0."""
    scaling, solution = fit.model.scaling, fit.solution
    w = np.array(readout.tidy_w(fit))
    step = w / solution.w_norm / solution.w_norm * scaling[2:]
    middle = np.array([extent.left + extent.right, extent.bottom + extent.top]) / 2
    return {
        "step": step.tolist(),
        "foot": (middle - fit.on_grid(middle[:1], middle[1:])[0, 0] * step).tolist(),
        "w": f"w = ({short(w[0])}, {short(w[1])})",
        "width": f"2/‖w‖ = {short(2 / solution.w_norm)}",
    }


def _caption(ghost: Scene) -> str:
    model = ghost.model
    parts = [{"linear": "linear", "rbf": "RBF", "poly": f"degree {model.degree}"}[model.kernel]]
    parts.append("hard margin" if model.hard else f"C = {short(model.C)}")
    if model.kernel != "linear":
        parts.append(f"γ = {short(model.gamma)}")
    return ", ".join(parts)


def build_probe(fit: Fit, position: object) -> Json | None:
    """f at a position, and the largest of the terms αᵢyᵢk(xᵢ, x) that it sums."""
    if position is None:
        return None
    at = np.array(checks.numbers(position, "the probe", 2))
    if not isinstance(fit, Fitted):
        return None
    x = scales.to_model_space(at, fit.model.scaling)
    with np.errstate(over="ignore", invalid="ignore"):
        terms = contributions(fit.solution, x)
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
