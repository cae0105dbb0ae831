// What follows the pointer: highlights, the brush's outline, the probe, and their tooltip.

import { className, lookOf } from "../classes.js";
import { element } from "../dom.js";
import { level, short } from "../format.js";
import { spelling } from "../frame.js";
import { BRUSH_RADIUS, ERASER_RADIUS } from "./editor.js";
import { circle, freshPen, stroke, trace } from "./marks.js";
import { markScale } from "./paint.js";

const LISTED_TERMS = 4;

export class Overlay {
  #canvas = element("canvas");
  // Moving an element costs a drag less than repainting a second canvas does.
  #rings = [3.5, 1.5].map((width) => element("i", { class: "svm-ring", style: `outline-width: ${width}px` }));
  layers = [this.#canvas, ...this.#rings];
  tooltip = element("div", { class: "svm-tooltip", role: "tooltip", hidden: "" });

  /** @param {import("./editor.js").Editor} editor @param {import("../theme.js").Theme} theme */
  paint(editor, theme) {
    const { store, view, tool, cursor } = editor;
    const hovered = tool === "probe" ? undefined : editor.hovered;
    const { drawing } = store.frame;
    const size = `${2.7 * drawing.dots.usual_radius * markScale(view, theme) + 14}px`;
    [editor.selected, hovered === editor.selected ? undefined : hovered].forEach((point, k) => {
      const ring = this.#rings[k];
      ring.hidden = !point;
      if (!point) return;
      const [x, y] = view.toPixels(point.x, point.y);
      Object.assign(ring.style, { width: size, height: size, transform: `translate(${x}px, ${y}px)` });
    });

    const probe = tool === "probe" && store.probe;
    const outline = (tool === "brush" || tool === "erase") && cursor;
    const crosshair = editor.usesKeyboard && !editor.selected && cursor;
    const typed = store.frame.typed.probe?.at;
    this.#canvas.hidden = !(typed || probe || outline || crosshair);
    if (!this.#canvas.hidden) {
      const pen = freshPen(this.#canvas, view.width, view.height);
      if (outline) {
        circle(pen, outline, tool === "brush" ? BRUSH_RADIUS : ERASER_RADIUS);
        stroke(pen, tool === "brush" ? lookOf(drawing, editor.sign).style.colour : theme.error, 1.2);
      }
      if (typed) paintCrosshair(pen, theme, view.toPixels(...typed), 6);
      if (crosshair) paintCrosshair(pen, theme, crosshair);
      if (probe) paintProbe(pen, theme, view, probe, store);
    }

    const described = editor.isPressed
      ? undefined
      : (hovered ?? (editor.describesSelected ? editor.selected : undefined));
    if (probe) {
      // Beside the pointer the figures would hide the lines, so they keep to a far corner.
      const [x, y] = view.toPixels(...probe.at);
      const isInTheWay = x < view.width / 2 && y < view.height / 2;
      this.#show(
        view,
        isInTheWay ? [view.width, view.height] : [0, 0],
        probeRows(probe, store.frame, store.points),
      );
    } else if (described) {
      this.#show(view, view.toPixels(described.x, described.y), pointRows(described, store.frame));
    } else this.tooltip.hidden = true;
  }

  /** @param {import("./viewport.js").Viewport} view @param {Pair} at @param {string[][]} rows */
  #show(view, [x, y], rows) {
    const { tooltip } = this;
    tooltip.hidden = x < 0 || y < 0 || x > view.width || y > view.height;
    tooltip.replaceChildren(
      ...rows.map((row) => element("div", {}, ...row.map((cell) => element("span", {}, cell)))),
    );
    const { offsetWidth: width, offsetHeight: height } = tooltip;
    tooltip.style.left = `${Math.max(x + 22 + width > view.width ? x - 22 - width : x + 22, 0)}px`;
    tooltip.style.top = `${Math.max(Math.min(y + 14, view.height - height - 4), 0)}px`;
  }
}

