// The probe's typed position, and f there.

import { element, setText } from "../dom.js";

/** The height of the shadow at the foot of a panel that scrolls. */
const SHADOW = 12;

/** @param {import("./editor.js").Editor} editor */
export function createProbeField(editor) {
  const { store } = editor;
  const field = element("input", { type: "text", spellcheck: "false", autocomplete: "off", maxlength: 100 });
  const reading = element("p", { "data-testid": "probe", "aria-live": "polite" });
  const label = element(
    "label",
    { title: "Type a place to read f there." },
    element("b", {}, "Probe at"),
    field,
  );
  const root = element("div", { class: "svm-probe-field" }, label, reading);
  field.addEventListener("change", () => store.act({ type: "type", name: "probe", text: field.value }));
  let shown = "";

  /** @param {boolean} isTyping The table of points is open. */
  function update(isTyping) {
    const { settings, typed, layout } = store.frame;
    const isWanted = isTyping || editor.tool === "probe" || settings.probe || field.matches(":focus");
    root.hidden = !isWanted || layout === "alone";
    field.placeholder = editor.isNumberLine ? "1/2" : "2.5, 1";
    const isAwaited = store.pending.some((action) => action.type === "type" && action.name === "probe");
    if (isAwaited) return;
    // Only a change from elsewhere, such as Back, may replace what is being typed.
    if (settings.probe !== shown && (field.value === shown || !field.matches(":focus")))
      field.value = settings.probe;
    const isNew = settings.probe !== shown;
    shown = settings.probe;
    setText(reading, typed.probe?.words ?? "");
    reading.className = typed.probe && !typed.probe.at ? "svm-complaint" : "";
    if (isNew) bringIntoSight();
  }

  /** The reading for many classes is long. Only the panel scrolls, and not the page. */
  function bringIntoSight() {
    const panel = /** @type {HTMLElement} */ (root.parentElement);
    const below = root.getBoundingClientRect().bottom - panel.getBoundingClientRect().bottom;
    if (below > 0) panel.scrollTop += below + SHADOW;
  }

  return { root, update };
}
