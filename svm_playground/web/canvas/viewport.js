// The plot's geometry: the map between the user's units and pixels.

import { element } from "../dom.js";
import { Axes } from "./axes.js";

const ZOOM_RANGE = [1e-5, 1e3];

export class Viewport {
  /** The part of the plot that holds the data. */
  area = element("div", { class: "svm-area" });
  root = element("div", { class: "svm-plot" }, this.area);
  axes = new Axes(this.root, this.area);
  /** @type {Box} */
  box = [0, 1, 0, 1];
  width = 1;
  height = 1;

  /** Fit the window to the plot as `visible_window` in scales.py does. @param {Frame} frame @param {Box | null} zoom */
  layOut(frame, zoom) {
    const [left, right, bottom, top] = zoom ?? frame.home;
    // Edits can change the home window, but only under a zoom, and then the plot must hold still.
    if (!zoom || !this.area.style.left) this.area.style.left = `${leftMargin(frame.home)}px`;
    this.width = Math.max(this.area.clientWidth, 1);
    this.height = Math.max(this.area.clientHeight, 1);
    const stretch = (frame.unitRatio * this.width) / this.height;
    const halfWidth = Math.max(right - left, (top - bottom) * stretch) / 2;
    const [x, y] = [(left + right) / 2, (bottom + top) / 2];
    this.box = [x - halfWidth, x + halfWidth, y - halfWidth / stretch, y + halfWidth / stretch];
  }

  /** @param {number} x @param {number} y @returns {Pair} */
  toPixels(x, y) {
    const [left, right, bottom, top] = this.box;
    return [((x - left) / (right - left)) * this.width, ((top - y) / (top - bottom)) * this.height];
  }

  /** @param {Box} box In the data's units. @returns {Box} */
  boxInPixels([left, right, bottom, top]) {
    const [low, high] = [this.toPixels(left, bottom), this.toPixels(right, top)];
    return [low[0], high[0], low[1], high[1]];
  }

  /** In pixels, a length along each axis. @param {Pair} lengths @returns {Pair} */
  lengths([across, up]) {
    const [left, right, bottom, top] = this.box;
    return [(across / (right - left)) * this.width, (up / (top - bottom)) * this.height];
  }

  /** A handle beyond the edge waits there, within reach. @param {Tag} mark @returns {Pair} */
  placeOf({ at, handle }) {
    const [x, y] = this.toPixels(...at);
    return handle
      ? [Math.min(Math.max(x, 9), this.width - 9), Math.min(Math.max(y, 9), this.height - 9)]
      : [x, y];
  }

  /** Rounded to a fraction of a pixel, which keeps links short. @param {Pair} pixel @returns {Pair} */
  toData([across, down]) {
    const [left, right, bottom, top] = this.box;
    const [dx, dy] = [(right - left) / this.width, (top - bottom) / this.height];
    return [rounded(left + across * dx, dx / 2), rounded(top - down * dy, dy / 2)];
  }

  /** @param {Pair} pixel @returns {Pair} */
  clamp([across, down]) {
    return [Math.min(Math.max(across, 0), this.width), Math.min(Math.max(down, 0), this.height)];
  }

  /** @param {MouseEvent} event @returns {Pair} */
  pixelOf(event) {
    const { left, top } = this.area.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /**
   * The window in which what is now at `from` lies at `to`, and is `factor` times as large.
   * @param {Frame} frame @param {Pair} from @param {Pair} to @param {number} factor
   * @returns {Box}
   */
  moved(frame, from, to, factor) {
    const [left, right, bottom, top] = this.box;
    const [homeLeft, homeRight, homeBottom, homeTop] = frame.home;
    const size = (right - left) / Math.max(homeRight - homeLeft, (homeTop - homeBottom) * frame.unitRatio);
    // Beyond these limits, doubles could no longer tell neighbouring pixels apart.
    const finest = 1e-11 * Math.max(Math.abs(left) / (right - left), Math.abs(top) / (top - bottom));
    const shrink = Math.min(
      Math.max(1 / factor, ZOOM_RANGE[0] / size, Math.min(finest, 1)),
      ZOOM_RANGE[1] / size,
    );
    const [dx, dy] = [(right - left) / this.width, (top - bottom) / this.height];
    const newLeft = left + (from[0] - to[0] * shrink) * dx;
    const newTop = top - (from[1] - to[1] * shrink) * dy;
    return [newLeft, newLeft + (right - left) * shrink, newTop - (top - bottom) * shrink, newTop];
  }
}

/** @param {number} value @param {number} precision */
function rounded(value, precision) {
  const exponent = Math.floor(Math.log10(precision));
  const steps = Math.round(value / 10 ** exponent);
  return Math.abs(steps) < 1e15 ? Number(`${steps}e${exponent}`) : value;
}

/** Room for the tick labels, from the unzoomed data so that it holds still. @param {Box} home */
function leftMargin([, , bottom, top]) {
  const largest = Math.max(Math.abs(bottom), Math.abs(top));
  const digits = Math.log10(largest / (top - bottom)) + 2 + Math.min(Math.abs(Math.log10(largest)), 5);
  return 30 + 7 * Math.round(Math.min(Math.max(digits, 3), 14));
}
