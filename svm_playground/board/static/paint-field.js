// Paints what lies under the points: regions, margins, the boundary and the pinned boundary.

import { bytes } from "./frame.js";
import { followPath, LINES } from "./marks.js";
import { css } from "./theme.js";

/** @typedef {import("./board.js").Canvas} Canvas */

const IN_BAND = 0.23;
const BEYOND_BAND = 0.45;

/** @param {Canvas} canvas */
export function paintField({ pen, theme, view, frame, layers }) {
  const [left, top] = view.toPixels(frame.extent[0], frame.extent[3]);
  const [right, bottom] = view.toPixels(frame.extent[1], frame.extent[2]);
  const [width, height] = [right - left, bottom - top];

  /** @param {Float32Array} path */
  const follow = (path) => followPath(pen, path, [left, right, bottom, top]);

  const shading = layers.has("shading") && frame.fit?.shading;
  if (shading) {
    // The samples sit on the grid's nodes, so the image runs from the first pixel's centre to the last's.
    const { columns, rows } = shading;
    pen.drawImage(shadedImage(shading, theme), 0.5, 0.5, columns - 1, rows - 1, left, top, width, height);
  } else if (frame.fit && layers.has("regions")) {
    const band = layers.has("margins") ? IN_BAND : BEYOND_BAND;
    pen.fillStyle = css(theme.tint(-1, BEYOND_BAND));
    pen.fillRect(left, top, width, height);
    [theme.tint(-1, band), theme.tint(1, band), theme.tint(1, BEYOND_BAND)].forEach((tint, level) => {
      follow(frame.regions[level]);
      pen.fillStyle = css(tint);
      pen.fill("evenodd");
    });
  }
  frame.lines.forEach((line, level) => {
    if (!layers.has(level === 1 ? "boundary" : "margins")) return;
    follow(line);
    LINES[level === 1 ? "boundary" : "margin"](pen, theme);
  });
  if (frame.ghostLine) {
    follow(frame.ghostLine);
    LINES.ghost(pen, theme);
  }
}

/** @param {{ columns: number, rows: number, values: string }} shading @param {Canvas["theme"]} theme */
function shadedImage({ columns, rows, values }, theme) {
  const [neutral, negative, positive] = [theme.tint(1, 0), theme.tint(-1, 1.1), theme.tint(1, 1.1)];
  const image = new ImageData(columns, rows);
  new Int8Array(bytes(values)).forEach((value, i) => {
    const end = value > 0 ? positive : negative;
    for (let c = 0; c < 3; c++)
      image.data[4 * i + c] = neutral[c] + ((end[c] - neutral[c]) * Math.abs(value)) / 127;
    image.data[4 * i + 3] = 255;
  });
  const canvas = new OffscreenCanvas(columns, rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
