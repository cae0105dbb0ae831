// The browser's own store of records and their parts, in IndexedDB. docs/scenes.md gives the format.

const MOST_LISTED = 50;
// These are no longer listed, but an open tab or an address in the history may still name them.
const MOST_SUPERSEDED = 100;

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * Does the work in one transaction.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(records: IDBObjectStore, parts: IDBObjectStore) => Promise<Result>} work
 */
async function transact(mode, work) {
  if (!opened) {
    const request = indexedDB.open("svm-playground", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("records", { keyPath: "id" });
      request.result.createObjectStore("parts");
    };
    opened = result(request).then((database) => {
      // Clearing the site's data closes the connection.
      database.onclose = database.onversionchange = () => {
        database.close();
        opened = null;
      };
      return database;
    });
  }
  const transaction = (await opened).transaction(["records", "parts"], mode);
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const working = work(transaction.objectStore("records"), transaction.objectStore("parts"));
  return (await Promise.all([working, done]))[0];
}

/** @param {IDBObjectStore} records @returns {Promise<StoredRecord[]>} */
const newestFirst = async (records) => (await result(records.getAll())).sort((a, b) => b.time - a.time);

export const listRecords = () => transact("readonly", newestFirst);

/** @param {string} id @returns {Promise<KeptRecord | null>} */
export const readRecord = (id) =>
  transact("readonly", async (records, parts) => {
    /** @type {StoredRecord | undefined} */
    const record = await result(records.get(id));
    if (!record) return null;
    const texts = Object.values(record.parts).map(async (name) => [name, await result(parts.get(name))]);
    return { ...record, texts: Object.fromEntries(await Promise.all(texts)) };
  });

/** @param {KeptRecord} latest */
export const writeRecord = ({ texts, ...latest }) =>
  transact("readwrite", async (records, parts) => {
    const others = (await newestFirst(records)).filter((record) => record.id !== latest.id);
    const time = Math.max(Date.now(), (others[0]?.time ?? 0) + 1);
    /** @type {StoredRecord[]} */
    const kept = [{ ...latest, time, isSuperseded: false }];
    records.put(kept[0]);
    for (const record of others) {
      // The same points from a link have no file, and do not replace those that have one.
      const hasNoMore = [undefined, latest.parts.file].includes(record.parts.file);
      if (record.work === latest.work && hasNoMore && !record.isSuperseded)
        records.put(Object.assign(record, { isSuperseded: true }));
      // A scene with no points of the visitor's own serves only as the last scene.
      const room = !record.work ? 0 : record.isSuperseded ? MOST_SUPERSEDED : MOST_LISTED;
      if (kept.filter((other) => other.isSuperseded === record.isSuperseded).length < room) kept.push(record);
      else records.delete(record.id);
    }
    const stored = await dropUnusedParts(parts, kept);
    for (const [name, text] of Object.entries(texts)) if (!stored.includes(name)) parts.put(text, name);
  });

/** @param {IDBObjectStore} parts @param {StoredRecord[]} records */
async function dropUnusedParts(parts, records) {
  const used = new Set(records.flatMap((record) => Object.values(record.parts)));
  const stored = await result(parts.getAllKeys());
  for (const name of stored) if (!used.has(String(name))) parts.delete(name);
  return stored;
}

export const clearRecords = () =>
  transact("readwrite", async (records, parts) => {
    records.clear();
    parts.clear();
  });
