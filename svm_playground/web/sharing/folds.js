// Remembers what a visitor has unfolded, and tells each new Session.

import { button } from "../dom.js";
import { isEmbedded } from "../embed.js";

const KEY = "svm-playground-unfolded";
/** What the board last saw of its Session. */
const seen = { session: "", names: "" };

/** @param {import("../store.js").Store} store */
export function keepFolds(store) {
  const { session, unfolded } = store.committed;
  if (isEmbedded) return;
  const [isNewSession, names] = [session !== seen.session, unfolded.join()];
  try {
    if (isNewSession) {
      const missing = (localStorage.getItem(KEY)?.split(",") ?? []).filter(
        (name) => /^[a-z]{1,20}$/.test(name) && !unfolded.includes(name),
      );
      store.act(...missing.map((name) => /** @type {Action} */ ({ type: "unfold", name, value: true })));
    } else if (names !== seen.names) localStorage.setItem(KEY, names);
  } catch {
    // The browser lets the page keep nothing, so the folds last for this visit.
  }
  Object.assign(seen, { session, names });
}

/** An embed has panes instead of folds. @param {import("../store.js").Store} store @param {string} name */
export function isUnfolded({ pending, committed }, name) {
  const latest = pending.findLast((action) => action.type === "unfold" && action.name === name);
  return isEmbedded || (latest?.type === "unfold" ? latest.value : committed.unfolded.includes(name));
}

/**
 * @param {import("../store.js").Store} store @param {string} name @param {"edit" | "sliders"} icon
 * @param {string} label @param {string} help
 */
export function foldButton(store, name, icon, label, help) {
  const toggle = () => store.act({ type: "unfold", name, value: made.ariaExpanded !== "true" });
  const made = button(icon, label, toggle, { help, labelled: true });
  return made;
}
