// The part of a class link's dialog that chooses what the student must work out.

import { element, setText } from "../dom.js";

/** What was ticked and typed. It outlasts the dialog and the page. @type {Pick<LinkDraft, "ask" | "askPoint" | "askAt">} */
const typed = {};

/** @param {(label: string, input: HTMLInputElement) => HTMLElement} labelled */
export function createAsking(labelled) {
  const point = element("input", { type: "text", inputmode: "numeric" });
  const place = element("input", { type: "text", maxlength: 100 });
  const details = {
    alpha: labelled("Number of the point", point),
    prediction: labelled("Predict at", place),
  };
  const parts = element("fieldset");
  const flaw = element("p", { class: "svm-caution", role: "alert" });
  const root = element(
    "div",
    { class: "svm-asking", hidden: "" },
    parts,
    element("div", {}, ...Object.values(details)),
    flaw,
  );
  /** @type {string[]} */
  let ask = [];
  let offered = "";

  root.addEventListener("input", ({ target }) => {
    if (target === point) typed.askPoint = point.value;
    else if (target === place) typed.askAt = place.value;
    else
      typed.ask = ask = [...parts.querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : []));
  });

  /** @param {Frame["settings"]} settings */
  function open(settings) {
    // A question that is on the screen is the one to pass on.
    const given = settings.ask.length ? {} : typed;
    ask = given.ask ?? settings.ask;
    point.value = given.askPoint ?? String(settings.ask_point);
    place.value = given.askAt ?? settings.ask_at;
    offered = "";
  }

  /** @param {ClassLink} made */
  function show({ askable, flaw: words }) {
    if (offered !== JSON.stringify(askable)) {
      const boxes = Object.entries(askable).map(([value, label]) =>
        labelled(
          label,
          Object.assign(element("input", { type: "checkbox", value }), { checked: ask.includes(value) }),
        ),
      );
      parts.replaceChildren(element("legend", {}, "Hide the solution, and ask for"), ...boxes);
    }
    offered = JSON.stringify(askable);
    for (const [part, field] of Object.entries(details)) field.hidden = !ask.includes(part);
    setText(flaw, words);
    [root.hidden, flaw.hidden] = [offered === "{}", !words];
  }
  return { root, open, show, draft: () => ({ ask, askPoint: point.value, askAt: place.value }) };
}
