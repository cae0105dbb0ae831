// The page's end of the worker. A browser does not say when a worker dies, so silence counts as trouble.

const SECONDS_TO_BEGIN = 5;
const SECONDS_TO_LOAD = 30;
const SECONDS_TO_ANSWER = 90;

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {(answer: string) => void} */
  #resolve = () => {};
  /** @type {(screen: string) => void} */
  #onInterim = () => {};
  #patience = 0;
  #timer = 0;
  #onTrouble;

  /**
   * @param {(done: number, total: number) => void} onProgress
   * @param {(name: string | null) => void} onReading
   * @param {(isTrouble: boolean) => void} onTrouble A worker that was only slow ends its trouble by answering.
   */
  constructor(onProgress, onReading, onTrouble) {
    this.#onTrouble = onTrouble;
    this.#worker.onerror = () => this.#fail("The worker's script failed.");
    this.#worker.onmessage = (/** @type {MessageEvent<WorkerNews>} */ { data }) => {
      if ("failure" in data) return this.#fail(data.failure);
      onTrouble(false);
      if ("answer" in data) {
        clearTimeout(this.#timer);
        return this.#resolve(data.answer);
      }
      this.#expectNews(this.#patience);
      if ("progress" in data) onProgress(...data.progress);
      if ("reading" in data) onReading(data.reading);
      if ("interim" in data) this.#onInterim(data.interim);
    };
  }

  /**
   * One at a time. After a failure, it never resolves.
   * @param {WorkerRequest} request @param {(screen: string) => void} onInterim @returns {Promise<string>}
   */
  ask(request, onInterim = () => {}) {
    this.#onInterim = onInterim;
    const isStart = "release" in request;
    this.#patience = isStart ? SECONDS_TO_LOAD : SECONDS_TO_ANSWER;
    this.#expectNews(isStart ? SECONDS_TO_LOAD : SECONDS_TO_BEGIN);
    this.#worker.postMessage(request);
    return new Promise((resolve) => {
      this.#resolve = resolve;
    });
  }

  stop() {
    clearTimeout(this.#timer);
    this.#worker.onerror = this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  /** @param {number} seconds */
  #expectNews(seconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#onTrouble(true), 1000 * seconds);
  }

  /** @param {string} reason */
  #fail(reason) {
    console.warn(reason);
    this.stop();
    this.#onTrouble(true);
  }
}
