// Loads what the board needs once, and keeps one Board for each place that shows it.

import { Board } from "./board.js";
import { element } from "./dom.js";

/** @param {HTMLElement} tag */
function load(tag) {
  return new Promise((resolve, reject) => {
    tag.onload = resolve;
    tag.onerror = reject;
    document.head.append(tag);
  });
}

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

const ready = Promise.all([
  ...["board.css", "panel.css", "blocks.css", "layout.css"].map((name) =>
    load(element("link", { rel: "stylesheet", href: beside(name) })),
  ),
  load(element("script", { src: beside("../plotly.min.js") })),
]);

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
