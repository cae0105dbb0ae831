// The keyboard: every tool on the focused plot, and undo anywhere on the page.

import { isEmbedded } from "../embed.js";

/** @param {import("./editor.js").Editor} editor */
export const keysHelp = ({ canEdit, classCount }) =>
  [
    "N, P: next or previous point",
    canEdit ? "Arrows: move it, or the crosshair · Enter: use the tool" : "Arrows: the crosshair",
    canEdit && classCount > 2 && "C: next class to add",
    canEdit && classCount && "F: flip",
    canEdit && "Delete: erase",
    "Esc: let go · +, −, 0: zoom",
  ]
    .filter(Boolean)
    .join(" · ");

/** @type {Record<string, Pair>} */
const ARROWS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

/** @param {HTMLElement} surface @param {import("./editor.js").Editor} editor @param {AbortSignal} signal */
export function listenToKeyboard(surface, editor, signal) {
  const { view } = editor;
  /** Moves the point that a held arrow key is carrying. @type {((pixel: Pair) => void) | null} */
  let carry = null;
  let wasClicked = false;

  /** A reader who only clicked on an embed still scrolls with these keys. @param {string} key */
  function scrollsPage(key) {
    const isEditing = editor.usesKeyboard || (editor.selected && editor.canEdit);
    return isEmbedded && wasClicked && !isEditing && (key in ARROWS || key === " ");
  }

  function putDown() {
    if (carry) editor.finish();
    carry = null;
  }

  /** @returns {Pair} */
  function place() {
    const point = editor.selected;
    return point ? view.toPixels(point.x, point.y) : (editor.cursor ?? [view.width / 2, view.height / 2]);
  }

  /** @param {Pair} direction @param {boolean} isLong */
  function nudge([across, down], isLong) {
    const [[x, y], steps, times] = [place(), editor.snapSteps, isLong ? 5 : 1];
    const [dx, dy] = steps ? view.lengths(steps) : [6, 6];
    const to = view.clamp([x + across * times * dx, y + down * times * dy]);
    if (editor.selected && editor.canEdit) {
      carry ??= editor.grab(editor.selected);
      carry(to);
    }
    editor.pointAt(to);
  }

  /** @param {number} step */
  function selectNext(step) {
    const { visiblePoints: points, selectedId } = editor;
    const index = points.findIndex((point) => point.id === selectedId);
    editor.select(points.at(index < 0 ? Math.min(step, 0) : (index + step) % points.length), true);
  }

  /** @param {Tool} tool @param {number} sign */
  function use(tool, sign) {
    const at = place();
    const point = editor.selected ?? editor.pointNear(at, 16);
    if (tool === "move" || !editor.canEdit) editor.select(editor.selected ? undefined : point, true);
    else if (tool === "add") editor.add(at, sign);
    else if (tool === "brush") editor.dab(at, sign);
    else if (tool === "flip" && point) editor.flip(point);
    else if (tool === "erase" && point) editor.erase(point);
    editor.pointAt(at, true);
    editor.finish();
  }

  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || editor.isPressed) return;
    const key = event.key.toLowerCase();
    if (scrollsPage(key)) return;
    const sign = event.shiftKey ? editor.nextSign : editor.sign;
    if (!(key in ARROWS)) putDown();
    if (key in ARROWS) nudge(ARROWS[key], event.shiftKey);
    else if (key === "n" || key === "p") selectNext(key === "n" ? 1 : -1);
    else if (key === "enter" || key === " ") use(editor.tool, sign);
    else if (key === "f") use("flip", sign);
    else if (key === "c" && editor.classCount > 2) editor.sign = editor.nextSign;
    else if (key === "delete" || key === "backspace") use("erase", sign);
    else if (key === "escape") editor.select(undefined);
    else if (key === "+" || key === "=" || key === "-") editor.zoomOnCentre(key === "-" ? 0.8 : 1.25);
    else if (key === "0") editor.resetZoom();
    else return;
    editor.usesKeyboard = true;
    editor.changed();
    event.preventDefault();
  });
  surface.addEventListener("keyup", putDown);
  surface.addEventListener("blur", putDown);
  surface.addEventListener("mousedown", () => (wasClicked = true));
  surface.addEventListener("blur", () => (wasClicked = false));

  document.addEventListener(
    "keydown",
    (event) => {
      const key = event.key?.toLowerCase();
      const isTyping =
        event.target instanceof Element && event.target.matches("textarea, [type=text], [type=number]");
      if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      putDown();
      editor.travel(key === "y" || event.shiftKey ? "redo" : "undo");
    },
    { signal },
  );
}
