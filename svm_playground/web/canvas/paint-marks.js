// Paints the names that a view or a lesson gives to points, and the handles that can be dragged.

import { circle, stroke, trace } from "./marks.js";

const HANDLE_RADIUS = 8;

/**
 * Takes their room at once, before other words do. The function that it returns paints them, on top.
 * @param {import("./paint.js").Canvas} canvas @param {import("./labels.js").Room} room
 */
export function placeTags({ pen, theme, view, drawing: { tags } }, room) {
  const font = `700 ${15 * theme.textScale}px ${theme.font}`;
  pen.font = font;
  for (const tag of tags) if (tag.handle) room.take(view.placeOf(tag), HANDLE_RADIUS + 2);
  const placed = tags.map((tag) => {
    const [at, down] = [view.placeOf(tag), 10 * theme.textScale];
    /** @type {Pair} */
    const half = [Math.max(pen.measureText(tag.label).width / 2 + 6, down), down];
    /** @type {Pair} */
    const spaced = [half[0] + 1.5, half[1] + 1.5];
    return { tag, at, half, spot: room.near(at, spaced, (tag.handle ? 11 : 19) * theme.textScale, [1, 1]) };
  });

  return function paintTags() {
    for (const { tag, at, half, spot } of placed) {
      if (spot) {
        const share = (11 * theme.textScale) / Math.hypot(spot[0] - at[0], spot[1] - at[1]);
        trace(pen, [at[0] + share * (spot[0] - at[0]), at[1] + share * (spot[1] - at[1])], spot);
        stroke(pen, theme.accent, (tag.handle ? 1 : 2.5) * theme.weight);
        pen.beginPath();
        pen.roundRect(spot[0] - half[0], spot[1] - half[1], 2 * half[0], 2 * half[1], half[1]);
        pen.fillStyle = theme.accent;
        pen.fill();
        Object.assign(pen, { font, fillStyle: theme.paper, textAlign: "center", textBaseline: "middle" });
        pen.fillText(tag.label, ...spot);
      }
      if (!tag.handle) continue;
      circle(pen, at, HANDLE_RADIUS);
      pen.fillStyle = theme.accent;
      pen.fill();
      stroke(pen, theme.paper, 2.5);
    }
  };
}
