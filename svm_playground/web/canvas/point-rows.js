// The rows of the table of points: one for a point on the board, and one for a point that is being typed.

import { className } from "../classes.js";
import { button, element, setText } from "../dom.js";
import { short } from "../format.js";
import { exactValues, spelling } from "../frame.js";
import { classMark } from "./class-mark.js";

/** @typedef {import("./editor.js").Editor} Editor */

const COLUMNS = /** @type {const} */ (["x", "y", "class"]);
/** More digits than this do not fit in a cell, which then shows them only while it has the focus. */
const CELL_LETTERS = 7;

/** "Red" for "Red (+1)". @param {Frame} frame @param {number} sign */
const bareName = (frame, sign) => className(frame, sign).replace(/ \([+−]1\)$/, "");

/** Three fields, with room below for the reason why one was refused. @param {() => void} onDelete */
function bareRow(onDelete) {
  const fields = COLUMNS.map((column) =>
    element("input", {
      type: "text",
      "data-column": column,
      maxlength: 200,
      spellcheck: "false",
      autocomplete: "off",
      autocapitalize: "off",
      enterkeyhint: "next",
    }),
  );
  const [number, alpha] = [element("th", { scope: "row" }), element("td", { class: "svm-alpha" })];
  const mark = element("i", { class: "svm-class" });
  const remove = button("close", "Delete", onDelete);
  remove.tabIndex = -1;
  const line = element(
    "tr",
    {},
    number,
    element("td", {}, fields[0]),
    element("td", { class: "svm-second" }, fields[1]),
    element("td", { class: "svm-label" }, mark, fields[2]),
    alpha,
    element("td", { class: "svm-delete" }, remove),
  );
  const reason = element("td", { colspan: 6, class: "svm-complaint", role: "alert" });
  const below = element("tr", { hidden: "" }, reason);
  return {
    root: element("tbody", {}, line, below),
    line,
    fields,
    number,
    mark,
    alpha,
    remove,
    /** @param {string} refusal */
    complain(refusal) {
      setText(reason, refusal);
      below.hidden = !refusal;
    },
    /** @param {Frame} frame @param {string} whose */
    name(frame, whose) {
      [...frame.axisNames, "Class"].forEach((name, i) => {
        fields[i].ariaLabel = `${name} of ${whose}`;
      });
      remove.ariaLabel = remove.title = `Delete ${whose}`;
    },
  };
}

/** A look at another window, such as the textbook's, is not leaving. @param {{ line: HTMLElement }} row @param {() => void} act */
function onLeaving({ line }, act) {
  line.addEventListener("focusout", ({ relatedTarget }) => {
    if (document.hasFocus() && !(relatedTarget instanceof Node && line.contains(relatedTarget))) act();
  });
}

