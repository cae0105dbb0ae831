// Paints the names that a view or a lesson gives to points, and the handles that can be dragged.

import { circle, stroke, trace } from "./marks.js";

const HANDLE_RADIUS = 8;
const GRIP_REACH = 14;

/** The tube's handle lies among round points, so it is a grip with arrows. @param {Tag} tag */
const isGrip = (tag) => tag.handle === "tube";

/** @param {CanvasRenderingContext2D} pen @param {import("../theme.js").Theme} theme @param {Tag} tag @param {Pair} at */
function paintHandle(pen, theme, tag, [x, y]) {
  if (isGrip(tag)) {
    pen.beginPath();
    pen.roundRect(x - HANDLE_RADIUS, y - GRIP_REACH, 2 * HANDLE_RADIUS, 2 * GRIP_REACH, 5);
  } else circle(pen, [x, y], HANDLE_RADIUS);
  pen.fillStyle = theme.accent;
  pen.fill();
  stroke(pen, theme.paper, 2.5);
  for (const way of isGrip(tag) ? [-1, 1] : []) {
    trace(pen, [x - 4, y + 3 * way], [x, y + 9 * way], [x + 4, y + 3 * way]);
    pen.fillStyle = theme.paper;
    pen.fill();
  }
}

/**
 * Takes their room at once, before other words do. The function that it returns paints them, on top.
 * @param {import("./paint.js").Canvas} canvas @param {import("./labels.js").Room} room
 */
export function placeTags({ pen, theme, view, drawing: { tags } }, room) {
  const font = `700 ${15 * theme.textScale}px ${theme.font}`;
  pen.font = font;
  for (const tag of tags.filter(({ handle }) => handle))
    room.take(view.placeOf(tag), HANDLE_RADIUS + 2, isGrip(tag) ? GRIP_REACH : HANDLE_RADIUS + 2);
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
      if (tag.handle) paintHandle(pen, theme, tag, at);
    }
  };
}
