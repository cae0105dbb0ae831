// Shows the blocks that blocks/kinds.py describes. A block keeps its element from frame to frame,
// so focus, a drag, a scroll position or a 3-D camera survives each update.

import { createTable } from "../canvas/table.js";
import { element, setText } from "../dom.js";
import { bringIntoView } from "../embed.js";
import { nodesOf, setWords } from "../words.js";
import { chartBlock } from "./chart.js";
import { buttonBlock, choiceBlock, entryBlock, menuBlock, sliderBlock, switchBlock } from "./controls.js";
import { sheetBlock } from "./sheet.js";

/**
 * `signal` aborts when the block leaves the page. `makers` add kinds of block, or replace ours.
 * @typedef {{ editor: import("../canvas/editor.js").Editor, signal: AbortSignal, makers?: Makers }} Context
 * @typedef {{ [Kind in Block["kind"]]?: Maker<Kind> }} Makers
 * @typedef {import("../theme.js").Theme} Theme
 */
/**
 * @template {Block["kind"]} Kind
 * @typedef {(context: Context, first: BlockOf<Kind>) => {
 *   root: HTMLElement, update: (block: BlockOf<Kind>, theme: Theme) => void }} Maker
 */

export class BlockList {
  /** @type {Map<string, ReturnType<Maker<any>> & { leaving: AbortController }>} */
  #shown = new Map();
  #context;

  /** @param {HTMLElement} root @param {Context} context */
  constructor(root, context) {
    this.root = root;
    this.#context = context;
    context.signal.addEventListener("abort", () => this.clear());
  }

  clear() {
    this.#keepOnly([]);
  }

  /** @param {Block[]} blocks @param {Theme} theme @param {(number | null)[]} shares */
  show(blocks, theme, shares = []) {
    // A control writes its words once, so another notation needs another element.
    const kinds = blocks.map((block) =>
      [
        block.kind,
        "key" in block && block.key,
        "help" in block && "label" in block && block.label,
        block.kind === "choice" && Object.values(block.options),
      ].join("/"),
    );
    const names = kinds.map((kind, i) => `${kind}/${kinds.slice(0, i).filter((k) => k === kind).length}`);
    this.#keepOnly(names);
    const parts = blocks.map((block, i) => {
      const part = this.#shown.get(names[i]) ?? this.#make(names[i], block);
      if (this.root.children[i] !== part.root)
        this.root.insertBefore(part.root, this.root.children[i] ?? null);
      part.root.style.flexGrow = String(shares[i] ?? "");
      return { part, block, measures: Number(block.kind === "sheet" || block.kind === "figure") };
    });
    // Pictures fill the room that the others leave, so they go last.
    for (const { part, block } of parts.sort((a, b) => a.measures - b.measures)) part.update(block, theme);
  }

