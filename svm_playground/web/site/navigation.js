// The address and the row of pages. Changing page loads nothing, so Python and the Scene stay.

import { writeAddress } from "../address.js";
import { ROOT } from "./parts.js";

const links = [...document.querySelectorAll("nav a")].filter((link) => link instanceof HTMLAnchorElement);

/** The page and the query in the address bar. @returns {[string, string]} */
export function place() {
  const [folder] = location.pathname.slice(ROOT.pathname.length).split("/");
  return [links.some((link) => link.dataset.page === folder) ? folder : "", location.search.slice(1)];
}

/** @param {string} page */
function mark(page) {
  for (const link of links) {
    link.ariaCurrent = link.dataset.page === page ? "page" : null;
    if (link.ariaCurrent) document.title = page ? `${link.textContent} · SVM Playground` : "SVM Playground";
  }
}

/** @param {TabScreen} screen */
export function showPlace({ page, query }) {
  mark(page);
  const address = new URL(`${page}?${query}`, ROOT).href;
  if (address !== location.href) writeAddress(null, "", address);
}

/** @param {(step: Step) => void} take */
export function listenToNavigation(take) {
  const [page] = place();
  // A host serves /duality as /duality/. Without the slash, a link reads as it does on the server.
  history.replaceState(null, "", new URL(page + location.search, ROOT));
  mark(page);
  for (const link of links) {
    const { page = "" } = link.dataset;
    link.href = new URL(page, ROOT).href;
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      mark(page);
      take(["enter", page]);
    });
  }
  addEventListener("popstate", () => take(["follow", ...place()]));
}
