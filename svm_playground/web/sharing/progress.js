// Keeps a student's way through the lessons. lessons/progress.py merges it, so tabs and visits add up.

import { isEmbedded } from "../embed.js";

const KEY = "svm-playground-progress";
/** The session that each board last told, and the text that it told of. @type {WeakMap<object, string>} */
const told = new WeakMap();

/** @param {import("../store.js").Store} store */
export function keepProgress(store) {
  const { progress, session } = store.committed;
  if (!progress || isEmbedded || store.pending.some(({ type }) => type === "progress")) return;
  try {
    const stored = localStorage.getItem(KEY);
    const isNews = stored !== null && told.get(store) !== session + stored;
    told.set(store, session + (isNews ? stored : JSON.stringify(progress)));
    if (isNews) store.act({ type: "progress", stored });
    else localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // The browser lets the page keep nothing, so the progress lasts for this visit.
  }
}

export const forgetProgress = () => localStorage.removeItem(KEY);
