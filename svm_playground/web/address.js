// How a new address enters the browser's history, on any host.

import { isEmbedded, withEmbed } from "./embed.js";

/** The query names the page too. Streamlit may write it before it writes the path. @param {string | URL} address */
function sceneAt(address) {
  const url = new URL(address, location.href);
  url.searchParams.delete("kept");
  return url.search;
}

/**
 * A typed link or a page switch leaves an address without a scene, which the app then completes, and a reload
 * renames the kept record. Left in the history, such addresses would make Back lose the scene, or lead nowhere.
 * An embed adds no entry at all, since it shares its history with the page around it.
 * @type {History["pushState"]}
 */
export function writeAddress(state, unused, address) {
  const target = address ?? location.href;
  const isComplete = new URLSearchParams(location.search).has("v");
  const isStep = !isEmbedded && isComplete && sceneAt(target) !== sceneAt(location.href);
  const write = History.prototype[isStep ? "pushState" : "replaceState"];
  write.call(history, state, unused, isEmbedded ? withEmbed(target) : target);
}
