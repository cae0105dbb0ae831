"""The shown model, its points and whatever stands beside them, as a display list."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Protocol

import numpy as np

from svm_core.linalg import Array
from svm_playground.drawing import classifier, curve, region, styles, votes
from svm_playground.drawing.display_list import Dots, Drawing, Item, Look, Reading, Tag
from svm_playground.drawing.graph_paper import grid_lines, grid_steps, rows_to_number
from svm_playground.drawing.items import Canvas, Picture, label, marks, path, reach
from svm_playground.drawing.key import key_entries
from svm_playground.scene.fits import Classifier, Unfitted
from svm_playground.scene.scales import plot_scaling, visible_window
from svm_playground.scene.state import Scene, Window
from svm_playground.scene.task_fits import Curve, Drawn, Region, TaskFit, Voting
from svm_playground.typesetting.glossary import untaught
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import class_labels, short

Ghost = tuple[Drawn, str]
_OVERSCAN = 1.12


class _Painter(Protocol):
    def picture(self, fit: Any, canvas: Canvas) -> Picture: ...

    def boundary(self, fit: Any, canvas: Canvas) -> Array: ...

    def plane_items(
        self, fit: Any, window: Window, aspect: float, layers: Collection[str], size: float = 1
    ) -> Iterator[Item]: ...


_PAINTERS: dict[type, _Painter] = {Voting: votes, Curve: curve, Region: region}


def painter_of(fit: Classifier | TaskFit) -> _Painter:
    return _PAINTERS.get(type(fit), classifier)


def draw(
    scene: Scene,
    shown: Drawn,
    aspect: float,
    *,
    ghost: Ghost | None = None,
    rivals: Collection[tuple[str, Classifier]] = (),
    tags: Sequence[Tag] = (),
    slack_values: int = 30,
    numbered: bool = False,
    secret: bool = False,
    at_rest: bool = True,
) -> Drawing:
    """The Scene gives the window and the layers. While `secret`, a point's hover keeps its values back."""
    points, fit = shown.points, None if isinstance(shown, Unfitted) else shown
    key = key_entries(
        points, fit, scene, ghost[1] if ghost else "", {group: each.name for group, each in rivals}
    )
    # A layer that this model lacks may still be switched on.
    layers = {entry["group"] for entry in key if entry["group"] in scene.view.layers or not entry["is_layer"]}
    window = visible_window(scene, aspect)
    extent = visible_window(scene.with_view(window=window), aspect, _OVERSCAN)
    canvas = Canvas(window, extent, aspect, layers, dots := _dots(shown, layers), at_rest)
    field, under, over = list[Item](), list[Item](), list[Item]()
    if fit:
        picture = painter_of(fit).picture(fit, canvas)
        if not secret:
            _add_readings(dots, fit, picture, scene)
        field, under, over = (
            [item for item in items if item["group"] in layers]
            for items in (
                picture.field,
                picture.under,
                [*picture.over, *_slack_values(fit, canvas, slack_values)],
            )
        )
    if ringed := {tuple(tag["at"]) for tag in tags if not tag["label"]}:
        chosen = np.array([tuple(at) in ringed for at in points.X.tolist()])
        over.append(marks("", styles.HIGHLIGHT, chosen, dots, 1 + 5 / dots["usual_radius"]))
    if "grid" in layers:
        steps = grid_steps(window, plot_scaling(scene), points.has_one_feature)
        tints = sum(item["group"] in ("regions", "shading") for item in field)
        field[tints:tints] = grid_lines(extent, steps, points.has_one_feature)
    if ghost and not isinstance(pinned := ghost[0], Unfitted):
        field.append(path("ghost", styles.GHOST, painter_of(pinned).boundary(pinned, canvas)))
    field += [
        path(group, styles.RIVALS[group], classifier.boundary(rival, canvas)) for group, rival in rivals
    ]
    if points.has_one_feature:
        height = -extent.bottom / (extent.top - extent.bottom)
        field.append(path("", styles.NUMBER_LINE, np.array([[0, height], [1, height]])))
    if numbered or "numbers" in layers:
        rows = np.flatnonzero(dots["look"] >= 0).tolist() if numbered else rows_to_number(dots, window)
        # A few must all show. Of many, each shows only where it finds room.
        size, towards = (14, (0, 1)) if numbered or len(rows) <= 40 else (11, None)
        group = "" if numbered else "numbers"
        over += [label(group, str(dots["numbers"][i]), size, i, reach(dots, i), towards) for i in rows]
    return Drawing(
        axis_names=points.axis_names,
        window=window,
        extent=extent,
        field=_not_empty(field),
        under=_not_empty(under),
        dots=dots,
        over=_not_empty(over),
        tags=[tag for tag in tags if tag["label"]],
        key=key,
    )


