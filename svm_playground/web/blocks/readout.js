// The words and figures around the plot. Python writes them; this places them.

import { element, setText } from "../dom.js";
import { BlockList } from "./blocks.js";

/** @param {import("../canvas/editor.js").Editor} editor @param {AbortSignal} signal */
export function createReadout(editor, signal) {
  const { store } = editor;
  const tiles = store.frame.headline.map(() => [element("dt"), element("dd"), element("dd")]);
  const headline = element(
    "dl",
    { class: "svm-headline" },
    ...tiles.map((parts) => element("div", {}, ...parts)),
  );
  const words = element("p");
  const remedies = new BlockList(element("div", { class: "svm-remedies" }), { editor, signal });
  const sentence = element("div", { class: "svm-sentence", "data-testid": "sentence" }, words, remedies.root);
  const formula = element("p", { class: "svm-formula" });

  /** @param {import("../theme.js").Theme} theme */
  function update(theme) {
    const { frame, settings } = store;
    frame.headline.forEach((figure, tile) => {
      figure.forEach((text, part) => {
        setText(tiles[tile][part], text);
      });
    });
    headline.hidden = settings.hide.includes("figures") || frame.withheld;
    headline.dataset.optimal = String(frame.fit?.optimal);
    setText(formula, frame.formula.join("\n"));
    setText(words, frame.sentence);
    remedies.show(frame.remedies, theme);
    // In a lesson these would give the answer away before the question is asked.
    formula.hidden = Boolean(settings.lesson) && headline.hidden;
    sentence.style.visibility = frame.withheld || (formula.hidden && frame.fit?.optimal) ? "hidden" : "";
    sentence.classList.toggle("svm-hint", !frame.fit?.optimal);
  }

  return { headline, sentence, formula, update };
}
