// Finds room on the plot for words, so that none sits on a point, a button or another label.

// biome-ignore format: one side a pair
const SIDES = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
/** How much further out, in pixels, words that must show may go. */
const DETOURS = [0, 14, 30, 50, 75, 105, 140];

export class Room {
  /** Each thing on the plot: its middle, and half its width and height. @type {number[][]} */
  #taken;
  #view;

  /** @param {import("./viewport.js").Viewport} view @param {number[][]} covered What stands over the plot. */
  constructor(view, covered) {
    this.#view = view;
    this.#taken = [...covered];
  }

  /** @param {Pair} at @param {number} across @param {number} down */
  take([x, y], across, down = across) {
    this.#taken.push([x, y, across, down]);
  }

  /**
   * A clear place right beside `at`, if there is one. It is then taken.
   * @param {Pair} at @param {Pair} half Of the words' width and height. @param {number} reach
   */
  beside(at, half, reach) {
    const spot = this.#spots(at, half, reach, SIDES).find((spot) => this.#isClear(spot, half));
    if (spot) this.take(spot, ...half);
    return spot;
  }

  /**
   * The nearest clear place, preferring the side `towards`. In a crowd that has none, the first that fits.
   * @param {Pair} at @param {Pair} half @param {number} reach @param {Pair} towards
   */
  near(at, half, reach, towards) {
    /** @param {number[]} side */
    const nearness = ([x, y]) => (x * towards[0] + y * towards[1]) / Math.hypot(x, y);
    const sides = SIDES.toSorted((a, b) => nearness(b) - nearness(a));
    const spots = DETOURS.flatMap((detour) => this.#spots(at, half, reach + detour, sides));
    const spot = spots.find((spot) => this.#isClear(spot, half)) ?? spots.at(0);
    if (spot) this.take(spot, ...half);
    return spot;
  }

  /** @param {Pair} at @param {Pair} half @param {number} reach @param {number[][]} sides @returns {Pair[]} */
  #spots([x, y], [across, down], reach, sides) {
    const { width, height } = this.#view;
    return sides
      .map(([u, v]) => /** @type {Pair} */ ([x + u * (across + reach + 1), y - v * (down + reach + 1)]))
      .filter(([u, v]) => Math.min(u, width - u) > across && Math.min(v, height - v) > down);
  }

  /** @param {Pair} spot @param {Pair} half */
  #isClear([x, y], [across, down]) {
    return this.#taken.every(
      (other) => Math.abs(x - other[0]) > across + other[2] || Math.abs(y - other[1]) > down + other[3],
    );
  }
}

/** The nearest place on a box around `spot`, where a line from `at` ends. @param {Pair} at @param {Pair} spot @param {Pair} half @returns {Pair} */
export const edgeTowards = (at, spot, half) => [
  Math.min(Math.max(at[0], spot[0] - half[0]), spot[0] + half[0]),
  Math.min(Math.max(at[1], spot[1] - half[1]), spot[1] + half[1]),
];