def _not_empty(items: list[Item]) -> list[Item]:
    return [item for item in items if np.size(item.get("path", item.get("rows", 1)))]  # type: ignore[arg-type]


def _dots(shown: Drawn, layers: Collection[str]) -> Dots:
    points, usual = shown.points, styles.usual_radius(len(shown.points))
    test, names = points.is_test, dict(enumerate(class_labels(points.class_names))) or {1: "Point"}
    faded = votes.bystanders(shown) if isinstance(shown, Voting) else ()
    dots = Dots(
        xy=points.X,
        numbers=(points.ids + 1).astype(np.int32),
        usual_radius=usual,
        radii=np.full(len(points), usual, np.float32),
        sized_by="",
        looks=[
            Look(
                group="test" if hollow else f"class {k}",
                name=name,
                style=styles.marker(k, usual, hollow, k in faded),
            )
            for hollow in (False, True)
            for k, name in names.items()
        ],
        look=np.where(test & ("test" not in layers), -1, points.members + len(names) * test).astype(np.int8),
        readings=[],
        notes=[""],
        note=np.zeros(len(points), np.int8),
    )
    if isinstance(shown, Unfitted) or "alpha" not in layers:
        return dots
    # An iterate's α can be negative, and a line drawn by hand has none. Regression's has the error's sign.
    if (weights := np.fmax(np.abs(shown.alpha) if isinstance(shown, Curve) else shown.alpha, 0)).any():
        dots["radii"] *= np.sqrt(0.3 + 3 * weights / weights.max())
        dots["sized_by"] = "alpha"
    return dots


def _add_readings(dots: Dots, fit: Classifier | TaskFit, picture: Picture, scene: Scene) -> None:
    test, unknown, symbol = fit.points.is_test, untaught(scene.view), notation_of(scene).multiplier
    readings = {
        "beta": (
            f"{symbol} − {symbol}*" if isinstance(fit, Curve) else symbol,
            np.where(test, np.nan, fit.alpha),
        ),
        "slack": ("ξ", np.where(test, np.nan, fit.slack)),
        "functional": picture.value,
    }
    dots["readings"] = [
        Reading(name=name, values=np.where(taught_with in unknown, np.nan, values))
        for taught_with, (name, values) in readings.items()
    ]
    if "free" not in unknown:
        dots["notes"], dots["note"] = picture.notes


def _slack_values(fit: Classifier | TaskFit, canvas: Canvas, most: int) -> Iterator[Item]:
    """The largest in view. Hovering gives the rest."""
    dots, window = canvas.dots, canvas.window
    slack = np.nan_to_num(fit.slack) * ((window[::2] < dots["xy"]) & (dots["xy"] < window[1::2])).all(axis=1)
    # Most points of a regression have some, and its segments are already true lengths.
    most = min(most, 5 if isinstance(fit, Curve) else most, int(np.count_nonzero(slack)))
    for i in np.argsort(-slack, kind="stable")[:most].tolist():
        yield label("slacks", short(slack[i], 2), 12, i, reach(dots, i), None)
