// Each shape of a display list, painted once here for the plot, the small boards and the key.

import { OUTLINES } from "./outlines.js";

/** @typedef {import("../theme.js").Theme} Theme */

export const TURN = 2 * Math.PI;
const HATCH_SPACING = 7;

/**
 * @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width
 * @param {number[]} dashes
 */
export function stroke(pen, colour, width, dashes = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke();
}

/** @param {CanvasRenderingContext2D} pen @param {Pair[]} corners */
export function trace(pen, ...corners) {
  pen.beginPath();
  for (const [x, y] of corners) pen.lineTo(x, y);
}

/** @param {CanvasRenderingContext2D} pen @param {Pair} centre @param {number} radius */
export function circle(pen, [x, y], radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
}

/**
 * Trace a path whose coordinates run from 0 to 1 across a box of pixels, with NaN between its pieces.
 * @param {CanvasRenderingContext2D} pen @param {Float32Array} path @param {Box} box
 */
export function followPath(pen, path, [left, right, bottom, top]) {
  pen.beginPath();
  for (let i = 0; i < path.length; i += 2) {
    if (Number.isNaN(path[i])) continue;
    const [x, y] = [left + path[i] * (right - left), bottom + path[i + 1] * (top - bottom)];
    if (i === 0 || Number.isNaN(path[i - 2])) pen.moveTo(x, y);
    else pen.lineTo(x, y);
  }
}

/** Diagonal lines, as sharp as the screen. @param {CanvasRenderingContext2D} pen @param {string} colour @param {number} width */
function hatching(pen, colour, width) {
  const side = Math.round(HATCH_SPACING * devicePixelRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: side, height: side });
  // Such a canvas stays in memory, where a new one for each frame costs little.
  const tilePen = /** @type {CanvasRenderingContext2D} */ (
    tile.getContext("2d", { willReadFrequently: true })
  );
  for (const shift of [-side, 0, side]) {
    trace(tilePen, [shift - side, 2 * side], [shift + 2 * side, -side]);
    stroke(tilePen, colour, width * devicePixelRatio);
  }
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / devicePixelRatio));
  return pattern;
}

/** Fill or stroke what has been traced. @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Style} style */
export function ink(pen, theme, { shape, colour, width, dash, opacity }, radius = 0) {
  const on = theme.weight;
  pen.globalAlpha = opacity * (shape === "area" ? theme.tinting : 1);
  if (shape === "area" || shape === "dial") {
    pen.fillStyle = theme.colour(colour);
    pen.fill("evenodd");
  } else if (shape === "hatch") {
    pen.fillStyle = hatching(pen, theme.colour(colour), width);
    pen.fill("evenodd");
  } else {
    const dashed = radius ? [(TURN * radius) / 20] : [7 * on, 5 * on];
    const dashes = dash === "solid" ? [] : dash === "dot" ? [0.1, 6 * on] : dashed;
    stroke(pen, theme.colour(colour), width * (shape === "cross" ? 1 : on), dashes);
  }
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Path} item @param {Box} box */
export function paintPath(pen, theme, { style, path }, box) {
  followPath(pen, path, box);
  ink(pen, theme, style);
}

/**
 * @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Style} style @param {Pair} at
 * @param {number} radius @param {number} share How full a dial is.
 */
export function stamp(pen, theme, style, at, radius, share = 0.5) {
  const [[x, y], { shape }, corners] = [at, style, OUTLINES[style.shape]];
  if (shape === "arrow")
    return arrow(pen, theme, style, [x - radius, y + radius / 2], [x + radius, y - radius / 2]);
  if (shape === "disc" || shape === "ring") circle(pen, at, radius);
  else if (corners) {
    pen.beginPath();
    for (const [across, down] of corners) pen.lineTo(x + radius * across, y + radius * down);
    pen.closePath();
  } else if (shape === "cross") {
    trace(pen, [x - radius, y - radius], [x + radius, y + radius]);
    pen.moveTo(x - radius, y + radius);
    pen.lineTo(x + radius, y - radius);
  } else if (shape === "dial") {
    trace(pen, at);
    pen.arc(x, y, radius, -TURN / 4, -TURN / 4 + share * TURN);
  } else if (shape === "line") trace(pen, [x - radius, y], [x + radius, y]);
  else trace(pen, [x - radius, y - 7], [x + radius, y - 7], [x + radius, y + 7], [x - radius, y + 7]);
  if (shape !== "disc" && !corners) return ink(pen, theme, style, shape === "ring" ? radius : 0);
  const colour = theme.colour(style.colour);
  pen.globalAlpha = style.opacity;
  pen.fillStyle = style.hollow ? theme.paper : colour;
  pen.fill();
  if (style.width) stroke(pen, style.hollow ? colour : theme.paper, style.width);
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Style} style @param {Pair} from @param {Pair} to */
export function arrow(pen, theme, style, from, to) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const size = Math.min(8, Math.hypot(to[0] - from[0], to[1] - from[1]) / 2);
  /** @param {number} side @returns {Pair} */
  const barb = (side) => [to[0] - size * Math.cos(angle + side), to[1] - size * Math.sin(angle + side)];
  trace(pen, from, to, barb(0.45), to, barb(-0.45));
  stroke(pen, theme.colour(style.colour), style.width);
}

/**
 * Text with a halo, so that it reads over lines.
 * @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {string} text @param {Pair} centre
 * @param {string} colour
 */
export function label(pen, theme, text, centre, colour) {
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.setLineDash([]);
  pen.lineWidth = 3;
  pen.strokeStyle = theme.paper;
  pen.strokeText(text, ...centre);
  pen.fillStyle = colour;
  pen.fillText(text, ...centre);
}

/** Clear a canvas and size it for this screen. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function freshPen(canvas, width, height) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== across || canvas.height !== down)
    Object.assign(canvas, { width: across, height: down });
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}