/** @param {Editor} editor @param {number} id */
export function pointRow(editor, id) {
  const { store } = editor;
  const row = bareRow(() => store.act({ type: "drop", id }));
  /** `whole` is the point's own value. A cell that is `held` shows the visitor's text instead. */
  const cells = row.fields.map((field) => ({
    field,
    whole: "",
    brief: "",
    isHeld: false,
    sent: "",
    refusal: "",
  }));

  /** @param {(typeof cells)[number]} cell */
  function show(cell) {
    const { field } = cell;
    const text = field.matches(":focus") ? cell.whole : cell.brief;
    if (!cell.isHeld && field.value !== text) {
      field.value = text;
      if (field.matches(":focus")) field.select();
    }
    field.ariaInvalid = cell.refusal ? "true" : null;
    row.complain(cells.find(({ refusal }) => refusal)?.refusal ?? "");
  }

  /** @param {(typeof cells)[number]} cell */
  function letGo(cell) {
    Object.assign(cell, { isHeld: false, sent: "", refusal: "" });
    show(cell);
  }

  function commit() {
    cells.forEach((cell, column) => {
      const text = cell.field.value;
      if (!cell.isHeld || cell.sent === `=${text}`) return;
      cell.sent = `=${text}`;
      store.submit({ type: "cell", id, column: COLUMNS[column], text }, (refusal) => {
        if (cell.sent !== `=${cell.field.value}` || cell.sent !== `=${text}`) return;
        // The next update shows the point's new value.
        Object.assign(cell, refusal ? { refusal } : { isHeld: false, sent: "", refusal });
      });
    });
  }

  for (const cell of cells) {
    const { field } = cell;
    field.addEventListener("input", () => (cell.isHeld = true));
    field.addEventListener("focus", () => {
      show(cell);
      field.select();
    });
    field.addEventListener("blur", () => {
      commit();
      editor.changed();
    });
    field.addEventListener("keydown", ({ key }) => key === "Escape" && letGo(cell));
  }
  row.line.addEventListener("focusin", ({ target }) => {
    if (target !== row.remove) editor.select(store.points.find((point) => point.id === id));
  });

  /** @param {Point} point @param {number} index */
  function update(point, index) {
    const { frame } = store;
    row.name(frame, `point ${id + 1}`);
    setText(row.number, String(id + 1));
    Object.assign(row.line, { ariaRowIndex: index + 2, ariaCurrent: String(id === editor.selectedId) });
    classMark(frame, point.sign, row.mark);
    const alpha = point.fit?.alpha ?? Number.NaN;
    setText(
      row.alpha,
      point.isTest ? "test" : Number.isNaN(alpha) ? "" : exactValues(frame, id).alpha || short(alpha),
    );
    [point.x, point.y, bareName(frame, point.sign)].forEach((value, column) => {
      const cell = cells[column];
      const exact = typeof value === "string" ? value : spelling(frame, value);
      const whole = exact ?? String(value).replace("-", "−");
      const brief = exact || whole.length <= CELL_LETTERS ? whole : `${short(Number(value), 3)}…`;
      // A refusal was about the value that stood here then.
      if (cell.refusal && whole !== cell.whole) letGo(cell);
      Object.assign(cell, { whole, brief });
      Object.assign(cell.field, { title: whole, readOnly: !editor.canEdit });
      show(cell);
    });
  }

  return { root: row.root, commit, update, isHeld: () => cells.some((cell) => cell.isHeld) };
}

/**
 * The empty last row, and above it those that were sent from it. One goes when its point arrives.
 * One that was refused stays to be corrected.
 * @param {Editor} editor
 */
export function newRows(editor) {
  const { store } = editor;
  /** @typedef {ReturnType<typeof bareRow>} Row */
  /** @type {Set<Row>} */
  const waiting = new Set();
  /** @param {Row} row */
  const texts = ({ fields }) => fields.map((field) => field.value.trim());
  const last = bareRow(() => {});
  last.remove.hidden = last.mark.hidden = true;
  last.root.className = "svm-new";

  /** @param {Row} row */
  function discard(row) {
    waiting.delete(row);
    if (row.root.matches(":focus-within")) last.fields[0].focus();
    row.root.remove();
  }

  /** @param {Row} row */
  function send(row) {
    const [x, y, label] = texts(row);
    const cells = [x, ...(editor.isNumberLine ? [] : [y]), ...(editor.classCount ? [label] : [])];
    if (!waiting.has(row) || row.fields[0].readOnly) return;
    // A second correction must wait for the answer, or both could be taken.
    for (const field of row.fields) field.readOnly = true;
    store.submit({ type: "row", cells }, (refusal) => {
      for (const field of row.fields) field.readOnly = false;
      row.complain(refusal);
      if (!refusal) discard(row);
    });
  }

  /** Send the last row, if anything is in it, and empty it for the next point. */
  function commit() {
    const [x, y, label] = texts(last);
    if (!x && !y) return;
    const row = bareRow(() => discard(row));
    row.mark.hidden = true;
    row.name(store.frame, "a point not yet added");
    [x, y, label || last.fields[2].placeholder].forEach((text, i) => {
      row.fields[i].value = text;
      last.fields[i].value = "";
    });
    last.fields[2].placeholder = row.fields[2].value;
    onLeaving(row, () => send(row));
    row.line.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.stopPropagation();
      last.fields[0].focus();
    });
    waiting.add(row);
    last.root.before(row.root);
    send(row);
  }

  onLeaving(last, () => {
    const [x, y] = texts(last);
    if (x && (y || editor.isNumberLine)) commit();
  });

  function update() {
    const { frame, points } = store;
    last.root.hidden = !editor.canEdit;
    last.name(frame, "a new point");
    setText(last.number, String((points.at(-1)?.id ?? -1) + 2 + waiting.size));
    // The row before may be one that is still on its way, or was refused.
    if (store.pending.length || waiting.size) return;
    last.fields[2].placeholder = bareName(frame, points.at(-1)?.sign ?? 1);
  }

  return {
    root: last.root,
    fields: last.fields,
    commit,
    update,
    discardAll: () => [...waiting].forEach(discard),
  };
}
