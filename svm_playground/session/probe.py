"""The probe: f at one place, term by term."""

from typing import TypedDict

import numpy as np

from svm_playground.scene import scales
from svm_playground.scene.fits import Unfitted
from svm_playground.scene.schema import Pair
from svm_playground.views.shown import Shown

_PROBE_TERMS = 40


class Probe(TypedDict):
    at: Pair
    f: float
    b: float
    count: int
    terms: list[tuple[int, float]]


def build_probe(shown: Shown, position: Pair | None) -> Probe | None:
    """f at a position, and the largest of the terms αᵢyᵢk(xᵢ, x) that it sums."""
    fit = shown.classifier
    if position is None or isinstance(fit, Unfitted):
        return None
    at, training = np.array(position), np.flatnonzero(~fit.points.is_test)
    with np.errstate(over="ignore", invalid="ignore"):
        terms = fit.decision.terms(scales.to_model_space(at, fit.model.scaling))
        f = float(fit.on_grid(at[:1], at[1:])[0, 0])
    if not (np.isfinite(f) and np.isfinite(terms).all()):
        return None
    # A line drawn by hand has no such terms, and those of an infeasible iterate do not add up to f.
    has_terms = np.array_equal(fit.decision.weights, (fit.alpha * fit.points.signs)[training])
    adds_up = abs(terms.sum() + fit.b - f) <= 1e-6 * (1 + np.abs(terms).sum())
    order = np.argsort(-np.abs(terms), kind="stable").tolist() if has_terms and adds_up else []
    used = [i for i in order if fit.decision.weights[i]]
    largest = [(int(training[i]), float(terms[i])) for i in used[:_PROBE_TERMS]]
    return {"at": position, "f": f, "b": fit.b, "count": len(used), "terms": largest}
