"""The boundary of a fit under way, at a small cost beside the fit."""

import math
from typing import TypedDict

import numpy as np

from svm_core.decision import Decision
from svm_core.interruption import own_seconds
from svm_core.linalg import Array
from svm_core.qp import QP
from svm_playground.drawing.curve import placed
from svm_playground.drawing.field import field_of, sampled_places
from svm_playground.drawing.packing import packed
from svm_playground.scene.points import points_of
from svm_playground.scene.scales import axes_in_model_space, inputs_at, visible_window
from svm_playground.scene.schema import Box
from svm_playground.scene.slices import slice_of
from svm_playground.scene.state import Scene

_POINTS_FOR_B = 100
_NAMES = {"several": "One of the SVMs so far", "regression": "Curve so far"}
# The grid's size follows what the last boundary cost, as a share of a frame's size.
_SECONDS, _COARSEST, _FINEST = 0.03, 0.1, 1.0


class InterimBoundary(TypedDict):
    """`path` is packed, and runs from (0, 0) to (1, 1) across the `extent`, with NaN between pieces."""

    name: str
    extent: Box
    path: str


def _rough_decision(qp: QP, c: Array) -> Decision:
    """With b from a few support vectors, since all of Kc would cost as much as many steps."""
    free, biases = qp.is_free(c), []
    for members in qp.A:
        rows = np.flatnonzero(members & (free if (members & free).any() else c != 0))
        rows = rows[:: len(rows) // _POINTS_FOR_B + 1]
        residuals = qp.p[rows] - qp.K.kernel.expansion(qp.K.X[rows], qp.K.X, c)
        biases.append(float(residuals.sum()) / max(len(rows), 1))
    return Decision.expansion(qp.K, c, float(np.mean(biases)))


def _as_heights(f: Array, qp: QP, heights: Array) -> Array:
    """Regression's program has its targets shifted and scaled, once for each wall of the tube."""
    targets = qp.p.reshape(2, -1).mean(axis=0)
    return np.asarray(heights.min() + (f - targets.min()) * np.ptp(heights) / np.ptp(targets))


class Onlooker:
    """Of several classes, it shows the one SVM that is being solved."""

    def __init__(self) -> None:
        self._followed: tuple[QP, Array] | None = None
        self._size = 2 * _COARSEST

    def follow(self, qp: QP, c: Array) -> None:
        self._followed = qp, c

    @np.errstate(all="ignore")
    def boundary(self, scene: Scene, aspect: float) -> InterimBoundary | None:
        if not (followed := self._followed) or not (c := followed[1].copy()).any():
            return None
        began, qp, points, model = own_seconds(), followed[0], points_of(scene.data), scene.model
        decision, extent = _rough_decision(qp, c), visible_window(scene, aspect)
        rest = inputs_at(points, model, np.zeros((1, 2)), slice_of(scene))[0, 2:]
        is_curve = points.task == "regression"
        xs, ys = sampled_places(model, extent, aspect, _FINEST if is_curve else self._size)
        if is_curve:
            ys = np.array([model.scaling.y_centre])
        f = decision.grid(*axes_in_model_space(xs, ys * (not points.has_one_feature), model.scaling), rest)
        if is_curve:
            path = placed(xs, _as_heights(f[0], qp, points.training_X[:, 1]), extent)
        else:
            path = field_of(f, decision.b, model).line(0)
        growth = min(math.sqrt(_SECONDS / max(own_seconds() - began, 1e-6)), 2)
        self._size = min(max(self._size * growth, _COARSEST), _FINEST)
        name = _NAMES.get(points.task, "Boundary so far")
        return {"name": name, "extent": extent, "path": packed(path, "<f4")}
