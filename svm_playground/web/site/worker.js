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

/** No message reaches a busy worker, but it can see that the page has revoked a ticket. @param {string} ticket */
const isRevoked = (ticket) => !fetchNow(ticket);

/** @param {string} uploader @param {File} file @param {string} ticket */
async function bring(uploader, file, ticket) {
  tell({ reading: file.name });
  const content = python.asBytes(await file.arrayBuffer().catch(() => undefined));
  tab.bring(uploader, file.name, content, () => isRevoked(ticket));
  content?.destroy();
  tell({ reading: null });
}

/** @param {WorkerRequest} request */
async function answer(request) {
  if ("release" in request) {
    python = await startPython(request.release, (done, total) => tell({ progress: [done, total] }));
    return "";
  }
  if ("preview" in request) return tab.preview(request.preview);
  for (const step of request.steps) {
    if (step[0] === "arrive") tab = python.Tab(...step.slice(1), tellInterim);
    else if (step[0] === "bring") await bring(step[1], step[2], step[3]);
    else tab[step[0]](...step.slice(1));
  }
  return tab.screen(() => isRevoked(request.ticket));
}

addEventListener("message", ({ data }) => {
  tell({ began: true });
  answer(data).then(
    (text) => tell({ answer: text }),
    (error) => tell({ failure: String(error) }),
  );
});
