"""A two-class model as a display list."""

import math
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.drawing import styles
from svm_playground.drawing.display_list import (
    Arrow,
    Dots,
    Drawing,
    Item,
    Label,
    Look,
    Marks,
    Pair,
    Path,
    Reading,
    Segments,
    Shading,
    Style,
    Tag,
)
from svm_playground.drawing.field import Field, sample_field
from svm_playground.drawing.graph_paper import grid_lines, grid_steps, rows_to_number
from svm_playground.drawing.key import key_entries
from svm_playground.readout import tidy_w
from svm_playground.scene.fits import Classifier, Kind, Unfitted
from svm_playground.scene.scales import visible_window
from svm_playground.scene.state import Scene, Window
from svm_playground.typesetting.glossary import untaught
from svm_playground.typesetting.notation import notation_of
from svm_playground.wording import class_labels, short

Ghost = tuple[Classifier | Unfitted, str]

# The field runs past the edges, so that the start of a pan shows no gap.
_OVERSCAN = 1.12
_IN_BAND, _BEYOND_BAND = 0.23, 0.45
# As shares of the window's height. The bottom has more room, for the tool's hint.
_INSET, _BOTTOM_INSET, _W_LENGTH = 0.13, 0.21, 0.095
_KINDS = {Kind.OUTSIDE: "not an SV", Kind.FREE: "free SV", Kind.BOUNDED: "bounded SV", Kind.TEST: "test"}
_NOTES = [
    ", ".join(filter(None, (_KINDS.get(kind), wrong))) for kind in Kind for wrong in ("", "misclassified")
]


def draw(
    scene: Scene,
    shown: Classifier | Unfitted,
    aspect: float,
    *,
    ghost: Ghost | None = None,
    rivals: Collection[tuple[str, Classifier]] = (),
    tags: Sequence[Tag] = (),
    slack_values: int = 30,
    numbered: bool = False,
    secret: bool = False,
) -> Drawing:
    """The Scene gives the window and the layers. While `secret`, a point's hover keeps its values back."""
    layers, points = scene.view.layers, shown.points
    window = visible_window(scene, aspect)
    extent = visible_window(scene.with_view(window=window), aspect, _OVERSCAN)
    fit = None if isinstance(shown, Unfitted) else shown
    dots = _dots(shown, layers)
    if fit and not secret:
        _add_readings(dots, fit, scene)
    field, under, over = list[Item](), list[Item](), list[Item]()
    if fit:
        field += field_items(sample_field(fit, extent, aspect), layers)
        under += [
            *_slacks(fit, dots),
            _marks("errors", styles.cross(dots["usual_radius"]), fit.wrong, dots, 1.6),
        ]
        over += [*_rings(fit, dots), *_arrows(fit, window), *_slack_values(fit, dots, window, slack_values)]
    under, over = ([item for item in items if item["group"] in layers] for items in (under, over))
    if ringed := {tuple(tag["at"]) for tag in tags if not tag["label"]}:
        chosen = np.array([tuple(at) in ringed for at in points.X.tolist()])
        over.append(_marks("", styles.HIGHLIGHT, chosen, dots, 1 + 5 / dots["usual_radius"]))
    if "grid" in layers:
        steps = grid_steps(window, scene.model.scaling, points.has_one_feature)
        tints = sum(item["group"] in ("regions", "shading") for item in field)
        field[tints:tints] = grid_lines(extent, steps, points.has_one_feature)
    if ghost and not isinstance(ghost[0], Unfitted):
        field.append(_path("ghost", styles.GHOST, sample_field(ghost[0], extent, aspect).line(0)))
    for group, rival in rivals:
        field.append(_path(group, styles.RIVALS[group], sample_field(rival, extent, aspect).line(0)))
    if points.has_one_feature:
        height = -extent.bottom / (extent.top - extent.bottom)
        field.append(_path("", styles.NUMBER_LINE, np.array([[0, height], [1, height]])))
    if numbered or "numbers" in layers:
        rows = np.flatnonzero(dots["look"] >= 0).tolist() if numbered else rows_to_number(dots, window)
        # A few must all show. Of many, each shows only where it finds room.
        size, towards = (14, (0, 1)) if numbered or len(rows) <= 40 else (11, None)
        group = "" if numbered else "numbers"
        over += [_label(group, str(dots["numbers"][i]), size, i, _reach(dots, i), towards) for i in rows]
    return Drawing(
        axis_names=points.axis_names,
        window=window,
        extent=extent,
        field=_not_empty(field),
        under=_not_empty(under),
        dots=dots,
        over=_not_empty(over),
        tags=[tag for tag in tags if tag["label"]],
        key=key_entries(
            points, fit, scene, ghost[1] if ghost else "", {group: each.name for group, each in rivals}
        ),
    )


