"""What the board asks for, as JSON, applied to a Scene.

The live channel and the commit on release both come through here, so they cannot disagree.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svm_core import InputError
from svm_core.class_codes import signs_of
from svm_playground.scene import scales
from svm_playground.scene.action_types import FlipOrErase, Move, read_action
from svm_playground.scene.changes import change_setting, check_size
from svm_playground.scene.document import read_point, read_window
from svm_playground.scene.edits import placed, replaced, with_added
from svm_playground.scene.hand_line import drag_handle
from svm_playground.scene.hidden import hidden, hidden_changes
from svm_playground.scene.pairs import class_on_side, contest_in_view
from svm_playground.scene.points import points_of
from svm_playground.scene.rbf_width import SETTABLE, in_gamma
from svm_playground.scene.setting_kinds import means_infinity
from svm_playground.scene.settings import SETTINGS
from svm_playground.scene.slices import in_slice
from svm_playground.scene.state import Edits, Point, Scene
from svm_playground.scene.tube import tube_through
from svm_playground.wording import quoted


def apply_action(scene: Scene, value: object) -> Scene:
    action = read_action(value)
    match action["type"]:
        case "add":
            point = placed(scene.data, read_point(action["point"]))
            edited = scene.with_data(edits=with_added(scene, [_in_all_classes(scene, point)]))
            check_size(edited)
            return _held_still(scene, edited, point[:2])
        case "move" | "flip" | "erase":
            edited = scene.with_data(edits=_edited(scene, action))
            to = placed(scene.data, Point(*action["to"], 1))[:2] if action["type"] == "move" else None
            return _held_still(scene, edited, to)
        case "revert":
            return scene.with_data(edits=Edits())
        case "set":
            return _set(scene, action["name"], action["value"])
        case "type" if (
            action["name"] == "C" and means_infinity(action["text"]) and "hard" not in hidden(scene)
        ):
            return _set(scene, "hard", True)
        case "type" if action["name"] in SETTABLE:
            return _set(
                scene, action["name"], SETTABLE[action["name"]].read_typed(action["text"]), is_typed=True
            )
        case "window":
            # A window that takes in edits is stored, so that undoing them does not move the axes.
            whole = scales.whole_window(scene)
            reset = None if whole == scales.home_window(scene) else whole
            return scene.with_view(window=read_window(action["window"]) or reset)
        case "handle" if action["name"] == "tube":
            return _set(scene, "epsilon", tube_through(scene, action["to"][1]))
        case "handle":
            return drag_handle(scene, action["name"], list(action["to"]))
        case "pin":
            return scene.with_view(ghost=scene.as_pin())
        case "unpin":
            return scene.with_view(ghost=None)
    raise InputError(f"The board cannot do {quoted(action['type'])}.")


def _set(scene: Scene, name: str, value: object, is_typed: bool = False) -> Scene:
    held_as, value = in_slice(scene, *in_gamma(name, value))
    changed = change_setting(scene, held_as, value)
    if held_as == "gamma":
        changed = changed.with_view(typed_gamma=is_typed)
    # Standardising restates γ and ε in the new units, which does not change them.
    restated = {"gamma", "epsilon"} if name == "standardise" else set()
    if names := (set(hidden_changes(scene, changed)) - restated) | ({name} & {"hide"}):
        raise InputError(f"This page keeps {quoted(SETTINGS[min(names)].label)} as it is.")
    return changed


def _held_still(before: Scene, after: Scene, place: Sequence[float] | None) -> Scene:
    """An edit never moves the axes. The window holds the new place, so a link shows it on any screen."""
    window = scales.shown_window(before)
    if place is not None and after != before:
        window = scales.grown_to(window, *place)
    return after if window == scales.shown_window(after) else after.with_view(window=window)


def _in_all_classes(scene: Scene, point: Point) -> Point:
    """A view that shows one pair of several classes calls them −1 and +1."""
    if contest := contest_in_view(scene):
        return point._replace(sign=class_on_side(contest, point.sign))
    if point.sign >= max(scene.data.class_count, 2):
        raise InputError(f"These points have no class {point.sign + 1}.")
    return point


def _edited(scene: Scene, action: Move | FlipOrErase) -> Edits:
    """If the point has gone, nothing happens. A flip leads to the next class."""
    data, at, hint = scene.data, action["at"], action["index"]
    to = action["to"] if action["type"] == "move" else at
    points = points_of(replace(data, contest=contest_in_view(scene)))
    matches = np.flatnonzero(np.equal(points.X, at).all(axis=1))
    if not len(matches):
        return data.edits
    found = hint if hint in matches else matches[-1]
    every, point_id = points_of(data) if contest_in_view(scene) else points, int(points.ids[found])
    point = placed(data, Point(to[0], to[1], int(every.signs[every.ids == point_id][0])))
    if action["type"] == "flip" and points.has_classes:
        next_sign = signs_of((points.members[found] + 1) % len(points.class_names))
        point = _in_all_classes(scene, point._replace(sign=int(next_sign)))
    return replaced(data, point_id, None if action["type"] == "erase" else point)
