// The row of tools above the plot, and the switch to Plotly below it.

import { button, element, setText } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { className } from "../format.js";
import { foldButton, isUnfolded } from "../sharing/folds.js";
import { setSnap } from "./snap.js";

const isTouch = matchMedia("(pointer: coarse)").matches;
export const CLICK = isTouch ? "Tap" : "Click";

/** An embed leaves the plain wheel and one finger to the page around it. */
function moveHelp() {
  if (isTouch) return "Drag a point. Two fingers pan and zoom.";
  if (!isEmbedded) return "Drag a point, or drag the background to pan. Scroll to zoom.";
  return `Drag a point. ${navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl"}+scroll to zoom.`;
}

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ["move", "Move", moveHelp()],
  ["add", "Add", `${CLICK} to add a point.${isTouch ? "" : " Shift-click adds the other class."}`],
  ["brush", "Brush", `Drag to paint points.${isTouch ? "" : " Shift paints the other class."}`],
  ["flip", "Flip", `${CLICK} a point to change its class.`],
  ["erase", "Erase", `${CLICK} or drag over points to erase them.`],
  [
    "probe",
    "Probe",
    `${isTouch ? "Touch" : "Point"} anywhere to see f(x), and which support vectors make it.`,
  ],
];

/** @param {Tool} tool */
export const toolHelp = (tool) => TOOLS.find(([name]) => name === tool)?.[2] ?? "";

/** @param {string} label @param {HTMLElement[]} buttons */
const group = (label, ...buttons) =>
  element("div", { class: "svm-group", role: "group", "aria-label": label }, ...buttons);

/** @param {import("./editor.js").Editor} editor @param {import("./points-pane.js").PointsPane} pane */
export function createToolbar(editor, pane) {
  const { store } = editor;
  const hasHandles = () => store.frame.marks.some((mark) => mark.handle);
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
  const tools = TOOLS.map(([tool, label, help]) =>
    button(tool, label, () => use(tool), { help, labelled: true }),
  );
  const classes = [-1, 1].map((sign) => {
    const name = element("span", { class: "svm-class-name" });
    const choice = element(
      "button",
      { type: "button" },
      element("i", { class: "svm-class", "data-sign": sign }),
      name,
    );
    choice.addEventListener("click", () => {
      editor.sign = sign;
      use(editor.tool === "brush" ? "brush" : "add");
    });
    return { sign, name, choice };
  });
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
    group("Class to add", ...classes.map(({ choice }) => choice)),
    group("Exact points", table, snap),
    group("History", undo, redo, revert),
    group("Compare", pin),
  ];
  editing[0].classList.add("svm-unfold");

  const plotSwitch = group("Plot", plotly);
  plotSwitch.classList.add("svm-plot-switch");

  function update() {
    const isShown = [!isEmbedded, hasTools(), hasTools(), true, true, hasTools() || isPinned()];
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
    tools.forEach((tool, i) => {
      tool.ariaPressed = String(TOOLS[i][0] === inUse);
    });
    for (const { sign, name, choice } of classes) {
      setText(name, className(store.frame, sign));
      choice.title = choice.ariaLabel = `Add class ${className(store.frame, sign)}`;
      choice.ariaPressed = String(sign === editor.sign && (inUse === "add" || inUse === "brush"));
    }
    const awaited = store.pending.filter((action) => action.type !== "window");
    undo.disabled = !store.committed.canUndo && awaited.length === 0;
    redo.disabled = !store.committed.canRedo && !awaited.some((action) => action.type === "undo");
    revert.disabled = !store.frame.edited;
    pin.ariaPressed = String(isPinned());
    pin.disabled = !isPinned() && !store.frame.fit;
  }

  return { root: element("div", { class: "svm-toolbar" }, ...editing), plotSwitch, hasTools, update };
}
