// Paints w and the margin's width, one at each end of the visible boundary.

import { arrow, label } from "./marks.js";

const INSET = 60;
const W_LENGTH = 44;
// The tool's hint lies along the bottom edge.
const HINT_HEIGHT = 38;

/** @param {import("./board.js").Canvas} canvas */
export function paintLinear({ pen, theme, view, frame, layers }) {
  const marks = frame.fit?.linear;
  if (!marks || !layers.has("w")) return;
  const foot = view.toPixels(...marks.foot);
  const [left, right, bottom, top] = view.box;
  const rise = [
    (marks.step[0] / (right - left)) * view.width,
    (-marks.step[1] / (top - bottom)) * view.height,
  ];
  const halfWidth = Math.hypot(...rise);
  const normal = rise.map((part) => part / halfWidth);
  const along = [-normal[1], normal[0]];

  // Clip the boundary, foot + t·along, to the plot less an inset.
  let [first, last] = [-Infinity, Infinity];
  [view.width, view.height - HINT_HEIGHT].forEach((size, axis) => {
    const ends = [INSET, size - INSET].map((edge) => (edge - foot[axis]) / along[axis]);
    first = Math.max(first, Math.min(...ends));
    last = Math.min(last, Math.max(...ends));
  });
  if (!(last - first > INSET)) return;

  /** @param {number} t @param {number} offset @returns {Pair} */
  const place = (t, offset) => [
    foot[0] + t * along[0] + offset * normal[0],
    foot[1] + t * along[1] + offset * normal[1],
  ];
  /** @param {string} text @param {number} t @param {number} offset */
  function caption(text, t, offset) {
    const half = pen.measureText(text).width / 2 + 6;
    const [x, y] = place(
      t,
      offset + Math.sign(offset) * (half * Math.abs(normal[0]) + 12 * Math.abs(normal[1])),
    );
    const inside = [
      Math.min(Math.max(x, half), view.width - half),
      Math.min(Math.max(y, 12), view.height - HINT_HEIGHT),
    ];
    label(pen, theme, text, [inside[0], inside[1]], theme.ink);
  }

  pen.font = `600 ${14 * theme.textScale}px ${theme.font}`;
  arrow(pen, theme.ink, place(first, 0), place(first, W_LENGTH));
  caption(marks.w, first, W_LENGTH);
  for (const side of [-1, 1]) arrow(pen, theme.muted, place(last, 0), place(last, side * halfWidth));
  caption(marks.width, last, -Math.min(halfWidth, view.width / 4));
}
