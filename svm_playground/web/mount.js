// Puts a board into an element, and connects it to a Session by any Transport.

import { Board } from "./board.js";
import { loadStyles } from "./files.js";
import { keeper } from "./sharing/keeper.js";
import { Store } from "./store.js";

const styles = Promise.all(
  [
    "board.css",
    "panel.css",
    "blocks.css",
    "words.css",
    "layout.css",
    "points.css",
    "dialog.css",
    "question.css",
    "waiting.css",
    "embed.css",
  ].map(loadStyles),
);

/**
 * The board appears with the transport's first update.
 * @param {HTMLElement} element @param {Transport} transport
 * @param {Partial<HostTheme>} theme What the host's own styles do not set, as --svm-text and so on.
 * @param {Board["onRender"]} onRender For a host that draws blocks around the board.
 */
export function mount(element, transport, theme, onRender = () => {}) {
  /** @type {Board | undefined} */
  let board;
  let isClosed = false;
  for (const [name, value] of Object.entries(theme)) element.style.setProperty(`--svm-${name}`, value);

  /** @param {Update} update */
  async function show(update) {
    const before = board?.store.committed;
    const isAsked =
      before?.session !== update.session || ![before.recall.scene, ""].includes(update.recall.scene);
    const restore = isAsked ? await keeper.recall(update.recall) : null;
    keeper.keep(update.records);
    // A closed board that took an update would go on asking for long work.
    if (isClosed) return;
    if (board) return board.update(update, restore);
    // This frame was meant for a board that has gone, and that held its drawing.
    if (update.frame.drawing === null)
      return transport.send({ session: update.session, client: "", actions: [], aspect: update.aspect });
    board = new Board(element, new Store(transport, update, restore, () => keeper.held));
    board.onRender = onRender;
  }

  // Each update waits for the one before, since it may have to ask the browser's store.
  /** @type {Promise<unknown>} */
  let queue = styles;
  transport.onUpdate = (update) => {
    queue = queue
      .then(() => show(update))
      .catch((error) => {
        if (!board) element.textContent = "The board could not be shown. Reload the page to try again.";
        console.error(error);
      });
  };
  transport.onChangeOutside = (isAwaited) => board?.awaitChange(isAwaited);
  return {
    /** @param {Action[]} actions */
    act: (...actions) => board?.store.act(...actions),
    repaint: () => board?.repaint(),
    close() {
      isClosed = true;
      board?.destroy();
    },
  };
}