  /** @param {string} name @param {Block} block */
  #make(name, block) {
    const leaving = new AbortController();
    const make = /** @type {Maker<any>} */ (this.#context.makers?.[block.kind] ?? MAKERS[block.kind]);
    const part = { ...make({ ...this.#context, signal: leaving.signal }, block), leaving };
    this.#shown.set(name, part);
    return part;
  }

  /** @param {string[]} names */
  #keepOnly(names) {
    for (const [name, part] of this.#shown) {
      if (names.includes(name)) continue;
      this.#shown.delete(name);
      part.leaving.abort();
      part.root.remove();
    }
  }
}

/** Rebuild an element's children only when what they show has changed. @param {HTMLElement} root */
function filler(root) {
  let shown = "";
  return (/** @type {unknown} */ content, /** @type {() => Node[]} */ children) => {
    const latest = JSON.stringify(content);
    if (latest !== shown) root.replaceChildren(...children());
    shown = latest;
  };
}

/** @type {Maker<"text">} */
export function textBlock() {
  const root = element("p", { class: "svm-text" });
  return {
    root,
    update({ text, tone, lines }) {
      setWords(root, text);
      root.dataset.tone = tone;
      root.role = tone === "title" ? "heading" : null;
      root.ariaLevel = tone === "title" ? "2" : null;
      // Room for the longest version keeps the picture still while the words change.
      root.style.minHeight = lines ? `${lines}lh` : "";
    },
  };
}

/** @type {Maker<"terms">} */
function termsBlock() {
  const root = element("div", { class: "svm-terms" });
  const fill = filler(root);
  /** @param {Words[]} item */
  const term = ([symbol, value, tone = "plain"]) =>
    value === undefined
      ? element("span", {}, ...nodesOf(symbol))
      : element(
          "div",
          { "data-tone": String(tone) },
          element("span", {}, ...nodesOf(symbol)),
          element("b", {}, ...nodesOf(value)),
        );
  return {
    root,
    update({ items, look = "" }) {
      root.dataset.look = look;
      fill(items, () => items.map(term));
    },
  };
}

/** @type {Maker<"row">} */
function rowBlock(context, { look, key }) {
  const list = new BlockList(
    element("div", { class: look === "controls" || look === "extras" ? "svm-row" : "svm-blocks-row" }),
    // The task's choices come on top of the model's, so they must take little room.
    key === "task" ? { ...context, makers: { choice: menuBlock } } : context,
  );
  list.root.dataset.key = key;
  if (look === "question") list.root.ariaLive = "polite";
  return {
    root: list.root,
    update({ blocks, shares, look: latest }, theme) {
      list.root.dataset.look = latest;
      list.show(blocks, theme, shares);
    },
  };
}

/** @type {Maker<"fold">} */
function foldBlock(context, { key: name, title, isOpen }) {
  const { store } = context.editor;
  const list = new BlockList(element("div"), context);
  const summary = element("summary", {}, title);
  const root = element("details", { class: "svm-fold" }, summary, list.root);
  let isUnfolded = Boolean(isOpen);
  root.open = isUnfolded;
  /** Whether it was opened by hand, and is to be brought into view once it has its blocks. */
  let isNew = false;
  root.addEventListener("toggle", () => {
    if (root.open === isUnfolded) return;
    isNew = isUnfolded = root.open;
    if (isOpen !== null) store.act({ type: "unfold", name, value: root.open });
    if (root.open) bringIntoView(root, "nearest");
  });
  return {
    root,
    update(block, theme) {
      list.show(block.blocks, theme);
      if (summary.textContent !== block.title) summary.textContent = block.title;
      if (block.isOpen === null || store.pending.some((action) => action.type === "unfold")) return;
      // A new Session knows of no open fold.
      if (block.isOpen !== isUnfolded) root.open = isUnfolded = block.isOpen;
      if (isNew) bringIntoView(root, "nearest");
      isNew = false;
    },
  };
}

/** @type {Maker<"table">} */
function tableBlock(_, { title }) {
  const table = element("table");
  const root = element(
    "div",
    { class: "svm-numbers", tabindex: 0, role: "group", "aria-label": title },
    table,
  );
  const fill = filler(table);
  /** @param {Words} text @param {"col" | "row"} scope */
  const heading = (text, scope) => (text ? element("th", { scope }, ...nodesOf(text)) : element("td"));
  return {
    root,
    update({ header, rows, current }) {
      root.classList.toggle("svm-scrolls", current !== null);
      fill([header, rows, current], () => {
        const lines = rows.map(([first, ...rest], i) =>
          element(
            "tr",
            { "aria-current": String(i === current) },
            heading(first, "row"),
            ...rest.map((cell) => element("td", {}, ...nodesOf(cell))),
          ),
        );
        if (current !== null) queueMicrotask(() => root.scrollTo(0, (current - 1) * lines[0].offsetHeight));
        const names = element("tr", {}, ...header.map((name) => heading(name, "col")));
        return [element("thead", {}, names), element("tbody", {}, ...lines)];
      });
    },
  };
}

/** @type {Maker<"progress">} */
function progressBlock() {
  const [caption, bar, count] = [element("span"), element("progress"), element("span")];
  return {
    root: element("label", { class: "svm-progress" }, caption, bar, count),
    update({ done, total, text }) {
      setText(caption, text);
      setText(count, `${done} of ${total}`);
      Object.assign(bar, { max: total, value: done });
    },
  };
}

/** The other kinds stand only in the panels, which the host draws. @type {Makers} */
const MAKERS = {
  text: textBlock,
  terms: termsBlock,
  row: rowBlock,
  fold: foldBlock,
  table: tableBlock,
  progress: progressBlock,
  points: ({ editor }) => createTable(editor, { withBeta: true }),
  slider: sliderBlock,
  choice: choiceBlock,
  switch: switchBlock,
  entry: entryBlock,
  button: buttonBlock,
  figure: chartBlock,
  sheet: sheetBlock,
};
