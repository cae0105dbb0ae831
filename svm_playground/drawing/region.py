"""One class as a picture: the region and the outliers."""

from collections.abc import Collection, Iterator

import numpy as np

from svm_core.linalg import Array
from svm_playground.drawing import styles
from svm_playground.drawing.classifier import BEYOND_BAND, field_items
from svm_playground.drawing.display_list import Item
from svm_playground.drawing.field import Field, field_of, sampled_places
from svm_playground.drawing.items import Canvas, Picture, crosses, notes_of, path, rings
from svm_playground.scene.state import Window
from svm_playground.scene.task_fits import Region

# f has no margin to give it a unit. In this many parts of ρ, the shading is as deep as that of two classes.
_SHADES = 8


@np.errstate(over="ignore", invalid="ignore")
def _field(fit: Region, window: Window, aspect: float, size: float = 1) -> Field:
    f, b = fit.grid(fit.decisions[0], *sampled_places(fit.model, window, aspect, size)), fit.solution.b
    unit = abs(b) / _SHADES or 1
    return field_of(f / unit, b / unit, fit.model)


def boundary(fit: Region, canvas: Canvas) -> Array:
    return _field(fit, canvas.extent, canvas.aspect).line(0)


def plane_items(
    fit: Region, window: Window, aspect: float, layers: Collection[str], size: float = 1
) -> Iterator[Item]:
    """A small board has `size` < 1."""
    field = _field(fit, window, aspect, size)
    if "regions" in layers and "shading" not in layers:
        yield path("regions", styles.tint(1, BEYOND_BAND), field.between(0, np.inf))
    yield from field_items(field, {"shading", "boundary"}.intersection(layers), sides=(None, 1))


def picture(fit: Region, canvas: Canvas) -> Picture:
    return Picture(
        field=[*plane_items(fit, canvas.extent, canvas.aspect, canvas.layers)],
        under=[crosses(fit.wrong, canvas.dots)],
        over=[*rings(fit.kinds, canvas.dots)],
        value=("f", fit.f),
        notes=notes_of(fit.kinds, fit.wrong, ["outlier"]),
    )
