// The model's controls, built from the table of settings.

import { element, setText } from "./dom.js";
import { short } from "./format.js";
import { createPlayer } from "./player.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {{ root: HTMLElement, update: (settings: Settings) => void }} Widget */

const SWEEP_SECONDS_PER_DECADE = 1;

/** @param {Store} store @param {AbortSignal} signal */
export function createControls(store, signal) {
  const table = store.committed.controls;
  const route = element("span", { class: "svm-aside" });
  /** @type {Record<string, Widget>} */
  const widgets = {
    kernel: segments(store, table.kernel),
    solver: segments(store, table.solver, route),
    C: logSlider(store, table.C, () => [table.C.low, table.C.high], signal),
    hard: toggle(store, table.hard),
    balanced: toggle(store, table.balanced),
    gamma: logSlider(store, table.gamma, () => store.frame.gammaRange, signal),
    degree: typedNumber(store, table.degree),
    coef0: typedNumber(store, table.coef0),
  };
  /** @param {string[]} names */
  const row = (...names) => element("div", { class: "svm-row" }, ...names.map((name) => widgets[name].root));
  const rows = [
    row("kernel"),
    row("solver"),
    row("C"),
    row("hard", "balanced"),
    row("gamma"),
    row("degree", "coef0"),
  ];

  let shown = "";
  function update() {
    const { settings } = store;
    if (store.pending.length === 0) setText(route, store.frame.route);
    // Setting a slider's value lays the page out again, which would slow every frame of a drag.
    const wanted = JSON.stringify([settings, store.frame.gammaRange, store.pending.length]);
    if (wanted === shown) return;
    shown = wanted;
    const uses = table.kernel.uses ?? {};
    const unused = Object.values(uses)
      .flat()
      .filter((name) => !uses[settings.kernel].includes(name));
    const hidden = [...unused, ...settings.hide];
    for (const [name, widget] of Object.entries(widgets)) {
      widget.root.hidden = hidden.includes(name);
      widget.update(settings);
    }
  }

  return { root: element("div", { class: "svm-controls" }, ...rows), update };
}

/** @param {Store} store @param {Omit<Control, "low" | "high">} control @param {Node[]} aside @returns {Widget} */
export function segments(store, { name, label, help, options }, ...aside) {
  const group = `${name}-${Math.random()}`;
  const radios = Object.keys(options).map((value) => {
    const radio = element("input", { type: "radio", name: group, value });
    radio.addEventListener("change", () => store.act({ type: "set", name, value }));
    return radio;
  });
  const choices = radios.map((radio) => element("label", {}, radio, options[radio.value]));
  return {
    root: element(
      "div",
      { role: "radiogroup", "aria-label": label, title: help },
      element("div", { class: "svm-heading" }, label, ...aside),
      element("div", { class: "svm-segments" }, ...choices),
    ),
    update(settings) {
      for (const radio of radios) radio.checked = radio.value === settings[name];
    },
  };
}

/** @param {Store} store @param {Control} control @returns {Widget} */
function toggle(store, { name, label, help }) {
  const box = element("input", { type: "checkbox" });
  box.addEventListener("change", () => store.act({ type: "set", name, value: box.checked }));
  return {
    root: element("label", { class: "svm-toggle", title: help }, box, label),
    update(settings) {
      box.checked = settings[name] === true;
    },
  };
}

/** A box to type a number in. A refused entry stays, with the reason under it. @param {Store} store @param {Control} control */
function numberField(store, { name, label, low, high, whole }) {
  const field = whole
    ? element("input", { type: "number", min: low, max: high, "aria-label": label })
    : element("input", { type: "text", spellcheck: "false", autocomplete: "off", "aria-label": label });
  const complaint = element("div", { class: "svm-complaint", role: "alert" });
  let shown = "";
  field.addEventListener("focus", () => field.select());
  field.addEventListener("change", () => {
    // A comma is a decimal comma, unless it could as well separate thousands.
    const text = field.value.trim().replace(/^(0),|,(?!\d{3}$)/, "$1.");
    const value = text ? Number(text) : Number.NaN;
    const isUsable = value >= low && value <= high && (!whole || Number.isInteger(value));
    const isInfinite =
      name === "C" && !store.settings.hide.includes("hard") && /^(inf(inity)?|∞)$/i.test(text);
    const expected = `Type a ${whole ? "whole " : ""}number from ${short(low)} to ${short(high)}`;
    setText(
      complaint,
      isUsable || isInfinite ? "" : `${expected}${text.includes(",") ? ", without commas" : ""}.`,
    );
    if (isInfinite) store.act({ type: "set", name: "hard", value: true });
    else if (isUsable) store.act({ type: "set", name, value });
  });
  /** Only a new value replaces what is being typed. @param {number} value */
  function show(value) {
    const isPlain = value === 0 || (value >= 1e-4 && value <= 1e6);
    const text = value === Infinity ? "∞" : isPlain ? String(value) : value.toExponential();
    if (text === shown) return;
    field.value = shown = text;
    setText(complaint, "");
  }
  return { field, complaint, show };
}

/** @param {Store} store @param {Control} control @returns {Widget} */
function typedNumber(store, control) {
  const { field, complaint, show } = numberField(store, control);
  return {
    root: element(
      "div",
      {},
      element("label", { class: "svm-heading", title: control.help }, control.label, field),
      complaint,
    ),
    update: (settings) => show(Number(settings[control.name])),
  };
}

/** @param {Store} store @param {Control} control @param {() => Pair} range @param {AbortSignal} signal @returns {Widget} */
function logSlider(store, control, range, signal) {
  const { name, label, help } = control;
  const { field, complaint, show } = numberField(store, control);
  const slider = element("input", { type: "range", step: 0.05, "aria-label": `${label} slider` });
  const ends = [element("span"), element("span")];
  /** @param {number} exponent @param {number} digits */
  const power = (exponent, digits) => Number((10 ** exponent).toPrecision(digits));
  slider.addEventListener("input", () =>
    store.revise(name, { type: "set", name, value: power(slider.valueAsNumber, 2) }),
  );
  const { root: play, releaseWith } = createPlayer(store, name, `Sweep ${label}`, signal, () => {
    const [low, high] = range().map(Math.log10);
    const now = Math.log10(Number(store.settings[name]));
    const from = now < low || now > high - 0.1 ? low : now;
    return {
      seconds: (high - from) * SWEEP_SECONDS_PER_DECADE,
      valueAt: (share) => power(from + share * (high - from), 3),
    };
  });
  releaseWith(slider);

  return {
    root: element(
      "div",
      {},
      element(
        "div",
        { class: "svm-heading" },
        element("b", {}, label),
        element("span", { class: "svm-aside" }, help),
        field,
      ),
      element("div", { class: "svm-track" }, play, ends[0], slider, ends[1]),
      complaint,
    ),
    update(settings) {
      const [value, isInfinite] = [Number(settings[name]), name === "C" && settings.hard];
      [slider.min, slider.max] = range().map((end) => String(Math.round(Math.log10(end))));
      range().forEach((end, side) => {
        setText(ends[side], short(end).replace("1,000,000", "10⁶").replace(/^1×/, ""));
      });
      slider.value = isInfinite ? slider.max : String(Math.log10(value));
      slider.ariaValueText = short(value);
      slider.disabled = field.disabled = play.disabled = isInfinite;
      show(isInfinite ? Infinity : value);
    },
  };
}
