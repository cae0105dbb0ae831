// The Web Worker: it answers python.js with the Tab of hosts/site/tab.py, one request at a time.

import { fetchNow, startPython } from "./runtime.js";

/** @type {Awaited<ReturnType<typeof startPython>>} */
let python;
/** @type {any} */
let tab;

/** @param {WorkerNews} news */
const tell = (news) => postMessage(news);

/** @param {string} interim */
const tellInterim = (interim) => tell({ interim });

/** @param {WorkerRequest} request */
async function answer(request) {
  if ("release" in request) {
    python = await startPython(request.release, (done, total) => tell({ progress: [done, total] }));
    return "";
  }
  if ("preview" in request) return tab.preview(request.preview);
  for (const step of request.steps) {
    if (step[0] === "arrive") tab = python.Tab(...step.slice(1), tellInterim);
    else if (step[0] === "bring") {
      const content = python.asBytes(await step[2].arrayBuffer().catch(() => undefined));
      tab.bring(step[1], step[2].name, content);
      content?.destroy();
    } else tab[step[0]](...step.slice(1));
  }
  // No message reaches a busy worker, but it can see that the page has revoked the ticket.
  return tab.screen(() => !fetchNow(request.ticket));
}

addEventListener("message", ({ data }) => {
  tell({ began: true });
  answer(data).then(
    (text) => tell({ answer: text }),
    (error) => tell({ failure: String(error) }),
  );
});
