"""What the table of points does to a Scene."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from svm_core import InputError
from svm_playground.scene import scales
from svm_playground.scene.action_types import TableAction
from svm_playground.scene.changes import check_size, choose_data
from svm_playground.scene.class_names import UNNAMED, sides_of, swapped
from svm_playground.scene.edits import replaced
from svm_playground.scene.openings import ready_for_other_data
from svm_playground.scene.pasted import AXIS_NAMES, Pasted, read_coordinate, read_pasted
from svm_playground.scene.points import Points, points_of
from svm_playground.scene.state import Edits, Point, Scene, Typed, Window
from svm_playground.wording import class_label, counted

_FEATURES = {1: "one feature", 2: "two features"}


def edit_table(scene: Scene, action: TableAction) -> tuple[Scene, Sequence[str]]:
    """The new Scene, and notes on what had to be guessed."""
    if "tools" in scene.view.hide:
        raise InputError("This page keeps its points as they are.")
    if action["type"] == "clear" or (action["type"] == "rows" and action["replaces"]):
        scene = _cleared(scene)
    points = points_of(scene.data)
    match action["type"]:
        case "rows":
            return _pasted(scene, points, action["text"], action["label"].strip())
        case "row":
            *cells, label = action["cells"]
            point = tuple(_read(cell, name) for cell, name in zip(cells, points.axis_names, strict=False))
            return _added(scene, points, Pasted([point], [label.strip() or "+1"])), ()
        case "cell" if action["id"] in points.ids:
            return _retyped(scene, points, action["id"], action["column"], action["text"].strip()), ()
        case "drop" if action["id"] in points.ids:
            dropped = scene.with_data(edits=replaced(scene.data, action["id"], None)).with_view(point=0)
            is_framed = dropped.data.edits.typed and len(points) > 1
            return _framed(dropped, points.axis_names, points.class_names) if is_framed else dropped, ()
        case "swap" if scene.data.data == "blank":
            edits = scene.data.edits
            added = tuple(point._replace(sign=-point.sign) for point in edits.added)
            typed = edits.typed and edits.typed._replace(class_names=swapped(points.class_names))
            return scene.with_data(edits=Edits(added=added, typed=typed)), ()
        case "features" if _is_empty(scene):
            return _framed(scene, _axes(AXIS_NAMES[action["count"]]), UNNAMED), ()
    return scene, ()


def _axes(names: Sequence[str]) -> tuple[str, str]:
    """A number line's second axis has no name."""
    first, second, *_ = (*(name[:60] or "?" for name in names), "")
    return first, second


def _is_empty(scene: Scene) -> bool:
    return scene.data.data == "blank" and not scene.data.edits.added


def _cleared(scene: Scene) -> Scene:
    if "data" in scene.view.hide and scene.data.data != "blank":
        raise InputError("This page keeps its data set.")
    return choose_data(ready_for_other_data(scene), "blank").with_view(window=None)


def _read(text: str, axis_name: str) -> float:
    try:
        return read_coordinate(text.strip())
    except InputError as error:
        raise InputError(f"{axis_name}: {error}") from None


def _pasted(scene: Scene, points: Points, text: str, label: str) -> tuple[Scene, Sequence[str]]:
    features = 2 - points.has_one_feature
    pasted = read_pasted(text, None if _is_empty(scene) and features == 2 else features)
    notes, count = list(pasted.notes), len(pasted.points)
    if not any(pasted.labels):
        # Two lists, one after the other, are most likely the two classes.
        sign = -1 if 1 in points.signs else 1
        pasted = replace(pasted, labels=[label or points.class_names[sign > 0]] * count)
        if not label:
            name = class_label(points.class_names[sign > 0], sign)
            notes.append(f"The text names no class, so its {counted(count, 'point')} went to {name}.")
    return _added(scene, points, pasted), notes


def _added(scene: Scene, points: Points, new: Pasted) -> Scene:
    axes, classes, features = points.axis_names, points.class_names, len(new.points[0])
    if _is_empty(scene):
        has_names = new.axis_names and not all(re.fullmatch(r"(?i)[xy]?_?[12₁₂]?", n) for n in new.axis_names)
        axes, classes = _axes(new.axis_names if has_names else AXIS_NAMES[features]), UNNAMED
    elif features != (has := 2 - points.has_one_feature):
        raise InputError(
            f"These points have {_FEATURES[features]}, and those on the board have {_FEATURES[has]}."
        )
    signs, classes = sides_of(new.labels, classes, _taken(scene, points.signs))
    added = [
        Point(x, rest[0] if rest else 0.0, signs[label])
        for (x, *rest), label in zip(new.points, new.labels, strict=True)
    ]
    edits = scene.data.edits
    edited = scene.with_data(edits=replace(edits, added=(*edits.added, *added)))
    check_size(edited)
    return _framed(edited, axes, classes, None if _is_empty(scene) else added)


def _taken(scene: Scene, signs: NDArray[np.int64]) -> set[int]:
    """Only the blank board's classes can be named."""
    return set(signs.tolist()) if scene.data.data == "blank" else {-1, 1}


def _retyped(scene: Scene, points: Points, point_id: int, column: str, text: str) -> Scene:
    row, classes = int(np.searchsorted(points.ids, point_id)), points.class_names
    x, y = points.X[row].tolist()
    sign = int(points.signs[row])
    if column == "x":
        x = _read(text, points.axis_names[0])
    elif column == "y" and not points.has_one_feature:
        y = _read(text, points.axis_names[1])
    elif column == "class":
        if not text:
            raise InputError("The class is missing. Type +, − or its name.")
        signs, classes = sides_of([text], classes, _taken(scene, np.delete(points.signs, row)))
        sign = signs[text]
    point = Point(x, y, sign)
    edited = scene.with_data(edits=replaced(scene.data, point_id, point))
    if [x, y] == points.X[row].tolist() and classes == points.class_names:
        return edited
    return _framed(edited, points.axis_names, classes, [point])


def _framed(
    scene: Scene, axes: tuple[str, str], classes: tuple[str, str], new: Sequence[Point] | None = ()
) -> Scene:
    """Frame all the points, unless the visitor's zoom shows the `new` ones. None says that all are new."""
    edits, zoom = scene.data.edits, scene.view.window
    if scene.data.data == "blank":
        typed = Typed(axes, classes, _extent(edits.added, has_one_feature=not axes[1]))
        scene = scene.with_data(edits=replace(edits, typed=typed))
    keeps_zoom = zoom and new is not None and scales.holds(zoom, np.reshape(new, (-1, 3))[:, :2])
    return scene if keeps_zoom else scene.with_view(window=None)


def _extent(points: Sequence[Point], has_one_feature: bool) -> Window:
    """Around the points, and the origin if it is near. Whole numbers get room for a grid of step 1."""
    X = np.reshape(points or [Point(0.0, 0.0, 1)], (-1, 3))[:, :2]
    low, high = X.min(axis=0), X.max(axis=0)
    span = float(np.max(high - low))
    if not span:
        span = float(np.abs(X).max()) or 1.0
        low, high = low - span / 2, high + span / 2
    low, high = (
        np.where(low <= span / 2, np.minimum(low, 0), low),
        np.where(-high <= span / 2, np.maximum(high, 0), high),
    )
    spare = np.maximum(2 - (high - low), 0) / 2 * np.array_equal(X, X.round())
    (left, bottom), (right, top) = (low - spare).tolist(), (high + spare).tolist()
    return Window(left, right, 0.0, 0.0) if has_one_feature else Window(left, right, bottom, top)
