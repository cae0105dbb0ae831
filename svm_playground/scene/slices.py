"""The slice: where the picture cuts the columns that the board does not show."""

from typing import Any

from svm_core import InputError
from svm_core.linalg import Array
from svm_playground.scene.points import unedited_points
from svm_playground.scene.state import Scene
from svm_playground.scene.task_settings import SLICE_SLIDERS


def slice_of(scene: Scene) -> Array:
    """In the user's units. A column that the Scene gives no value is at its mean."""
    place = unedited_points(scene.data).others.centres.copy()
    given = scene.view.slice[: len(place)]
    place[: len(given)] = given
    return place


def slider_values(scene: Scene) -> dict[str, float]:
    return dict(zip(SLICE_SLIDERS, slice_of(scene).tolist(), strict=False))


def in_slice(scene: Scene, name: str, value: object) -> tuple[str, Any]:
    """The setting and the value that a Scene holds for a slider's."""
    if name not in SLICE_SLIDERS:
        return name, value
    if name not in (values := slider_values(scene)):
        raise InputError("The fit has no such column.")
    return "slice", list((values | {name: SLICE_SLIDERS[name].check(value)}).values())
