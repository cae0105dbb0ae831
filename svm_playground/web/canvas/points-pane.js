// The pane beside the plot for exact points: their table, pasting, the classes and the grid's switches.

import { className, classSigns } from "../classes.js";
import { button, element, setText } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { classMark } from "./class-mark.js";
import { createPointTable } from "./point-table.js";
import { setLayer, setSnap } from "./snap.js";

/** @typedef {ReturnType<typeof createPointsPane>} PointsPane */

const TITLE = "Table of points";
const EXAMPLE = "Red: (3, 4), (2, 2)\nBlue: (2, 1), (4, 3)\n\nor rows from a spreadsheet";
const EXAMPLE_WITHOUT_CLASSES = "(1, 2), (2, 3.5), (4, 4)\n\nor rows from a spreadsheet";
const HELP = "Type a point in the last row, or paste many. 1/3 and sqrt(2) work too.";

/** @param {string} label @param {string} title @param {() => void} onClick */
function press(label, title, onClick) {
  const made = element("button", { type: "button", class: "svm-press", title }, label);
  made.addEventListener("click", onClick);
  return made;
}

/** @param {string} label @param {(isOn: boolean) => void} onChange */
function toggle(label, onChange) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => onChange(box.checked));
  return { box, root: element("label", { class: "svm-toggle" }, box, label) };
}

/** Text for many points. It stays in its box until it has been taken. @param {import("./editor.js").Editor} editor */
function createPasteBox({ store, changed }) {
  const text = element("textarea", {
    rows: 5,
    "aria-label": "Points as text",
    spellcheck: "false",
  });
  const complaint = element("p", { class: "svm-complaint", role: "alert" });
  const add = press("Add these points", "Add them to those on the board.", () => send(text.value, "", false));
  const replace = press("Replace all", "Clear the board first.", () => send(text.value, "", true));
  const box = element(
    "div",
    { class: "svm-points-paste", hidden: "" },
    text,
    complaint,
    element("div", {}, add, replace),
  );

  /** The last paste, while the points that were there before it are still the only others. */
  let joined = { text: "", label: "", count: -1 };
  const onlyThese = press("Keep only the pasted points", "Clear the others.", () =>
    send(joined.text, joined.label, true),
  );

  /** @param {string} pasted @param {string} label @param {boolean} replaces */
  function send(pasted, label, replaces) {
    const hadOthers = store.points.length > 0 && !replaces;
    add.disabled = replace.disabled = true;
    joined = { text: "", label: "", count: -1 };
    store.submit({ type: "rows", text: pasted, label, replaces }, (refusal) => {
      add.disabled = replace.disabled = false;
      setText(complaint, refusal);
      box.hidden = !refusal;
      text.value = refusal ? pasted : "";
      if (!refusal && hadOthers) joined = { text: pasted, label, count: store.frame.points.length };
    });
  }

  function switchBox() {
    box.hidden = !box.hidden;
    text.focus();
    changed();
  }
  const opener = press("Paste", "Paste points from a spreadsheet or a textbook.", switchBox);

  /** @param {boolean} canClear */
  function update(canClear) {
    if (store.points.length !== joined.count) joined.count = -1;
    text.placeholder = store.frame.classLabels.length ? EXAMPLE : EXAMPLE_WITHOUT_CLASSES;
    opener.ariaExpanded = String(!box.hidden);
    replace.hidden = !canClear || !store.points.length;
    onlyThese.hidden = !canClear || joined.count < 0;
  }

  return { root: element("div", {}, box, onlyThese), opener, send, update };
}

