// Showing the board to others: copying its link, and presenting it.

import { button, element } from "./dom.js";

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

/** @param {import("./editor.js").Editor} editor @param {import("./notices.js").Notices} notices */
export function createSharing(editor, notices) {
  const { store } = editor;
  // The link must include the last edit, so a click waits for the commit.
  let wantsLink = false;
  const requestLink = () => {
    wantsLink = true;
    editor.changed();
  };
  const toggle = () => store.act({ type: "set", name: "present", value: !store.settings.present });
  const present = button("screen", "Present", toggle, {
    help: "Large type and thick lines. Arrow keys or a clicker go through the steps; Esc leaves.",
    labelled: true,
  });
  const root = element(
    "div",
    { class: "svm-group svm-sharing", role: "group", "aria-label": "Share" },
    button("link", "Copy link", requestLink, { labelled: true }),
    present,
  );

  function update() {
    const { hide, lesson, present: isPresenting } = store.settings;
    root.hidden = hide.includes("share") && !lesson && !isPresenting;
    present.ariaPressed = String(isPresenting);
    if (wantsLink && store.pending.length === 0) {
      wantsLink = false;
      copyLink(store.committed.link, notices);
    }
  }
  return { root, update };
}

/** @param {Committed["link"]} link @param {import("./notices.js").Notices} notices */
async function copyLink({ query, omission }, notices) {
  const address = `${location.origin}${location.pathname}?${query}`;
  const caveat = omission ? [omission] : [];
  try {
    await navigator.clipboard.writeText(address);
    notices.show(["Link copied.", ...caveat], { fades: !omission });
  } catch {
    // Browsers withhold the clipboard from plain-HTTP hosts, as on a classroom's network.
    const field = element("input", { type: "text", readonly: "", value: address, "aria-label": "Link" });
    notices.show(["Press Ctrl+C to copy the link.", field, ...caveat]);
    field.select();
  }
}

/** @param {HTMLElement} root @param {import("./store.js").Store} store @param {AbortSignal} signal */
export function listenToClicker(root, store, signal) {
  // A control reached by Tab keeps its own keys. One that was merely clicked gives them up.
  let hasTabbed = false;
  document.addEventListener("pointerdown", () => (hasTabbed = false), { capture: true, signal });

  /** @param {KeyboardEvent} event */
  function press(event) {
    hasTabbed ||= event.key === "Tab";
    const inUse = hasTabbed ? "input, [tabindex='0']" : "[type=text], [type=number]";
    const isTaken = event.target instanceof Element && event.target.matches(inUse);
    if (!store.settings.present || event.altKey || event.ctrlKey || event.metaKey) return;
    if (isTaken && !event.key.startsWith("Page")) return;
    if (event.key === "Escape") store.act({ type: "set", name: "present", value: false });
    const stepper = root.querySelector(`[data-role="${STEP_KEYS[event.key]}"]`);
    if (!(stepper instanceof HTMLElement)) return;
    event.preventDefault();
    event.stopPropagation();
    stepper.click();
  }
  document.addEventListener("keydown", press, { capture: true, signal });
}
