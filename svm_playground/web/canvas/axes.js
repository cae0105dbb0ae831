// The board's ticks and axis names. Plotly would need a second to load for these alone.

import { element, setText } from "../dom.js";
import { short } from "../format.js";

/** Round values between two ends, at most `room` of them. @param {number} low @param {number} high @param {number} room */
function ticks(low, high, room) {
  const least = (high - low) / Math.max(room, 2);
  const decade = 10 ** Math.floor(Math.log10(least));
  const step = decade * ([1, 2, 5].find((factor) => factor * decade >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, k) => ({
    share: ((first + k) * step - low) / (high - low),
    text: short((first + k) * step, 14),
  }));
}

export class Axes {
  #names = [element("div", { class: "svm-x-name" }), element("div", { class: "svm-y-name" })];
  #across = element("div", { class: "svm-x-ticks", "aria-hidden": "true" });
  #up = element("div", { class: "svm-y-ticks", "aria-hidden": "true" });
  #drawn = "";

  /** @param {HTMLElement} plot @param {HTMLElement} area The part of the plot that holds the data. */
  constructor(plot, area) {
    plot.prepend(...this.#names);
    area.prepend(this.#across, this.#up);
  }

  /** @param {import("./viewport.js").Viewport} view @param {string[]} names @param {number} textScale */
  draw({ box, width, height }, names, textScale) {
    this.#names.forEach((name, axis) => {
      setText(name, names[axis]);
    });
    this.#up.hidden = !names[1];
    const wanted = String([box, width, height, textScale]);
    if (wanted === this.#drawn) return;
    this.#drawn = wanted;
    const [left, right, bottom, top] = box;
    const letters = Math.max(...ticks(left, right, 12).map(({ text }) => text.length));
    /** @param {HTMLElement} side @param {string} edge @param {ReturnType<typeof ticks>} marks */
    const fill = (side, edge, marks) => {
      side.style.fontSize = `${12 * textScale}px`;
      side.replaceChildren(
        ...marks.map(({ share, text }) => element("span", { style: `${edge}: ${100 * share}%` }, text)),
      );
    };
    fill(this.#across, "left", ticks(left, right, width / textScale / Math.max(56, 8 * letters + 16)));
    fill(this.#up, "bottom", ticks(bottom, top, height / textScale / 46));
  }
}
