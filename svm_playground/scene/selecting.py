"""Taking other columns or classes from the same table, without losing the edits."""

from collections import defaultdict
from itertools import chain, repeat

import numpy as np

from svm_core.class_codes import signs_of
from svm_core.io.points import REST
from svm_core.linalg import Array
from svm_playground.scene.changes import check_size, choose_data, rescaled
from svm_playground.scene.points import Points, unedited_points
from svm_playground.scene.state import Columns, Edits, OwnPoints, Point, Scaling, Scene
from svm_playground.scene.task_settings import MAX_CLASSES

_Place = tuple[tuple[str, float], ...]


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
    is_turned = _is_turned(before, after)
    if keeps_model or is_turned:
        chosen = chosen.with_model(gamma=scene.model.gamma, standardise=scene.model.standardise)
    if held_before == held_after and is_turned:
        scaling = _turned(scene.model.scaling, before, after) if scene.model.standardise else Scaling()
        chosen = chosen.with_data(test=scene.data.test).with_model(scaling=scaling)
    elif held_before == held_after and np.array_equal(before.X, after.X):
        chosen = chosen.with_data(test=scene.data.test).with_model(scaling=scene.model.scaling)
    else:
        chosen = rescaled(chosen)
    return chosen, is_whole


def _columns(points: Points) -> dict[str, Array]:
    """The board's columns and the fit's others, by name."""
    names = *points.axis_names, *points.others.names
    return {
        name: values
        for name, values in zip(names, (*points.X.T, *points.others.values.T), strict=True)
        if name
    }


def _is_turned(before: Points, after: Points) -> bool:
    """The same fit in more columns, seen from another side."""
    old, new = _columns(before), _columns(after)
    return (
        (before.is_wide or after.is_wide)
        and before.axis_names != after.axis_names
        and (old.keys(), set(before.input_names)) == (new.keys(), set(after.input_names))
        and all(np.array_equal(old[name], new[name]) for name in old)
    )


def _turned(scaling: Scaling, before: Points, after: Points) -> Scaling:
    """Each column brings its own centre and unit to the board."""
    names, others = (*before.axis_names, *before.others.names), before.others
    centres = {"": 0.0} | dict(zip(names, (*scaling[:2], *others.centres.tolist()), strict=True))
    units = {"": 1.0} | dict(zip(names, (*scaling[2:], *others.units.tolist()), strict=True))
    return Scaling(*(each[name] for each in (centres, units) for name in after.axis_names))


def with_edits_of(earlier: Scene, scene: Scene) -> tuple[Scene, bool]:
    """`scene` with the edits made on other points of the same table, and whether each found its place."""
    edits, is_whole = _carried(earlier.data.edits, unedited_points(earlier.data), unedited_points(scene.data))
    scene = scene.with_data(edits=edits)
    check_size(scene)
    # Edits that are left behind stay in the browser, as a piece of work of their own.
    return scene.with_data(work=earlier.data.work) if is_whole else scene.as_new_work(), is_whole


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


def _carried(edits: Edits, before: Points, after: Points) -> tuple[Edits, bool]:
    """Columns and classes are matched by name, and the data set's own points by their values."""
    has_same_columns = _columns(before).keys() == _columns(after).keys()
    if edits == Edits() or not (has_same_columns or set(before.axis_names) == set(after.axis_names)):
        return Edits(), not edits.count
    signs = _new_signs(before.class_names, after.class_names)
    new_index = _new_indices(before, after, signs)

    def carried(point: Point, sign: int, place: dict[str, float], usual: Array) -> tuple[Point, _Place]:
        """`usual` stands in for the other columns that `place` does not name."""
        given = place | dict(zip(before.axis_names, point[:2], strict=True))
        values = dict(zip(before.others.names, usual.tolist(), strict=True)) | given | {"": 0.0}
        x, y = (values[name] for name in after.axis_names)
        return Point(x, y, sign), tuple(
            item for item in given.items() if item[0] not in ("", *after.axis_names)
        )

    added = [
        carried(point, signs[point.sign], dict(place), before.others.centres)
        for point, place in zip(edits.added, chain(edits.slices, repeat(())), strict=False)
        if point.sign in signs
    ]
    removed = [new_index[old] for old in edits.removed if old in new_index]
    is_whole = (len(added), len(removed)) == (len(edits.added), len(edits.removed))
    changed, columns = [], _columns(after)
    for old, point in edits.changed:
        if (new := new_index.get(old)) is None:
            is_whole = False
            continue
        is_flipped = point.sign != before.signs[old] and before.has_classes and after.has_classes
        sign = signs.get(point.sign) if is_flipped else int(after.signs[new])
        moved, place = carried(point, sign or 0, {}, before.others.values[old])
        is_moved_off_board = any(value != columns[name][new] for name, value in place)
        # Only an added point has values of its own off the board, and a test point must not start to train.
        if sign and is_moved_off_board and not before.is_test[old]:
            own = {name: float(columns[name][new]) for name in after.others.names}
            removed.append(new)
            added.append((moved, tuple((own | dict(place)).items())))
        elif sign and moved != (*after.X[new], after.signs[new]):
            changed.append((new, moved))
            is_whole &= not is_moved_off_board
        else:
            is_whole = False
    slices = tuple(place for _, place in added)
    points = tuple(point for point, _ in added)
    kept = Edits(tuple(sorted(changed)), tuple(sorted(removed)), points, slices=slices if any(slices) else ())
    return kept, is_whole


def _new_indices(before: Points, after: Points, signs: dict[int, int]) -> dict[int, int]:
    """The class tells twins apart, where it says which class a point has afterwards."""
    is_spread = REST in before.class_names and len(after.class_names) > 2
    by_class = before.has_classes and after.has_classes and not is_spread
    old, new = _columns(before), _columns(after)
    shared = [name for name in old if name in new]
    old_rows, new_rows = (np.column_stack([each[name] for name in shared]).tolist() for each in (old, new))
    places = defaultdict(list)
    for index in reversed(range(len(after))):
        places[*new_rows[index], int(after.signs[index]) * by_class].append(index)
    classes = [signs.get(sign) if by_class else 0 for sign in before.signs.tolist()]
    return {
        index: free.pop()
        for index, (place, sign) in enumerate(zip(old_rows, classes, strict=True))
        if (free := places[*place, sign])
    }
