"""The key, which names every mark."""

from typing import TypedDict

from svm_playground.drawing import styles
from svm_playground.drawing.display_list import KeyEntry, Style
from svm_playground.drawing.styles import marker, tint
from svm_playground.readout.tasks import tie_rule
from svm_playground.scene.fits import Classifier
from svm_playground.scene.fitting import acting_model
from svm_playground.scene.points import Points
from svm_playground.scene.settings import LAYERS
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import TaskFit, Voting
from svm_playground.scene.task_settings import SEVERAL
from svm_playground.typesetting.glossary import term_of, untaught
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import class_labels

_Part = tuple[Style, float, float]
_TERMS = {"alpha": "multiplier"}
# For the lessons that come before "free" and "bounded".
_RINGS = {"free": "Support vector", "bounded": "Support vector with slack"}


class _Words(TypedDict, total=False):
    name: str
    detail: str
    help: str
    term: str
    swatch: list[_Part]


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
    points: Points,
    fit: Classifier | TaskFit | None,
    scene: Scene,
    ghost_caption: str,
    rival_captions: dict[str, str],
) -> list[KeyEntry]:
    """Each layer that these points and this classifier can have. The Scene's model stands in for none."""
    model = fit.model if fit else acting_model(scene.model, points.task)
    is_linear = fit.w is not None if isinstance(fit, Classifier) else model.k.is_linear and not points.is_wide
    notation, unknown = notation_of(scene), untaught(scene.view)
    bound = "Cᵢ" if model.balanced else "C"
    is_several = points.task == SEVERAL
    free = "α > 0" if model.hard else f"0 < α < {bound}"
    entries = [
        _entry(
            f"class {k}",
            "",
            name,
            (marker(k, 5), 0, 5),
            name=name if name[2:] or is_several else f"Class {name}",
        )
        for k, name in enumerate(class_labels(points.class_names))
    ]
    why = "In a slice," if points.is_wide else "With a kernel,"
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
               f"{why} ξ is not a distance, so it fills a dial: half at ξ = 1.",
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
        swatch = [
            (marker(k, 4, hollow=True), x, 4)
            for k, x in (((1, 6), (0, -6)) if points.has_classes else ((1, 0),))
        ]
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
    lacking, changes = _for_task(points, fit, scene)
    entries = [
        {**entry, **changes.get(entry["group"], {})} for entry in entries if entry["group"] not in lacking
    ]
    return [*entries[: len(points.class_names)], *_extras(points, fit), *entries[len(points.class_names) :]]


def _says(name: str, detail: str, help: str, *swatch: _Part) -> _Words:
    words = _Words(name=name, detail=detail, help=help, term=term_of(name))
    return {**words, "swatch": list(swatch)} if swatch else words


def _for_task(
    points: Points, fit: Classifier | TaskFit | None, scene: Scene
) -> tuple[list[str], dict[str, _Words]]:
    """The layers that this task lacks, and those that mean something else in it."""
    label = notation_of(scene).in_label
    if points.task == "regression":
        segment = (styles.segment(1, 5), 2, 9), (marker(1, 3.5), -7, 3.5)
        return ["shading", "errors", "w"], {
            "regions": _says("Tube", "", "An error costs nothing inside the tube.", *_tints(0.6)),
            "boundary": _says("Curve", "f(x)", "The prediction for each x."),
            "margins": _says("Walls", "f ± ε", "The edges of the tube."),
            "free": _says(LAYERS["free"], "", "Free support vector: exactly on a wall."),
            "bounded": _says(
                LAYERS["bounded"], "", "Bounded support vector: on a wall, or outside the tube."
            ),
            "slacks": _says(LAYERS["slacks"], "", "How far a point lies above or below the tube.", *segment),
        }
    if points.task == "one-class":
        return ["margins", "slacks", "w"], {
            "regions": _says("Region", "f ≥ 0", "Where a point counts as usual.", *_tints(0.6)),
            "free": _says(
                LAYERS["free"], label("0 < α < 1"), "Free support vector: exactly on the boundary."
            ),
            "bounded": _says(LAYERS["bounded"], label("α = 1"), "Bounded support vector: on it, or outside."),
            "errors": _says("Outlier", "f < 0", "Outside the region."),
        }
    if isinstance(fit, Voting) and fit.focus is not None:
        minus, plus = fit.contests[fit.focus]
        swatch = (tint(minus, 0.6), -6, 6), (tint(plus, 0.6), 6, 6)
        return [], {
            "regions": _says("Regions", "", "The side of this SVM; paler inside its margin.", *swatch)
        }
    if points.task == SEVERAL:
        three = ((tint(k, 0.6), 8 * k - 8, 4) for k in range(3))
        return ["shading", "margins", "slacks", "alpha", "w"], {
            "regions": _says("Regions", "", "The class that wins.", *three),
            "boundary": _says("Boundary", "", "Where the winner changes."),
            "free": _says(LAYERS["free"], "", "A support vector that is bounded in none of the SVMs."),
            "bounded": _says(LAYERS["bounded"], "", "A bounded support vector of at least one SVM."),
            "errors": _says(LAYERS["errors"], "", "Another class wins here."),
        }
    lacking = ["free", "bounded"] * (isinstance(fit, Classifier) and fit.training_bounds is None)
    return lacking + ["alpha"] * (isinstance(fit, Classifier) and fit.training_alpha is None), {}


def _extras(points: Points, fit: Classifier | TaskFit | None) -> list[KeyEntry]:
    if points.task == "regression":
        help = "The straight line with the least sum of squared errors."
        return [_entry("squares", "", help, (styles.LEAST_SQUARES, 0, 10), name="Least squares")]
    if isinstance(fit, Voting) and fit.focus is None:
        name = "No clear yes" if fit.is_against_rest else "Tied votes"
        return [_entry("ties", "", tie_rule(fit), (styles.TIES, 0, 10), name=name)]
    return []
