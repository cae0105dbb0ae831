// The table in which points are typed. Only the rows in view exist, so 20,000 points scroll as well as 20.

import { element, setText } from "../dom.js";
import { newRows, pointRow } from "./point-rows.js";

const ROW_HEIGHT = 26;
const ROWS_DRAWN = 50;

/** Whether a text is whole points rather than one cell, such as 1,5 or sqrt(2). @param {string} text */
export const holdsPoints = (text) => /[\t\n:;]|,\s|,.*,|^[([].*,/.test(text.trim());

/** @param {import("./editor.js").Editor} editor @param {(text: string, label: string) => void} onPoints */
export function createPointTable(editor, onPoints) {
  const { store } = editor;
  /** By id. A row is never moved or made again while it shows, so it keeps the focus. @type {Map<number, ReturnType<typeof pointRow>>} */
  const rows = new Map();
  const fresh = newRows(editor);
  const headers = ["", "", "svm-second", "svm-label", "svm-alpha", "svm-delete"].map((name) =>
    element("th", { scope: "col", class: name }),
  );
  headers[5].append(element("span", { class: "svm-spoken" }, "Delete"));
  const [above, below] = [0, 1].map(() => element("tbody", { "aria-hidden": "true" }, element("tr")));
  const head = element("thead", {}, element("tr", {}, ...headers));
  const table = element("table", { "aria-label": "Points" }, head, above, below, fresh.root);
  const root = element("div", { class: "svm-point-table" }, table);

  let [followed, count, height, data] = [-1, 0, 0, ""];

  const fieldsInView = () => [...table.querySelectorAll("input")].filter((field) => field.offsetParent);

  /** @param {string} text */
  function take(text) {
    const label = fresh.fields[2].value;
    fresh.fields[2].value = "";
    onPoints(text, label);
  }

  /** Enter and Tab. @param {HTMLInputElement} field @param {boolean} mayLeave */
  function moveOn(field, mayLeave) {
    const [first, second] = fresh.fields;
    if (field === first && holdsPoints(first.value) && !second.value) {
      take(first.value);
      first.value = "";
    } else if (field === fieldsInView().at(-1) && fresh.root.contains(field)) {
      if (mayLeave && !first.value && !second.value) return false;
      fresh.commit();
      first.focus();
    } else {
      if (mayLeave) return false;
      const fields = fieldsInView();
      (fields[fields.indexOf(field) + 1] ?? field).focus();
    }
    return true;
  }

  table.addEventListener("keydown", (event) => {
    const { target: field, key } = event;
    if (!(field instanceof HTMLInputElement) || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    const isUndo = (event.ctrlKey || event.metaKey) && "zy".includes(key.toLowerCase());
    if (step) {
      const column = fieldsInView().filter((other) => other.dataset.column === field.dataset.column);
      column[column.indexOf(field) + step]?.focus();
    } else if (isUndo) {
      // Text that is still being typed has the browser's own undo.
      const isDraft =
        fresh.fields.some(({ value }) => value) || [...rows.values()].some((row) => row.isHeld());
      if (isDraft && field.value) return;
      editor.travel(key.toLowerCase() === "y" || event.shiftKey ? "redo" : "undo");
    } else if (event.shiftKey || (key !== "Enter" && key !== "Tab") || !moveOn(field, key === "Tab")) return;
    event.preventDefault();
  });
  table.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!editor.canEdit || !holdsPoints(text)) return;
    event.preventDefault();
    take(text);
  });
  root.addEventListener("scroll", editor.changed);

  /** Bring a point that was selected on the plot into view. */
  function follow() {
    const { selectedId } = editor;
    const index = followed === selectedId ? -1 : store.points.findIndex((point) => point.id === selectedId);
    followed = selectedId;
    const offset = index * ROW_HEIGHT - root.scrollTop;
    if (
      index >= 0 &&
      !root.matches(":focus-within") &&
      (offset < 0 || offset > root.clientHeight - 3 * ROW_HEIGHT)
    )
      root.scrollTop = (index - 2) * ROW_HEIGHT;
  }

  /** @param {number} first */
  function makeRoom(first) {
    [first, Math.max(count - first - ROWS_DRAWN, 0)].forEach((hidden, end) => {
      /** @type {HTMLElement} */ ([above, below][end].firstChild).style.height = `${hidden * ROW_HEIGHT}px`;
    });
  }

  function update() {
    const { points, frame, settings } = store;
    const multiplier = frame.drawing.dots.readings[0]?.name ?? frame.symbols.α;
    ["Point", ...frame.axisNames, "Class", multiplier].forEach((name, i) => {
      setText(headers[i], i ? name : "No.");
      headers[i].title = name;
    });
    Object.assign(table.dataset, {
      line: editor.isNumberLine,
      classes: editor.classCount > 0,
      locked: !editor.canEdit,
      alpha: frame.layout === "board" && !settings.hide.includes("details") && !frame.withheld,
    });
    if (data !== settings.data && settings.data !== "blank") fresh.discardAll();
    data = settings.data;
    fresh.update();
    follow();
    // Whoever types in the last row sees the newest points above it.
    const isAtEnd =
      fresh.root.matches(":focus-within") && (points.length !== count || root.clientHeight !== height);
    const top = isAtEnd ? points.length : Math.floor(root.scrollTop / ROW_HEIGHT) - 8;
    const first = Math.max(Math.min(top, points.length - ROWS_DRAWN), 0);
    [count, height] = [points.length, root.clientHeight];
    table.style.setProperty("--svm-number-width", count > 998 ? "44px" : "30px");
    table.ariaRowCount = String(points.length + 2);

    const inView = points.slice(first, first + ROWS_DRAWN);
    const ids = new Set(inView.map(({ id }) => id));
    for (const [id, row] of rows) {
      if (ids.has(id)) continue;
      row.commit();
      rows.delete(id);
      if (id > (points.at(-1)?.id ?? -1) && row.root.matches(":focus-within")) fresh.fields[0].focus();
      row.root.remove();
    }
    /** @type {Element} */
    let previous = above;
    inView.forEach((point, i) => {
      const row = rows.get(point.id) ?? pointRow(editor, point.id);
      if (!rows.has(point.id)) previous.after(row.root);
      rows.set(point.id, row);
      row.update(point, first + i);
      previous = row.root;
    });
    makeRoom(first);
    if (isAtEnd) root.scrollTop = root.scrollHeight;
  }

  return { root, update, focus: () => fresh.fields[0].focus(), discardDrafts: fresh.discardAll };
}
