// During a gesture most points hold still, so they are painted once, on a layer of their own.

import { freshPen, stamp } from "./marks.js";

/** @typedef {{ style: Style, at: Pair, radius: number }} Dot */

/** If more than this share has changed, as in a zoom, the layer would save little. */
const MOST_CHANGED = 0.25;

/** @param {Dot | null} a @param {Dot | null} b */
const isSameDot = (a, b) =>
  a &&
  b &&
  a.at[0] === b.at[0] &&
  a.at[1] === b.at[1] &&
  a.radius === b.radius &&
  isSameStyle(a.style, b.style);

/** @param {Style} a @param {Style} b */
const isSameStyle = (a, b) =>
  a.shape === b.shape &&
  a.colour === b.colour &&
  a.hollow === b.hollow &&
  a.opacity === b.opacity &&
  a.width === b.width;

/** @param {CanvasRenderingContext2D} pen @param {import("../theme.js").Theme} theme @param {(Dot | null)[]} dots */
export function paintDots(pen, theme, dots) {
  for (const dot of dots) if (dot) stamp(pen, theme, dot.style, dot.at, dot.radius);
}

export class StillPoints {
  #layer = document.createElement("canvas");
  /** What the layer holds, with null for a point that it leaves out. @type {(Dot | null)[]} */
  #held = [];
  /** @type {(Dot | null)[]} */
  #last = [];
  #setting = "";

  /** The points that move are painted on top. @param {import("./paint.js").Canvas} canvas @param {(Dot | null)[]} dots */
  paint({ pen, theme, view }, dots) {
    const setting = String([view.width, view.height, devicePixelRatio, theme.paper]);
    /** @param {(Dot | null)[]} still */
    const besides = (still) => dots.filter((dot, i) => dot && !still[i]);
    /** @param {(Dot | null)[]} still */
    const savesEnough = (still) => besides(still).length < MOST_CHANGED * dots.length;
    const isCurrent =
      setting === this.#setting && this.#held.every((dot, i) => !dot || isSameDot(dot, dots[i]));
    if (!isCurrent || !savesEnough(this.#held)) {
      const still = dots.map((dot, i) => (isSameDot(dot, this.#last[i]) ? dot : null));
      [this.#held, this.#setting] = [savesEnough(still) ? still : [], setting];
      if (this.#held.length) paintDots(freshPen(this.#layer, view.width, view.height), theme, this.#held);
    }
    this.#last = dots;
    const { width, height } = this.#layer;
    if (this.#held.length)
      pen.drawImage(this.#layer, 0, 0, width / devicePixelRatio, height / devicePixelRatio);
    paintDots(pen, theme, besides(this.#held));
  }
}
