// Says what Python is doing: loading, working, or in trouble.

import { setText } from "../dom.js";

const NOT_LOADED = "Python could not be loaded. Check the connection, and try again. Your scene is kept.";
const STOPPED = "Python has stopped answering. Your scene is kept.";

/** @param {string} selector */
export const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

/** @param {() => void} tryAgain */
export function createStatus(tryAgain) {
  const [words, bar, failure] = ["#status span", "#status progress", "#failure"].map(part);
  part("#failure button").addEventListener("click", tryAgain);

  return {
    /** @param {number} done @param {number} total */
    showProgress(done, total) {
      const isLoading = done < total;
      setText(
        words,
        isLoading ? `Loading Python: ${megabytes(done)} of ${megabytes(total)} MB` : "Starting Python…",
      );
      if (isLoading) bar.setAttribute("value", String(done / total));
      else bar.removeAttribute("value");
    },
    /** @param {{ isReady: boolean, isWorking: boolean }} transport @param {boolean} isTrouble */
    show({ isReady, isWorking }, isTrouble) {
      const state = isTrouble ? "failed" : !isReady ? "starting" : isWorking ? "working" : "idle";
      if (state === document.body.dataset.state) return;
      document.body.dataset.state = state;
      if (isReady) setText(words, "Solving…");
      failure.hidden = !isTrouble;
      setText(part("#failure span"), isTrouble ? (isReady ? STOPPED : NOT_LOADED) : "");
      // boot.js looks whether a later release has taken this one's place.
      if (isTrouble && !isReady) dispatchEvent(new Event("svm-failure"));
    },
  };
}
