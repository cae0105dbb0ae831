// In a frame, the wheel and a swipe belong to the page around it. canvas/pointer.js has the plot's own fingers.

/** @param {HTMLElement} root */
export function leaveScrollingToPage(root) {
  const first = { capture: true, passive: true };
  // The plot would zoom, and Plotly's 3-D charts cancel the wheel even where they ignore it.
  root.addEventListener("wheel", (event) => event.ctrlKey || event.metaKey || event.stopPropagation(), first);

  /** Plotly cancels every touch. @param {TouchEvent} event */
  function keepFromPlotly(event) {
    const { target } = event;
    if (!(target instanceof Element && target.closest(".svm-chart")) || event.touches.length > 1) return;
    // A sideways swipe still turns a 3-D chart. A flat one gets a tap as the mouse's click.
    if (target.closest(".gl-container") && event.cancelable) event.preventDefault = () => {};
    else event.stopPropagation();
  }
  for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend"]))
    root.addEventListener(type, keepFromPlotly, first);
}
