// Snapping to the grid, whose steps are powers of ten.

/**
 * The nearest crossing within the box. It is read from its decimal, so 3 × 0.1 is exactly 0.3.
 * @param {Pair} place @param {Pair} steps @param {Box} box @returns {Pair}
 */
export function snapped(place, steps, box) {
  const [x, y] = place.map((value, axis) => {
    const [step, low, high] = [steps[axis], box[2 * axis], box[2 * axis + 1]];
    const count = Math.min(
      Math.max(Math.round(value / step), Math.ceil(low / step)),
      Math.floor(high / step),
    );
    return Math.abs(count) < 1e15 ? Number(`${count}e${Math.round(Math.log10(step))}`) : value;
  });
  return [x, y];
}

/** @param {import("../store.js").Store} store @param {string} layer @param {boolean} isOn */
export function setLayer(store, layer, isOn) {
  const others = store.settings.layers.filter((/** @type {string} */ other) => other !== layer);
  store.act({ type: "set", name: "layers", value: isOn ? [...others, layer] : others });
}

/** Snapping shows the grid that it snaps to. @param {import("../store.js").Store} store @param {boolean} isOn */
export function setSnap(store, isOn) {
  store.act({ type: "set", name: "snap", value: isOn });
  if (isOn && !store.settings.hide.includes("layers")) setLayer(store, "grid", true);
}
