// Words for a file over the limit. Streamlit's uploader only turns it red, and tells the server nothing.

const UPLOADER = "[data-testid=stFileUploader]";

/** @param {number} limit In bytes. @param {(reason: string, isTable: boolean) => void} say @param {AbortSignal} signal */
export function explainLargeFiles(limit, say, signal) {
  /** @param {Event} event */
  function check(event) {
    const { target } = event;
    if (!(target instanceof Element && target.closest(UPLOADER))) return;
    const input = target instanceof HTMLInputElement ? target : null;
    const file = (event instanceof DragEvent ? event.dataTransfer : input)?.files?.[0];
    if (!file || file.size <= limit) return;
    event.preventDefault();
    event.stopPropagation();
    if (input) input.value = "";
    // Streamlit would otherwise go on showing that a file hovers over it.
    target.dispatchEvent(new DragEvent("dragleave", { bubbles: true }));
    const megabytes = (/** @type {number} */ bytes) => `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MB`;
    const sizes = `it has ${megabytes(file.size)}, and the limit is ${megabytes(limit)}`;
    const isTable = target.closest(".st-key-bring") !== null;
    const reason = isTable
      ? `is too large: ${sizes}. Save a copy with fewer rows or columns.`
      : "is too large to be a scene file.";
    say(`“${file.name}” ${reason}`, isTable);
  }
  for (const type of ["change", "drop"]) addEventListener(type, check, { capture: true, signal });
}
