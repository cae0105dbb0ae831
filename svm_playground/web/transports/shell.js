// Runs in the page's head, before Streamlit does.

import { isEmbedded, withEmbed } from "../embed.js";

// Told where its server is, Streamlit does not first try /duality/_stcore and fail.
// Like its own files, the server is in the page's folder, whatever prefix a proxy has put before that.
Object.assign(window, { __streamlit: { BACKEND_BASE_URL: new URL(".", location.href).href } });

/** @param {string | URL} address */
function sceneAt(address) {
  const url = new URL(address, location.href);
  url.searchParams.delete("kept");
  return url.href;
}

// A typed link or a page switch leaves an address without a scene, which the app then completes, and a reload
// renames the kept record. Left in the history, such addresses would make Back lose the scene, or lead nowhere.
history.pushState = (...entry) => {
  const isComplete = new URLSearchParams(location.search).has("v");
  const isStep = isComplete && sceneAt(entry[2] ?? "") !== sceneAt(location.href);
  History.prototype[isStep ? "pushState" : "replaceState"].apply(history, entry);
};

if (isEmbedded) {
  document.documentElement.classList.add("svm-embedded");
  // A frame shares its history with the page around it. And Streamlit drops embed=1 when it changes page.
  history.pushState = history.replaceState = (state, unused, address) =>
    History.prototype.replaceState.call(history, state, unused, withEmbed(address ?? location.href));
  // Streamlit's dialog about a lost connection would take the focus from the page around the frame.
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}
