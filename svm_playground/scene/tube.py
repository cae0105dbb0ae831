"""The handle on the upper wall of regression's tube."""

import numpy as np

from svm_playground.scene.fitting import fit_at_rest
from svm_playground.scene.scales import shown_window
from svm_playground.scene.state import Scene
from svm_playground.scene.task_fits import Curve

# As a share of the window's width. That is in its border, clear of the points.
_ACROSS = 0.97


def _curve_under_handle(scene: Scene, fit: Curve) -> tuple[float, float]:
    left, right = shown_window(scene)[:2]
    x = left + _ACROSS * (right - left)
    return x, float(fit.along(np.array([x]))[0])


def tube_handle(scene: Scene, fit: Curve) -> tuple[float, float]:
    x, y = _curve_under_handle(scene, fit)
    return x, y + fit.model.epsilon * fit.model.scaling.y_unit


def tube_through(scene: Scene, height: float) -> float:
    """The ε that puts a wall at this height, measured from the curve as it is now."""
    fit = fit_at_rest(scene)
    if not isinstance(fit, Curve):
        return scene.model.epsilon
    y = _curve_under_handle(scene, fit.seen_in(scene))[1]
    return float(f"{max(height - y, 0) / scene.model.scaling.y_unit:.3g}")
