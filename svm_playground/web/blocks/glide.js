// Plays a lesson's solution as one gesture, so that the board shows the move and not only its end.

const SECONDS = 1.4;

/** @param {import("../store.js").Store} store @param {Solve} solve */
export function glide(store, solve) {
  if (store.pending.some(({ type }) => type === "solve")) return;
  if (!store.isLive || matchMedia("(prefers-reduced-motion: reduce)").matches) return store.act(solve);
  const began = performance.now();
  function advance() {
    // Whatever is done meanwhile waits behind the gesture, so that ends it.
    const isInterrupted = store.pending.at(-1)?.type !== "solve";
    const time = isInterrupted ? 1 : Math.min((performance.now() - began) / 1000 / SECONDS, 1);
    store.revise("solve", { ...solve, share: time * time * (3 - 2 * time) });
    if (time < 1) requestAnimationFrame(advance);
    else store.release("solve");
  }
  store.revise("solve", { ...solve, share: 0 });
  requestAnimationFrame(advance);
}
