// The blocks that do something: sliders, choices, switches, typed values and buttons.

import { button, download, element, icon, setText } from "../dom.js";
import { thumbnail } from "../files.js";
import { explain, setWords } from "../words.js";
import { glide } from "./glide.js";
import { createPlayer } from "./player.js";

/** @template {Block["kind"]} Kind @typedef {import("./blocks.js").Maker<Kind>} Maker */

const IN_CONTROL = { hasOwnFocus: false };
/** A choice with more options than this, or more letters in all, is a menu. */
const [MOST_SEGMENTS, MOST_LETTERS] = [6, 60];

/** @type {Maker<"slider">} */
export function sliderBlock(context, first) {
  const { store } = context.editor;
  const { key: name, label, help, main } = first;
  let track = first;
  const slider = element("input", { type: "range", "aria-label": main ? `${label} slider` : label });
  /** @param {number} value */
  const toPlace = (value) => (track.log ? Math.log10(value) : value);
  /** @param {number} place @param {number} digits Of a value on a log scale. */
  function toValue(place, digits = 3) {
    const value = track.log ? 10 ** place : Math.round(place / track.step) * track.step;
    return Math.min(Math.max(Number(value.toPrecision(track.log ? digits : 9)), track.low), track.high);
  }
  const now = () => toPlace(Math.min(Number(store.settings[name]), track.high));
  slider.addEventListener("input", () =>
    store.revise(name, { type: "set", name, value: toValue(slider.valueAsNumber, main ? 2 : 3) }),
  );

  const player = createPlayer(store, name, main ? `Sweep ${label}` : "Play", context.signal, () => {
    const [low, high] = [track.low, track.high].map(toPlace);
    const from = now() >= low && now() < high - track.step / 2 ? now() : low;
    return {
      seconds: (track.seconds * (high - from)) / (high - low) || 0.01,
      valueAt: (share) => toValue(from + share * (high - from)),
    };
  });
  player.releaseWith(slider);
  const [back, next] = /** @type {const} */ (["back", "next"]).map((role, side) => {
    const step = () => store.act({ type: "set", name, value: toValue(now() + (2 * side - 1) * track.step) });
    const made = button(role, side ? "Step forward" : "Step back", step);
    made.dataset.role = role;
    return made;
  });

  const [title, shown] = [element("b", {}, label), element("output", { "aria-hidden": "true" })];
  // The label may be the name of a user's column: a long one, or "constructor".
  if (Object.hasOwn(first.terms ?? {}, label)) explain(title, first.terms?.[label]);
  title.addEventListener("pointerenter", () => {
    if (title.scrollWidth > title.clientWidth) title.title = label;
  });
  const ends = [element("span"), element("span")];
  const aside = element("span", { class: "svm-aside" });
  const typed = main && typedField(store, main.entry);
  const root = typed
    ? element(
        "div",
        {},
        element("div", { class: "svm-heading" }, title, aside, typed.field),
        element(
          "div",
          { class: "svm-track" },
          ...(first.seconds ? [player.root] : []),
          ends[0],
          slider,
          ends[1],
        ),
        typed.complaint,
      )
    : element(
        "div",
        { class: "svm-track", title: help },
        ...(first.seconds ? [back, player.root, next] : []),
        title,
        slider,
        shown,
      );

  let placed = "";
  return {
    root,
    update(block) {
      track = block;
      // Fifteen steps of 1/15 pass 1 by a rounding error, and the browser would drop the last.
      const [min, max] = [toPlace(block.low), toPlace(block.high) + 1e-9 * block.step];
      const place = { min, max, step: block.step, value: String(block.main?.isLocked ? max : now()) };
      // Setting these lays the page out again, which would slow every frame of a drag.
      if (placed !== JSON.stringify(place)) Object.assign(slider, place);
      placed = JSON.stringify(place);
      slider.ariaValueText = block.shown || null;
      setText(shown, block.shown);
      if (!typed || !block.main) return;
      setText(aside, block.help);
      for (const side of [0, 1]) setText(ends[side], block.main.ends[side]);
      slider.disabled = typed.field.disabled = player.root.disabled = block.main.isLocked;
      typed.update(block.main.entry);
    },
  };
}

