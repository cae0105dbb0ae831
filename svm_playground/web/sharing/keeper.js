// Keeps the records that the server sends, and finds those that it asks back. keeping.py is the other end.

import { isEmbedded } from "../embed.js";
import { clearRecords, listRecords, readRecord, writeRecord } from "./database.js";
import { forgetProgress } from "./progress.js";

export const LAST = "last";
const TAB_KEY = "svm-playground-tiles";

class Keeper {
  /** An embed is not the visitor's playground, and shares the browser's store with its neighbours. */
  #usesStore = !isEmbedded;
  /** This page's records, by id. They outlive the server even where the browser stores nothing. @type {Map<string, KeptRecord>} */
  #records = new Map();
  /** The id of this page's latest record of each data set. @type {Map<string, string>} */
  #latest = new Map();
  #newest = "";
  #isCleared = false;
  /** Called when the browser first refuses to store something. @type {() => void} */
  onFailure = () => {};
  #hasFailed = false;

  /** The large parts that the server need not send again. */
  get held() {
    return [...this.#records.values()].flatMap(({ parts: { scene, ...large } }) => Object.values(large));
  }

  /** @param {KeptRecord[]} records The last is the scene on the board. */
  keep(records) {
    if (this.#isCleared || !records.length) return;
    const known = Object.assign({}, ...[...this.#records.values(), ...records].map(({ texts }) => texts));
    const before = this.#records;
    this.#records = new Map();
    for (const { texts, ...record } of records) {
      const names = Object.values(record.parts);
      // A part that this page has let go comes again, once the server hears of that.
      if (!names.every((name) => name in known)) continue;
      const whole = { ...record, texts: Object.fromEntries(names.map((name) => [name, known[name]])) };
      this.#records.set(record.id, whole);
      this.#latest.set(record.data, record.id);
      const { texts: _, ...old } = before.get(record.id) ?? {};
      const movesUp = record.id === records.at(-1)?.id && record.id !== this.#newest;
      if (movesUp || JSON.stringify(old) !== JSON.stringify(record)) this.#write(whole);
    }
  }

  /** @param {KeptRecord} record */
  async #write(record) {
    this.#newest = record.id;
    if (!this.#usesStore) return;
    try {
      sessionStorage.setItem(TAB_KEY, JSON.stringify({ ...this.#ofThisTab(), [record.data]: record.id }));
      await writeRecord(record);
    } catch {
      if (!this.#hasFailed && record.work) this.onFailure();
      this.#hasFailed ||= Boolean(record.work);
    }
  }

  /** Like `#latest`, but it outlasts a reload. @returns {Record<string, string>} */
  #ofThisTab() {
    return JSON.parse(sessionStorage.getItem(TAB_KEY) ?? "{}");
  }

  /** The answer to the server's request, or null if there is nothing to say. @param {Recall} request @returns {Promise<Restore | null>} */
  async recall({ scene: wanted, tiles: names }) {
    if (!wanted && !names.length) return null;
    const stored = this.#usesStore ? await listRecords().catch(() => []) : [];
    /** @param {string} id */
    const read = (id) => (this.#usesStore ? readRecord(id).catch(() => null) : null);
    /** @param {string | undefined} id */
    const find = async (id) => (id ? (this.#records.get(id) ?? (await read(id))) : null);
    /** This tab's own work comes before another tab's. @param {string} name */
    const ofTile = async (name) =>
      (await find(this.#latest.get(name) ?? (stored.length ? this.#ofThisTab()[name] : undefined))) ??
      find(stored.find((record) => record.data === name && record.work)?.id);

    const scene = await find(wanted === LAST ? stored[0]?.id : wanted);
    if (scene) this.#records.set(scene.id, scene);
    const tiles = await Promise.all(names.filter((name) => name !== scene?.data).map(ofTile));
    const found = tiles.filter((record) => record !== null).filter((record) => record.work);
    const isAwaited = wanted && wanted !== LAST;
    return scene || found.length || isAwaited ? { type: "restore", scene, tiles: found } : null;
  }

  /** Forget everything. The page must then start afresh, since the server still has its scene. */
  async clear() {
    this.#isCleared = true;
    sessionStorage.removeItem(TAB_KEY);
    forgetProgress();
    await clearRecords();
  }
}

export const keeper = new Keeper();
