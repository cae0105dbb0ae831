// Fetching the parts that release.py has packed.

/** The site's folder. This file is in assets/<release>/web/site/. */
export const ROOT = new URL("../../../../", import.meta.url);

/** @param {Part} part @param {(bytes: number) => void} onBytes @param {string} type */
export async function fetchPart({ path }, onBytes = () => {}, type = "") {
  const reply = await fetch(new URL(path, ROOT));
  if (!reply.ok || !reply.body) throw new Error(`${path}: ${reply.status}`);
  const stream = reply.body.pipeThrough(
    new TransformStream({
      transform(chunk, onward) {
        onBytes(chunk.length);
        onward.enqueue(chunk);
      },
    }),
  );
  return new Response(stream.pipeThrough(new DecompressionStream("gzip")), {
    headers: { "Content-Type": type },
  });
}
