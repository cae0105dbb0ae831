// The boundary of a fit under way. It has a layer of its own, since a crowd of points would hide it.

import { element } from "../dom.js";
import { bytes } from "../frame.js";
import { followPath, freshPen, stroke } from "./marks.js";

/** @param {import("./viewport.js").Viewport} view */
export function createInterim(view) {
  const root = element("canvas", { "data-testid": "interim", hidden: "" });

  /** @param {InterimBoundary | null | undefined} interim @param {import("../theme.js").Theme} theme */
  function show(interim, theme) {
    root.hidden = !interim;
    if (!interim) return;
    const pen = freshPen(root, view.width, view.height);
    followPath(pen, new Float32Array(bytes(interim.path)), view.boxInPixels(interim.extent));
    stroke(pen, theme.paper, 4);
    stroke(pen, theme.accent, 2);
  }

  return { root, show };
}
