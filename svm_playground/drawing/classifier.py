"""A two-class model as a display list."""

import math
from collections.abc import Collection, Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.drawing import styles
from svm_playground.drawing.display_list import Arrow, Dots, Item, Pair, Shading, Style
from svm_playground.drawing.field import Field, sample_field
from svm_playground.drawing.items import (
    Canvas,
    Picture,
    crosses,
    label,
    marks,
    notes_of,
    path,
    ring_room,
    rings,
    segments,
)
from svm_playground.readout import tidy_w
from svm_playground.scene.fits import Classifier
from svm_playground.scene.state import Window
from svm_playground.wording import short

_IN_BAND, BEYOND_BAND = 0.23, 0.45
# As shares of the window's height. The bottom has more room, for the tool's hint.
_INSET, _BOTTOM_INSET, _W_LENGTH = 0.13, 0.21, 0.095


def boundary(fit: Classifier, canvas: Canvas) -> Array:
    return sample_field(fit, canvas.extent, canvas.aspect).line(0)


def picture(fit: Classifier, canvas: Canvas) -> Picture:
    points, dots, step = fit.points, canvas.dots, unit_step(fit)
    # A linear fit with w = 0 has no direction in which to draw its slack.
    has_marks = step is not None or fit.w is None
    slacks = slack_marks(fit.slack, points.signs, points.members, step, dots) if has_marks else ()
    return Picture(
        field=[*plane_items(fit, canvas.extent, canvas.aspect, canvas.layers)],
        under=[*slacks, crosses(fit.wrong, dots)],
        over=[*rings(fit.kinds, dots), *arrows(fit, canvas.window)],
        value=("y·f", np.where(np.abs(fit.f) < 1e-9, 0.0, points.signs * fit.f)),
        notes=notes_of(fit.kinds, fit.wrong, ["misclassified"]),
    )


def plane_items(
    fit: Classifier, window: Window, aspect: float, layers: Collection[str], size: float = 1
) -> Iterator[Item]:
    """A small board has `size` < 1."""
    return field_items(sample_field(fit, window, aspect, size), layers, pale_margin=size == 1)


def field_items(
    field: Field, layers: Collection[str], pale_margin: bool = True, sides: tuple[int | None, int] = (0, 1)
) -> Iterator[Item]:
    """`sides` are the classes whose colours stand for f < 0 and f > 0."""
    if "shading" in layers:
        values = np.rint(127 * np.nan_to_num(field.f / (np.abs(field.f) + 2))).astype(np.int8)
        ends = [styles.tint(k, 1.1) for k in sides]
        yield Shading(kind="shading", group="shading", styles=ends, columns=values.shape[1], values=values)
    elif "regions" in layers:
        # Nudged, so that an f that has settled on ±1 does not speckle.
        levels = (-1 + 1e-9, 0, 1 - 1e-9) if pale_margin and "margins" in layers else (0,)
        for low, high in pairwise((-math.inf, *levels, math.inf)):
            strength = BEYOND_BAND if math.isinf(high - low) else _IN_BAND
            yield path("regions", styles.tint(sides[high > 0], strength), field.between(low, high))
    if "margins" in layers:
        yield from (path("margins", styles.MARGIN, field.line(level)) for level in (-1, 1))
    if "boundary" in layers:
        yield path("boundary", styles.BOUNDARY, field.line(0))


@np.errstate(all="ignore")
def unit_step(fit: Classifier) -> Array | None:
    """The perpendicular move that raises a linear f by 1, in the user's units."""
    if fit.w is None or fit.is_constant:
        return None
    norm = math.hypot(*fit.w)
    step = np.array(tidy_w(fit)) / norm / norm * fit.model.scaling[2:]
    return step if np.isfinite(step).all() else None


def slack_marks(
    slack: Array, sides: NDArray[np.int64], colours: NDArray[np.int64], step: Array | None, dots: Dots
) -> Iterator[Item]:
    """Segments along `step`. Where ξ is not a distance in this plane, it fills a dial: half at ξ = 1."""
    for k in np.unique(colours[slack > 0]).tolist():
        paying = (slack > 0) & (colours == k)
        if step is None:
            dials = marks("slacks", styles.dial(k), paying, dots, 1.45 * ring_room(dots["radii"]))
            yield {**dials, "shares": np.minimum(slack[dials["rows"]] / 2, 1).astype(np.float32)}
        else:
            yield segments(k, paying, np.outer(sides * slack, step), dots)


@np.errstate(all="ignore")
def arrows(fit: Classifier, window: Window) -> list[Item]:
    """w at one end of the visible boundary, and the margin's width at the other."""
    if (step := unit_step(fit)) is None:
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
        label("w", f"w = {written}", 14, place(first, _W_LENGTH), 3, (x, y)),
        label("w", f"2/‖w‖ = {short(2 / math.hypot(*w))}", 14, tip, 3, (-x, -y)),
    ]
