// Streamlit runs this one file from a blob, on every change of data. It fetches the real modules.

/** @param {ComponentArguments} component */
export default function show(component) {
  const { data, parentElement } = component;
  /** @type {Promise<typeof import("./mount.js")>} */
  const loading = import(`${location.origin}${data.prefix}/static/mount.js`);
  loading
    .then((module) => module.show(component))
    .catch((error) => {
      parentElement.textContent = "The board could not be loaded. Reload the page to try again.";
      console.error(error);
    });
  return () => loading.then((module) => module.remove(parentElement));
}
