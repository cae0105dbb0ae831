// Paints the names that a view or a lesson gives to points, and the handles that can be dragged.

import { circle, stroke, trace } from "./marks.js";

/** @param {import("./paint.js").Canvas} canvas */
export function paintMarks({ pen, theme, view, drawing: { tags }, points }) {
  const places = tags.length ? points.map(({ x, y }) => view.toPixels(x, y)) : [];
  places.push(...tags.map((mark) => view.placeOf(mark)));
  pen.font = `700 ${15 * theme.textScale}px ${theme.font}`;
  for (const mark of tags) {
    const at = view.placeOf(mark);
    const halfWidth = pen.measureText(mark.label).width / 2;
    const [reach, scale] = [mark.handle ? 0.6 : 1, theme.textScale];
    const spot = clearestSpot(at, [22 * reach * scale + halfWidth, 30 * reach * scale], places, view);
    if (mark.handle) {
      circle(pen, at, 8);
      pen.fillStyle = theme.accent;
      pen.fill();
      stroke(pen, theme.paper, 2.5);
    } else {
      trace(pen, [0.8 * at[0] + 0.2 * spot[0], 0.8 * at[1] + 0.2 * spot[1]], spot);
      stroke(pen, theme.accent, 2.5 * theme.weight);
    }
    const [across, down] = [Math.max(halfWidth + 6, 10 * theme.textScale), 10 * theme.textScale];
    pen.beginPath();
    pen.roundRect(spot[0] - across, spot[1] - down, 2 * across, 2 * down, down);
    pen.fillStyle = theme.accent;
    pen.fill();
    Object.assign(pen, { fillStyle: theme.paper, textAlign: "center", textBaseline: "middle" });
    pen.fillText(mark.label, ...spot);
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
  const others = taken.filter((other) => other[0] !== x || other[1] !== y);
  /** @param {Pair} spot */
  const room = ([u, v]) =>
    others.reduce(
      (least, other) => Math.min(least, Math.hypot(u - other[0], v - other[1])),
      Math.min(across + 8, u, v, view.width - u, view.height - v),
    );
  return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best));
}
