"""The line that a student types or moves by hand.

Typed text is in the user's units, and holds until the line is next moved. The other settings are relative
to the data's extent.
"""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from svm_core import InputError
from svm_core.linalg import Array
from svm_playground.scene.points import unedited_points
from svm_playground.scene.scales import home_disc, shown_window, to_model_space
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.state import Scene
from svm_playground.scene.typed_line import read_line, write_line
from svm_playground.wording import quoted

# At scale 1, each margin lies this share of the data's radius from the line.
_HALF_WIDTH = 0.25
_TURNING_ARM = 0.6
LINE_SETTINGS = ("line", "angle", "across", "up", "scale")


@dataclass(frozen=True)
class HandLine:
    """f(x) = w·(x − anchor), in the model's space."""

    anchor: Array
    w: Array


def hand_line(scene: Scene) -> HandLine:
    view, (centre, radius) = scene.view, home_disc(scene)
    if typed := typed_line(scene):
        scaling = scene.model.scaling
        w, b = np.multiply(typed[:2], scaling[2:]), np.dot(typed[:2], scaling[:2]) + typed[2]
        # The handles go where the line is nearest to the middle of the plot.
        middle = to_model_space(np.reshape(shown_window(scene), (2, 2)).mean(axis=1), scaling)
        return HandLine(middle - (w @ middle + b) * w / (w @ w), w)
    normal = np.array([math.cos(math.radians(view.angle)), math.sin(math.radians(view.angle))])
    if _is_on_number_line(scene):
        normal = np.array([math.copysign(1, normal[0]), 0])
    return HandLine(
        centre + radius * np.array([view.across, view.up]), normal * view.scale / (_HALF_WIDTH * radius)
    )


def _is_on_number_line(scene: Scene) -> bool:
    return unedited_points(scene.data).has_one_feature


def typed_line(scene: Scene) -> tuple[float, float, float] | None:
    """w₁, w₂ and b in the user's units, if they were typed and mean something on these axes."""
    typed = read_line(scene.view.line) if scene.view.line else None
    return None if typed and typed[1] and _is_on_number_line(scene) else typed


def line_text(scene: Scene) -> str:
    """The present line, as someone could type it."""
    if typed_line(scene):
        return scene.view.line
    line, scaling = hand_line(scene), scene.model.scaling
    # The settings keep ten digits, so anything smaller is their rounding.
    w = np.where(np.abs(line.w) > 1e-8 * np.abs(line.w).max(), line.w, 0) / scaling[2:]
    parts = w * (line.anchor * scaling[2:] + scaling[:2])
    return write_line(w[0], w[1], -parts.sum() * (abs(parts.sum()) > 1e-8 * (1 + np.abs(parts).sum())))


def change_line(scene: Scene, name: str, value: object) -> Scene:
    """The sliders follow a typed line, and then go on from it."""
    if name != "line":
        return _followed(scene).with_settings(line="", **{name: value})
    changed = scene.with_view(line=value)
    if value and not typed_line(changed):
        raise InputError("These points have one feature, so there is no x2. Type a place, such as x = 0.5.")
    return _followed(changed)


def _followed(scene: Scene) -> Scene:
    # A typed line may lie beyond the sliders' reach.
    with suppress(InputError):
        if typed_line(scene):
            return scene.with_settings(**line_settings(scene, hand_line(scene)))
    return scene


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
    if _is_on_number_line(scene):
        del offsets["turn"]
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
    return scene.with_settings(line="", **line_settings(scene, line))
