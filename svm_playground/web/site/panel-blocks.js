// The kinds of block that stand only in a panel, where the server has Streamlit's widgets.

import { textBlock } from "../blocks/blocks.js";
import { sliderBlock } from "../blocks/controls.js";
import { element, icon, setText } from "../dom.js";
import { createDialog, textButton } from "../sharing/dialog.js";

/** @template {Block["kind"]} Kind @typedef {import("../blocks/blocks.js").Maker<Kind>} Maker */

/** @param {import("../store.js").Store} store @param {Action["type"]} type */
const awaits = (store, type) => store.pending.some((action) => action.type === type);

/** A panel keeps an empty block in the place of a refusal. @type {Maker<"text">} */
function panelText(context, first) {
  const { root, update } = textBlock(context, first);
  return {
    root,
    update(block, theme) {
      update(block, theme);
      root.hidden = !block.text;
      root.role = block.tone === "bad" ? "alert" : null;
    },
  };
}

/** A panel comes anew only on release, so the number beside its slider is written here. @type {Maker<"slider">} */
function panelSlider(context, first) {
  const { root, update } = sliderBlock(context, first);
  return {
    root,
    update(block, theme) {
      const value = Number(context.editor.store.settings[block.key]);
      update(
        { ...block, shown: block.shown.endsWith("%") ? `${Math.round(100 * value)}%` : `${value}` },
        theme,
      );
    },
  };
}

/** @type {Maker<"picker">} */
function pickerBlock({ editor: { store } }, { key: name, value }) {
  const field = typeof value === "boolean" ? element("input", { type: "checkbox" }) : element("select");
  const isSwitch = field instanceof HTMLInputElement;
  const title = element("span");
  field.addEventListener("change", () =>
    store.act({ type: "pick", name, value: isSwitch ? field.checked : field.value }),
  );
  let offered = "";
  return {
    root: isSwitch
      ? element("label", { class: "svm-toggle" }, field, title)
      : element("label", { class: "svm-picker" }, title, field),
    update({ label, value, options }) {
      setText(title, label);
      field.ariaLabel = label;
      if (awaits(store, "pick")) return;
      if (offered !== JSON.stringify(options) && !isSwitch)
        field.replaceChildren(...options.map(([value, label]) => element("option", { value }, label)));
      offered = JSON.stringify(options);
      Object.assign(field, isSwitch ? { checked: value } : { value });
    },
  };
}

/** @type {Maker<"size">} */
function sizeBlock({ editor: { store } }, { key: name, label, ends: [min, max] }) {
  const field = element("input", { type: "number", min, max, step: 20 });
  /** The size in the field, or null once the visitor has changed it. @type {number | null} */
  let shown = null;
  let size = min;
  field.addEventListener("change", () => {
    shown = null;
    store.act({ type: "size", name, value: Math.round(Math.min(field.valueAsNumber || size, max)) });
  });
  return {
    root: element("div", { class: "svm-entry" }, element("label", {}, label, field)),
    update({ value }) {
      size = value;
      if (awaits(store, "size") || value === shown) return;
      [shown, field.value] = [value, String(value)];
    },
  };
}

/** @param {(uploader: string, file: File) => void} bring @returns {Maker<"uploader">} */
function uploaderBlock(bring) {
  return ({ editor: { store } }, { key: name, label }) => {
    /** @param {File | undefined} file */
    function take(file) {
      if (file && file.size > store.committed.limits.fileBytes)
        store.act({ type: "oversize", name, file: file.name, size: file.size });
      else if (file) bring(name, file);
    }
    const field = element("input", { type: "file", hidden: "" });
    field.addEventListener("change", () => {
      take(field.files?.[0]);
      field.value = ""; // The same name may come again, after a correction.
    });
    const choose = textButton(name === "table" ? "Upload" : label, () => field.click());
    choose.title = label;
    choose.prepend(icon("upload"));
    const root = element("div", { class: "svm-uploader", "data-uploader": name }, choose, field);
    // A table may be a scene file too, so its uploader takes what is dropped anywhere on the page.
    if (name === "table") listenToDrops(root, take);
    return { root, update() {} };
  };
}

/** @param {HTMLElement} uploader @param {(file: File | undefined) => void} take */
function listenToDrops(uploader, take) {
  for (const type of /** @type {const} */ (["dragover", "drop"]))
    addEventListener(type, (event) => {
      if (!uploader.isConnected || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") take(event.dataTransfer.files[0]);
    });
}

/** @type {Maker<"paste">} */
function pasteBlock({ editor: { store } }, { example, help }) {
  const rows = element("textarea", { placeholder: example, rows: 8, spellcheck: "false", autofocus: "" });
  const complaint = element("p", { class: "svm-text", "data-tone": "bad", role: "alert" });
  let isSent = false;
  const send = () => {
    isSent = true;
    store.act({ type: "paste", text: rows.value });
  };
  const dialog = createDialog(
    "Paste rows",
    element(
      "div",
      { class: "svm-blocks" },
      element("label", {}, "Rows from a spreadsheet or a text file", rows),
      element("p", { class: "svm-text", "data-tone": "note" }, help),
      complaint,
      textButton("Use these rows", send, "lead"),
    ),
  );
  dialog.classList.add("svm-paste");
  const open = textButton("Paste", () => dialog.showModal());
  open.prepend(icon("paste"));
  return {
    root: element("div", {}, open, dialog),
    update({ refusal }) {
      setText(complaint, refusal.join("\n"));
      complaint.hidden = !refusal.length;
      if (!isSent || awaits(store, "paste")) return;
      isSent = false;
      if (!refusal.length) dialog.close();
    },
  };
}

/** @param {(uploader: string, file: File) => void} bring @returns {import("../blocks/blocks.js").Makers} */
export const panelMakers = (bring) => ({
  text: panelText,
  slider: panelSlider,
  picker: pickerBlock,
  size: sizeBlock,
  uploader: uploaderBlock(bring),
  paste: pasteBlock,
});
