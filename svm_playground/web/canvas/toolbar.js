// The row of tools above the plot, and the switch to Plotly below it.

import { button, element, setText } from "../dom.js";
import { isEmbedded } from "../embed.js";
import { className } from "../format.js";

/** An embed leaves the plain wheel and one finger to the page around it. */
function moveHelp() {
  if (!isEmbedded) return "Drag a point, or drag the background to pan. Scroll to zoom.";
  if (matchMedia("(pointer: coarse)").matches) return "Drag a point. Two fingers pan and zoom.";
  return `Drag a point. ${navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl"}+scroll to zoom.`;
}

/** @type {[Tool, string, string][]} */
const TOOLS = [
  ["move", "Move", moveHelp()],
  ["add", "Add", "Click to add a point. Shift-click adds the other class."],
  ["brush", "Brush", "Drag to paint points. Shift paints the other class."],
  ["flip", "Flip", "Click a point to change its class."],
  ["erase", "Erase", "Click or drag over points to erase them."],
  ["probe", "Probe", "Point anywhere to see f(x), and which support vectors make it."],
];

/** @param {Tool} tool */
export const toolHelp = (tool) => TOOLS.find(([name]) => name === tool)?.[2] ?? "";

/** @param {string} label @param {HTMLElement[]} buttons */
const group = (label, ...buttons) =>
  element("div", { class: "svm-group", role: "group", "aria-label": label }, ...buttons);

/** @param {import("./editor.js").Editor} editor */
export function createToolbar(editor) {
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
    help: "Keep this boundary as a ghost, to compare it with the next.",
    labelled: true,
  });

  const editing = [
    group("Tools", ...tools),
    group("Class to add", ...classes.map(({ choice }) => choice)),
    group("History", undo, redo, revert),
    group("Compare", pin),
  ];

  const plotSwitch = group("Plot", plotly);
  plotSwitch.classList.add("svm-plot-switch");

  function update() {
    for (const part of editing) part.hidden = !editor.canEdit;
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

  return { root: element("div", { class: "svm-toolbar" }, ...editing), plotSwitch, update };
}
