// A message over the plot, until it is dismissed.

import { button, element } from "./dom.js";

export class Notices {
  #lines = element("div", { role: "alert" });
  #timer = 0;
  root = element(
    "div",
    { class: "svm-notice", hidden: "" },
    this.#lines,
    button("close", "Dismiss", () => this.hide()),
  );

  /** With `seconds`, it goes by itself. @param {(string | Node)[]} lines */
  show(lines, { seconds = 0 } = {}) {
    clearTimeout(this.#timer);
    this.root.hidden = lines.length === 0;
    this.#lines.replaceChildren(...lines.map((line) => element("p", {}, line)));
    if (seconds) this.#timer = setTimeout(() => this.hide(), 1000 * seconds);
  }

  hide() {
    this.show([]);
  }
}
