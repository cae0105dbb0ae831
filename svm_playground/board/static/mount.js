// Loads what the board needs once, and keeps one Board for each place that shows it.

import { Board } from "./board.js";
import { loadStyles } from "./files.js";

const ready = Promise.all(["board.css", "panel.css", "blocks.css", "layout.css"].map(loadStyles));

/** @type {WeakMap<HTMLElement, Board>} */
const boards = new WeakMap();

/** @param {ComponentArguments} component */
export async function show(component) {
  await ready;
  const board = boards.get(component.parentElement);
  if (board) board.update(component);
  else boards.set(component.parentElement, new Board(component));
}

/** @param {HTMLElement} parent */
export async function remove(parent) {
  await ready;
  boards.get(parent)?.destroy();
  boards.delete(parent);
}
