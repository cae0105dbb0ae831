"""Regression as a picture: the curve, its tube, the slacks and the least-squares line."""

from collections.abc import Collection, Iterator

import numpy as np

from svm_core.linalg import Array
from svm_playground.drawing import styles
from svm_playground.drawing.display_list import Item
from svm_playground.drawing.field import sampled_places
from svm_playground.drawing.items import Canvas, Picture, notes_of, path, rings, segments
from svm_playground.scene.state import Window
from svm_playground.scene.task_fits import Curve

# A curve costs little beside a plane, and a steep one needs the samples.
_FINER = 2
# In window heights. A polynomial can leave the range of the canvas's numbers.
_FARTHEST = 1e3


def placed(xs: Array, ys: Array, window: Window) -> Array:
    heights = np.clip((ys - window.bottom) / (window.top - window.bottom), -_FARTHEST, _FARTHEST)
    places = np.column_stack([(xs - window.left) / (window.right - window.left), heights])
    return np.where(np.isnan(heights)[:, None], np.nan, places)


@np.errstate(over="ignore", invalid="ignore")
def _sampled(fit: Curve, window: Window, size: float = 1) -> tuple[Array, Array]:
    xs = sampled_places(fit.model, window, 1, _FINER * size)[0]
    return xs, fit.along(xs)


def boundary(fit: Curve, canvas: Canvas) -> Array:
    return placed(*_sampled(fit, canvas.extent), canvas.extent)


def plane_items(
    fit: Curve, window: Window, aspect: float, layers: Collection[str], size: float = 1
) -> Iterator[Item]:
    """A small board has `size` < 1."""
    (xs, ys), half = _sampled(fit, window, size), fit.model.epsilon * fit.model.scaling.y_unit
    lower, upper = (placed(xs, ys + side * half, window) for side in (-1, 1))
    if "regions" in layers:
        # A typed formula may have gaps, and each piece of the tube is an outline of its own.
        for piece in np.split(np.arange(len(xs)), np.flatnonzero(np.isnan(ys))):
            piece = piece[~np.isnan(ys[piece])]
            yield path("regions", styles.tint(1, 0.5), np.vstack([lower[piece], upper[piece[::-1]]]))
    if "squares" in layers:
        ends = xs[[0, -1]]
        yield path("squares", styles.LEAST_SQUARES, placed(ends, fit.along(ends, fit.least_squares), window))
    if "margins" in layers:
        yield from (path("margins", styles.MARGIN, wall) for wall in (lower, upper))
    if "boundary" in layers:
        yield path("boundary", styles.BOUNDARY, placed(xs, ys, window))


def picture(fit: Curve, canvas: Canvas) -> Picture:
    to_wall = -np.sign(fit.residuals) * fit.slack * fit.model.scaling.y_unit
    return Picture(
        field=[*plane_items(fit, canvas.extent, canvas.aspect, canvas.layers)],
        under=[segments(1, fit.slack > 0, np.outer(to_wall, (0, 1)), canvas.dots)],
        over=[*rings(fit.kinds, canvas.dots)],
        value=("f(x)", fit.predicted),
        notes=notes_of(fit.kinds, fit.slack > 0, ["outside the tube"]),
    )
