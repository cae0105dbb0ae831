"""Each kind of mark, drawn once here for both the plot and its key. All lengths are in printer's points."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from svm_core.linalg import Array
from svm_playground.exports.words import printable
from svm_playground.figures.palette import NEGATIVE, POSITIVE

INK, MUTED, RULE, PAPER, ERROR, ACCENT = "#1f2430", "#636a78", "#d3d7de", "#ffffff", "#c9184a", "#6b46d9"
COLOURS = {-1: NEGATIVE, 1: POSITIVE}
LINES: dict[str, dict[str, Any]] = {
    "boundary": {"color": INK, "linewidth": 1.8},
    "margins": {"color": MUTED, "linewidth": 1.0, "dashes": (5, 3.5)},
    "ghost": {"color": ACCENT, "linewidth": 2.2, "dashes": (0.01, 2), "dash_capstyle": "round"},
}
_TRIANGLE = Path([(0, 1), (0.866, -0.5), (-0.866, -0.5), (0, 1)], closed=True)
_BROKEN_RING = Path.make_compound_path(*(Path.arc(angle, angle + 21) for angle in range(0, 360, 36)))


def tint(sign: int, strength: float) -> tuple[float, float, float]:
    red, green, blue = (1 + 0.38 * strength * (channel - 1) for channel in to_rgb(COLOURS[sign]))
    return red, green, blue


def text_width(text: str, size: float, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0])


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at a space where there is one."""
    lines = []
    for rest in printable(text).splitlines():
        while len(rest) > 1 and (whole := text_width(rest, size, bold)) > width:
            end = max(int(len(rest) * width / whole), 1)
            while end > 1 and text_width(rest[:end], size, bold) > width:
                end -= 1
            end = rest.rfind(" ", 1, end + 1) if " " in rest[1 : end + 1] else end
            lines.append(rest[:end])
            rest = rest[end:].lstrip()
        lines.append(rest)
    return lines


@dataclass(frozen=True)
class Pen:
    """Draws on axes whose unit is one point. Later marks cover earlier ones."""

    axes: Axes

    def line(self, path: ArrayLike, **style: Any) -> None:
        x, y = np.reshape(path, (-1, 2)).T
        if len(x):
            self.axes.add_line(Line2D(x, y, zorder=3, snap=False, **style))

    def _stamps(self, at: ArrayLike, shape: str | Path, radius: float, **style: Any) -> None:
        self.line(at, linestyle="none", marker=shape, markersize=2 * radius, **style)

    def markers(self, at: ArrayLike, radius: float, sign: int, hollow: bool = False) -> None:
        shape, reach = ("o", radius) if sign > 0 else (_TRIANGLE, 1.35 * radius)
        if hollow:
            self._stamps(at, shape, reach, mfc=PAPER, mec=COLOURS[sign], mew=min(1.1, radius / 2.5))
        else:
            self._stamps(at, shape, reach, mfc=COLOURS[sign], mec=PAPER, mew=0.5 * (radius > 2.6))

    def rings(self, at: ArrayLike, radius: float, free: bool) -> None:
        if free:
            self._stamps(at, "o", radius, mfc="none", mec=INK, mew=min(1.6, radius / 3.5))
        else:
            self._stamps(at, _BROKEN_RING, radius, mfc="none", mec=INK, mew=0.8 if radius > 4.5 else 0.25)

    def crosses(self, at: ArrayLike, reach: float) -> None:
        self._stamps(at, "x", reach, mec=ERROR, mew=min(reach / 3.5, 1.7))

    def dials(self, at: Array, radii: Array, sign: int, slack: Array) -> None:
        """With a kernel ξ is not a distance in this plane, so it fills a dial: half at ξ = 1."""
        angles = 2 * np.pi * np.minimum(slack / 2, 1)[:, None] * np.linspace(0, 1, 25)
        rims = at[:, None] + radii[:, None, None] * np.stack([np.sin(angles), np.cos(angles)], axis=2)
        self.shapes(np.concatenate([at[:, None], rims], axis=1), COLOURS[sign], alpha=0.45)

    def shapes(self, outlines: ArrayLike, colour: Any, **style: Any) -> None:
        shapes = PolyCollection(list(np.asarray(outlines)), facecolors=colour, lw=0, zorder=3, **style)
        self.axes.add_collection(shapes, autolim=False)

    def arrow(self, start: ArrayLike, end: ArrayLike, colour: str) -> None:
        tail, tip = (complex(*np.asarray(place)) for place in (start, end))
        back = min(6, abs(tip - tail) / 2) * np.exp(1j * np.angle(tail - tip))
        corners = np.array([tail, tip, tip + back * np.exp(0.45j), tip, tip + back * np.exp(-0.45j)])
        self.line(np.column_stack([corners.real, corners.imag]), color=colour, linewidth=1.4)

    def text(self, text: str, at: ArrayLike, size: float, **style: Any) -> None:
        x, y = np.asarray(at)
        self.axes.text(x, y, text, size=size, parse_math=False, **{"va": "center", "color": INK, **style})

    def label(self, text: str, centre: ArrayLike, size: float) -> None:
        # A plate, because a halo would turn the text of an SVG into outlines.
        plate = {"boxstyle": "round,pad=0.12", "facecolor": PAPER, "alpha": 0.7, "linewidth": 0}
        self.text(text, centre, size, ha="center", bbox=plate, zorder=4)
