// Paints the points, with their rings, slacks and crosses.

import { KIND, short } from "./format.js";
import { cross, dial, label, marker, ring, stroke, trace } from "./marks.js";

/** @typedef {import("./board.js").Canvas} Canvas */
/** @typedef {{ point: Point, at: Pair, radius: number }} Placed */

const MOST_SLACK_LABELS = 30;

/** Markers shrink as they crowd. @param {number} count @param {Canvas["view"]} view @param {Canvas["theme"]} theme */
export const markerRadius = (count, view, theme) =>
  Math.min(Math.max((14.5 * Math.min(view.width / 620, 1) ** 0.5) / count ** 0.23, 1.5), 7) * theme.textScale;

/** @param {number} radius */
const ringRadius = (radius) => 1.35 * radius + Math.min(3.2, radius * 0.75);

/** An iterate's α can be negative, and a line drawn by hand has none. @param {Point} point */
const weight = (point) => Math.max(point.fit?.alpha || 0, 0);

/** @param {Canvas} canvas @param {Point[]} points */
export function paintPoints(canvas, points) {
  const { pen, theme, view, layers } = canvas;
  const usual = markerRadius(points.length, view, theme);
  const largestAlpha = layers.has("alpha")
    ? points.reduce((most, point) => Math.max(most, weight(point)), 0)
    : 0;
  /** @type {Placed[]} */
  const placed = points
    .filter((point) => !point.isTest || layers.has("test"))
    .map((point) => ({
      point,
      at: view.toPixels(point.x, point.y),
      radius: largestAlpha ? usual * Math.sqrt(0.3 + (3 * weight(point)) / largestAlpha) : usual,
    }));
  const visible = placed.filter(
    ({ at: [x, y] }) => x > -20 && y > -20 && x < view.width + 20 && y < view.height + 20,
  );

  // A point off the screen can still have its segment on it.
  if (layers.has("slacks")) paintSlacks(canvas, canvas.frame.fit?.linear ? placed : visible);
  for (const { point, at, radius } of visible) {
    // The cross goes behind the marker, whose class must stay readable.
    if (point.fit?.wrong && layers.has("errors")) cross(pen, theme, at, 1.6 * radius);
    marker(pen, theme, at, radius, point.sign, point.isTest);
  }
  for (const { point, at, radius } of visible) {
    const kind = point.fit?.kind;
    if ((kind === KIND.free && layers.has("free")) || (kind === KIND.bounded && layers.has("bounded"))) {
      ring(pen, theme, at, ringRadius(radius), kind);
    }
  }
  // Beside an exhibit the plot is small, and the numbers would bury its marks.
  const isCrowded = canvas.frame.layout === "beside" && points.length > 50;
  if (layers.has("slacks") && !isCrowded) labelSlacks(canvas, visible);
}

/** @param {Canvas} canvas @param {Placed[]} placed */
function paintSlacks({ pen, theme, view, frame }, placed) {
  const step = frame.fit?.linear?.step;
  for (const { point, at, radius } of placed) {
    const slack = point.fit?.slack;
    if (!slack) continue;
    if (step) {
      const rise = point.sign * slack;
      trace(pen, at, view.toPixels(point.x + rise * step[0], point.y + rise * step[1]));
      pen.globalAlpha = radius > 3.5 ? 0.85 : 0.3;
      stroke(pen, theme.ofClass(point.sign), (radius > 3.5 ? 1.6 : 1) * theme.weight);
      pen.globalAlpha = 1;
    } else if (!frame.isLinear) {
      dial(pen, theme, at, ringRadius(radius) * 1.45, point.sign, slack);
    }
  }
}

/** Write the largest values that find a clear spot. Hovering gives the rest. @param {Canvas} canvas @param {Placed[]} visible */
function labelSlacks({ pen, theme, view }, visible) {
  const largest = visible
    .filter(({ point }) => point.fit?.slack)
    .sort((a, b) => (b.point.fit?.slack ?? 0) - (a.point.fit?.slack ?? 0))
    .slice(0, MOST_SLACK_LABELS);
  const taken = visible.map(({ at, radius }) => ({ at, halfWidth: radius + 2, halfHeight: radius + 2 }));
  pen.font = `600 ${12 * theme.textScale}px ${theme.font}`;
  for (const { point, at, radius } of largest) {
    const text = short(point.fit?.slack ?? 0, 2);
    const [halfWidth, halfHeight] = [3 * text.length * theme.textScale, 6 * theme.textScale];
    const [across, down] = [ringRadius(radius) + halfWidth + 3, ringRadius(radius) + halfHeight + 2];
    /** @type {Pair[]} */
    const spots = [
      [at[0], at[1] - down],
      [at[0], at[1] + down],
      [at[0] + across, at[1]],
      [at[0] - across, at[1]],
    ];
    const spot = spots.find(
      ([x, y]) =>
        Math.min(x, view.width - x) > halfWidth &&
        Math.min(y, view.height - y) > halfHeight &&
        taken.every(
          (other) =>
            Math.abs(x - other.at[0]) > halfWidth + other.halfWidth ||
            Math.abs(y - other.at[1]) > halfHeight + other.halfHeight,
        ),
    );
    if (!spot) continue;
    taken.push({ at: spot, halfWidth: halfWidth + 2, halfHeight });
    label(pen, theme, text, spot, theme.ink);
  }
}
