// Undoes hosts/streamlit/patches.py.

/** A copy that shares all that has not changed. @param {any} old @param {any} patch @returns {any} */
export function patched(old, patch) {
  if (Array.isArray(patch)) {
    const [start, text] = patch;
    return patch.length === 1 ? patch[0] : old.slice(0, start) + text + old.slice(start + text.length);
  }
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const key in patch) copy[key] = patched(old[key], patch[key]);
  return copy;
}

/** @param {ArrayBuffer} packed */
export async function inflated(packed) {
  const { readable, writable } = new DecompressionStream("deflate");
  const writer = writable.getWriter();
  const [patch] = await Promise.all([new Response(readable).json(), writer.write(packed), writer.close()]);
  return patch;
}
