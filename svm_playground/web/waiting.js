// Says that what is shown is old, or how far a long fit has got, and offers to stop that.

import { element, setText } from "./dom.js";
import { textButton } from "./sharing/dialog.js";

/** A quicker answer needs no word. */
const MOMENT_MS = 350;
const SPARING_TYPES = ["window", "unfold", "draft", "dialog", "size", "download", "progress"];
const SPARING_SETTINGS = ["layers", "point", "present", "plot", "share"];
const WORDS = {
  "": "",
  old: "Updating. These results are old.",
  solving: "Solving. This is not the final fit.",
  stopped: "Stopped. This is not the final fit.",
};

/** Whether the fit is the same after it. @param {Action} action */
export const sparesFit = (action) =>
  action.type === "set" ? SPARING_SETTINGS.includes(action.name) : SPARING_TYPES.includes(action.type);

export class Waiting {
  /** Whether a change from outside the board is on its way. */
  isOutside = false;
  /** Whether a change has gone without a new frame for more than a moment. */
  isOld = false;
  #timer = 0;
  /** The frame that was shown when the wait began. @type {Frame | null} */
  #frame = null;
  #store;
  #onChange;
  #words = element("span", { role: "status" });
  #key = element("span", { class: "svm-so-far" });
  #bar = element("progress", { "aria-label": "Share of the solver's time that is used" });
  #seconds = element("span", { class: "svm-seconds" });
  // The second half of a double click would undo the first.
  #button = textButton("Stop", ({ detail }) => {
    if (detail < 2) this.#store.act({ type: this.#isStopped ? "restart" : "stop" });
  });
  root = element(
    "div",
    { class: "svm-wait", "data-testid": "waiting", "data-state": "" },
    this.#words,
    this.#key,
    this.#bar,
    this.#seconds,
    this.#button,
  );

  /** @param {import("./store.js").Store} store @param {() => void} onChange */
  constructor(store, onChange) {
    this.#store = store;
    this.#onChange = onChange;
  }

  /** The long fit, unless a gesture's frames have taken its place. */
  get solving() {
    const { frame, committed } = this.#store;
    return frame.fit && !committed.frame.fit ? null : committed.solving;
  }

  /** As the button's last click would have it. */
  get #isStopped() {
    const click = this.#store.pending.findLast(({ type }) => type === "stop" || type === "restart");
    return click ? click.type === "stop" : this.solving?.isStopped;
  }

  update() {
    this.#watch();
    const { solving } = this;
    const state = this.isOld ? "old" : !solving ? "" : solving.isStopped ? "stopped" : "solving";
    this.root.dataset.state = state;
    setText(this.#words, WORDS[state]);
    this.#key.hidden = !solving?.interim;
    setText(this.#key, solving?.interim?.name ?? "");
    this.#bar.hidden = this.#seconds.hidden = state !== "solving";
    // It stays while its own click is answered, so that it keeps the focus.
    this.#button.hidden = !solving;
    if (!solving) return;
    const seconds = Math.min(solving.seconds, solving.mostSeconds);
    this.#bar.setAttribute("value", String(seconds / solving.mostSeconds));
    setText(this.#seconds, `${Math.round(seconds)} s of at most ${solving.mostSeconds}`);
    setText(this.#button, this.#isStopped ? "Solve again" : "Stop");
  }

  #watch() {
    const { frame, awaited } = this.#store;
    const waits = this.isOutside || !awaited.every(sparesFit);
    if (this.#frame === (waits ? frame : null)) return;
    clearTimeout(this.#timer);
    this.#frame = waits ? frame : null;
    if (this.isOld) this.#onChange();
    this.isOld = false;
    if (!waits) return;
    this.#timer = setTimeout(() => {
      this.isOld = true;
      this.#onChange();
    }, MOMENT_MS);
  }
}
