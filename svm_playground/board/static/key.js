// The key, which names every mark. Each entry is also the switch of its layer.

import { element, setText } from "./dom.js";
import { className, KIND } from "./format.js";
import { arrow, cross, dial, freshPen, LINES, marker, ring, stroke, trace } from "./marks.js";
import { css } from "./theme.js";

/** @typedef {(pen: CanvasRenderingContext2D, theme: import("./theme.js").Theme, isLinear: boolean) => void} Swatch */

const [WIDTH, HEIGHT] = [24, 20];
/** @type {Pair} */
const MIDDLE = [WIDTH / 2, HEIGHT / 2];

/** @param {string} style @returns {Swatch} */
const line = (style) => (pen, theme) => {
  trace(pen, [2, MIDDLE[1]], [WIDTH - 2, MIDDLE[1]]);
  LINES[style](pen, theme);
};

/** @param {number[]} strengths @returns {Swatch} */
const tints = (strengths) => (pen, theme) => {
  strengths.forEach((strength, i) => {
    pen.fillStyle = css(theme.tint(strength, Math.abs(strength)));
    pen.fillRect((i * WIDTH) / strengths.length, 3, WIDTH / strengths.length, HEIGHT - 6);
  });
};

/** @type {Record<string, [help: string, swatch: Swatch]>} */
const ENTRIES = {
  regions: ["The predicted class; paler inside the margin.", tints([-0.6, 0.6])],
  shading: ["Colour the plane by the value of f.", tints([-1.1, -0.7, -0.3, 0.3, 0.7, 1.1])],
  boundary: ["f = 0", line("boundary")],
  margins: ["f = −1 and f = +1", line("margin")],
  free: [
    "Free support vector: 0 < α < C, exactly on its margin.",
    (pen, theme) => ring(pen, theme, MIDDLE, 7.5, KIND.free),
  ],
  bounded: [
    "Bounded support vector: α = C, on its margin or past it.",
    (pen, theme) => ring(pen, theme, MIDDLE, 7.5, KIND.bounded),
  ],
  slacks: [
    "Linear: a segment to the point's own margin. With a kernel, ξ is not a distance, so it fills a dial: half at ξ = 1.",
    (pen, theme, isLinear) => {
      if (isLinear) {
        trace(pen, [5, MIDDLE[1]], [WIDTH - 1, MIDDLE[1]]);
        stroke(pen, theme.ofClass(1), 1.6);
      } else dial(pen, theme, MIDDLE, 9.5, 1, 1);
      marker(pen, theme, isLinear ? [5, MIDDLE[1]] : MIDDLE, 3.5, 1);
    },
  ],
  alpha: [
    "A marker's area grows with α.",
    (pen, theme) => {
      marker(pen, theme, [4, MIDDLE[1]], 2.5, 1);
      marker(pen, theme, [16, MIDDLE[1]], 7, 1);
    },
  ],
  errors: ["On the wrong side of the boundary.", (pen, theme) => cross(pen, theme, MIDDLE, 6)],
  test: [
    "Hollow points are held out: they do not affect the fit.",
    (pen, theme) => {
      marker(pen, theme, [6, 11], 4, -1, true);
      marker(pen, theme, [18, 10], 4, 1, true);
    },
  ],
  w: [
    "The direction of w, and the margin's width 2/‖w‖.",
    (pen, theme) => arrow(pen, theme.ink, [3, 15], [20, 5]),
  ],
};

/** @param {import("./store.js").Store} store */
export function createKey(store) {
  /** @type {[HTMLCanvasElement, Swatch][]} */
  const swatches = [];
  /** @param {Swatch} swatch */
  function canvasFor(swatch) {
    const canvas = element("canvas", { "aria-hidden": "true" });
    swatches.push([canvas, swatch]);
    return canvas;
  }
  /** @param {Swatch} swatch */
  function plainEntry(swatch) {
    const text = element("span");
    return { text, root: element("div", {}, canvasFor(swatch), text) };
  }

  const classes = [-1, 1].map((sign) => plainEntry((pen, theme) => marker(pen, theme, MIDDLE, 5, sign)));
  const ghost = plainEntry(line("ghost"));
  ghost.root.className = "svm-wide";
  const layers = Object.entries(store.committed.layers).map(([layer, name]) => {
    const [help, swatch] = ENTRIES[layer];
    const [box, text] = [element("input", { type: "checkbox" }), element("span", {}, name)];
    box.addEventListener("change", () => {
      const others = store.settings.layers.filter((other) => other !== layer);
      store.act({ type: "set", name: "layers", value: box.checked ? [...others, layer] : others });
    });
    return { layer, name, box, text, root: element("label", { title: help }, box, canvasFor(swatch), text) };
  });
  const root = element(
    "div",
    { class: "svm-key" },
    ...[...classes, ...layers, ghost].map((entry) => entry.root),
  );

  let painted = "";
  /** @param {import("./theme.js").Theme} theme */
  function update(theme) {
    const { frame, settings } = store;
    const { isLinear } = frame;
    classes.forEach(({ text }, side) => {
      const name = className(frame, side ? 1 : -1);
      setText(text, name.length > 2 ? name : `Class ${name}`);
      text.title = name;
    });
    for (const { layer, name, box, text, root: entry } of layers) {
      box.checked = settings.layers.includes(layer);
      box.hidden = box.disabled = settings.hide.includes("layers");
      entry.hidden =
        (layer === "w" && !isLinear) ||
        (box.hidden && !box.checked) ||
        (layer === "test" && !frame.points.some((point) => point.isTest));
      setText(text, layer === "slacks" && !isLinear ? `${name} dial` : name);
    }
    ghost.root.hidden = !frame.ghost;
    setText(ghost.text, frame.ghost?.caption ?? "");
    if (painted === `${theme.paper}${theme.weight}${isLinear}`) return;
    painted = `${theme.paper}${theme.weight}${isLinear}`;
    for (const [canvas, swatch] of swatches) swatch(freshPen(canvas, WIDTH, HEIGHT), theme, isLinear);
  }

  return { root, update };
}
