// The words and figures around the plot. Python writes them; this places them.

import { element, setText } from "./dom.js";

/** @param {import("./store.js").Store} store */
export function createReadout(store) {
  const tiles = store.frame.headline.map(() => [element("dt"), element("dd"), element("dd")]);
  const headline = element(
    "dl",
    { class: "svm-headline" },
    ...tiles.map((parts) => element("div", {}, ...parts)),
  );
  const sentence = element("p", { class: "svm-sentence", "data-testid": "sentence" });
  const formula = element("p", { class: "svm-formula" });

  function update() {
    const { frame, settings } = store;
    frame.headline.forEach((figure, tile) => {
      figure.forEach((text, part) => {
        setText(tiles[tile][part], text);
      });
    });
    headline.hidden = settings.hide.includes("figures");
    headline.dataset.optimal = String(frame.fit?.optimal);
    setText(formula, frame.formula.join("\n"));
    setText(sentence, frame.sentence);
    // In a lesson these would give the answer away before the question is asked.
    formula.hidden = Boolean(settings.lesson) && headline.hidden;
    sentence.style.visibility = formula.hidden && frame.fit?.optimal ? "hidden" : "";
    sentence.classList.toggle("svm-hint", !frame.fit?.optimal);
  }

  return { headline, sentence, formula, update };
}
