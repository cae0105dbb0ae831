// The row of tools above the plot, and the switch to Plotly below it.

import { className, classSigns } from "../classes.js";
import { button, element } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { foldButton, isUnfolded } from "../sharing/folds.js";
import { classMark } from "./class-mark.js";
import { setSnap } from "./snap.js";

const isTouch = matchMedia("(pointer: coarse)").matches;
export const CLICK = isTouch ? "Tap" : "Click";

/** An embed leaves the plain wheel and one finger to the page around it. */
function moveHelp() {
  if (isTouch) return "Drag a point. Two fingers pan and zoom.";
  if (!isEmbedded) return "Drag a point, or drag the background to pan. Scroll to zoom.";
  return `Drag a point. ${navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl"}+scroll to zoom.`;
}

/** @type {[Tool, string][]} */
const TOOLS = [
  ["move", "Move"],
  ["add", "Add"],
  ["brush", "Brush"],
  ["flip", "Flip"],
  ["erase", "Erase"],
  ["probe", "Probe"],
];

/** @param {Tool} tool @param {import("./editor.js").Editor} editor */
export function toolHelp(tool, { classCount, sign, store }) {
  const isSeveral = classCount > 2;
  // The buttons of several classes have no room for names.
  const ofClass = isSeveral ? ` of class ${className(store.frame, sign)}` : "";
  /** @param {string} does */
  const shifted = (does) =>
    isTouch || !classCount ? "" : ` ${does} the ${isSeveral ? "next" : "other"} class.`;
  const probed = isSeveral
    ? "which class wins there, and why"
    : `f(x)${classCount ? ", and which support vectors make it" : ""}`;
  return {
    move: moveHelp(),
    add: `${CLICK} to add a point${ofClass}.${shifted("Shift-click adds")}`,
    brush: `Drag to paint points${ofClass}.${shifted("Shift paints")}`,
    flip: `${CLICK} a point to ${isSeveral ? "give it the next" : "change its"} class.`,
    erase: `${CLICK} or drag over points to erase them.`,
    probe: `${isTouch ? "Touch" : "Point"} anywhere to see ${probed}.`,
  }[tool];
}

/** @param {string} label @param {HTMLElement[]} buttons */
const group = (label, ...buttons) =>
  element("div", { class: "svm-group", role: "group", "aria-label": label }, ...buttons);

