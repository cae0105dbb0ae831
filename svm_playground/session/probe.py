"""The probe: f at one place, term by term."""

from typing import TypedDict

import numpy as np

from svm_core import InputError
from svm_playground.drawing.display_list import Tag
from svm_playground.exact import as_typed, beside, exact_fit
from svm_playground.formulas import read_numbers
from svm_playground.readout.probing import reading_at
from svm_playground.scene import scales
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.points import unedited_points
from svm_playground.scene.schema import LARGEST_COORDINATE, Pair
from svm_playground.scene.state import Scene, Window
from svm_playground.scene.task_fits import TaskFit
from svm_playground.views.shown import Shown
from svm_playground.wording import class_labels

_PROBE_TERMS = 40


class Probe(TypedDict):
    """A `heading` takes the place of f and its class, and has `rows` below it."""

    heading: str
    rows: list[tuple[str, str]]
    at: Pair
    f: float
    b: float
    count: int
    terms: list[tuple[int, float]]


class TypedProbe(TypedDict):
    """`words` give f and the class there. Without a place, they say what is wrong with the text."""

    at: Pair | None
    words: str


def _typed_position(scene: Scene) -> Pair:
    is_line, numbers = unedited_points(scene.data).has_one_feature, read_numbers(scene.view.probe)
    # Regression reads the curve at an x, so a height is optional.
    if len(numbers) == 1 and scene.data.task == "regression":
        numbers = *numbers, sum(scales.shown_window(scene)[2:]) / 2
    if len(numbers) != 2 - is_line:
        raise InputError("Type one number, such as 1/2." if is_line else "Type two numbers, such as 2.5, 1.")
    if max(map(abs, numbers)) > LARGEST_COORDINATE:
        raise InputError("This is too far away: the limit is 10¹⁰⁰.")
    return numbers[0], 0.0 if is_line else numbers[1]


def with_probe_in_view(scene: Scene) -> Scene:
    try:
        at = _typed_position(scene)
    except InputError:
        return scene
    window = scales.shown_window(scene)
    if scales.holds(window, np.array(at)):
        return scene
    low, high = np.minimum(window[::2], at), np.maximum(window[1::2], at)
    border = 0.1 * (high - low)
    low, high = np.minimum(low, at - border), np.maximum(high, at + border)
    return scene.with_view(window=Window(*np.column_stack([low, high]).ravel().tolist()))


def typed_probe(shown: Shown, secret: bool = False) -> TypedProbe | None:
    """The probe that the Scene holds. While `secret`, only its place is given."""
    if not shown.scene.view.probe.strip():
        return None
    try:
        at = _typed_position(shown.scene)
    except InputError as error:
        return {"at": None, "words": str(error)}
    fit = shown.drawn
    if secret or isinstance(fit, Unfitted):
        return {"at": at, "words": ""}
    if not (probe := build_probe(shown, at)):
        return {"at": at, "words": "There f has no value, or is too large to compute."}
    if isinstance(fit, TaskFit):
        return {"at": at, "words": "; ".join([probe["heading"], *map(": ".join, probe["rows"])])}
    exact = exact_fit(fit)
    form = exact.f(at) if exact else None
    f = probe["f"] if form is None else float(form)
    f = 0.0 if form is None and abs(f) < 1e-9 else f
    place = ", ".join(map(as_typed, at[: 2 - fit.points.has_one_feature]))
    side = f"class {class_labels(fit.points.class_names)[f > 0]}" if f else "on the boundary"
    return {"at": at, "words": f"f({place}) = {beside(f, form, 4)}: {side}"}


def probe_tags(probe: TypedProbe | None) -> list[Tag]:
    return [Tag(at=probe["at"], label="Probe", handle="")] if probe and probe["at"] else []


def build_probe(shown: Shown, position: Pair | None) -> Probe | None:
    """f at a position, and the largest of the terms αᵢyᵢk(xᵢ, x) that it sums."""
    fit = shown.drawn
    if position is None or isinstance(fit, Unfitted):
        return None
    if isinstance(fit, TaskFit):
        said = reading_at(fit, position)
        return said and Probe(heading=said[0], rows=said[1], at=position, f=0, b=0, count=0, terms=[])
    at, training = np.array(position), np.flatnonzero(~fit.points.is_test)
    with np.errstate(over="ignore", invalid="ignore"):
        if not np.isfinite(f := float(fit.on_grid(at[:1], at[1:])[0, 0])):
            return None
        terms = fit.decision.terms(scales.to_model_space(at, fit.model.scaling))
    if not np.isfinite(terms).all():
        return None
    # A line drawn by hand has no such terms, and those of an infeasible iterate do not add up to f.
    has_terms = np.array_equal(fit.decision.weights, (fit.alpha * fit.points.signs)[training])
    adds_up = abs(terms.sum() + fit.b - f) <= 1e-6 * (1 + np.abs(terms).sum())
    order = np.argsort(-np.abs(terms), kind="stable").tolist() if has_terms and adds_up else []
    used = [i for i in order if fit.decision.weights[i]]
    largest = [(int(training[i]), float(terms[i])) for i in used[:_PROBE_TERMS]]
    return Probe(heading="", rows=[], at=position, f=f, b=fit.b, count=len(used), terms=largest)
