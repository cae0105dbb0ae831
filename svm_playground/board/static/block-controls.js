// The blocks that do something: sliders, choices, typed values and buttons.

import { segments } from "./controls.js";
import { button, download, element, setText } from "./dom.js";
import { createPlayer } from "./player.js";

/** @template {Block["kind"]} Kind @typedef {import("./blocks.js").Maker<Kind>} Maker */

/** @type {Maker<"slider">} */
export function sliderBlock({ editor: { store }, signal }, first) {
  const { key: name, label, help } = first;
  let track = first;
  const slider = element("input", { type: "range", "aria-label": label });
  const shown = element("output", { "aria-hidden": "true" });
  /** @param {number} value */
  const toPlace = (value) => (track.log ? Math.log10(value) : value);
  /** @param {number} place */
  function toValue(place) {
    const value = track.log ? 10 ** place : Math.round(place / track.step) * track.step;
    return Math.min(Math.max(Number(value.toPrecision(track.log ? 3 : 9)), track.low), track.high);
  }
  const now = () => Math.min(Number(store.settings[name]), track.high);
  slider.addEventListener("input", () =>
    store.revise(name, { type: "set", name, value: toValue(slider.valueAsNumber) }),
  );

  const player = createPlayer(store, name, "Play", signal, () => {
    const { low, high, seconds } = track;
    const from = now() < high - track.step / 2 ? now() : low;
    return {
      seconds: (seconds * (high - from)) / (high - low) || 0.01,
      valueAt: (share) => toValue(from + share * (high - from)),
    };
  });
  player.releaseWith(slider);
  const steppers = /** @type {const} */ (["back", "next"]).map((role, side) => {
    const step = () => store.act({ type: "set", name, value: toValue(now() + (2 * side - 1) * track.step) });
    const made = button(role, side ? "Step forward" : "Step back", step);
    made.dataset.role = role;
    return made;
  });
  const playback = first.seconds ? [steppers[0], player.root, steppers[1]] : [];

  return {
    root: element(
      "div",
      { class: "svm-track", title: help },
      ...playback,
      element("b", {}, label),
      slider,
      shown,
    ),
    update(block) {
      track = block;
      // Fifteen steps of 1/15 pass 1 by a rounding error, and the browser would drop the last.
      const max = toPlace(block.high) + 1e-9 * block.step;
      Object.assign(slider, { min: toPlace(block.low), max, step: block.step });
      slider.value = String(toPlace(now()));
      slider.ariaValueText = block.shown || null;
      setText(shown, block.shown);
    },
  };
}

/** @type {Maker<"choice">} */
export function choiceBlock({ editor: { store } }, { key: name, label, help, options }) {
  const { root, update } = segments(store, { name, label, help, options });
  root.className = "svm-choice";
  return { root, update: () => update(store.settings) };
}

/** A refused entry stays to be corrected, with the reason under it. @type {Maker<"entry">} */
export function entryBlock({ editor: { store, typedAnswers } }, { key: name, label, help }) {
  const field = element("input", { type: "text", spellcheck: "false", autocomplete: "off" });
  const complaint = element("div", { class: "svm-complaint", role: "alert" });
  let last = "";
  typedAnswers.delete(name);
  field.addEventListener("change", () => store.act({ type: "type", name, text: field.value }));
  return {
    root: element("div", { class: "svm-entry" }, element("label", { title: help }, label, field), complaint),
    update({ shown }) {
      const answer = typedAnswers.get(name);
      typedAnswers.delete(name);
      if (answer || shown !== last) setText(complaint, answer?.refusal ?? "");
      if (shown !== last || (answer?.refusal === "" && answer.text === field.value))
        field.value = last = shown;
    },
  };
}

/** @type {Maker<"button">} */
export function buttonBlock({ editor: { store } }, first) {
  let block = first;
  const [label, detail] = [element("span"), element("small")];
  const root = element("button", { type: "button", class: "svm-button" }, label, detail);
  if (first.thumbnail)
    root.prepend(element("img", { src: `_playground/thumbnails/${first.thumbnail}.svg`, alt: "" }));
  root.addEventListener("click", () => {
    if (block.download) download(block.download);
    else store.act(...block.actions);
  });
  return {
    root,
    update(latest) {
      block = latest;
      setText(label, block.label);
      setText(detail, block.detail ?? "");
      Object.assign(root.dataset, { tone: block.tone, role: block.role ?? "" });
      // Unlike `disabled`, this lets a marked answer keep the keyboard's focus.
      root.ariaDisabled = String(!block.actions.length && !block.download);
      root.ariaPressed = block.pressed === undefined ? null : String(block.pressed);
    },
  };
}
