"""The points, with their rings, slacks, crosses and labels, and the arrows of a linear fit."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from svm_core.linalg import Array
from svm_playground.exports.pen import COLOURS, INK, MUTED, Pen, text_width
from svm_playground.exports.plot import Plot
from svm_playground.figures.readout import tidy_w
from svm_playground.scene.fits import Fitted, Kind
from svm_playground.wording import short

Mask = NDArray[np.bool_]
_MOST_SLACK_LABELS = 30
_INSET, _W_LENGTH = 40, 32


def _ring_radius(radius: Array) -> Array:
    return np.asarray(1.35 * radius + np.minimum(2.4, 0.75 * radius))


class Marks:
    """Knows where everything lies, so that a label can find a clear spot."""

    def __init__(self, pen: Pen, plot: Plot, fit: Fitted, layers: tuple[str, ...]) -> None:
        self.pen, self.plot, self.fit, self.layers = pen, plot, fit, layers
        self.at = plot.place(fit.points.X)
        self.radii = np.full(len(self.at), np.clip(10.5 / len(self.at) ** 0.23, 1.1, 5))
        if "alpha" in layers and fit.alpha.any():
            # Rounded, so that a few sizes serve any number of points.
            self.radii *= np.sqrt(0.3 + 3 * fit.alpha / fit.alpha.max()).round(2)
        near = ((self.at > -15) & (self.at < plot.size + 15)).all(axis=1)
        self.visible = near & (~fit.points.is_test | ("test" in layers))
        self._ringed = {
            kind: self.visible & (fit.kinds == kind) & (layer in layers)
            for kind, layer in ((Kind.BOUNDED, "bounded"), (Kind.FREE, "free"))
        }
        ringed = self._ringed[Kind.BOUNDED] | self._ringed[Kind.FREE]
        self._reach = np.where(ringed, _ring_radius(self.radii), 1.35 * self.radii)
        self._taken = np.column_stack([self.at, self._reach, self._reach])[self.visible]

    def _by_size(self, chosen: Mask) -> Iterator[tuple[Array, float]]:
        for radius in np.unique(self.radii[chosen]):
            yield self.at[chosen & (self.radii == radius)], float(radius)

    def _step(self) -> Array | None:
        """The perpendicular move that raises a linear f by 1."""
        norm = self.fit.solution.w_norm
        if not self.fit.model.k.is_linear or not norm:
            return None
        step = np.array(tidy_w(self.fit)) / norm / norm
        return np.asarray(step * self.fit.model.scaling[2:] * self.plot.scale)

    def draw_points(self) -> None:
        points = self.fit.points
        if "slacks" in self.layers:
            self._draw_slacks()
        # The cross goes behind the marker, whose class must stay readable.
        for at, radius in self._by_size(self.visible & self.fit.wrong & ("errors" in self.layers)):
            self.pen.crosses(at, 1.6 * radius)
        # In turns, or in a crowd the class drawn last would bury the other.
        turns = np.arange(len(points)) % (1 if len(points) < 1000 or "alpha" in self.layers else 20)
        for turn in np.unique(turns):
            for hollow, sign in ((True, -1), (True, 1), (False, -1), (False, 1)):
                chosen = (turns == turn) & (points.is_test == hollow) & (points.signs == sign)
                for at, radius in self._by_size(self.visible & chosen):
                    self.pen.markers(at, radius, sign, hollow)
        for kind, chosen in self._ringed.items():
            for at, radius in self._by_size(chosen):
                self.pen.rings(at, float(_ring_radius(np.array(radius))), kind == Kind.FREE)

    def _draw_slacks(self) -> None:
        slack, step = self.fit.slack, self._step()
        for sign in (-1, 1):
            paying = (slack > 0) & (self.fit.points.signs == sign)
            if step is not None:
                # A point outside the window can still have its segment in it.
                starts = self.at[paying]
                path = np.stack([starts, starts + sign * slack[paying, None] * step, starts * np.nan], axis=1)
                alpha, width = (0.85, 1.1) if len(slack) < 500 else (0.3, 0.6)
                self.pen.line(path, color=COLOURS[sign], linewidth=width, alpha=alpha)
            elif not self.fit.model.k.is_linear:
                paying &= self.visible
                self.pen.dials(self.at[paying], 1.45 * _ring_radius(self.radii[paying]), sign, slack[paying])

    def _label(self, text: str, size: float, anchor: Array, reach: float, towards: Array | None) -> None:
        """Write on the clear side nearest to `towards`. With None, a label that finds no room is left out."""
        half = np.array([text_width(text, size) / 2 + 1, size / 2])
        sides = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
        if towards is not None:
            sides = sides[np.argsort(-sides @ towards / np.hypot(*sides.T), kind="stable")]
        spots = anchor + sides * (half + reach + 1)
        spots = np.clip(spots, half + 2, self.plot.size - half - 2)
        overlaps = np.maximum(half + self._taken[:, 2:] - np.abs(spots[:, None] - self._taken[:, :2]), 0)
        covered = overlaps.prod(axis=2).sum(axis=1)
        if towards is not None or not covered.min():
            self.pen.label(text, spots[covered.argmin()], size)
            self._taken = np.vstack([self._taken, [*spots[covered.argmin()], *half]])

    def number_points(self) -> None:
        for i in np.flatnonzero(self.visible):
            self._label(str(self.fit.points.ids[i] + 1), 10, self.at[i], self._reach[i], np.array([0, 1]))

    def label_slacks(self) -> None:
        """Write the largest values that find a clear spot."""
        slack = self.fit.slack * ((self.at > 0) & (self.at < self.plot.size)).all(axis=1)
        for i in np.argsort(-slack, kind="stable")[: min(_MOST_SLACK_LABELS, np.count_nonzero(slack))]:
            self._label(short(slack[i], 2), 8, self.at[i], self._reach[i], None)

    def draw_w(self) -> bool:
        """w at one end of the boundary and the margin's width at the other. False if they are out of view."""
        if (step := self._step()) is None:
            return False
        left, right, bottom, top = self.plot.window
        f = self.fit.on_grid(np.array([(left + right) / 2]), np.array([(bottom + top) / 2]))[0, 0]
        foot, normal = self.plot.size / 2 - f * step, step / np.hypot(*step)
        along = np.array([normal[1], -normal[0]])
        # Clip the boundary, foot + t·along, to the plot less an inset.
        edges = np.array([[_INSET, _INSET], self.plot.size - _INSET])
        ends = (edges - foot) / np.where(along == 0, 1e-12, along)
        first, last = ends.min(axis=0).max(), ends.max(axis=0).min()
        if not last - first > _INSET:
            return False
        start, end = foot + first * along, foot + last * along
        self.pen.arrow(start, start + _W_LENGTH * normal, INK)
        for side in (-1, 1):
            self.pen.arrow(end, end + side * step, MUTED)
        for tail, run in ((start, _W_LENGTH * normal), (end - step, 2 * step)):
            shaft = tail + np.linspace(0, 1, 20)[:, None] * run
            self._taken = np.vstack([self._taken, np.column_stack([shaft, np.ones((20, 2))])])
        w = ", ".join(map(short, tidy_w(self.fit)))
        self._label(f"w = ({w})", 10, start + _W_LENGTH * normal, 3, normal)
        # On the side that has room for the words.
        inward = normal if normal[0] * (self.plot.width / 2 - end[0]) > 0 else -normal
        tip = end + inward * min(np.hypot(*step), self.plot.width / 4)
        self._label(f"2/‖w‖ = {short(2 / self.fit.solution.w_norm)}", 10, tip, 3, inward)
        return True
