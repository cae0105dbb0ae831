// The service worker: it keeps one whole release, so that the site works without a network.

/** Publishing fills this in. */
const RELEASE = KEPT_FILES;
const PATIENCE_MS = 3000;
const service = /** @type {ServiceScope} */ (/** @type {unknown} */ (self));
const root = service.registration.scope;
// Several sites can share an origin, and so its caches.
const prefix = `svm-playground ${root} `;
const cacheName = prefix + RELEASE.folder;

async function keepRelease() {
  const cache = await caches.open(cacheName);
  for (const file of RELEASE.files) {
    const isByContent = file.startsWith("assets/");
    const known = isByContent && (await caches.match(root + file));
    const reply = known || (await fetch(root + file, { cache: isByContent ? "force-cache" : "no-cache" }));
    if (!reply.ok) throw new Error(`${file}: ${reply.status}`);
    await cache.put(root + file, reply);
  }
  for (const page of RELEASE.pages) {
    const address = root + (page && `${page}/`);
    const text = await (await fetch(address, { cache: "no-cache" })).text();
    if (!text.includes(RELEASE.folder)) throw new Error(`${address} is of another release.`);
    await cache.put(address, new Response(text, { headers: { "Content-Type": "text/html" } }));
  }
  await service.skipWaiting();
}

/** An open tab may still need the release before this one. */
async function dropOlderReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** The latest page if the host answers in time, or else the kept one. @param {Request} request @param {string} kept */
async function openPage(request, kept) {
  const latest = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const reply = await Promise.race([latest, late]).catch(() => null);
  if (reply instanceof Response && reply.status < 500) return reply;
  return (await caches.match(kept, { cacheName })) ?? latest;
}

service.addEventListener("install", (event) => event.waitUntil(keepRelease()));
service.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
service.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url
    .split(/[?#]/)[0]
    .replace(root, "")
    .replace(/index\.html$/, "");
  // Any page can show any other, but its relative addresses must suit the folder that it seems to lie in.
  if (request.mode === "navigate" && RELEASE.pages.includes(path.replace(/\/$/, "")))
    event.respondWith(openPage(request, root + (path.endsWith("/") ? path : "")));
  else if (path.startsWith("assets/"))
    event.respondWith(caches.match(root + path).then((kept) => kept ?? fetch(request)));
  else if (RELEASE.files.includes(path)) event.respondWith(openPage(request, root + path));
});
