// Streamlit runs this one file from a blob, on every change of data. It fetches the real modules.

/** @param {Omit<ComponentArguments, "data"> & { data: string }} component */
export default function show(component) {
  const { parentElement } = component;
  /** @type {Promise<typeof import("./streamlit.js")>} */
  const loading = import(new URL("_playground/web/transports/streamlit.js", location.href).href);
  loading
    .then((module) => module.show({ ...component, data: JSON.parse(component.data) }))
    .catch((error) => {
      parentElement.textContent = "The board could not be loaded. Reload the page to try again.";
      console.error(error);
    });
  return () => loading.then((module) => module.remove(parentElement));
}
