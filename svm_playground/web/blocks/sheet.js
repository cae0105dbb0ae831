// A sheet of small boards. Each is a button, so the keyboard reaches every one.

import { freshPen, paintPath, stamp } from "../canvas/marks.js";
import { classNumber } from "../classes.js";
import { element, setText } from "../dom.js";
import { bytes, unpacked } from "../frame.js";

/** @typedef {BlockOf<"sheet">} Sheet */
/** @typedef {{width: number, height: number}} Room */

/** In pixels: the gap between a board and its words, and the narrowest cell that has room for words. */
const [GAP, NARROWEST] = [6, 31];

/** @type {import("./blocks.js").Maker<"sheet">} */
export function sheetBlock({ editor, signal }, first) {
  const root = element("div", { class: "svm-sheet" });
  let [sheet, shape, points] = [first, "", ""];
  /** @type {ReturnType<typeof makeCell>[]} */
  let cells = [];

  /** @param {number} index */
  function makeCell(index) {
    const [canvas, caption, aside] = [element("canvas"), element("span"), element("small")];
    const actions = () => sheet.cells[index].actions;
    const frame = sheet.opens ? element("button", { type: "button" }) : element("div", { role: "img" });
    frame.className = "svm-cell";
    frame.append(canvas, element("div", {}, caption, aside));
    frame.addEventListener("click", () => editor.store.act(...actions()));
    return { frame, canvas, caption, aside, painted: "" };
  }

  function build() {
    const { columns, rows } = sheet;
    const lines = Math.ceil(sheet.cells.length / columns.length);
    cells = sheet.cells.map((_, index) => makeCell(index));
    root.style.gridTemplate = `auto repeat(${lines}, minmax(0, 1fr)) / auto repeat(${columns.length}, minmax(0, 1fr))`;
    root.dataset.dense = String(Math.max(lines, columns.length) > 6);
    root.replaceChildren(
      element("b"),
      ...columns.map((name) => element("b", { class: "svm-column-name" }, name)),
      ...cells.flatMap(({ frame }, i) =>
        i % columns.length ? [frame] : [element("b", {}, rows[i / columns.length] ?? ""), frame],
      ),
    );
  }

  const resizing = new ResizeObserver(editor.changed);
  resizing.observe(root);
  signal.addEventListener("abort", () => resizing.disconnect());

  return {
    root,
    update(latest, theme) {
      sheet = latest;
      const latestShape = JSON.stringify([sheet.columns, sheet.rows, sheet.cells.length, sheet.opens]);
      if (latestShape !== shape) build();
      sheet.cells.forEach((cell, i) => {
        const { frame, caption, aside } = cells[i];
        frame.title = frame.ariaLabel = cell.label;
        frame.dataset.best = String(cell.best ?? false);
        setText(caption, cell.caption);
        setText(aside, cell.aside ?? "");
      });
      const space = room([cells[0].frame]);
      root.style.setProperty("--cell", `${space.width}px`);
      const caption = room(cells.map((cell) => cell.caption));
      const aside = room(cells.map((cell) => cell.aside));
      const [captions, width, words] = arranged(space, caption, aside, sheet.aspect);
      root.dataset.captions = captions;
      root.style.setProperty("--width", `${width}px`);
      root.style.setProperty("--words", `${words}px`);
      const isNew = points !== sheet.xy + sheet.signs;
      [shape, points] = [latestShape, sheet.xy + sheet.signs];
      sheet.cells.forEach((cell, i) => {
        const { canvas, painted } = cells[i];
        cells[i].painted =
          `${JSON.stringify(cell.picture)} ${cell.signs} ${width} ${theme.paper} ${theme.weight}`;
        if (!isNew && painted === cells[i].painted) return;
        paintCell(freshPen(canvas, width, width / sheet.aspect), theme, width, sheet, cell);
      });
    },
  };
}

/** The room that holds any one of these. @param {HTMLElement[]} parts @returns {Room} */
function room(parts) {
  return {
    width: Math.max(...parts.map((part) => part.offsetWidth)),
    height: Math.max(...parts.map((part) => part.offsetHeight)),
  };
}

/**
 * Words on a board would hide its points, so they go beside or above it, whichever leaves it larger.
 * @param {Room} cell @param {Room} caption @param {Room} aside @param {number} aspect
 * @returns {[string, number, number]} Their place, the board's width, and theirs.
 */
function arranged(cell, caption, aside, aspect) {
  const whole = Math.min(cell.width, cell.height * aspect);
  const [widest, inOneLine] = [Math.max(caption.width, aside.width), caption.width + GAP + aside.width + 1];
  if (!widest || cell.width < NARROWEST) return ["none", whole, 0];
  const height = inOneLine <= cell.width ? caption.height : caption.height + aside.height;
  // A second gap keeps the words nearer to their own board than to the next.
  const beside = Math.min(cell.width - 2 * GAP - widest, whole);
  const above = Math.max(Math.min((cell.height - height) * aspect, whole), 0);
  if (beside > above) return ["beside", beside, widest];
  return ["above", above, Math.max(above, Math.min(inOneLine, cell.width))];
}

/**
 * @param {CanvasRenderingContext2D} pen @param {import("../theme.js").Theme} theme @param {number} width
 * @param {Sheet} sheet @param {Sheet["cells"][number]} cell
 */
function paintCell(pen, theme, width, sheet, { picture, signs }) {
  const height = width / sheet.aspect;
  pen.fillStyle = picture ? theme.paper : theme.rule;
  pen.fillRect(0, 0, width, height);
  if (!picture) return;
  /** @param {Path} item */
  function paint(item) {
    const style = { ...item.style, width: Math.min(item.style.width, 0.7 + width / 300) };
    paintPath(pen, theme, { ...item, style }, [0, width, height, 0]);
  }
  /** @type {Path[]} */
  const field = unpacked(picture.field);
  field.slice(0, -1).forEach(paint);
  const xy = new Float32Array(bytes(sheet.xy));
  const radius = Math.min(Math.max(width / 10 / xy.length ** 0.33, 1), 5);
  new Int8Array(bytes(signs ?? sheet.signs)).forEach((sign, i) => {
    stamp(
      pen,
      theme,
      sheet.markers[classNumber(sign)] ?? sheet.markers[0],
      [xy[2 * i] * width, (1 - xy[2 * i + 1]) * height],
      radius,
    );
  });
  // The boundary comes last, and the points must not bury it.
  field.slice(-1).forEach(paint);
}
