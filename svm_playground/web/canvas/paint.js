// Paints a display list, at the places where its points are now.

import { lookOf } from "../classes.js";
import { rgb } from "../theme.js";
import { edgeTowards, Room } from "./labels.js";
import { arrow, ink, label, paintPath, stamp, stroke, trace } from "./marks.js";
import { placeTags } from "./paint-marks.js";
import { paintDots } from "./still-points.js";

/**
 * What a painter needs. `points` has the edits that the drawing has not seen yet.
 * @typedef {object} Canvas
 * @property {CanvasRenderingContext2D} pen
 * @property {import("../theme.js").Theme} theme
 * @property {import("./viewport.js").Viewport} view
 * @property {Drawing} drawing
 * @property {Point[]} points
 * @property {number[][]} covered The buttons and words over the plot, as a Room takes them.
 * @property {import("./still-points.js").StillPoints | null} still Null at rest, where points are painted in order.
 */

/** So few are painted as quickly as their layer. */
const FEW_POINTS = 100;

/** Marks shrink with a small plot. @param {Canvas["view"]} view @param {Canvas["theme"]} theme */
export const markScale = (view, theme) =>
  Math.min(Math.max(view.width / 620, 0.6), 1) ** 0.5 * theme.textScale;

/** @param {Canvas} canvas @param {string[]} layers @param {boolean} isStale The fit is out of date until release. */
export function paint(canvas, layers, isStale) {
  const { pen, theme, view, drawing, points } = canvas;
  const { dots, extent } = drawing;
  const scale = markScale(view, theme);
  const [left, right, bottom, top] = view.boxInPixels(extent);
  /** By row. An erased or flipped point has none, so its marks go at once. @type {(Point | undefined)[]} */
  const drawn = new Array(dots.numbers.length);
  for (const point of points) if (point.row >= 0) drawn[point.row] = point;
  const room = new Room(view, canvas.covered);

  /** Where a point is, if that is on the plot. @param {Point | undefined} point */
  function placeOf(point) {
    const at = point && view.toPixels(point.x, point.y);
    return at && at[0] > -20 && at[1] > -20 && at[0] < view.width + 20 && at[1] < view.height + 20
      ? at
      : null;
  }

  /** @param {Item} item */
  function paintItem(item) {
    if (item.kind === "path") paintPath(pen, theme, item, [left, right, bottom, top]);
    else if (item.kind === "shading") {
      // The samples sit on the grid's nodes, so the image runs from the first pixel's centre to the last's.
      const image = shadedImage(item, theme);
      pen.drawImage(
        image,
        0.5,
        0.5,
        image.width - 1,
        image.height - 1,
        left,
        top,
        right - left,
        bottom - top,
      );
    } else if (item.kind === "marks") {
      item.rows.forEach((row, i) => {
        const at = placeOf(drawn[row]);
        if (!at) return;
        stamp(pen, theme, item.style, at, item.radii[i] * scale, item.shares[i]);
        // Words may touch a dial, which is only a tint.
        if (item.style.shape === "ring") room.take(at, item.radii[i] * scale);
      });
    } else if (item.kind === "segments") {
      item.rows.forEach((row, i) => {
        // A point off the screen can still have its segment on it.
        if (!drawn[row]) return;
        const { x, y } = drawn[row];
        trace(pen, view.toPixels(x, y), view.toPixels(x + item.moves[2 * i], y + item.moves[2 * i + 1]));
        ink(pen, theme, item.style);
      });
    } else if (item.kind === "arrow") {
      arrow(pen, theme, item.style, view.toPixels(...item.start), view.toPixels(...item.end));
    } else {
      const at = typeof item.at === "number" ? placeOf(drawn[item.at]) : view.toPixels(...item.at);
      if (at) paintLabel(canvas, item, at, item.reach * scale, room);
    }
  }

  /** @param {number} opacity */
  function cover(opacity) {
    Object.assign(pen, { fillStyle: theme.paper, globalAlpha: opacity });
    pen.fillRect(0, 0, view.width, view.height);
    pen.globalAlpha = 1;
  }

  // A layer that is switched off goes before the server answers.
  const off = drawing.key.filter(({ group, is_layer }) => is_layer && !layers.includes(group));
  /** @param {{ group: string }} item */
  const isOn = ({ group }) => !off.some((entry) => entry.group === group);

  cover(1);
  drawing.field.filter(isOn).forEach(paintItem);
  if (isStale) cover(0.6);
  else drawing.under.filter(isOn).forEach(paintItem);
  const shown = points.map((point) => {
    const { row, sign, isTest } = point;
    const [at, look] = [placeOf(point), row < 0 ? lookOf(drawing, sign, isTest) : dots.looks[dots.look[row]]];
    if (!at || !look || !isOn(look)) return null;
    const radius = (row < 0 || isStale ? dots.usual_radius : dots.radii[row]) * scale;
    room.take(at, radius + 2);
    return { style: look.style, at, radius };
  });
  if (canvas.still && shown.length > FEW_POINTS) canvas.still.paint(canvas, shown);
  else paintDots(pen, theme, shown);
  const over = isStale ? [] : drawing.over.filter(isOn);
  over.filter(({ kind }) => kind !== "label").forEach(paintItem);
  const paintTags = placeTags(canvas, room);
  over.filter(({ kind }) => kind === "label").forEach(paintItem);
  paintTags();
}

/** @param {Canvas} canvas @param {Label} item @param {Pair} at @param {number} reach @param {Room} room */
function paintLabel({ pen, theme }, { text, colour, size, towards }, at, reach, room) {
  pen.font = `600 ${size * theme.textScale}px ${theme.font}`;
  /** @type {Pair} */
  const half = [pen.measureText(text).width / 2 + 1, (size * theme.textScale) / 2];
  const spot = towards ? room.near(at, half, reach, towards) : room.beside(at, half, reach);
  if (!spot) return;
  const edge = edgeTowards(at, spot, half);
  if (towards && Math.hypot(edge[0] - at[0], edge[1] - at[1]) > reach + 12) {
    trace(pen, at, edge);
    stroke(pen, theme.colour(colour), 0.8);
  }
  label(pen, theme, text, spot, theme.colour(colour));
}

/** @param {Shading} shading @param {Canvas["theme"]} theme */
function shadedImage({ styles, columns, values }, theme) {
  const ends = styles.map(({ colour, opacity }) => ({
    channels: rgb(colour),
    most: 255 * opacity * theme.tinting,
  }));
  const image = new ImageData(columns, values.length / columns);
  values.forEach((value, i) => {
    const { channels, most } = ends[Number(value > 0)];
    const start = 4 * (values.length - columns - i + 2 * (i % columns));
    for (let c = 0; c < 3; c++) image.data[start + c] = channels[c];
    image.data[start + 3] = (most * Math.abs(value)) / 127;
  });
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
