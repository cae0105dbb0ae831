"""Taking other columns or classes from the same table, without losing the edits."""

from collections import defaultdict

import numpy as np

from svm_core.class_codes import signs_of
from svm_core.io.points import REST
from svm_playground.scene.changes import check_size, choose_data, rescaled
from svm_playground.scene.points import Points, unedited_points
from svm_playground.scene.state import Columns, Edits, OwnPoints, Point, Scene
from svm_playground.scene.task_settings import MAX_CLASSES


def select_again(
    scene: Scene, *, columns: Columns | None = None, own: OwnPoints | None = None, keeps_model: bool = False
) -> tuple[Scene, bool]:
    """The new Scene, and whether every edit found its place in it.

    It `keeps_model` when only the held-out points change, since they are there to judge that model.
    """
    chosen = choose_data(scene, scene.data.data, columns=columns, own=own)
    chosen, is_whole = with_edits_of(scene, chosen)
    before, after = unedited_points(scene.data), unedited_points(chosen.data)
    held_before, held_after = (points.held if points else None for points in (scene.data.own, own))
    if keeps_model:
        chosen = chosen.with_model(gamma=scene.model.gamma, standardise=scene.model.standardise)
    if held_before == held_after and np.array_equal(before.X, after.X):
        chosen = chosen.with_data(test=scene.data.test).with_model(scaling=scene.model.scaling)
    else:
        chosen = rescaled(chosen)
    return chosen, is_whole


def with_edits_of(earlier: Scene, scene: Scene) -> tuple[Scene, bool]:
    """`scene` with the edits made on other points of the same table, and whether each found its place."""
    edits = _carried(earlier.data.edits, unedited_points(earlier.data), unedited_points(scene.data))
    scene = scene.with_data(edits=edits)
    check_size(scene)
    # Edits that are left behind stay in the browser, as a piece of work of their own.
    is_whole = _count(edits) == _count(earlier.data.edits)
    return scene.with_data(work=earlier.data.work) if is_whole else scene.as_new_work(), is_whole


def _count(edits: Edits) -> int:
    return len(edits.changed) + len(edits.removed) + len(edits.added)


def _new_signs(before: tuple[str, ...], after: tuple[str, ...]) -> dict[int, int]:
    """The code that each class goes by afterwards. A class that is left out has none."""
    codes = signs_of(range(MAX_CLASSES)).tolist()
    if before == after or not before or not after:
        return {code: code for code in codes}
    named = dict(zip(after, codes, strict=False))
    signs = {code: named[name] for name, code in zip(before, codes, strict=False) if name in named}
    if len(before) == len(after) == 2:
        # One class may give way to another on its side, as Adelie does to "the rest".
        return signs | {-old: -new for old, new in signs.items()}
    return dict.fromkeys(codes, named[REST]) | signs if REST in named else signs


def _carried(edits: Edits, before: Points, after: Points) -> Edits:
    """Axes and classes are matched by name, and the data set's own points by position."""
    if edits == Edits() or set(before.axis_names) != set(after.axis_names):
        return Edits()
    axes = [before.axis_names.index(name) for name in after.axis_names]
    signs = _new_signs(before.class_names, after.class_names)
    new_index = _new_indices(before, after, axes, signs)

    def carried(point: Point, sign: int) -> Point:
        return Point(point[axes[0]], point[axes[1]], sign)

    changed = []
    for old, point in edits.changed:
        if (new := new_index.get(old)) is not None:
            is_flipped = point.sign != before.signs[old] and before.has_classes and after.has_classes
            sign = signs.get(point.sign) if is_flipped else int(after.signs[new])
            if sign and carried(point, sign) != (*after.X[new], after.signs[new]):
                changed.append((new, carried(point, sign)))
    added = [at for at, point in enumerate(edits.added) if point.sign in signs]
    slices = tuple(edits.slices[at] for at in added if at < len(edits.slices))
    return Edits(
        tuple(sorted(changed)),
        tuple(sorted(new_index[i] for i in edits.removed if i in new_index)),
        tuple(carried(edits.added[at], signs[edits.added[at].sign]) for at in added),
        slices=slices if any(slices) else (),
    )


def _new_indices(before: Points, after: Points, axes: list[int], signs: dict[int, int]) -> dict[int, int]:
    """The class tells twins apart, where it says which class a point has afterwards."""
    is_spread = REST in before.class_names and len(after.class_names) > 2
    by_class = before.has_classes and after.has_classes and not is_spread
    places = defaultdict(list)
    for index, row in reversed(list(enumerate(np.column_stack([after.X, after.signs * by_class]).tolist()))):
        places[tuple(row)].append(index)
    classes = [signs.get(sign) if by_class else 0 for sign in before.signs.tolist()]
    return {
        index: free.pop()
        for index, (place, sign) in enumerate(zip(before.X[:, axes].tolist(), classes, strict=True))
        if (free := places[*place, sign])
    }
