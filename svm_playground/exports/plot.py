"""The plot's geometry, and what lies under its points: axes, regions and lines."""

import math
from dataclasses import dataclass

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from svm_core.linalg import Array
from svm_playground.exports.pen import LINES, MUTED, RULE, Pen, tint
from svm_playground.figures.field import Field, sample_field
from svm_playground.scene.fits import Fitted
from svm_playground.scene.state import Window
from svm_playground.wording import short

IN_BAND, BEYOND_BAND = 0.23, 0.45
TICK_SIZE = 9


@dataclass(frozen=True)
class Plot:
    """Marks are placed in points from the lower left, so timestamps never reach matplotlib's transforms."""

    window: Window
    width: float
    height: float

    @property
    def size(self) -> Array:
        return np.array([self.width, self.height])

    @property
    def scale(self) -> Array:
        left, right, bottom, top = self.window
        return self.size / (right - left, top - bottom)

    def place(self, X: Array) -> Array:
        return np.asarray((X - (self.window.left, self.window.bottom)) * self.scale)

    def field(self, fit: Fitted) -> Field:
        return sample_field(fit, self.window, self.width / self.height)

    def ticks(self, axis: int, room: float) -> dict[float, str]:
        """Round values at least `room` apart, as labels by position."""
        low, high = self.window[2 * axis : 2 * axis + 2]
        scale = float(self.scale[axis])
        decade = 10.0 ** math.floor(math.log10(room / scale))
        step = next(factor * decade for factor in (1, 2, 5, 10, 20) if factor * decade * scale >= room)
        largest = max(abs(low), abs(high), step)
        decimals = -math.floor(math.log10(step) + 1e-9)

        def label(value: float) -> str:
            if decimals > 6 + max(math.log10(largest) + 6, 0) or decimals < -5:
                return short(value, math.floor(math.log10(largest)) + decimals + 2)
            return f"{value:,.{max(decimals, 0)}f}".replace("-", "−")

        values = (step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1))
        ticks = {(value - low) * scale: label(value) for value in values}
        needed = 0.64 * TICK_SIZE * max(map(len, ticks.values()), default=0) + 6
        return self.ticks(axis, needed) if axis == 0 and needed > step * scale else ticks


def draw_axes(pen: Pen, plot: Plot, room: float, grid: bool) -> None:
    axes = pen.axes
    for index, axis in enumerate((axes.xaxis, axes.yaxis)):
        ticks = plot.ticks(index, room)
        axis.set_ticks(list(ticks), list(ticks.values()))
    axes.set(xlim=(0, plot.width), ylim=(0, plot.height), axisbelow=True)
    axes.tick_params(colors=MUTED, labelsize=TICK_SIZE, length=3, width=0.6)
    for spine in axes.spines.values():
        spine.set(color=MUTED, linewidth=0.6)
    if grid:
        axes.grid(color=RULE, linewidth=0.6)


def draw_field(pen: Pen, plot: Plot, fit: Fitted, layers: tuple[str, ...]) -> None:
    field = plot.field(fit)
    rows, columns = field.f.shape
    xs, ys = np.linspace(0, plot.width, columns), np.linspace(0, plot.height, rows)
    if "shading" in layers:
        shades = LinearSegmentedColormap.from_list("f", [tint(-1, 1.1), tint(1, 0), tint(1, 1.1)])
        # The samples sit on the grid's nodes, which are the centres of the image's pixels.
        extent = (-xs[1] / 2, plot.width + xs[1] / 2, -ys[1] / 2, plot.height + ys[1] / 2)
        pen.axes.imshow(
            field.f / (np.abs(field.f) + 2),
            shades,
            vmin=-1,
            vmax=1,
            extent=extent,
            origin="lower",
            aspect="auto",
            interpolation="bilinear",
        )
    elif "regions" in layers:
        band = IN_BAND if "margins" in layers else BEYOND_BAND
        tints = [tint(-1, BEYOND_BAND), tint(-1, band), tint(1, band), tint(1, BEYOND_BAND)]
        # Nudged, so that an f that has settled on ±1 does not speckle.
        levels = [-2e300, -1 + 1e-9, 0, 1 - 1e-9, 2e300]
        pen.axes.contourf(xs, ys, np.clip(field.f, -1e100, 1e100), levels, colors=tints, zorder=0)
    for level, layer in ((-1, "margins"), (1, "margins"), (0, "boundary")):
        if layer in layers:
            pen.line(field.line(level) * plot.size, gid=f"{layer}{level or ''}", **LINES[layer])
