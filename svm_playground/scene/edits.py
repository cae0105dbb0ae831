"""Changes to single points, for the plot's gestures and the table alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from svm_playground.scene.points import unedited_points
from svm_playground.scene.slices import slice_of
from svm_playground.scene.state import Data, Edits, Point, Scene


def placed(data: Data, point: Point) -> Point:
    """A number line keeps its points on itself."""
    return point._replace(y=0.0) if unedited_points(data).has_one_feature else point


def with_added(scene: Scene, points: Sequence[Point], others: Sequence[Mapping[str, float]] = ()) -> Edits:
    """New points go into the slice that the board shows, except where `others` has values of their own."""
    edits, names = scene.data.edits, unedited_points(scene.data).others.names
    here = dict(zip(names, slice_of(scene).tolist(), strict=True)) if scene.view.slice else {}
    if here or any(others):
        earlier = edits.slices + ((),) * (len(edits.added) - len(edits.slices))
        new = tuple(tuple({**here, **own}.items()) for own in others or [{}] * len(points))
        edits = replace(edits, slices=earlier + new)
    return replace(edits, added=(*edits.added, *points))


def replaced(data: Data, point_id: int, point: Point | None) -> Edits:
    """None erases the point."""
    base, edits = unedited_points(data), data.edits
    if point_id >= len(base):
        place = point_id - len(base)
        added = edits.added[:place] + ((point,) if point else ()) + edits.added[place + 1 :]
        slices = edits.slices if point else edits.slices[:place] + edits.slices[place + 1 :]
        return replace(edits, added=added, slices=slices if any(slices) else ())
    changed = {index: other for index, other in edits.changed if index != point_id}
    removed = edits.removed
    if point is None:
        removed = tuple(sorted((*removed, point_id)))
    elif point != (*base.X[point_id], base.signs[point_id]):
        changed[point_id] = point
    return replace(edits, changed=tuple(sorted(changed.items())), removed=removed)
