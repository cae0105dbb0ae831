// The board in a frame: the plot, and beside it one pane at a time. styles/embed.css places them.

import { button, element, icon } from "./dom.js";
import { leaveScrollingToPage } from "./embed-scrolling.js";

/** @typedef {"lesson" | "view" | "controls"} Pane */

const OPEN = "Open in the playground";

/** @param {import("./board.js").Board} board @param {AbortSignal} signal */
export function createEmbedLayout({ root, store, editor, toolbar, surround, readout, controls }, signal) {
  const panel = /** @type {HTMLElement} */ (controls.root.parentElement);
  const sizes = ["(width < 620px)", "(width >= 720px)", "(width >= 1100px)"].map((query) =>
    matchMedia(query),
  );
  const [narrow, roomy, wide] = sizes;
  for (const size of sizes) size.addEventListener("change", editor.changed, { signal });

  /** The visitor's choice, until the lesson's step or the layout changes. @type {Pane | "none" | null} */
  let chosen = null;
  let place = "";
  /** @param {Pane} pane */
  function choose(pane) {
    const closes = pane === "controls" && root.dataset.pane === pane;
    chosen = closes ? (readings()[0] ?? "none") : pane;
    editor.changed();
  }
  /** @param {Pane} pane @param {string} label */
  function tab(pane, label) {
    const made = element("button", { type: "button" }, label);
    made.addEventListener("click", () => choose(pane));
    return made;
  }
  const buttons = {
    lesson: tab("lesson", "Lesson"),
    view: tab("view", "View"),
    controls: button("sliders", "Controls", () => choose("controls"), { labelled: true }),
  };
  const panes = element(
    "div",
    { class: "svm-group svm-panes", role: "group", "aria-label": "Beside the plot" },
    ...Object.values(buttons),
  );
  const link = element(
    "a",
    { class: "svm-open", target: "_blank", rel: "noopener", title: OPEN, "aria-label": OPEN },
    element("span", {}, OPEN),
    icon("leave"),
  );
  const top = element("div", { class: "svm-top" }, toolbar.root, element("div", {}, panes, link));
  surround.story.after(top);
  panel.prepend(surround.bar);
  root.dataset.embed = "true";
  leaveScrollingToPage(root);

  /** The panes with something to read. A wide frame has a column for the lesson. @returns {Pane[]} */
  function readings() {
    const { layout, settings } = store.frame;
    /** @type {Pane[]} */
    const lesson = settings.lesson && !wide.matches ? ["lesson"] : [];
    return layout === "beside" || layout === "above" ? [...lesson, "view"] : lesson;
  }

  function update() {
    const { layout, settings, fit, controls: rows } = store.frame;
    const latest = `${layout} ${settings.lesson}/${settings.step}/${settings.question}`;
    if (latest !== place) chosen = null;
    place = latest;

    const toRead = readings();
    const offered = [...toRead, "controls", ...(toRead.length ? [] : ["none"])];
    const usual = toRead[0] ?? (roomy.matches && layout === "board" && rows.length ? "controls" : "none");
    const pane = chosen && offered.includes(chosen) ? chosen : usual;
    root.dataset.pane = pane;
    for (const [name, made] of Object.entries(buttons)) {
      made.hidden = !offered.includes(name);
      made.ariaPressed = String(name === pane);
    }
    panes.hidden = layout === "none";

    const before = narrow.matches ? controls.root : top;
    if (before.nextSibling !== readout.headline) before.after(readout.headline);
    // Making room for a warning moves the points, so it waits for the end of a gesture.
    if (!editor.isPressed && !store.pending.length) root.dataset.trouble = String(!fit?.optimal);

    link.href = `${location.origin}${location.pathname}?${store.committed.link.query}`;
  }

  return { panel, update };
}
