// Showing the board to others: copying its link, and presenting it.

import { button, element } from "../dom.js";
import { textButton } from "./dialog.js";
import { createKeptDialog } from "./kept-dialog.js";
import { createLinkDialog, lacksConsent } from "./link-dialog.js";

/** @type {Record<string, string>} */
const STEP_KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

/** @param {import("../canvas/editor.js").Editor} editor @param {import("../notices.js").Notices} notices */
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

  const dialogs = { link: createLinkDialog(store, editor.changed), kept: createKeptDialog(store) };
  let requestsSeen = store.committed.dialog[1];

  /** A link without the points would open other data, so none is copied. */
  function answer() {
    const { link } = store.committed;
    if (link.step || !link.omission) return copyLink(link.copied, notices);
    if (!lacksConsent(store)) return notices.show(["No link was copied.", link.omission]);
    const agree = textButton("Put my data in the link, and copy it", () => {
      store.act({ type: "set", name: "share", value: true });
      requestLink();
    });
    notices.show([
      "A link to this scene must hold your points. Anyone who has it can then read them.",
      agree,
    ]);
  }

  function update() {
    const [dialog, requests] = store.committed.dialog;
    if ((dialog === "link" || dialog === "kept") && requests !== requestsSeen) dialogs[dialog].open();
    requestsSeen = requests;
    dialogs.link.update();
    const { hide, lesson, present: isPresenting } = store.settings;
    root.hidden = hide.includes("share") && !lesson && !isPresenting;
    present.ariaPressed = String(isPresenting);
    if (wantsLink && store.pending.length === 0) {
      wantsLink = false;
      answer();
    }
  }
  return { root, dialogs: Object.values(dialogs).map((dialog) => dialog.root), update };
}

/** @param {string} query @param {import("../notices.js").Notices} notices */
async function copyLink(query, notices) {
  const address = `${location.origin}${location.pathname}?${query}`;
  try {
    await navigator.clipboard.writeText(address);
    notices.show(["Link copied."], { seconds: 2.5 });
  } catch {
    // Browsers withhold the clipboard from plain-HTTP hosts, as on a classroom's network.
    const field = element("input", { type: "text", readonly: "", value: address, "aria-label": "Link" });
    notices.show(["Press Ctrl+C to copy the link.", field]);
    field.select();
  }
}

/** @param {HTMLElement} root @param {import("../store.js").Store} store @param {AbortSignal} signal */
export function listenToClicker(root, store, signal) {
  // A control reached by Tab keeps its own keys. One that was merely clicked gives them up.
  let hasTabbed = false;
  document.addEventListener("pointerdown", () => (hasTabbed = false), { capture: true, signal });

  /** @param {KeyboardEvent} event */
  function press(event) {
    hasTabbed ||= event.key === "Tab";
    const inUse = hasTabbed ? "input, select, [tabindex='0']" : "[type=text], [type=number]";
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
