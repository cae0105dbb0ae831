// The colours that the canvas paints with, taken from Streamlit's current theme.

/** @typedef {ReturnType<typeof readTheme>} Theme */

/** @param {HTMLElement} root @param {boolean} isPresenting */
export function readTheme(root, isPresenting) {
  const style = getComputedStyle(root);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(name).trim();
  const [ink, paper] = [read("--st-text-color"), read("--st-background-color")];
  const [negative, positive] = [read("--svm-negative"), read("--svm-positive")];
  const isDark = rgb(paper)[1] < 128;
  /** @param {number} sign */
  const ofClass = (sign) => (sign > 0 ? positive : negative);
  return {
    ink,
    paper,
    isDark,
    ofClass,
    font: style.fontFamily,
    muted: css(mix(paper, ink, 0.68)),
    rule: css(mix(paper, ink, 0.2)),
    weight: isPresenting ? 1.8 : 1,
    textScale: isPresenting ? 1.3 : 1,
    error: isDark ? "#ff6b8b" : "#c9184a",
    accent: isDark ? "#b7a4ff" : "#6b46d9",
    /** A pale tint of a class, for a strength from 0 to 1. @param {number} sign @param {number} strength */
    tint: (sign, strength) =>
      mix(paper, ofClass(sign), strength * (isDark ? 0.52 + 0.06 * Math.sign(sign) : 0.38)),
  };
}

/** @param {number[]} channels */
export const css = (channels) => `rgb(${channels.join(",")})`;

const swatch = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/** A canvas reads any CSS colour, and gives it back as #rrggbb. @param {string} colour */
function rgb(colour) {
  swatch.fillStyle = colour;
  const hex = String(swatch.fillStyle);
  return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
}

/** @param {string} base @param {string} colour @param {number} share */
function mix(base, colour, share) {
  const to = rgb(colour);
  return rgb(base).map((from, channel) => Math.round(from + share * (to[channel] - from)));
}
