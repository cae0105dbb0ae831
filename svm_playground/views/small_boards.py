"""A sheet of small boards that share their points. `web/blocks/sheet.js` paints it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from svm_playground.blocks.kinds import Block, SmallBoard, SmallPicture
from svm_playground.drawing import styles
from svm_playground.drawing.board import painter_of
from svm_playground.drawing.items import path
from svm_playground.drawing.packing import as_json, packed
from svm_playground.scene.fits import Classifier
from svm_playground.scene.points import Points
from svm_playground.scene.scales import visible_window
from svm_playground.scene.state import Scene, Window
from svm_playground.scene.task_fits import TaskFit

_ASPECT = 1.6
_WHOLE = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])


def small_window(scene: Scene, aspect: float = _ASPECT) -> Window:
    return visible_window(scene.with_view(window=None), aspect)


def small_picture(
    fit: Classifier | TaskFit, window: Window, *, size: float = 0.3, margins: bool = False
) -> SmallPicture:
    layers = ("regions", "boundary", *["margins"] * margins)
    items = painter_of(fit).plane_items(fit, window, _ASPECT, layers, size)
    # Without the colours of classes, nothing would show where one board ends.
    ground = [] if fit.points.has_classes else [path("", styles.tint(None, 0.25), _WHOLE)]
    return {"field": as_json([*ground, *items])}


def sheet(
    points: Points,
    shown: NDArray[np.intp],
    window: Window,
    cells: Sequence[SmallBoard],
    columns: Sequence[str],
    rows: Sequence[str],
    *,
    opens: bool = True,
    aspect: float = _ASPECT,
) -> Block:
    """A cell has `label`, `caption` and `actions`, then a `picture` and perhaps its own `signs`."""
    places = (points.X[shown] - (window.left, window.bottom)) / (
        window.right - window.left,
        window.top - window.bottom,
    )
    return {
        "kind": "sheet",
        "aspect": aspect,
        "opens": opens,
        "xy": packed(places, "<f4"),
        "signs": packed(points.signs[shown], "i1"),
        "markers": [styles.marker(k, 1) for k in range(len(points.class_names)) or [1]],
        "cells": cells,
        "columns": columns,
        "rows": rows,
    }