/** Python reads the text. A refused one stays to be corrected. @param {import("../store.js").Store} store @param {Entry} first */
function typedField(store, { key: name, label, steps }) {
  const field = steps
    ? element("input", { type: "number", min: steps[0], max: steps[1], step: steps[2] })
    : element("input", { type: "text", spellcheck: "false", autocomplete: "off" });
  field.ariaLabel = label;
  const complaint = element("div", { class: "svm-complaint", role: "alert" });
  let last = "";
  /** The text that awaits an answer. @type {string | null} */
  let sent = null;
  // A frame must not write over what is half typed.
  let isTyping = false;
  field.addEventListener("input", () => (isTyping = field.value !== last));
  field.addEventListener("blur", () => (isTyping = false));
  field.addEventListener("change", () => {
    [sent, isTyping] = [field.value, false];
    store.act({ type: "type", name, text: sent });
  });

  /** Someone who has selected the old text is about to type over it. @param {string} text */
  function write(text) {
    const isSelected = field.matches(":focus") && field.selectionStart !== field.selectionEnd;
    field.value = text;
    if (isSelected) field.select();
  }

  /** @param {Entry} block */
  function update({ shown }) {
    if (isTyping || store.pending.some((action) => action.type === "type" && action.name === name)) return;
    const refusal = (sent !== null && store.committed.typedRefusals[name]) || "";
    if (sent !== null || shown !== last) setText(complaint, refusal);
    if (!refusal && (sent === null ? shown !== last : sent === field.value)) write(shown);
    [last, sent] = [shown, null];
  }
  return { field, complaint, update };
}

/** @type {Maker<"entry">} */
export function entryBlock({ editor: { store } }, first) {
  const { field, complaint, update } = typedField(store, first);
  const name = explain(element("span", {}, first.label), first.terms?.[first.label]);
  const line = element("label", { title: first.help }, name, field);
  return { root: element("div", { class: "svm-entry" }, line, complaint), update };
}

/** @type {Maker<"choice">} */
export function choiceBlock(context, first) {
  const labels = Object.values(first.options);
  const isLong = labels.length > MOST_SEGMENTS || labels.join("").length > MOST_LETTERS;
  return (isLong ? menuBlock : segmentsBlock)(context, first);
}

/** @type {Maker<"choice">} */
export function menuBlock({ editor: { store } }, { key: name, label, help, options, terms }) {
  const lines = Object.entries(options).map(([value, text]) => element("option", { value }, text));
  const menu = element("select", { "aria-label": label }, ...lines);
  menu.addEventListener("change", () => store.act({ type: "set", name, value: menu.value }));
  const title = explain(element("span", {}, label), terms?.[label]);
  return {
    root: element("label", { class: "svm-menu", title: terms?.[label] ? "" : help }, title, menu),
    update() {
      // Setting it would move the highlight of an open list.
      if (menu.value !== store.settings[name]) menu.value = store.settings[name];
    },
  };
}

/** @type {Maker<"choice">} */
export function segmentsBlock({ editor: { store } }, { key: name, label, help, options, terms }) {
  const group = `${name}-${Math.random()}`;
  const radios = Object.keys(options).map((value) => {
    const radio = element("input", { type: "radio", name: group, value });
    radio.addEventListener("change", () => store.act({ type: "set", name, value }));
    return radio;
  });
  const choices = radios.map((radio) =>
    explain(element("label", {}, radio, options[radio.value]), terms?.[options[radio.value]], IN_CONTROL),
  );
  const aside = element("span", { class: "svm-aside" });
  return {
    root: element(
      "div",
      { class: "svm-choice", role: "radiogroup", "aria-label": label, title: terms?.[label] ? "" : help },
      element("div", { class: "svm-heading" }, explain(element("span", {}, label), terms?.[label]), aside),
      element("div", { class: "svm-segments" }, ...choices),
    ),
    update(block) {
      for (const radio of radios) radio.checked = radio.value === store.settings[name];
      // It would flicker during a gesture.
      if (store.pending.every(({ type }) => type === "unfold")) setText(aside, block.aside);
    },
  };
}

/** @type {Maker<"switch">} */
export function switchBlock({ editor: { store } }, { key: name, label, help, terms }) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => store.act({ type: "set", name, value: box.checked }));
  return {
    root: explain(
      element("label", { class: "svm-toggle", title: terms?.[label] ? "" : help }, box, label),
      terms?.[label],
      IN_CONTROL,
    ),
    update() {
      box.checked = store.settings[name] === true;
    },
  };
}

/** @type {Maker<"button">} */
export function buttonBlock({ editor: { store } }, first) {
  let block = first;
  const [label, detail, status] = [element("span"), element("small"), element("strong")];
  const root = element("button", { type: "button", class: "svm-button" }, label, detail, status);
  if (first.thumbnail) root.prepend(element("img", { src: thumbnail(first.thumbnail), alt: "" }));
  if (first.icon) root.prepend(icon(first.icon));
  root.addEventListener("click", () => {
    const [action] = block.actions;
    if (block.download) download(block.download);
    else if (action?.type === "solve") glide(store, action);
    else store.act(...block.actions);
  });
  return {
    root,
    update(latest) {
      block = latest;
      setWords(label, block.label);
      root.ariaLabel = block.spoken ?? null;
      setText(detail, block.detail ?? "");
      setText(status, block.status ?? "");
      Object.assign(root.dataset, { tone: block.tone, role: block.role ?? "" });
      // Unlike `disabled`, this lets a marked answer keep the keyboard's focus.
      root.ariaDisabled = String(!block.actions.length && !block.download);
      root.ariaPressed = block.pressed === undefined ? null : String(block.pressed);
    },
  };
}
