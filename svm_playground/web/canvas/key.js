// The drawing's key. The entry of a layer is also its switch.

import { element, setText } from "../dom.js";
import { explain } from "../words.js";
import { freshPen, stamp } from "./marks.js";
import { setLayer } from "./snap.js";

const [WIDTH, HEIGHT] = [24, 20];

/** @param {import("../store.js").Store} store */
export function createKey(store) {
  const root = element("div", { class: "svm-key" });
  /** Kept from frame to frame, so that a switch keeps the focus. @type {Map<string, ReturnType<typeof makeRow>>} */
  const rows = new Map();
  let groups = "";

  /** @param {KeyEntry} entry */
  function makeRow({ group, is_layer }) {
    const [canvas, text] = [element("canvas", { "aria-hidden": "true" }), element("label")];
    const box = element("input", { type: "checkbox" });
    box.addEventListener("change", () => setLayer(store, group, box.checked));
    box.id = `svm-layer-${group}-${Math.random()}`;
    const line = element("div", {}, ...(is_layer ? [box] : []), canvas, text);
    line.classList.toggle("svm-wide", group === "ghost" || group.startsWith("rival"));
    return { line, box, canvas, text, painted: "" };
  }

  /** @param {import("../theme.js").Theme} theme @param {boolean} hasMore Until then it is only a key. */
  function update(theme, hasMore) {
    const { frame, settings } = store;
    const lines = frame.drawing.key.map((entry) => {
      const row = rows.get(entry.group) ?? makeRow(entry);
      rows.set(entry.group, row);
      const { line, box, canvas, text } = row;
      box.checked = settings.layers.includes(entry.group);
      box.hidden = box.disabled = settings.hide.includes("layers") || !hasMore;
      line.hidden = entry.is_layer && box.hidden && !box.checked;
      // The name is its switch's label, or else can be tapped and reached for its explanation.
      if (entry.is_layer && !box.hidden) text.htmlFor = box.id;
      else text.removeAttribute("for");
      if (box.hidden && entry.term) line.tabIndex = 0;
      else line.removeAttribute("tabindex");
      const wanted = JSON.stringify([entry, theme.paper, theme.weight]);
      if (wanted === row.painted) return line;
      row.painted = wanted;
      line.title = entry.term ? "" : entry.help;
      setText(text, entry.name);
      explain(line, entry.term, { hasOwnFocus: false });
      const pen = freshPen(canvas, WIDTH, HEIGHT);
      for (const [style, x, radius] of entry.swatch)
        stamp(pen, theme, style, [WIDTH / 2 + x, HEIGHT / 2], radius);
      return line;
    });
    const latest = frame.drawing.key.map(({ group }) => group).join();
    if (latest !== groups) root.replaceChildren(...lines);
    groups = latest;
  }

  return { root, update };
}
