// A sheet of small boards. Each is a button, so the keyboard reaches every one.

import { freshPen, paintPath, stamp } from "../canvas/marks.js";
import { element, setText } from "../dom.js";
import { bytes, unpacked } from "../frame.js";

/** @typedef {BlockOf<"sheet">} Sheet */

/** With more values on a side, a caption is a bare number, which takes this room. */
const [MOST_ROOMY, CAPTION] = [8, { width: 31, height: 14 }];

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
    frame.append(canvas, caption, aside);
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
      ...columns.map((name) => element("b", {}, name)),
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
      const { clientWidth, clientHeight } = cells[0].frame;
      const [captions, width] = arranged(clientWidth, clientHeight, sheet);
      root.dataset.captions = captions;
      const isNew = points !== sheet.xy + sheet.signs;
      [shape, points] = [latestShape, sheet.xy + sheet.signs];
      sheet.cells.forEach((cell, i) => {
        const { frame, canvas, caption, aside, painted } = cells[i];
        frame.title = frame.ariaLabel = cell.label;
        frame.dataset.best = String(cell.best ?? false);
        setText(caption, cell.caption);
        setText(aside, cell.aside ?? "");
        cells[i].painted =
          `${JSON.stringify(cell.picture)} ${cell.signs} ${width} ${theme.paper} ${theme.weight}`;
        if (!isNew && painted === cells[i].painted) return;
        frame.style.setProperty("--width", `${width}px`);
        frame.style.setProperty("--height", `${width / sheet.aspect}px`);
        paintCell(freshPen(canvas, width, width / sheet.aspect), theme, width, sheet, cell);
      });
    },
  };
}

/**
 * Where a cell's caption goes, and how wide its board is. On a tiny board the caption would hide the boundary.
 * @param {number} across @param {number} down @param {Sheet} sheet @returns {[string, number]}
 */
function arranged(across, down, { aspect, rows, columns }) {
  const whole = Math.min(across, down * aspect);
  if (Math.max(rows.length, columns.length) <= MOST_ROOMY) return ["on", whole];
  if (across < CAPTION.width) return ["none", whole];
  const beside = Math.min(across - CAPTION.width, whole);
  const above = Math.min((down - CAPTION.height) * aspect, whole);
  return beside > above ? ["beside", beside] : ["above", above];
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
      sheet.markers[Number(sign > 0)],
      [xy[2 * i] * width, (1 - xy[2 * i + 1]) * height],
      radius,
    );
  });
  // The boundary comes last, and the points must not bury it.
  field.slice(-1).forEach(paint);
}
