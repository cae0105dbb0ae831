// A modal dialog with a title.

import { button, element } from "../dom.js";

/** @param {string} title @param {Node[]} content */
export function createDialog(title, ...content) {
  const root = element("dialog", { class: "svm-dialog", "aria-label": title, closedby: "any" });
  const close = button("close", "Close", () => root.close());
  root.append(element("header", {}, element("h2", {}, title), close), ...content);
  // The board's shortcuts and a clicker's keys are not meant for what lies behind.
  root.addEventListener("keydown", (event) => event.stopPropagation());
  return root;
}

/** @param {string} label @param {(event: MouseEvent) => void} onClick */
export function textButton(label, onClick, tone = "plain") {
  const attributes = { type: "button", class: "svm-button", "data-tone": tone, "aria-disabled": "false" };
  const made = element("button", attributes, label);
  made.addEventListener("click", onClick);
  return made;
}
