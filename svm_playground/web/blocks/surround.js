// What stands around the plot on some pages: the tabs of the views, the open view, and a lesson or caption.

import { element } from "../dom.js";
import { bringIntoView } from "../embed.js";
import { loadPlotly } from "../files.js";
import { BlockList } from "./blocks.js";
import { segmentsBlock } from "./controls.js";

/** @param {import("../canvas/editor.js").Editor} editor @param {AbortSignal} signal */
export function createSurround(editor, signal) {
  const { store } = editor;
  const bar = element("div", { class: "svm-bar" });
  const story = new BlockList(element("div", { class: "svm-blocks", "aria-live": "polite" }), {
    editor,
    signal,
  });
  const exhibit = new BlockList(
    element("section", { class: "svm-blocks svm-exhibit", "data-testid": "exhibit", tabindex: -1 }),
    { editor, signal },
  );
  const storyRoot = element("section", { class: "svm-story", "data-testid": "story" }, story.root);
  const tabs = new BlockList(element("div", { class: "svm-tabs" }), {
    editor,
    signal,
    makers: { choice: segmentsBlock },
  });
  bar.append(tabs.root);
  let [views, view, step] = ["", "", ""];
  /** @type {Block[]} */
  let blocks = [];

  /** @param {import("../theme.js").Theme} theme */
  function update(theme) {
    const { frame, committed } = store;
    const { settings } = frame;
    if (views !== Object.keys(committed.views).join()) tabs.clear();
    views = Object.keys(committed.views).join();
    tabs.show(
      [{ kind: "choice", key: "view", label: "View", help: "", options: committed.views, aside: "" }],
      theme,
    );
    tabs.root.hidden = !views.includes(",");
    // Beside a question, the bar still holds More and the ways to share.
    bar.hidden = (tabs.root.hidden && frame.layout !== "beside") || "contents" in committed.views;

    if (view !== settings.view) {
      exhibit.clear();
      blocks = [];
    }
    // A view that is too slow to follow a gesture keeps its last picture, faded, until release.
    blocks = frame.exhibit ?? blocks;
    exhibit.root.classList.toggle("svm-waiting", frame.exhibit === null);
    exhibit.show(blocks, theme);

    // While the class reads the question, so that the chart is not late for the answer.
    if (frame.withheld && settings.view !== "board" && settings.view !== "line") loadPlotly();
    storyRoot.hidden = frame.story.length === 0;
    story.show(frame.story, theme);
    const problem = settings.view === "practice" && settings.seed;
    const latestStep = `${settings.lesson}/${settings.step}/${settings.question}/${problem}`;
    // On a phone the buttons lie far below the start of the next step.
    const start = problem === false ? story.root.firstElementChild : exhibit.root.querySelector("p");
    if (start && step && step !== latestStep) bringIntoView(start, "end");
    [view, step] = [settings.view, latestStep];
  }

  return { bar, exhibit: exhibit.root, story: storyRoot, update };
}
