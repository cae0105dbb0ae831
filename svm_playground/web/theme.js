// The colours that the canvas paints with, taken from the host's current theme.

/** @typedef {ReturnType<typeof readTheme>} Theme */

/** @param {HTMLElement} root @param {boolean} isPresenting */
export function readTheme(root, isPresenting) {
  const style = getComputedStyle(root);
  /** @param {string} name */
  const read = (name) => style.getPropertyValue(name).trim();
  const [ink, paper] = [read("--svm-text"), read("--svm-background")];
  const isDark = rgb(paper)[1] < 128;
  const colours = {
    ink,
    paper,
    muted: mix(paper, ink, 0.68),
    rule: mix(paper, ink, 0.2),
    error: isDark ? "#ff6b8b" : "#c9184a",
    accent: isDark ? "#b7a4ff" : "#6b46d9",
  };
  return {
    ...colours,
    isDark,
    font: style.fontFamily,
    weight: isPresenting ? 1.8 : 1,
    textScale: isPresenting ? 1.3 : 1,
    /** A tint must be stronger to show on a dark page. */
    tinting: isDark ? 1.37 : 1,
    /** The theme's colour for $ink and the like. @param {string} colour @returns {string} */
    colour: (colour) => (colour[0] === "$" ? Reflect.get(colours, colour.slice(1)) : colour),
  };
}

const swatch = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

/** A canvas reads any CSS colour, and gives it back as #rrggbb. @param {string} colour */
export function rgb(colour) {
  swatch.fillStyle = colour;
  const hex = String(swatch.fillStyle);
  return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
}

/** @param {string} base @param {string} colour @param {number} share */
function mix(base, colour, share) {
  const to = rgb(colour);
  return `rgb(${rgb(base).map((from, channel) => Math.round(from + share * (to[channel] - from)))})`;
}
