// The sortable table of what the fit gives each point. Only the rows in view exist, so 20,000 points scroll as well as 20.

import { classNumber } from "../classes.js";
import { element, setText } from "../dom.js";
import { level, short } from "../format.js";
import { exactValues, spelling } from "../frame.js";
import { classMark } from "./class-mark.js";

const ROW_HEIGHT = 22;
const ROWS_DRAWN = 40;
/** The columns of the drawing's readings, in its order. It has the names that they go by in each task. */
const READINGS = ["α", "ξ", "y·f"];

/** @typedef {{ name: string, value: (point: Point) => number | undefined, show: (value: number, point: Point) => string }} Column */

/** @param {import("./editor.js").Editor} editor */
export function createTable(editor, { withBeta = false } = {}) {
  /** @param {Point} point */
  const trained = (point) => (point.isTest ? undefined : (point.fit ?? undefined));
  /** The hard margin has no β. @param {Point} point */
  function beta(point) {
    const [fit, bounds] = [trained(point), editor.store.frame.fit?.bounds];
    return fit && bounds ? bounds[classNumber(point.sign)] - fit.alpha : undefined;
  }
  /** @param {Reading | undefined} reading */
  const isBlank = (reading) => reading?.values.every(Number.isNaN) ?? false;
  /** Beside the readings there is room only for a note's first words. @param {number} note */
  function kindOf(note) {
    const { notes, readings } = editor.store.frame.drawing.dots;
    return (readings.every(isBlank) ? notes[note] : notes[note].split(", ")[0]) || "–";
  }
  /** @param {Column} column @param {Point} point */
  function cellValue(column, point) {
    const value = column.value(point);
    return Number.isNaN(value) ? undefined : value;
  }
  /** @type {Column[]} */
  const coordinates = /** @type {const} */ (["x", "y"]).map((name) => ({
    name,
    value: (point) => point[name],
    show: (value) => spelling(editor.store.frame, value) ?? short(value, 4),
  }));
  /** @type {Column[]} */
  const columns = [
    { name: "Point", value: (point) => point.id + 1, show: (value) => String(value) },
    ...(withBeta ? coordinates : []),
    {
      name: "α",
      value: (point) => trained(point)?.alpha,
      show: (value, { id }) => exactValues(editor.store.frame, id).alpha || short(value),
    },
    ...(withBeta ? [{ name: "β", value: beta, show: (/** @type {number} */ value) => short(value) }] : []),
    {
      name: "ξ",
      value: (point) => trained(point)?.slack,
      show: (value, { id }) => exactValues(editor.store.frame, id).slack || short(value),
    },
    { name: "y·f", value: (point) => point.fit?.value, show: level },
    { name: "Kind", value: (point) => point.fit?.note, show: kindOf },
  ];
  let [sortedBy, direction] = [columns.findIndex(({ name }) => name === "α"), -1];
  /** @type {Point[]} */
  let rows = [];
  /** What the order, and then the rows on screen, were last made from. @type {unknown[]} */
  let drawn = [];
  /** @type {number | null} */
  let followed = null;

  const sorters = columns.map(() => element("button", { type: "button" }));
  const headers = columns.map(({ name }, column) => {
    const sort = sorters[column];
    sort.addEventListener("click", () => {
      direction = column === sortedBy ? -direction : name === "α" || name === "ξ" ? -1 : 1;
      sortedBy = column;
      root.scrollTop = 0;
      editor.changed();
    });
    return element("th", { scope: "col" }, sort);
  });
  const body = element("tbody");
  const table = element(
    "table",
    { "aria-label": "Points" },
    element("thead", {}, element("tr", {}, ...headers)),
    body,
  );
  const root = element(
    "div",
    { class: "svm-table", tabindex: 0, role: "group", "aria-label": "Values at each point" },
    table,
  );

  root.addEventListener("scroll", editor.changed);
  body.addEventListener("click", (event) => {
    const row = event.target instanceof Element && event.target.closest("tr");
    if (row) editor.select(rows[Number(row.ariaRowIndex) - 2], true);
  });
  root.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const { selected } = editor;
    editor.select(rows[rows.findIndex((point) => point.id === selected?.id) + step] ?? selected, true);
  });

  /** @param {Point} point @param {number} index */
  function rowOf(point, index) {
    const cells = columns.map((column) => {
      const number = cellValue(column, point);
      return element("td", {}, number === undefined ? "–" : column.show(number, point));
    });
    cells.forEach((cell, column) => {
      cell.hidden = headers[column].hidden;
    });
    cells[0].prepend(classMark(editor.store.frame, point.sign));
    const isSelected = String(point.id === followed);
    return element("tr", { "aria-rowindex": index + 2, "aria-current": isSelected }, ...cells);
  }

  /** @param {number} count */
  const spacer = (count) =>
    element("tr", { style: `height:${Math.max(count, 0) * ROW_HEIGHT}px`, "aria-hidden": "true" });

  function update() {
    const { points, frame } = editor.store;
    const titles = { ...frame.symbols, x: frame.axisNames[0], y: frame.axisNames[1] };
    columns.forEach(({ name }, column) => {
      const reading = frame.drawing.dots.readings[READINGS.indexOf(name)];
      const title = reading?.name ?? Reflect.get(titles, name) ?? name;
      setText(sorters[column], title);
      headers[column].hidden = !title || isBlank(reading) || (name === "β" && frame.classLabels.length !== 2);
    });
    const order = [points, sortedBy, direction];
    if (order.some((part, i) => part !== drawn[i])) {
      /** Points without a value go last either way. @param {Point} point */
      const rank = (point) =>
        direction * (cellValue(columns[sortedBy], point) ?? direction * Number.MAX_VALUE);
      rows = points.toSorted((a, b) => rank(a) - rank(b));
    }
    const { selectedId } = editor;
    const selected = followed === selectedId ? -1 : rows.findIndex((point) => point.id === selectedId);
    followed = selectedId;
    const offset = selected * ROW_HEIGHT - root.scrollTop;
    const isInView = selected < 0 || (offset >= 0 && offset <= root.clientHeight - 2 * ROW_HEIGHT);
    const top = isInView ? root.scrollTop : Math.max((selected - 2) * ROW_HEIGHT, 0);
    const first = Math.max(Math.min(Math.floor(top / ROW_HEIGHT) - 5, rows.length - ROWS_DRAWN), 0);
    const state = [...order, first, followed];
    if (state.every((part, i) => part === drawn[i])) return;
    drawn = state;
    headers.forEach((header, column) => {
      header.ariaSort = column !== sortedBy ? "none" : direction > 0 ? "ascending" : "descending";
    });
    table.ariaRowCount = String(rows.length + 1);
    const inView = rows.slice(first, first + ROWS_DRAWN).map((point, i) => rowOf(point, first + i));
    body.replaceChildren(spacer(first), ...inView, spacer(rows.length - first - ROWS_DRAWN));
    if (!isInView) root.scrollTop = top;
  }

  return { root, update };
}
