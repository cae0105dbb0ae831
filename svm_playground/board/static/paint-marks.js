// Paints the names that a view or a lesson gives to points, and the handles that can be dragged.

import { circle, label, stroke, trace } from "./marks.js";

/** @param {import("./board.js").Canvas} canvas */
export function paintMarks({ pen, theme, view, frame }) {
  const places = frame.marks.length ? frame.points.map(({ x, y }) => view.toPixels(x, y)) : [];
  pen.font = `700 ${15 * theme.textScale}px ${theme.font}`;
  for (const mark of frame.marks) {
    const at = view.placeOf(mark);
    const halfWidth = pen.measureText(mark.label).width / 2;
    const spot = clearestSpot(at, [20 * theme.textScale + halfWidth, 26 * theme.textScale], places, view);
    if (mark.handle) {
      circle(pen, at, 8);
      pen.fillStyle = theme.accent;
      pen.fill();
      stroke(pen, theme.paper, 2.5);
    } else {
      const along = (/** @type {number} */ share) =>
        /** @type {Pair} */ (at.map((from, axis) => from + share * (spot[axis] - from)));
      trace(pen, along(0.25), along(0.7));
      stroke(pen, theme.accent, 2 * theme.weight);
    }
    label(pen, theme, mark.label, spot, theme.accent);
    places.push(spot);
  }
}

/**
 * Of the four diagonal neighbours on the plot, the one with the most room.
 * @param {Pair} at @param {Pair} reach @param {Pair[]} taken @param {import("./viewport.js").Viewport} view
 * @returns {Pair}
 */
function clearestSpot([x, y], [across, down], taken, view) {
  /** @type {Pair[]} */
  const spots = [
    [x + across, y - down],
    [x - across, y - down],
    [x + across, y + down],
    [x - across, y + down],
  ];
  /** @param {Pair} spot */
  const room = ([u, v]) =>
    taken.reduce(
      (least, other) => Math.min(least, Math.hypot(u - other[0], v - other[1])),
      Math.min(22, u, v, view.width - u, view.height - v),
    );
  return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
}
