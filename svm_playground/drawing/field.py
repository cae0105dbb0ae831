"""The decision function over a window: its level lines and the regions between them."""

import math
from dataclasses import dataclass
from functools import cached_property

import contourpy
import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.scene.fits import Classifier
from svm_playground.scene.state import Model, Window

_FEWEST_COLUMNS = 150
_MOST_COLUMNS = 800
_CELLS_PER_BUMP = 11
_OUT_OF_REACH = 1e-12


@dataclass(frozen=True)
class Field:
    """f on a grid. Paths run from (0, 0) at the window's lower left to (1, 1), with NaN between pieces.

    f is NaN where a typed formula has no value, which leaves a gap.
    """

    f: NDArray[np.float64]
    flat: NDArray[np.bool_]
    lines: tuple[Array, ...] = ()  # The columns and the rows, from 0 to 1, unless they are evenly spaced.

    def _contours_of(self, f: Array) -> contourpy.ContourGenerator:
        xs, ys = self.lines or (np.linspace(0, 1, count) for count in f.shape[::-1])
        return contourpy.contour_generator(
            xs, ys, f, line_type="ChunkCombinedNan", fill_type="ChunkCombinedOffset"
        )

    @cached_property
    def _contours(self) -> contourpy.ContourGenerator:
        return self._contours_of(self.f)

    def line(self, level: float) -> NDArray[np.float64]:
        # Where f has settled on the level itself, a line would only trace rounding errors.
        settled = self.flat & (np.abs(self.f - level) < 1e-9)
        contours = self._contours_of(np.ma.masked_array(self.f, settled)) if settled.any() else self._contours
        path = contours.lines(level)[0][0]
        return np.empty((0, 2)) if path is None else np.asarray(path)

    def between(self, low: float, high: float) -> NDArray[np.float64]:
        """The outline of low < f ≤ high. Holes run the other way round, so either fill rule will do."""
        (outline,), (offsets,) = self._contours.filled(low, high)[:2]
        if outline is None or offsets is None:
            return np.empty((0, 2))
        return np.insert(outline, offsets[1:-1].astype(int), np.nan, axis=0)


def sampled_places(model: Model, window: Window, aspect: float, size: float = 1.0) -> tuple[Array, Array]:
    """The xs and ys that resolve one bump, up to a cell a pixel. A small board has `size` < 1."""
    columns = _FEWEST_COLUMNS
    if model.k.is_local:
        sharpness = math.sqrt(model.gamma) if model.k.has_sigma else model.gamma
        bumps = (window.right - window.left) / model.scaling.x_unit * sharpness
        columns = int(min(max(_CELLS_PER_BUMP * bumps, _FEWEST_COLUMNS), _MOST_COLUMNS))
    elif "degree" in model.k.parameters():
        columns += 15 * model.degree
    columns = int(size * columns)
    rows = int(min(max(columns / aspect, 2), _MOST_COLUMNS))
    return np.linspace(window.left, window.right, columns), np.linspace(window.bottom, window.top, rows)


def field_of(f: Array, b: float, model: Model) -> Field:
    return Field(np.clip(f, -1e300, 1e300), (np.abs(f - b) < _OUT_OF_REACH) & model.k.is_local)


@np.errstate(over="ignore", invalid="ignore")
def sample_field(fit: Classifier, window: Window, aspect: float, size: float = 1.0) -> Field:
    if fit.is_constant:
        return Field(np.full((2, 2), fit.f[0]), np.ones((2, 2), dtype=bool))
    return field_of(fit.on_grid(*sampled_places(fit.model, window, aspect, size)), fit.b, fit.model)
