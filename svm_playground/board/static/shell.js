// Runs in the page's head, before Streamlit does.

// Told where its server is, Streamlit does not first try /duality/_stcore and fail.
// Like its own files, the server is in the page's folder, whatever prefix a proxy has put before that.
Object.assign(window, { __streamlit: { BACKEND_BASE_URL: new URL(".", location.href).href } });

// A typed link or a page switch leaves an address without a scene, which the app then completes.
// Kept in the history, it would make Back lose the scene, or lead nowhere.
history.pushState = (...entry) => {
  const isComplete = new URLSearchParams(location.search).has("v");
  History.prototype[isComplete ? "pushState" : "replaceState"].apply(history, entry);
};
