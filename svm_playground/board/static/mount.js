// Loads what the board needs once, and keeps one Board for each place that shows it.

import { Board } from "./board.js";
import { loadStyles } from "./files.js";
import { keeper } from "./keeper.js";

/** Each update waits for the one before, since it may have to ask the browser's store. @type {Promise<unknown>} */
let ready = Promise.all(["board.css", "panel.css", "blocks.css", "layout.css", "dialog.css"].map(loadStyles));

/** @type {WeakMap<HTMLElement, Board>} */
const boards = new WeakMap();

/** @param {ComponentArguments} component */
export function show(component) {
  const shown = ready.then(() => update(component));
  ready = shown.catch(() => {});
  return shown;
}

/** @param {ComponentArguments} component */
async function update(component) {
  const { data, parentElement } = component;
  const board = boards.get(parentElement);
  const before = board?.store.committed;
  const isAsked = before?.session !== data.session || ![before.recall.scene, ""].includes(data.recall.scene);
  const restore = isAsked ? await keeper.recall(data.recall) : null;
  keeper.keep(data.records);
  if (board) board.update(component, restore);
  else boards.set(parentElement, new Board(component, restore));
}

/** @param {HTMLElement} parent */
export async function remove(parent) {
  await ready;
  boards.get(parent)?.destroy();
  boards.delete(parent);
}