/** @param {Point} point @param {Frame} frame */
export function pointRows(point, frame) {
  const { readings, notes, note } = frame.drawing.dots;
  const rows = [
    [`Point ${point.id + 1}`, className(frame, point.sign)],
    [frame.axisNames[0], spelling(frame, point.x) ?? coordinate(point.x, frame.home[1] - frame.home[0])],
    [frame.axisNames[1], spelling(frame, point.y) ?? coordinate(point.y, frame.home[3] - frame.home[2])],
  ].filter(([name]) => name);
  if (point.row < 0) return rows;
  for (const { name, values } of readings)
    if (!Number.isNaN(values[point.row])) rows.push([name, short(values[point.row])]);
  const kind = notes[note[point.row]];
  return kind ? [...rows, ["kind", kind]] : rows;
}

/** Enough digits to tell the point from its neighbours. @param {number} value @param {number} span */
function coordinate(value, span) {
  return short(value, Math.min(4 + Math.max(Math.ceil(Math.log10(Math.abs(value) / span)), 0), 15));
}

/** @param {Probe} probe @param {Frame} frame @param {Point[]} points */
function probeRows(probe, frame, points) {
  const { f, heading, rows, terms } = probe;
  if (heading) return [[heading], ...rows, ...(terms.length ? termRows(probe, frame, points) : [])];
  return [
    [`f(x) = ${level(f)}`, `class ${className(frame, f > 0 ? 1 : -1)}`],
    ...termRows(probe, frame, points),
  ];
}

/** What f is the sum of. @param {Probe} probe @param {Frame} frame @param {Point[]} points */
function termRows({ f, b, count, terms }, frame, points) {
  /** @param {number} value */
  const signed = (value) => (value >= 1e-9 ? "+" : "") + level(value);
  const listed = terms.slice(0, LISTED_TERMS);
  const rows = listed.map(([index, value]) => [`point ${(points[index]?.id ?? index) + 1}`, signed(value)]);
  const rest = listed.reduce((sum, [, value]) => sum - value, f - b);
  if (count > listed.length) rows.push([`${count - listed.length} more`, signed(rest)]);
  if (!count) rows.push([`f − ${frame.symbols.b}`, signed(rest)]);
  return [...rows, [frame.symbols.b, signed(b)]];
}

/** @param {CanvasRenderingContext2D} pen @param {import("../theme.js").Theme} theme @param {Pair} at */
function paintCrosshair(pen, theme, [x, y], arm = 10) {
  trace(pen, [x - arm, y], [x + arm, y]);
  pen.moveTo(x, y - arm);
  pen.lineTo(x, y + arm);
  stroke(pen, theme.accent, 2);
}

/**
 * A line to each support vector, as thick as its term. Between two classes it has the colour of the one that it
 * pulls towards, and otherwise the point's own.
 * @param {CanvasRenderingContext2D} pen @param {import("../theme.js").Theme} theme
 * @param {import("./viewport.js").Viewport} view @param {Probe} probe @param {import("../store.js").Store} store
 */
function paintProbe(pen, theme, view, probe, { points, frame }) {
  const at = view.toPixels(...probe.at);
  const largest = Math.max(Math.abs(probe.terms[0]?.[1] ?? 0), 0.05);
  for (const [index, value] of probe.terms) {
    const [point, share] = [points[index], Math.abs(value) / largest];
    if (!point || share < 0.02) continue;
    trace(pen, at, view.toPixels(point.x, point.y));
    pen.globalAlpha = 0.25 + 0.5 * share;
    const sign = frame.classLabels.length === 2 ? Math.sign(value) : point.sign;
    stroke(pen, lookOf(frame.drawing, sign).style.colour, 0.5 + 5 * share);
  }
  pen.globalAlpha = 1;
  circle(pen, at, 5);
  pen.fillStyle = theme.paper;
  pen.fill();
  stroke(pen, theme.ink, 2.5);
}