/** @param {import("./editor.js").Editor} editor @param {import("./points-pane.js").PointsPane} pane */
export function createToolbar(editor, pane) {
  const { store } = editor;
  /** A view that is worked by its handles needs the canvas. The tube does without its own. */
  const hasHandles = () => store.frame.marks.some(({ handle }) => handle);
  const isPlotly = () => store.settings.plot === "plotly" && !hasHandles();
  const switchPlot = () => store.act({ type: "set", name: "plot", value: isPlotly() ? "canvas" : "plotly" });
  /** Only the canvas can be edited. @param {Tool} tool */
  function use(tool) {
    if (isPlotly()) switchPlot();
    editor.useTool(tool);
  }
  const plotly = button("chart", "Plotly", switchPlot, {
    help: "Show the plot as a Plotly figure. Any tool leads back to editing.",
    labelled: true,
  });
  const tools = TOOLS.map(([tool, label]) => button(tool, label, () => use(tool), { labelled: true }));
  const picker = group("Class to add");
  let offered = "";
  /** @param {number} sign */
  function classButton(sign) {
    const name = className(store.frame, sign);
    const choice = element(
      "button",
      { type: "button", title: `Add class ${name}`, "aria-label": `Add class ${name}` },
      classMark(store.frame, sign),
      ...(editor.classCount > 2 ? [] : [element("span", { class: "svm-class-name" }, name)]),
    );
    choice.addEventListener("click", () => {
      editor.sign = sign;
      use(editor.tool === "brush" ? "brush" : "add");
    });
    return choice;
  }
  const undo = button("undo", "Undo", () => editor.travel("undo"), { help: "Undo (Ctrl+Z)" });
  const redo = button("redo", "Redo", () => editor.travel("redo"), { help: "Redo (Ctrl+Y)" });
  const revert = button("revert", "Discard all edits", () => store.act({ type: "revert" }));

  function isPinned() {
    const latest = store.pending.findLast((action) => action.type === "pin" || action.type === "unpin");
    return latest ? latest.type === "pin" : store.frame.pinned;
  }
  const pin = button("pin", "Pin", () => store.act({ type: isPinned() ? "unpin" : "pin" }), {
    help: "Keep this boundary as a dotted line, to compare it with the next.",
    labelled: true,
  });

  const table = button("table", "Table", pane.toggle, {
    help: "Type or paste exact points.",
    labelled: true,
  });
  const snap = button("snap", "Snap", () => setSnap(store, !store.settings.snap), {
    help: "Snap to grid: a point that you add or drag lands on the grid.",
  });

  const unfold = foldButton(
    store,
    "tools",
    "edit",
    "Tools",
    "Type, add, paint, flip, erase, probe, pin and zoom.",
  );
  unfold.addEventListener("click", () => unfold.ariaExpanded === "true" && editor.useTool("move"));
  /** What is in use is never folded away. */
  const hasTools = () => isUnfolded(store, "tools") || editor.tool !== "move";
  const editing = [
    group("Editing", unfold),
    group("Tools", ...tools),
    picker,
    group("Exact points", table, snap),
    group("History", undo, redo, revert),
    group("Compare", pin),
  ];
  editing[0].classList.add("svm-unfold");

  const plotSwitch = group("Plot", plotly);
  plotSwitch.classList.add("svm-plot-switch");

  function update() {
    const isShown = [
      !isEmbedded,
      hasTools(),
      hasTools() && editor.classCount,
      true,
      true,
      hasTools() || isPinned(),
    ];
    editing.forEach((part, i) => {
      part.hidden = !editor.canEdit || !isShown[i];
    });
    unfold.ariaExpanded = String(hasTools());
    table.hidden = !pane.isOffered() || !hasTools();
    table.ariaExpanded = String(pane.isOpen());
    // The table has the switch. This one shows that it was left on.
    snap.hidden = !store.settings.snap || pane.isOpen();
    editing[3].hidden ||= table.hidden && snap.hidden;
    snap.ariaPressed = String(store.settings.snap);
    redo.hidden = !hasTools() && !store.committed.canRedo;
    revert.hidden = !hasTools();
    plotSwitch.hidden = hasHandles() || (!editor.canEdit && !isPlotly());
    const inUse = isPlotly() ? null : editor.tool;
    plotly.ariaPressed = String(isPlotly());
    TOOLS.forEach(([tool], i) => {
      tools[i].ariaPressed = String(tool === inUse);
      tools[i].title = toolHelp(tool, editor);
      tools[i].hidden = tool === "flip" && !editor.classCount;
    });
    const [signs, names] = [classSigns(store.frame), JSON.stringify(store.frame.classLabels)];
    if (names !== offered) picker.replaceChildren(...signs.map(classButton));
    offered = names;
    picker.classList.toggle("svm-several", signs.length > 2);
    signs.forEach((sign, k) => {
      picker.children[k].ariaPressed = String(sign === editor.sign && (inUse === "add" || inUse === "brush"));
    });
    const awaited = store.pending.filter((action) => action.type !== "window");
    undo.disabled = !store.committed.canUndo && awaited.length === 0;
    redo.disabled = !store.committed.canRedo && !awaited.some((action) => action.type === "undo");
    revert.disabled = !store.frame.edited;
    pin.ariaPressed = String(isPinned());
    pin.disabled = !isPinned() && !store.frame.fit;
  }

  return { root: element("div", { class: "svm-toolbar" }, ...editing), plotSwitch, hasTools, update };
}
