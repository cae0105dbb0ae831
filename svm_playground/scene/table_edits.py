"""What the table of points does to a Scene."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from svm_core import InputError
from svm_core.class_codes import signs_of
from svm_core.tasks.multiclass import Contest
from svm_playground.scene import scales
from svm_playground.scene.action_types import TableAction
from svm_playground.scene.changes import check_size, choose_data
from svm_playground.scene.class_names import UNNAMED, classes_of, sides_of, swapped
from svm_playground.scene.edits import replaced, with_added
from svm_playground.scene.hidden import hidden
from svm_playground.scene.openings import ready_for_other_data
from svm_playground.scene.pairs import class_on_side, contest_in_view
from svm_playground.scene.pasted import AXIS_NAMES, Pasted, read_coordinate, read_pasted
from svm_playground.scene.pasted_columns import read_by_name
from svm_playground.scene.points import Points, points_of, unedited_points
from svm_playground.scene.state import Data, Edits, Point, Scene, Typed, Window
from svm_playground.wording import class_labels, counted

_NO_CLASS = "The class is missing. Type its name."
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
            return _added(scene, points, _typed_row(scene, points, action["cells"])), ()
        case "cell" if action["id"] in points.ids:
            return _retyped(scene, points, action["id"], action["column"], action["text"].strip()), ()
        case "drop" if action["id"] in points.ids:
            dropped = scene.with_data(edits=replaced(scene.data, action["id"], None)).with_view(point=0)
            is_framed = dropped.data.edits.typed and len(points) > 1
            return _framed(dropped, points.axis_names, points.class_names) if is_framed else dropped, ()
        case "swap" if scene.data.data == "blank" and scene.data.class_count == 2:
            edits = scene.data.edits
            added = tuple(
                point._replace(sign={-1: 1, 1: -1}.get(point.sign, point.sign)) for point in edits.added
            )
            typed = edits.typed and edits.typed._replace(
                class_names=(*swapped(points.class_names), *edits.typed.class_names[2:])
            )
            return scene.with_data(edits=Edits(added=added, typed=typed)), ()
        case "features" if _is_empty(scene):
            return _framed(scene, _axes(scene, AXIS_NAMES[action["count"]]), UNNAMED), ()
    return scene, ()


def _axes(scene: Scene, names: Sequence[str]) -> tuple[str, str]:
    """A number line's second axis has no name."""
    first, second, *_ = (*(name[:60] or "?" for name in names), "")
    if scene.data.task == "regression" and not second:
        raise InputError("Regression needs two numbers for each point: the input, then the target.")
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


def _typed_row(scene: Scene, points: Points, cells: Sequence[str]) -> Pasted:
    names = list(filter(None, points.axis_names))
    *coordinates, label = cells if points.has_classes else [*cells[: len(names)], ""]
    point = tuple(map(_read, coordinates or [""], names))
    if not label.strip() and scene.data.class_count > 2 and not contest_in_view(scene):
        raise InputError(_NO_CLASS)
    return Pasted([point], [label.strip() or "+1"])


def _pasted(scene: Scene, points: Points, text: str, label: str) -> tuple[Scene, Sequence[str]]:
    features = 2 - points.has_one_feature
    is_open = _is_empty(scene) and features == 2 and points.has_classes
    by_name = None if _is_empty(scene) else read_by_name(text, scene.data, points)
    pasted = by_name or read_pasted(text, None if is_open else features, scene.data)
    notes, count = list(pasted.notes), len(pasted.points)
    if not points.has_classes:
        notes += ["This task has no classes, so only the coordinates were used."] * any(pasted.labels)
    elif not any(pasted.labels):
        shown = points_of(replace(scene.data, contest=contest_in_view(scene)))
        # Lists that come one after the other are most likely the classes.
        order = (1, 0) if len(shown.class_names) == 2 else range(len(shown.class_names))
        member = next((k for k in order if k not in shown.members), order[-1])
        pasted = replace(pasted, labels=[label or shown.class_names[member]] * count)
        if not label:
            name = class_labels(shown.class_names)[member]
            notes.append(f"The text names no class, so its {counted(count, 'point')} went to {name}.")
    return _added(scene, points, pasted), notes


