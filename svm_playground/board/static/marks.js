// Each kind of mark, drawn once here for both the plot and its key.

import { KIND } from "./format.js";

/** @typedef {import("./theme.js").Theme} Theme */

export const TURN = 2 * Math.PI;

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

/** How each line is stroked. @type {Record<string, (pen: CanvasRenderingContext2D, theme: Theme) => void>} */
export const LINES = {
  boundary: (pen, theme) => stroke(pen, theme.ink, 2.4 * theme.weight),
  margin: (pen, theme) => stroke(pen, theme.muted, 1.4 * theme.weight, [7 * theme.weight, 5 * theme.weight]),
  ghost: (pen, theme) => stroke(pen, theme.accent, 3 * theme.weight, [0.1, 6 * theme.weight]),
};

/**
 * Class +1 is a disc and class −1 a triangle. Test points are hollow.
 * @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Pair} at @param {number} radius
 * @param {number} sign
 */
export function marker(pen, theme, at, radius, sign, isTest = false) {
  const [x, y] = at;
  if (sign > 0) circle(pen, at, radius);
  else {
    const r = 1.35 * radius;
    trace(pen, [x, y - r], [x + 0.866 * r, y + r / 2], [x - 0.866 * r, y + r / 2]);
    pen.closePath();
  }
  pen.fillStyle = isTest ? theme.paper : theme.ofClass(sign);
  pen.fill();
  if (isTest) stroke(pen, theme.ofClass(sign), Math.min(1.5, radius / 2.5));
  else if (radius > 3.5) stroke(pen, theme.paper, 0.7);
}

/**
 * A free support vector has a heavy, solid ring; a bounded one has a light, broken ring.
 * @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Pair} at @param {number} radius
 * @param {number} kind
 */
export function ring(pen, theme, at, radius, kind) {
  circle(pen, at, radius);
  if (kind === KIND.free) stroke(pen, theme.ink, Math.min(2.2 * theme.weight, radius / 3.5));
  else if (radius < 6) stroke(pen, theme.muted, 0.5);
  else stroke(pen, theme.ink, 1.1 * theme.weight, [(TURN * radius) / 20, (TURN * radius) / 20]);
}

/** @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Pair} at @param {number} reach */
export function cross(pen, theme, [x, y], reach) {
  trace(pen, [x - reach, y - reach], [x + reach, y + reach]);
  pen.moveTo(x - reach, y + reach);
  pen.lineTo(x + reach, y - reach);
  stroke(pen, theme.error, Math.min(reach / 3, 2.4));
}

/**
 * With a kernel ξ is not a distance in this plane, so it fills a dial: half at ξ = 1, whole from ξ = 2.
 * @param {CanvasRenderingContext2D} pen @param {Theme} theme @param {Pair} at @param {number} radius
 * @param {number} sign @param {number} slack
 */
export function dial(pen, theme, at, radius, sign, slack) {
  trace(pen, at);
  pen.arc(...at, radius, -TURN / 4, -TURN / 4 + Math.min(slack / 2, 1) * TURN);
  pen.fillStyle = theme.ofClass(sign);
  pen.globalAlpha = 0.45;
  pen.fill();
  pen.globalAlpha = 1;
}

/** @param {CanvasRenderingContext2D} pen @param {string} colour @param {Pair} from @param {Pair} to */
export function arrow(pen, colour, from, to) {
  const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const size = Math.min(8, Math.hypot(to[0] - from[0], to[1] - from[1]) / 2);
  /** @param {number} side @returns {Pair} */
  const barb = (side) => [to[0] - size * Math.cos(angle + side), to[1] - size * Math.sin(angle + side)];
  trace(pen, from, to, barb(0.45), to, barb(-0.45));
  stroke(pen, colour, 2);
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
