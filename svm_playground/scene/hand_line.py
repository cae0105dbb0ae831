"""The line that a student moves by hand. Its settings are relative to the data's extent."""

import math
from dataclasses import dataclass

import numpy as np

from svm_core import InputError
from svm_core.linalg import Array
from svm_playground.scene.scales import home_disc, to_model_space
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.wording import quoted

# At scale 1, each margin lies this share of the data's radius from the line.
_HALF_WIDTH = 0.25
_TURNING_ARM = 0.6


@dataclass(frozen=True)
class HandLine:
    """f(x) = w·(x − anchor), in the model's space."""

    anchor: Array
    w: Array


def hand_line(scene: Scene) -> HandLine:
    view, (centre, radius) = scene.view, home_disc(scene)
    normal = np.array([math.cos(math.radians(view.angle)), math.sin(math.radians(view.angle))])
    return HandLine(
        centre + radius * np.array([view.across, view.up]), normal * view.scale / (_HALF_WIDTH * radius)
    )


def line_settings(scene: Scene, line: HandLine) -> dict[str, float]:
    """The settings that give this line. InputError if it lies beyond their ranges."""
    centre, radius = home_disc(scene)
    across, up = (line.anchor - centre) / radius
    values = {
        "angle": math.degrees(math.atan2(line.w[1], line.w[0])) % 360,
        "across": across,
        "up": up,
        "scale": math.hypot(*line.w) * _HALF_WIDTH * radius,
    }
    return {name: SETTINGS[name].check(float(f"{value:.10g}")) for name, value in values.items()}


def handles(scene: Scene) -> dict[str, Array]:
    """Where each handle is, in the user's units."""
    line, scaling = hand_line(scene), scene.model.scaling
    norm = math.hypot(*line.w)
    along = np.array([line.w[1], -line.w[0]]) / norm
    offsets = {
        "shift": 0.0,
        "turn": _TURNING_ARM * home_disc(scene)[1] * along,
        "widen": line.w / norm / norm,
    }
    return {name: (line.anchor + offset) * scaling[2:] + scaling[:2] for name, offset in offsets.items()}


def drag_handle(scene: Scene, name: object, to: list[float]) -> Scene:
    line, place = hand_line(scene), to_model_space(np.array(to), scene.model.scaling)
    arm, norm = place - line.anchor, math.hypot(*line.w)
    if name == "shift":
        line = HandLine(place, line.w)
    elif name == "turn" and arm.any():
        line = HandLine(line.anchor, np.array([-arm[1], arm[0]]) / math.hypot(*arm) * norm)
    elif name == "widen":
        half_width = max(abs(float(arm @ line.w)) / norm, 1e-4 * home_disc(scene)[1])
        line = HandLine(line.anchor, line.w / norm / half_width)
    elif name != "turn":
        raise InputError(f"There is no handle {quoted(name)}.")
    return scene.with_settings(**line_settings(scene, line))