def _added(scene: Scene, points: Points, new: Pasted) -> Scene:
    axes, classes, features = points.axis_names, points.class_names, len(new.points[0])
    if _is_empty(scene):
        has_names = new.axis_names and not all(re.fullmatch(r"(?i)[xy]?_?[12₁₂]?", n) for n in new.axis_names)
        axes = _axes(scene, new.axis_names if has_names else AXIS_NAMES[features])
        classes = unedited_points(replace(scene.data, edits=Edits())).class_names
    elif features != (has := 2 - points.has_one_feature):
        raise InputError(
            f"These points have {_FEATURES[features]}, and those on the board have {_FEATURES[has]}."
        )
    signs, classes = _signs(scene, new.labels, classes)
    added = [
        Point(x, rest[0] if rest else 0.0, signs[label])
        for (x, *rest), label in zip(new.points, new.labels, strict=True)
    ]
    edited = scene.with_data(edits=with_added(scene, added, new.others))
    check_size(edited)
    return _framed(edited, axes, classes, None if _is_empty(scene) else added)


def _signs(
    scene: Scene, labels: Sequence[str], names: tuple[str, ...], point_id: int | None = None
) -> tuple[dict[str, int], tuple[str, ...]]:
    """Each label's code, and the classes' names afterwards. Only the blank board's can be new."""
    data = scene.data
    if not names:
        return dict.fromkeys(labels, 1), names
    if contest := contest_in_view(scene):
        return _signs_in_pair(data, contest, labels, names), names
    taken = {point.sign for at, point in enumerate(data.edits.added) if at != point_id}
    if len(names) > 2:
        return classes_of(labels, names, taken if data.data == "blank" else None)
    return sides_of(labels, names, taken & {-1, 1} if data.data == "blank" else {-1, 1})


def _signs_in_pair(
    data: Data, contest: Contest, labels: Sequence[str], names: tuple[str, ...]
) -> dict[str, int]:
    """The view calls its pair −1 and +1. Any class can still be typed by its own name."""
    own = {label: int(signs_of(names.index(label))) for label in labels if label in names}
    pair = points_of(replace(data, contest=contest)).class_names
    sides, _ = sides_of([label for label in labels if label not in own], pair, {-1, 1})
    return own | {label: class_on_side(contest, side) for label, side in sides.items()}


def _retyped(scene: Scene, points: Points, point_id: int, column: str, text: str) -> Scene:
    row, classes = int(np.searchsorted(points.ids, point_id)), points.class_names
    x, y = points.X[row].tolist()
    sign = int(points.signs[row])
    if column == "x":
        x = _read(text, points.axis_names[0])
    elif column == "y" and not points.has_one_feature:
        y = _read(text, points.axis_names[1])
    elif column == "class" and classes:
        if not text:
            raise InputError(
                _NO_CLASS if len(classes) > 2 else "The class is missing. Type +, − or its name."
            )
        signs, classes = _signs(scene, [text], classes, point_id)
        contest = contest_in_view(scene)
        # A point that is among "the rest" already keeps its own class.
        is_rest = contest and contest.minus is None and signs_of(contest.plus) not in (sign, signs[text])
        sign = sign if is_rest and text not in classes else signs[text]
    point = Point(x, y, sign)
    edited = scene.with_data(edits=replaced(scene.data, point_id, point))
    if [x, y] == points.X[row].tolist() and classes == points.class_names:
        return edited
    return _framed(edited, points.axis_names, classes, [point])


def _framed(
    scene: Scene, axes: tuple[str, str], classes: tuple[str, ...], new: Sequence[Point] | None = ()
) -> Scene:
    """Frame all the points, unless the visitor's zoom shows the `new` ones. None says that all are new."""
    edits, zoom = scene.data.edits, scene.view.window
    if scene.data.data == "blank":
        # The classes that this task does not show keep their names.
        unshown = (
            edits.typed.class_names[len(classes) :] if edits.typed and edits.added and new is not None else ()
        )
        typed = Typed(axes, (*classes, *unshown), _extent(edits.added, has_one_feature=not axes[1]))
        scene = scene.with_data(edits=replace(edits, typed=typed))
        if len(classes) > scene.data.class_count > 2:
            scene = _with_classes(scene, len(classes))
    keeps_zoom = zoom and new is not None and scales.holds(zoom, np.reshape(new, (-1, 3))[:, :2])
    return scene if keeps_zoom else scene.with_view(window=None)


def _with_classes(scene: Scene, count: int) -> Scene:
    if "classes" in hidden(scene):
        raise InputError(f"This page keeps its {scene.data.classes} classes.")
    return scene.with_data(classes=count)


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
