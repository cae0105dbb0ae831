"""What the board asks for, as JSON, applied to a Scene.

The live channel and the commit on release both come through here, so they cannot disagree.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from svm_core import InputError
from svm_playground.scene import checks, scales
from svm_playground.scene.changes import change_setting, check_size
from svm_playground.scene.hand_line import drag_handle
from svm_playground.scene.hidden import hidden_changes
from svm_playground.scene.points import points_of, unedited_points
from svm_playground.scene.settings import MAX_POINTS, SETTINGS
from svm_playground.scene.state import Data, Edits, Point, Scene
from svm_playground.wording import quoted

_BOARD_SETTINGS = [
    name for name, setting in SETTINGS.items() if setting.part != "data" and name not in ("hide", "share")
]


def apply_action(scene: Scene, action: dict[str, Any]) -> Scene:
    match action.get("type"):
        case "add":
            edits, point = scene.data.edits, checks.point(action.get("point"))
            edited = scene.with_data(edits=replace(edits, added=(*edits.added, point)))
            check_size(edited)
            return _held_still(scene, edited, point[:2])
        case "move" | "flip" | "erase":
            edited = scene.with_data(edits=_edited(scene.data, action))
            return _held_still(scene, edited, action["to"] if action["type"] == "move" else None)
        case "revert":
            return scene.with_data(edits=Edits())
        case "set" if action.get("name") in _BOARD_SETTINGS:
            return _set(scene, action["name"], action.get("value"))
        case "type" if action.get("name") in _BOARD_SETTINGS:
            typed = SETTINGS[action["name"]].read_typed(checks.text(action.get("text"), "what was typed"))
            return _set(scene, action["name"], typed)
        case "window":
            # A window that takes in edits is stored, so that undoing them does not move the axes.
            whole = scales.whole_window(scene)
            reset = None if whole == scales.home_window(scene) else whole
            return scene.with_view(window=checks.window(action.get("window")) or reset)
        case "handle":
            return drag_handle(scene, action.get("name"), checks.numbers(action.get("to"), "a position", 2))
        case "pin":
            return scene.with_view(ghost=Scene(scene.data, scene.model))
        case "unpin":
            return scene.with_view(ghost=None)
    raise InputError(f"The board cannot do {quoted(action.get('type'))}.")


def _set(scene: Scene, name: str, value: object) -> Scene:
    changed = change_setting(scene, name, value)
    if names := hidden_changes(scene, changed):
        raise InputError(f"This page keeps {quoted(SETTINGS[names[0]].label)} as it is.")
    return changed


def _held_still(before: Scene, after: Scene, place: Sequence[float] | None) -> Scene:
    """An edit never moves the axes. The window holds the new place, so a link shows it on any screen."""
    window = scales.shown_window(before)
    if place is not None and after != before:
        window = scales.grown_to(window, *place)
    return after if window == scales.shown_window(after) else after.with_view(window=window)


def _edited(data: Data, action: dict[str, Any]) -> Edits:
    """The action names its point by position, which stays true when an undo renumbers the points.

    `index` only chooses among points at the same position. If the point has gone, nothing happens.
    """
    at = checks.numbers(action.get("at"), "a position", 2)
    hint = checks.index(action.get("index"), "a point's index", MAX_POINTS)
    to = checks.numbers(action.get("to"), "a position", 2) if action["type"] == "move" else at
    points = points_of(data)
    matches = np.flatnonzero(np.equal(points.X, at).all(axis=1))
    if not len(matches):
        return data.edits
    found = hint if hint in matches else matches[-1]
    sign = int(points.signs[found]) * (-1 if action["type"] == "flip" else 1)
    return _replaced(
        data, int(points.ids[found]), None if action["type"] == "erase" else Point(to[0], to[1], sign)
    )


def _replaced(data: Data, point_id: int, point: Point | None) -> Edits:
    base, edits = unedited_points(data), data.edits
    if point_id >= len(base):
        place = point_id - len(base)
        return replace(
            edits, added=edits.added[:place] + ((point,) if point else ()) + edits.added[place + 1 :]
        )
    changed = {index: other for index, other in edits.changed if index != point_id}
    removed = edits.removed
    if point is None:
        removed = tuple(sorted((*removed, point_id)))
    elif point != (*base.X[point_id], base.signs[point_id]):
        changed[point_id] = point
    return Edits(tuple(sorted(changed.items())), removed, edits.added)