def _not_empty(items: list[Item]) -> list[Item]:
    return [item for item in items if np.size(item.get("path", item.get("rows", 1)))]  # type: ignore[arg-type]


def _path(group: str, style: Style, path: Array) -> Path:
    return Path(kind="path", group=group, style=style, path=path.astype(np.float32))


def _label(group: str, text: str, size: float, at: int | Pair, reach: float, towards: Pair | None) -> Label:
    colour = styles.LABEL_COLOURS.get(group, "$ink")
    return Label(
        kind="label", group=group, text=text, colour=colour, size=size, at=at, reach=reach, towards=towards
    )


def field_items(field: Field, layers: Collection[str], pale_margin: bool = True) -> Iterator[Item]:
    if "shading" in layers:
        values = np.rint(127 * np.nan_to_num(field.f / (np.abs(field.f) + 2))).astype(np.int8)
        ends = [styles.tint(k, 1.1) for k in (0, 1)]
        yield Shading(kind="shading", group="shading", styles=ends, columns=values.shape[1], values=values)
    elif "regions" in layers:
        # Nudged, so that an f that has settled on ±1 does not speckle.
        levels = (-1 + 1e-9, 0, 1 - 1e-9) if pale_margin and "margins" in layers else (0,)
        for low, high in pairwise((-math.inf, *levels, math.inf)):
            strength = _BEYOND_BAND if math.isinf(high - low) else _IN_BAND
            yield _path("regions", styles.tint(high > 0, strength), field.between(low, high))
    if "margins" in layers:
        yield from (_path("margins", styles.MARGIN, field.line(level)) for level in (-1, 1))
    if "boundary" in layers:
        yield _path("boundary", styles.BOUNDARY, field.line(0))


def _dots(shown: Classifier | Unfitted, layers: Collection[str]) -> Dots:
    points, usual = shown.points, styles.usual_radius(len(shown.points))
    test = points.is_test
    dots = Dots(
        xy=points.X,
        numbers=(points.ids + 1).astype(np.int32),
        usual_radius=usual,
        radii=np.full(len(points), usual, np.float32),
        sized_by="",
        looks=[
            Look(group="test" if hollow else f"class {k}", name=name, style=styles.marker(k, usual, hollow))
            for hollow in (False, True)
            for k, name in enumerate(class_labels(points.class_names))
        ],
        look=np.where(test & ("test" not in layers), -1, (points.signs > 0) + 2 * test).astype(np.int8),
        readings=[],
        notes=[""],
        note=np.zeros(len(points), np.int8),
    )
    if isinstance(shown, Unfitted):
        return dots
    # An iterate's α can be negative, and a line drawn by hand has none.
    if "alpha" in layers and (weights := np.fmax(shown.alpha, 0)).any():
        dots["radii"] *= np.sqrt(0.3 + 3 * weights / weights.max())
        dots["sized_by"] = "alpha"
    return dots


def _add_readings(dots: Dots, fit: Classifier, scene: Scene) -> None:
    test, unknown = fit.points.is_test, untaught(scene.view)
    readings = {
        "beta": (notation_of(scene).multiplier, np.where(test, np.nan, fit.alpha)),
        "slack": ("ξ", np.where(test, np.nan, fit.slack)),
        "functional": ("y·f", np.where(np.abs(fit.f) < 1e-9, 0.0, fit.points.signs * fit.f)),
    }
    dots["readings"] = [
        Reading(name=name, values=np.where(taught_with in unknown, np.nan, values))
        for taught_with, (name, values) in readings.items()
    ]
    if "free" not in unknown:
        dots["notes"], dots["note"] = _NOTES, (2 * fit.kinds + fit.wrong).astype(np.int8)


def _ring_room(radii: NDArray[np.float32]) -> NDArray[np.float32]:
    """A ring's radius over its point's. It clears a triangle's corners."""
    return np.asarray(1.35 + np.minimum(3.2 / radii, 0.75))


def _reach(dots: Dots, row: int) -> float:
    return float(dots["radii"][row] * _ring_room(dots["radii"][row]))


