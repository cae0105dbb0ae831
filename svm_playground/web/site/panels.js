// The sidebar, and what stands below the board.

import { BlockList } from "../blocks/blocks.js";
import { element } from "../dom.js";
import { panelMakers } from "./panel-blocks.js";
import { part } from "./status.js";

/** @param {(uploader: string, file: File) => void} bring */
export function createPanels(bring) {
  const [makers, { signal }] = [panelMakers(bring), new AbortController()];
  /** @type {Map<string, BlockList>} */
  const lists = new Map();
  /** @type {unknown[]} */
  let drawn = [];

  /** @param {import("../canvas/editor.js").Editor} editor @param {import("../theme.js").Theme} theme */
  return function draw(editor, theme) {
    const { committed, pending } = editor.store;
    const { sidebar, below } = /** @type {TabScreen} */ (committed);
    // Most frames are of a dragged point, which changes nothing here.
    const sources = [committed, theme, pending.findLast((action) => action.type !== "move")];
    if (sources.every((source, i) => source === drawn[i])) return;
    drawn = sources;
    for (const [name, blocks] of Object.entries({ ...sidebar, below })) {
      const list =
        lists.get(name) ?? new BlockList(element("div", { class: "svm-blocks" }), { editor, signal, makers });
      if (!lists.has(name))
        name === "below" ? part("#below").append(list.root) : part("#sidebar footer").before(list.root);
      lists.set(name, list);
      list.show(blocks, theme);
    }
  };
}
