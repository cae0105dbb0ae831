"""The key, which names every mark that a figure has and no other."""

import numpy as np

from svm_core.linalg import Array
from svm_playground.exports.pen import COLOURS, INK, LINES, MUTED, Pen, tint, wrapped
from svm_playground.figures.captions import pin_caption
from svm_playground.scene.fits import Fitted, Kind
from svm_playground.scene.state import Scene
from svm_playground.wording import class_labels

WIDTH = 172
_SIZE, _LINE, _GAP, _INDENT = 9.5, 12, 8, 28

Entries = dict[str, list[str]]


def key_entries(scene: Scene, fit: Fitted) -> Entries:
    """The lines of text for each mark."""
    layers, linear = scene.view.layers, fit.model.k.is_linear
    has_w = fit.solution.w_norm > 0
    bound = "Cᵢ" if fit.model.balanced else "C"
    free = "Support vector, α > 0" if fit.model.hard else f"Free SV, 0 < α < {bound}"
    test = fit.points.is_test
    by_layer = (
        ("test", "Test point", test.any()),
        ("regions", "Predicted class", "shading" not in layers),
        ("shading", "f, from − to +", True),
        ("boundary", "Boundary, f = 0", has_w),
        ("margins", "Margins, f = ±1", has_w),
        ("free", free, Kind.FREE in fit.kinds),
        ("bounded", f"Bounded SV, α = {bound}", Kind.BOUNDED in fit.kinds),
        ("slacks", "Slack ξ" if linear else "Slack ξ; half a dial is 1", fit.slack.any()),
        ("alpha", "Area grows with α", True),
        ("errors", "Misclassified", (fit.wrong & (~test | ("test" in layers))).any()),
        ("w", "Direction of w", linear and has_w),
    )
    names = {
        mark: f"Class {label}" if label in ("−1", "+1") else label
        for mark, label in zip("-+", class_labels(fit.points.class_names), strict=True)
    }
    names |= {layer: name for layer, name, present in by_layer if present and layer in layers}
    if "slacks" in names and linear and not has_w:
        names["numbers"] = names.pop("slacks")
    if "w" in names:
        names["width"] = "Margin width"
    if scene.view.ghost:
        names["ghost"] = pin_caption(scene.view.ghost, scene)
    return {mark: wrapped(name, WIDTH - _INDENT, _SIZE) for mark, name in names.items()}


def key_height(entries: Entries) -> float:
    return sum(_LINE * len(lines) + _GAP for lines in entries.values())


def draw_key(pen: Pen, entries: Entries, left: float, top: float, linear: bool) -> None:
    y = top - _LINE / 2
    for mark, lines in entries.items():
        _swatch(pen, mark, np.array([left + 10, y]), linear)
        for line in lines:
            pen.text(line, (left + _INDENT, y), _SIZE)
            y -= _LINE
        y -= _GAP


def _swatch(pen: Pen, mark: str, at: Array, linear: bool) -> None:
    half = np.array([10, 0])
    match mark:
        case "-" | "+":
            pen.markers(at, 4, 1 if mark == "+" else -1)
        case "test":
            for sign in (-1, 1):
                pen.markers(at + sign * half / 2, 3.2, sign, hollow=True)
        case "regions" | "shading":
            strengths = [-0.6, 0.6] if mark == "regions" else [-1.1, -0.7, -0.3, 0.3, 0.7, 1.1]
            edges = np.linspace(-10, 10, len(strengths) + 1)
            for strength, left, right in zip(strengths, edges, edges[1:], strict=False):
                box = np.array([(left, -5), (right, -5), (right, 5), (left, 5)])
                pen.shapes([at + box], tint(1 if strength > 0 else -1, abs(strength)))
        case "free" | "bounded":
            pen.rings(at, 6, mark == "free")
        case "slacks" if linear:
            pen.line([at - 0.7 * half, at + half], color=COLOURS[1], linewidth=1.1)
            pen.markers(at - 0.7 * half, 3, 1)
        case "slacks":
            pen.dials(at[None], np.array([8.0]), 1, np.ones(1))
            pen.markers(at, 3, 1)
        case "numbers":
            pen.label("0.5", at, 8)
        case "alpha":
            pen.markers(at - 0.7 * half, 2, 1)
            pen.markers(at + 0.4 * half, 5.5, 1)
        case "errors":
            pen.crosses(at, 4.5)
        case "w":
            pen.arrow(at - half, at + half, INK)
        case "width":
            for side in (-1, 1):
                pen.arrow(at, at + side * half, MUTED)
        case _:
            pen.line([at - half, at + half], **LINES[mark])