def _marks(
    group: str, style: Style, chosen: NDArray[np.bool_], dots: Dots, factor: float | NDArray[np.float32]
) -> Marks:
    rows = np.flatnonzero(chosen & (dots["look"] >= 0)).astype(np.int32)
    radii = (factor * dots["radii"])[rows]
    return Marks(kind="marks", group=group, style=style, rows=rows, radii=radii, shares=radii[:0])


def _rings(fit: Classifier, dots: Dots) -> Iterator[Item]:
    usual, room = dots["usual_radius"], _ring_room(dots["radii"])
    yield _marks("bounded", styles.bounded_ring(usual), fit.kinds == Kind.BOUNDED, dots, room)
    yield _marks("free", styles.free_ring(usual), fit.kinds == Kind.FREE, dots, room)


@np.errstate(all="ignore")
def _step(fit: Classifier) -> Array | None:
    """The perpendicular move that raises a linear f by 1, in the user's units."""
    if fit.w is None or fit.is_constant:
        return None
    norm = math.hypot(*fit.w)
    step = np.array(tidy_w(fit)) / norm / norm * fit.model.scaling[2:]
    return step if np.isfinite(step).all() else None


def _slacks(fit: Classifier, dots: Dots) -> Iterator[Item]:
    slack, step = fit.slack, _step(fit)
    for k, sign in enumerate((-1, 1)):
        paying = (slack > 0) & (fit.points.signs == sign)
        if step is not None:
            style, rows = styles.segment(k, dots["usual_radius"]), np.flatnonzero(paying).astype(np.int32)
            moves = np.outer(sign * slack[rows], step)
            yield Segments(kind="segments", group="slacks", style=style, rows=rows, moves=moves)
        elif fit.w is None:
            # With a kernel ξ is not a distance in this plane, so it fills a dial: half at ξ = 1.
            dials = _marks("slacks", styles.dial(k), paying, dots, 1.45 * _ring_room(dots["radii"]))
            dials["shares"] = np.minimum(slack[dials["rows"]] / 2, 1).astype(np.float32)
            yield dials


def _slack_values(fit: Classifier, dots: Dots, window: Window, most: int) -> Iterator[Item]:
    """The largest in view. Hovering gives the rest."""
    slack = fit.slack * ((window[::2] < dots["xy"]) & (dots["xy"] < window[1::2])).all(axis=1)
    for i in np.argsort(-slack, kind="stable")[: min(most, int(np.count_nonzero(slack)))].tolist():
        yield _label("slacks", short(slack[i], 2), 12, i, _reach(dots, i), None)


@np.errstate(all="ignore")
def _arrows(fit: Classifier, window: Window) -> list[Item]:
    """w at one end of the visible boundary, and the margin's width at the other."""
    if (step := _step(fit)) is None:
        return []
    # Measured from the window's middle, in window heights: there the axes have equal scale.
    low, high, units = np.array(window[::2]), np.array(window[1::2]), np.array(fit.model.scaling[2:])
    middle, unit = (low + high) / 2, units * (high - low)[1] / units[1]
    rise, half = step / unit, (high - low) / unit / 2
    half_width = math.hypot(*rise)
    foot, normal = -fit.on_grid(middle[:1], middle[1:])[0, 0] * rise, rise / half_width
    along = np.array([normal[1], -normal[0]])
    # Clip the boundary, foot + t·along, to the window less an inset.
    ends = (np.array([(_INSET, _BOTTOM_INSET) - half, half - _INSET]) - foot) / along
    first, last = ends.min(axis=0).max(), ends.max(axis=0).min()
    if not last - first > _INSET:
        return []

    def place(t: float, offset: float, within: Array | float = math.inf) -> Pair:
        x, y = (middle + unit * np.clip(foot + t * along + offset * normal, -within, within)).tolist()
        return x, y

    def arrow(style: Style, t: float, offset: float) -> Arrow:
        return Arrow(kind="arrow", group="w", style=style, start=place(t, 0), end=place(t, offset))

    w, (x, y) = tidy_w(fit), normal.tolist()
    written = short(w[0]) if fit.points.has_one_feature else f"({short(w[0])}, {short(w[1])})"
    tip = place(last, -min(half_width, half[0] / 2), 0.8 * half)
    return [
        arrow(styles.W, first, _W_LENGTH),
        *(arrow(styles.WIDTH, last, side * min(half_width, 2 * half.max())) for side in (-1, 1)),
        _label("w", f"w = {written}", 14, place(first, _W_LENGTH), 3, (x, y)),
        _label("w", f"2/‖w‖ = {short(2 / math.hypot(*w))}", 14, tip, 3, (-x, -y)),
    ]