/** @param {import("./editor.js").Editor} editor */
export function createPointsPane(editor) {
  const { store } = editor;
  /** Whether the visitor has opened or closed it, for each layout. @type {Map<string, boolean>} */
  const chosen = new Map();
  let wantsFocus = false;

  function isOffered() {
    const { layout, settings } = store.frame;
    const isAllowed = editor.canEdit || !settings.hide.includes("details");
    return isAllowed && !isEmbedded && !settings.lesson && (layout === "board" || layout === "beside");
  }

  /** It comes with the blank board, where there is room for it. */
  function isOpen() {
    const { layout, settings } = store.frame;
    const isUsual = settings.data === "blank" && layout === "board" && !settings.present;
    return isOffered() && (chosen.get(layout) ?? isUsual);
  }

  function switchPane() {
    wantsFocus = !isOpen();
    chosen.set(store.frame.layout, wantsFocus);
    editor.changed();
  }

  const paste = createPasteBox(editor);
  const table = createPointTable(editor, (text, label) => paste.send(text, label, false));
  const clear = press("Clear", "Start from a blank board. Undo brings the points back.", () => {
    table.discardDrafts();
    store.act({ type: "clear" });
    table.focus();
  });
  const swap = press("Swap", "Swap the classes: +1 becomes −1.", () => store.act({ type: "swap" }));
  const line = toggle("One feature", (isOn) => store.act({ type: "features", count: isOn ? 1 : 2 }));
  const layers = Object.entries({ grid: "Grid", numbers: "Numbers" }).map(([layer, label]) => ({
    layer,
    ...toggle(label, (isOn) => setLayer(store, layer, isOn)),
  }));
  const snap = toggle("Snap", (isOn) => setSnap(store, isOn));
  const help = element("p", { class: "svm-help" }, HELP);
  const legend = element("div", { class: "svm-classes", "data-testid": "classes" });
  let listed = "";
  /** @param {number} sign */
  function legendEntry(sign) {
    const name = className(store.frame, sign);
    return element("div", {}, classMark(store.frame, sign), element("span", { title: name }, name));
  }
  const root = element(
    "section",
    { class: "svm-points", "aria-label": TITLE },
    element(
      "header",
      {},
      element("b", {}, "Points"),
      paste.opener,
      clear,
      button("close", "Close the table", switchPane),
    ),
    paste.root,
    table.root,
    help,
    line.root,
    legend,
    element("footer", {}, layers[0].root, snap.root, layers[1].root),
  );
  const opener = button("table", TITLE, switchPane, {
    help: "The points' coordinates and classes.",
    labelled: true,
  });
  opener.className = "svm-points-opener";

  /** @param {boolean} hasMore */
  function update(hasMore) {
    const { frame, settings, points } = store;
    opener.hidden =
      !isOffered() || !hasMore || settings.present || (editor.canEdit && frame.layout !== "board");
    opener.ariaExpanded = String(isOpen());
    root.hidden = !isOpen();
    if (root.hidden) return;
    const [isBlank, { canEdit }] = [settings.data === "blank", editor];
    const canClear = canEdit && (isBlank || !settings.hide.includes("data"));
    paste.update(canClear);
    paste.root.hidden = paste.opener.hidden = snap.root.hidden = !canEdit;
    clear.hidden = !canClear || (isBlank && !points.length);
    const hasSides = frame.task === "classify" || frame.task === "nu";
    swap.hidden = !canEdit || !isBlank || !hasSides;
    legend.hidden = !points.length || !editor.classCount;
    help.hidden = !canEdit || points.length > 2;
    line.root.hidden = !canEdit || !isBlank || !hasSides || points.length > 0;
    if (!store.pending.length) line.box.checked = editor.isNumberLine;
    snap.box.checked = settings.snap;
    for (const { layer, box, root } of layers) {
      box.checked = settings.layers.includes(layer);
      root.hidden = settings.hide.includes("layers");
    }
    const names = JSON.stringify(frame.classLabels);
    if (names !== listed) legend.replaceChildren(...classSigns(frame).map(legendEntry), swap);
    listed = names;
    legend.classList.toggle("svm-several", editor.classCount > 2);
    table.update();
    if (wantsFocus) table.focus();
    wantsFocus = false;
  }

  return { root, opener, isOffered, isOpen, toggle: switchPane, update };
}
