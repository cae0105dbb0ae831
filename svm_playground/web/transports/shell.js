// Runs in the page's head, before Streamlit does.

import { writeAddress } from "../address.js";
import { isEmbedded } from "../embed.js";

// Told where its server is, Streamlit does not first try /duality/_stcore and fail.
// Like its own files, the server is in the page's folder, whatever prefix a proxy has put before that.
Object.assign(window, { __streamlit: { BACKEND_BASE_URL: new URL(".", location.href).href } });

history.pushState = writeAddress;

if (isEmbedded) {
  document.documentElement.classList.add("svm-embedded");
  // Streamlit drops embed=1 when it changes page.
  history.replaceState = writeAddress;
  // Streamlit's dialog about a lost connection would take the focus from the page around the frame.
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    if (document.hasFocus()) focus.call(this, options);
  };
}
