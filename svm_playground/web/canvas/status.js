// The line in a corner of the plot: how to use the tool, or why the fit lags.

import { element, setText } from "../dom.js";
import { keysHelp } from "./keyboard.js";
import { CLICK, toolHelp } from "./toolbar.js";

/** @param {import("./editor.js").Editor} editor @param {HTMLElement} surface */
export function createStatus(editor, surface) {
  const { store, view } = editor;
  const root = element("p", { class: "svm-status", "data-testid": "status" });

  function words() {
    const { liveScene, limits } = store.committed;
    const probeNote = editor.tool === "probe" ? ` ${CLICK} to probe.` : "";
    if (surface.matches(":focus-visible")) return keysHelp(editor);
    if (liveScene === null) {
      const tooMany = `Above ${limits.livePoints.toLocaleString("en-US")} points`;
      const reason = store.points.length > limits.livePoints ? tooMany : "With this much data";
      return `${reason}, the fit follows on release.${probeNote}`;
    }
    if (!store.channel.isOpen && store.channel.hasDropped)
      return `No live connection: the fit follows on release.${probeNote}`;
    return editor.canEdit && store.frame.layout === "board" ? toolHelp(editor.tool, editor) : "";
  }

  /** A corner where it covers no point. If there is none, the hint that says least gives way. */
  function corner() {
    const [right, height] = [root.offsetWidth + 10, root.offsetHeight + 10];
    /** @param {number} top */
    const isClear = (top) =>
      !store.points.some((point) => {
        const [x, y] = view.toPixels(point.x, point.y);
        return x > 0 && x < right && y > top && y < top + height;
      });
    if (isClear(view.height - height)) return "bottom";
    return isClear(0) ? "top" : root.textContent === toolHelp("move", editor) ? "none" : "bottom";
  }

  return {
    root,
    update() {
      setText(root, words());
      if (!editor.isPressed) root.dataset.corner = corner();
    },
  };
}
