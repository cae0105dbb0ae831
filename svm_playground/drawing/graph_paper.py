"""What makes exact points easy to read: the grid, and the choice of points that get their numbers."""

import math
from collections.abc import Iterator

import numpy as np

from svm_playground.drawing import styles
from svm_playground.drawing.display_list import Dots, Pair, Path
from svm_playground.scene.state import Scaling, Window

_GRID = styles.style("line", "$muted", 0.7, opacity=0.35)
_AXES = styles.style("line", "$muted", 1.2, opacity=0.7)
_FEWEST_SQUARES = 2.5
_MOST_NUMBERS = 150


def grid_steps(window: Window, scaling: Scaling, has_one_feature: bool) -> Pair:
    """For each axis a power of ten, of which the plot's shorter side holds 2.5 to 25."""
    width, height = (
        (window.right - window.left) / scaling.x_unit,
        (window.top - window.bottom) / scaling.y_unit,
    )
    side = width if has_one_feature else min(width, height)
    across, up = (float(f"1e{math.floor(math.log10(side * unit / _FEWEST_SQUARES))}") for unit in scaling[2:])
    return across, up


def grid_lines(extent: Window, steps: Pair, has_one_feature: bool) -> Iterator[Path]:
    """The lines, and then those through the origin."""
    pieces: tuple[list[np.ndarray], list[np.ndarray]] = [], []
    for axis in range(2 - has_one_feature):
        low, high = (edge / steps[axis] for edge in extent[2 * axis : 2 * axis + 2])
        for k in range(math.ceil(low), math.floor(high) + 1):
            share = (k - low) / (high - low)
            line = np.array([(share, 0), (share, 1), (np.nan, np.nan)])
            pieces[k == 0 and not has_one_feature].append(line[:, ::-1] if axis else line)
    for style, lines in zip((_GRID, _AXES), pieces, strict=True):
        yield Path(kind="path", group="grid", style=style, path=np.array(lines, np.float32).reshape(-1, 2))


def rows_to_number(dots: Dots, window: Window) -> list[int]:
    """The points in view. Of a crowd, those with the fewest neighbours, as only they have room."""
    share = (dots["xy"] - window[::2]) / np.subtract(window[1::2], window[::2])
    rows = np.flatnonzero((dots["look"] >= 0) & ((share >= 0) & (share <= 1)).all(axis=1))
    if len(rows) > _MOST_NUMBERS:
        cells = (share[rows] * 24).astype(int) @ (1, 25)
        rows = np.sort(rows[np.argsort(np.bincount(cells)[cells], kind="stable")[:_MOST_NUMBERS]])
    return list(rows.tolist())
