// The card that explains a term on hover, focus or tap, with a link to its lesson.

import { element, setText } from "./dom.js";
import { setWords } from "./words.js";

const [SHOW_MS, HIDE_MS, GAP] = [350, 250, 6];

/** @param {HTMLElement} root @param {import("./store.js").Store} store @param {AbortSignal} signal */
export function createGlossary(root, store, signal) {
  const [title, sentence, lesson] = [element("b"), element("p"), element("a")];
  const id = `svm-term-${Math.random().toString(36).slice(2)}`;
  const card = element("div", { class: "svm-term-card", popover: "manual", role: "note", id });
  card.append(title, sentence, lesson);
  root.append(card);
  /** The term that is explained. @type {HTMLElement | null} */
  let anchor = null;
  /** The one under the pointer. @type {HTMLElement | null} */
  let hovered = null;
  let [timer, query] = [0, ""];

  /** @param {EventTarget | null} target @returns {HTMLElement | null} */
  const termAt = (target) =>
    target instanceof Element && !target.closest("button, .svm-term-card")
      ? target.closest("[data-term]")
      : null;

  /** @param {HTMLElement | null} term */
  function show(term) {
    clearTimeout(timer);
    anchor?.removeAttribute("aria-describedby");
    const explanation = term?.isConnected && store.committed.glossary[term.dataset.term ?? ""];
    anchor = explanation ? term : null;
    if (card.isConnected) card.togglePopover(Boolean(explanation));
    if (!term || !explanation) return;
    term.setAttribute("aria-describedby", id);
    setWords(title, explanation.title);
    setWords(sentence, explanation.sentence);
    setText(lesson, `${explanation.lesson} →`);
    query = explanation.query;
    lesson.href = new URL(`lessons?${query}`, location.href).href;
    // The link would only restart the step that is open.
    lesson.hidden = `${store.committed.link.step}&`.startsWith(`${query}&`);
    place(card, term);
  }

  /** @param {HTMLElement | null} term @param {number} delay */
  function showLater(term, delay) {
    clearTimeout(timer);
    timer = setTimeout(() => show(term), delay);
  }

  /** @template {keyof DocumentEventMap} Type @param {Type} type @param {(event: DocumentEventMap[Type]) => void} listener */
  const on = (type, listener) => document.addEventListener(type, listener, { capture: true, signal });
  /** @param {EventTarget | null} target */
  const isOnCard = (target) => target instanceof Node && card.contains(target);
  /** Its tap or click is meant for the control. @param {HTMLElement | null} term */
  const isControl = (term) =>
    Boolean(term?.closest("label:has(input)") ?? term?.querySelector("input:enabled"));

  on("pointermove", ({ target, pointerType, buttons }) => {
    if (pointerType === "touch" || buttons) return;
    const term = isOnCard(target) ? card : termAt(target);
    if (term === hovered) return;
    hovered = term;
    if (term === card) clearTimeout(timer);
    else showLater(term, term ? SHOW_MS : HIDE_MS);
  });
  on("pointerdown", ({ target }) => isOnCard(target) || show(null));
  on("click", ({ target }) => {
    const term = termAt(target);
    if (term && !isControl(term)) show(term);
  });
  on("focusin", ({ target }) => {
    if (!isOnCard(target))
      show(target instanceof Element && target.matches(":focus-visible") ? termAt(target) : null);
  });
  on("scroll", () => (anchor?.contains(document.activeElement) ? place(card, anchor) : anchor && show(null)));
  on("keydown", (event) => {
    const [term, isInside] = [anchor, isOnCard(event.target)];
    if (!term) return;
    if (event.key === "Enter" && event.target === term) lesson.focus();
    else if (event.key === "Tab" && isInside) return term.focus();
    else if (event.key === "Escape") {
      if (isInside) term.focus();
      show(null);
    } else return;
    event.preventDefault();
    event.stopImmediatePropagation();
  });
  lesson.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    show(null);
    store.act({ type: "open", query });
  });

  return {
    /** Close the card of a term that has left the page. */
    update: () => anchor && !anchor.isConnected && show(null),
  };
}

/** Under the term; but beside a column of controls, so that it covers none. @param {HTMLElement} card @param {HTMLElement} term */
function place(card, term) {
  const { offsetWidth: width, offsetHeight: height } = card;
  const box = term.getBoundingClientRect();
  const panel = term.closest(".svm-panel")?.getBoundingClientRect();
  const isBeside = panel && panel.left > 2 * width;
  const below = box.bottom + GAP + height < innerHeight ? box.bottom + GAP : box.top - GAP - height;
  const [left, top] = isBeside ? [panel.left - GAP - width, box.top - GAP] : [box.left, below];
  card.style.left = `${Math.max(Math.min(left, innerWidth - width - GAP), GAP)}px`;
  card.style.top = `${Math.max(Math.min(top, innerHeight - height - GAP), GAP)}px`;
}
