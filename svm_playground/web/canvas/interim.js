// The boundary of a fit under way. It has a layer of its own, since a crowd of points would hide it.

import { element } from "../dom.js";
import { bytes } from "../frame.js";
import { freshPen, stroke } from "./marks.js";

/** @param {import("./viewport.js").Viewport} view */
export function createInterim(view) {
  const root = element("canvas", { "data-testid": "interim", hidden: "" });

  /** @param {InterimBoundary | null | undefined} interim @param {import("../theme.js").Theme} theme */
  function show(interim, theme) {
    root.hidden = !interim;
    if (!interim) return;
    const pen = freshPen(root, view.width, view.height);
    const [[left, right, bottom, top], path] = [interim.extent, new Float32Array(bytes(interim.path))];
    pen.beginPath();
    for (let i = 0; i < path.length; i += 2) {
      const at = view.toPixels(left + path[i] * (right - left), bottom + path[i + 1] * (top - bottom));
      if (Number.isNaN(path[i - 1])) pen.moveTo(...at);
      else pen.lineTo(...at);
    }
    stroke(pen, theme.paper, 4);
    stroke(pen, theme.accent, 2);
  }

  return { root, show };
}
