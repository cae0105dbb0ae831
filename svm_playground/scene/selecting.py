"""Taking other columns or classes from the same table, without losing the edits."""

from collections import defaultdict

import numpy as np

from svm_playground.scene.changes import check_size, choose_data, rescaled
from svm_playground.scene.points import Points, unedited_points
from svm_playground.scene.state import Columns, Edits, OwnPoints, Point, Scene


def select_again(
    scene: Scene, *, columns: Columns | None = None, own: OwnPoints | None = None, keeps_model: bool = False
) -> tuple[Scene, bool]:
    """The new Scene, and whether every edit found its place in it.

    It `keeps_model` when only the held-out points change, since they are there to judge that model.
    """
    chosen = choose_data(scene, scene.data.data, columns=columns, own=own)
    before, after = unedited_points(scene.data), unedited_points(chosen.data)
    edits = _carried(scene.data.edits, before, after)
    chosen = chosen.with_data(edits=edits)
    check_size(chosen)
    held_before, held_after = (points.held if points else None for points in (scene.data.own, own))
    if keeps_model:
        chosen = chosen.with_model(gamma=scene.model.gamma, standardise=scene.model.standardise)
    if held_before == held_after and np.array_equal(before.X, after.X):
        chosen = chosen.with_data(test=scene.data.test).with_model(scaling=scene.model.scaling)
    else:
        chosen = rescaled(chosen)
    is_whole = _count(edits) == _count(scene.data.edits)
    # Edits that are left behind stay in the browser, as a piece of work of their own.
    return chosen.with_data(work=scene.data.work) if is_whole else chosen, is_whole


def _count(edits: Edits) -> int:
    return len(edits.changed) + len(edits.removed) + len(edits.added)


def _carried(edits: Edits, before: Points, after: Points) -> Edits:
    """Axes and classes are matched by name, and the data set's own points by position."""
    # One class may give way to another on its side, as Adelie does to "the rest".
    shares_a_class = set(before.class_names) & set(after.class_names)
    if edits == Edits() or set(before.axis_names) != set(after.axis_names) or not shares_a_class:
        return Edits()
    axes = [before.axis_names.index(name) for name in after.axis_names]
    is_swap = any(a == b for a, b in zip(before.class_names, after.class_names[::-1], strict=True))
    flip = -1 if is_swap else 1

    def carried(point: Point) -> Point:
        return Point(point[axes[0]], point[axes[1]], flip * point.sign)

    places = defaultdict(list)
    for index, row in reversed(list(enumerate(np.column_stack([after.X, after.signs]).tolist()))):
        places[tuple(row)].append(index)
    new_index = {
        index: free.pop()
        for index, row in enumerate(np.column_stack([before.X[:, axes], flip * before.signs]).tolist())
        if (free := places[tuple(row)])
    }
    return Edits(
        tuple(sorted((new_index[i], carried(point)) for i, point in edits.changed if i in new_index)),
        tuple(sorted(new_index[i] for i in edits.removed if i in new_index)),
        tuple(map(carried, edits.added)),
    )
