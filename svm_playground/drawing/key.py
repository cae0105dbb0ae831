"""The key, which names every mark."""

from svm_playground.drawing import styles
from svm_playground.drawing.display_list import KeyEntry, Style
from svm_playground.drawing.styles import marker, tint
from svm_playground.scene.fits import Classifier
from svm_playground.scene.points import Points
from svm_playground.scene.settings import LAYERS
from svm_playground.scene.state import Scene
from svm_playground.typesetting.glossary import term_of, untaught
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import class_labels

_Part = tuple[Style, float, float]
_TERMS = {"alpha": "multiplier"}
# For the lessons that come before "free" and "bounded".
_RINGS = {"free": "Support vector", "bounded": "Support vector with slack"}


def _entry(group: str, detail: str, help: str, *swatch: _Part, name: str = "") -> KeyEntry:
    name, is_layer = name or LAYERS[group], group in LAYERS
    term = _TERMS.get(group) or (term_of(name) if is_layer else "")
    return KeyEntry(
        group=group, name=name, detail=detail, help=help, term=term, is_layer=is_layer, swatch=list(swatch)
    )


def _tints(*strengths: float) -> list[_Part]:
    half = 12 / len(strengths)
    return [(tint(s > 0, abs(s)), (2 * i + 1) * half - 12, half) for i, s in enumerate(strengths)]


def key_entries(
    points: Points, fit: Classifier | None, scene: Scene, ghost_caption: str, rival_captions: dict[str, str]
) -> list[KeyEntry]:
    """Each layer that these points and this classifier can have. The Scene's model stands in for none."""
    model, is_linear = (fit.model, fit.w is not None) if fit else (scene.model, scene.model.k.is_linear)
    notation, unknown = notation_of(scene), untaught(scene.view)
    bound = "Cᵢ" if model.balanced else "C"
    free = "α > 0" if model.hard else f"0 < α < {bound}"
    entries = [
        _entry(f"class {k}", "", name, (marker(k, 5), 0, 5), name=name if name[2:] else f"Class {name}")
        for k, name in enumerate(class_labels(points.class_names))
    ]
    # fmt: off
    layers = [
        _entry("regions", "", "The predicted class; paler inside the margin.", *_tints(-0.6, 0.6)),
        _entry("shading", "", "Colour the plane by the value of f.",
               *_tints(-1.1, -0.7, -0.3, 0.3, 0.7, 1.1)),
        _entry("boundary", "f = 0", "f = 0", (styles.BOUNDARY, 0, 10)),
        _entry("margins", "f = ±1", "f = −1 and f = +1", (styles.MARGIN, 0, 10)),
        _entry("free", free, f"Free support vector: {free}, exactly on its margin.",
               (styles.free_ring(5), 0, 7.5)),
        _entry("bounded", f"α = {bound}", f"Bounded support vector: α = {bound}, on its margin or past it.",
               (styles.bounded_ring(5), 0, 7.5)),
        _entry("slacks", "", "A segment to the point's own margin.",
               (styles.segment(1, 5), 2, 9), (marker(1, 3.5), -7, 3.5))
        if is_linear else
        _entry("slacks", "half is 1",
               "With a kernel, ξ is not a distance, so it fills a dial: half at ξ = 1.",
               (styles.dial(1), 0, 9.5), (marker(1, 3.5), 0, 3.5), name=f"{LAYERS['slacks']} dial"),
        _entry("alpha", "", "A marker's area grows with α.", (marker(1, 7), 4, 7), (marker(1, 2.5), -8, 2.5)),
        _entry("errors", "", "On the wrong side of the boundary.", (styles.cross(4), 0, 6)),
    ]
    # fmt: on
    for entry in layers:
        if entry["term"] in unknown and entry["group"] in _RINGS:
            entry |= {"name": _RINGS[entry["group"]], "term": "support"}
        for part in ("name", "detail", "help"):
            entry[part] = notation.in_label(entry[part])
    entries += layers
    if points.is_test.any():
        swatch = [(marker(k, 4, hollow=True), x, 4) for k, x in ((1, 6), (0, -6))]
        entries.append(_entry("test", "", "Hollow points are held out: they do not affect the fit.", *swatch))
    if is_linear:
        entries.append(_entry("w", "", "The direction of w, and the margin's width 2/‖w‖.", (styles.W, 0, 9)))
    entries += [
        _entry(
            "grid",
            "",
            "Lines at round values, which follow the zoom.",
            (styles.style("line", "$muted", 1), 0, 10),
        ),
        _entry("numbers", "", "As in the table of points.", (styles.style("disc", "$muted"), 0, 2.5)),
    ]
    if ghost_caption:
        entries.append(_entry("ghost", "", "", (styles.GHOST, 0, 10), name=ghost_caption))
    for group, caption in rival_captions.items():
        entries.append(_entry(group, "", "", (styles.RIVALS[group], 0, 10), name=notation.in_label(caption)))
    lacking = ["free", "bounded"] * bool(fit and fit.training_bounds is None)
    lacking += ["alpha"] * bool(fit and fit.training_alpha is None)
    return [entry for entry in entries if entry["group"] not in lacking]
