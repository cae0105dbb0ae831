// The play button of a slider. It holds the setting as one gesture, so the frames come over the live channel.

import { button, icon } from "../dom.js";

/** Someone who asks for reduced motion gets a still picture this often, in place of a sweep. */
const STILL_SECONDS = 0.8;

/**
 * @param {import("../store.js").Store} store @param {string} name @param {string} label @param {AbortSignal} signal
 * @param {() => { seconds: number, valueAt: (share: number) => number }} plan The run from here to the end.
 */
export function createPlayer(store, name, label, signal, plan) {
  let playing = 0;

  function stop() {
    if (!playing) return;
    cancelAnimationFrame(playing);
    playing = 0;
    root.replaceChildren(icon("play"));
    root.ariaPressed = "false";
    store.release(name);
  }

  function play() {
    const [{ seconds, valueAt }, began] = [plan(), performance.now()];
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let joins = false;
    function advance() {
      const elapsed = (performance.now() - began) / 1000;
      const share = Math.min((elapsed - (isStill ? elapsed % STILL_SECONDS : 0)) / seconds, 1);
      const value = valueAt(share);
      playing = requestAnimationFrame(advance);
      if (value !== store.settings[name] && (store.isLive || store.pending.length === 0 || share === 1)) {
        store.revise(name, { type: "set", name, value, joins });
        // Without the live channel it goes at the pace of commits, which undo as one step.
        if (!store.isLive) {
          store.release(name);
          joins = true;
        }
      }
      if (share === 1) stop();
    }
    root.replaceChildren(icon("pause"));
    root.ariaPressed = "true";
    advance();
  }

  const root = button("play", label, () => (playing ? stop() : play()));
  /** @param {Event} event */
  function interrupt(event) {
    const pressesPlay = !(event instanceof KeyboardEvent) || event.key === " " || event.key === "Enter";
    if (!pressesPlay || !event.composedPath().includes(root)) stop();
  }
  for (const type of ["pointerdown", "keydown"]) {
    document.addEventListener(type, interrupt, { capture: true, signal });
  }
  signal.addEventListener("abort", stop);

  /** Commit when the slider is let go. A drag that ends where it began fires no change event. @param {HTMLElement} slider */
  function releaseWith(slider) {
    for (const type of ["change", "pointerup", "pointercancel", "blur"]) {
      slider.addEventListener(type, () => playing || store.release(name));
    }
  }
  return { root, releaseWith };
}
