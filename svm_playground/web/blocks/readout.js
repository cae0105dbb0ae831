// The words and figures around the plot. Python writes them; this places them.

import { element } from "../dom.js";
import { explain, setWords } from "../words.js";
import { BlockList } from "./blocks.js";

/** A formula's index may hang this many pixels below its line. */
const OVERHANG = 8;

/** @param {HeadlineFigure} figure */
const makeTile = ({ label, term }) =>
  element("div", {}, explain(element("dt", {}, label), term), element("dd"), element("dd"));

/** @param {import("../canvas/editor.js").Editor} editor @param {AbortSignal} signal */
export function createReadout(editor, signal) {
  const { store } = editor;
  const headline = element("dl", { class: "svm-headline" });
  const words = element("p");
  const remedies = new BlockList(element("div", { class: "svm-remedies" }), { editor, signal });
  const sentence = element("div", { class: "svm-sentence", "data-testid": "sentence" }, words, remedies.root);
  const formula = element("p", { class: "svm-formula" });

  let shownLabels = "";

  /** @param {import("../theme.js").Theme} theme @param {boolean} hasMore Whether More is unfolded. */
  function update(theme, hasMore) {
    const { frame, settings } = store;
    const labels = frame.headline.map(({ label }) => label).join();
    if (labels !== shownLabels) headline.replaceChildren(...frame.headline.map(makeTile));
    shownLabels = labels;
    frame.headline.forEach(({ value, detail, isExtra }, place) => {
      const tile = /** @type {HTMLElement} */ (headline.children[place]);
      tile.hidden = isExtra && !hasMore;
      setWords(tile.children[1], value);
      setWords(tile.children[2], detail);
    });
    headline.hidden = settings.hide.includes("figures") || frame.withheld;
    headline.dataset.optimal = String(frame.fit?.optimal);
    setWords(
      formula,
      frame.formula.flatMap((line, place) => [...(place ? ["\n"] : []), ...[line].flat()]),
    );
    setWords(words, frame.sentence);
    remedies.show(frame.remedies, theme);
    // In a lesson these would give the answer away before the question is asked.
    const isQuiet = Boolean(settings.lesson) && headline.hidden;
    formula.hidden = isQuiet || !hasMore;
    sentence.style.visibility = frame.withheld || (isQuiet && frame.fit?.optimal) ? "hidden" : "";
    sentence.classList.toggle("svm-hint", !frame.fit?.optimal);
  }

  let measuredFor = "";

  /** The sentence grows to show all its words. It keeps that height, so the plot does not jump to and fro. */
  function makeRoom() {
    if (editor.isPressed) return;
    const setting = `${sentence.offsetWidth} ${shownLabels}`;
    if (setting !== measuredFor) sentence.style.removeProperty("--svm-longest");
    measuredFor = setting;
    if (sentence.scrollHeight > sentence.clientHeight + OVERHANG)
      sentence.style.setProperty("--svm-longest", `${sentence.scrollHeight}px`);
  }

  return { headline, sentence, formula, update, makeRoom };
}
