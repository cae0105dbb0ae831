// The list of the work that this browser keeps, and the way to clear it.

import { element, setText } from "../dom.js";
import { listRecords, readRecord } from "./database.js";
import { createDialog, textButton } from "./dialog.js";
import { keeper } from "./keeper.js";

/** @param {import("../store.js").Store} store */
export function createKeptDialog(store) {
  const list = element("div", { class: "svm-kept" });
  const status = element("p", { class: "svm-aside" });
  const clear = textButton("Clear all kept work", () => ask(true));
  const confirm = element(
    "div",
    { class: "svm-actions" },
    element("p", {}, "This deletes all of it, and the scene on the board. It cannot be undone."),
    textButton("Keep it", () => ask(false)),
    textButton("Delete", () => keeper.clear().finally(() => location.replace(location.pathname)), "bad"),
  );
  const root = createDialog(
    "Work kept in this browser",
    element(
      "p",
      {},
      "Your last scene, uploads, drawings, edits and progress in the lessons stay in this browser until you clear them.",
    ),
    status,
    list,
    element("div", { class: "svm-actions" }, clear),
    confirm,
  );

  /** @param {boolean} isAsking */
  function ask(isAsking) {
    [clear.hidden, confirm.hidden] = [isAsking, !isAsking];
    if (isAsking) confirm.querySelector("button")?.focus();
  }

  /** @param {StoredRecord} record */
  function entry({ id, title, detail, time }) {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const made = textButton("", async () => {
      const record = await readRecord(id);
      if (!record) return fill();
      store.act({ type: "reopen", record });
      root.close();
    });
    made.append(element("b", {}, title), element("small", {}, `${detail} · ${when}`));
    return made;
  }

  async function fill() {
    const records = await listRecords().catch(() => null);
    const work = (records ?? []).filter((record) => record.work && !record.isSuperseded);
    list.replaceChildren(...work.map(entry));
    const none = records
      ? "There are no points of your own here yet."
      : "This browser does not let the page keep anything.";
    setText(status, work.length ? "Click one to open it." : none);
  }

  async function open() {
    ask(false);
    await fill();
    root.showModal();
  }
  return { root, open };
}
