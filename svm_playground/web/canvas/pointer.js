// Mouse, pen and touch on the plot.

import { isEmbedded } from "../embed.js";

/** @typedef {{ drag?: (pixel: Pair) => void, click?: () => void }} Gesture */

const CLICK_SLOP = 3;
const DOUBLE_CLICK_MS = 500;

/** @param {PointerEvent} event */
const slop = (event) => (event.pointerType === "touch" ? 3 : 1) * CLICK_SLOP;
/** @param {Pair} a @param {Pair} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @param {Pair} a @param {Pair} b @param {number} share @returns {Pair} */
const between = (a, b, share) => [a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])];

/** @param {HTMLElement} surface @param {import("./editor.js").Editor} editor */
export function listenToPointer(surface, editor) {
  const { view } = editor;
  /** @type {Map<number, Pair>} */
  const fingers = new Map();
  /** @type {Gesture} */
  let gesture = {};
  /** Where the press began, until it has moved too far to be a click. @type {Pair | null} */
  let clickAt = null;
  /** @type {{ at: Pair, time: number, meaning: string } | null} */
  let lastClick = null;

  /** A double click or tap counts once: its second half would add a twin, or flip a point back. @param {PointerEvent} event */
  function repeatsLastClick(event) {
    const [last, at] = [lastClick, view.pixelOf(event)];
    const meaning = `${editor.tool} ${editor.sign} ${event.button} ${event.shiftKey}`;
    lastClick = { at, time: event.timeStamp, meaning };
    return (
      last?.meaning === meaning &&
      event.timeStamp - last.time < DOUBLE_CLICK_MS &&
      distance(at, last.at) <= slop(event)
    );
  }

  surface.addEventListener("pointerdown", (event) => {
    const pixel = view.pixelOf(event);
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pixel);
    editor.finish();
    editor.usesKeyboard = false;
    editor.isPressed = true;
    editor.pointAt(pixel, true);
    clickAt = pixel;
    gesture = fingers.size === 1 ? begin(editor, event, pixel) : {};
  });

  surface.addEventListener("pointermove", (event) => {
    const [pixel, before] = [view.pixelOf(event), fingers.get(event.pointerId)];
    editor.usesKeyboard = false;
    editor.pointAt(pixel);
    if (!before) return;
    fingers.set(event.pointerId, pixel);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const factor = Math.max(distance(pixel, other), 1) / Math.max(distance(before, other), 1);
      editor.zoom(between(before, other, 0.5), between(pixel, other, 0.5), factor);
    } else if (!clickAt || distance(pixel, clickAt) > slop(event)) {
      clickAt = null;
      gesture.drag?.(pixel);
    }
  });

  /** @param {PointerEvent} event */
  function lift(event) {
    if (!fingers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && (clickAt || !gesture.drag) && !repeatsLastClick(event))
      gesture.click?.();
    gesture = {};
    editor.isPressed = fingers.size > 0;
    editor.finish();
    editor.changed();
  }
  surface.addEventListener("pointerup", lift);
  surface.addEventListener("pointercancel", lift);

  surface.addEventListener("pointerleave", (event) => {
    // A finger leaves at every lift, and its probe should stay to be read.
    if (event.pointerType !== "touch" || editor.tool !== "probe") editor.pointAt(null);
  });
  // embed.css lets a swipe scroll the page. One that carries something, or pinches, is the plot's.
  // Elsewhere every swipe is: left unclaimed, a quick one is a fling, and Chromium spends the next tap on ending it.
  /** @param {TouchEvent} event */
  function claim(event) {
    if (event.cancelable && (!isEmbedded || gesture.drag || fingers.size > 1)) event.preventDefault();
  }
  surface.addEventListener("touchmove", claim, { passive: false });
  if (isEmbedded) surface.addEventListener("touchstart", claim, { passive: false });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      editor.zoom(
        view.pixelOf(event),
        view.pixelOf(event),
        Math.exp(-Math.max(Math.min(pixels, 300), -300) / 600),
      );
    },
    { passive: false },
  );
}

/** @param {import("./editor.js").Editor} editor @param {PointerEvent} event @param {Pair} start @returns {Gesture} */
function begin(editor, event, start) {
  const isTouch = event.pointerType === "touch";
  const point = editor.pointNear(start, isTouch ? 22 : 11);
  const sign = event.shiftKey || event.button === 2 ? editor.nextSign : editor.sign;
  const select = () => editor.select(point, isTouch);
  let last = start;

  /** @param {Pair} pixel */
  function slide(pixel) {
    editor.zoom(last, pixel, 1);
    last = pixel;
  }
  const pan = isEmbedded && isTouch ? undefined : slide;

  /** A quick stroke skips pixels, so it is applied along the way. @param {(pixel: Pair) => void} apply */
  function strokeWith(apply) {
    apply(start);
    return (/** @type {Pair} */ pixel) => {
      const end = editor.view.clamp(pixel);
      const steps = Math.ceil(distance(last, end) / 4);
      for (let step = 1; step <= steps; step++) apply(between(last, end, step / steps));
      last = end;
    };
  }

  /** Keep the grip where it was taken, so that the point does not jump. @param {Point} held */
  function carry(held) {
    const [x, y] = editor.view.toPixels(held.x, held.y);
    const moveTo = editor.grab(held);
    return (/** @type {Pair} */ pixel) => moveTo([x + pixel[0] - start[0], y + pixel[1] - start[1]]);
  }

  const dragHandle = editor.handleNear(start, isTouch ? 26 : 14);
  if (dragHandle) return { drag: dragHandle };
  if (event.button === 1 || !editor.canEdit) return { drag: pan, click: select };
  switch (editor.tool) {
    case "move":
      return { drag: point ? carry(point) : pan, click: select };
    case "add":
      return { drag: point && carry(point), click: () => editor.add(start, sign) };
    case "brush":
      return { drag: strokeWith((pixel) => editor.dab(pixel, sign)) };
    case "erase":
      return { drag: strokeWith((pixel) => editor.rub(pixel)) };
    case "flip":
      return point ? { click: () => editor.flip(point) } : { drag: pan };
    case "probe":
      return {};
  }
}
