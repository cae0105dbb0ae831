// The browser's end of the live channel: one request in flight, and it reconnects by itself.

const REPLY_TIMEOUT_MS = 5000;
const LONGEST_RETRY_MS = 4000;

export class Channel {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {((reply: LiveReply) => void) | null} */
  #awaiting = null;
  #sceneSent = "";
  #retryMs = 250;
  #timer = 0;
  #url = new URL("../../live", import.meta.url).href.replace(/^http/, "ws");
  /** Called when the channel opens or drops. */
  onChange = () => {};

  constructor() {
    /** False until the first attempt has failed, so that start-up shows no warning. */
    this.hasDropped = false;
    this.#connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get isBusy() {
    return this.#awaiting !== null;
  }

  /** @param {string} scene @param {object} message @param {(reply: LiveReply) => void} onReply */
  ask(scene, message, onReply) {
    const news = scene === this.#sceneSent ? {} : { scene: JSON.parse(scene) };
    this.#sceneSent = scene;
    this.#awaiting = onReply;
    this.#socket?.send(JSON.stringify({ ...news, ...message }));
    this.#timer = setTimeout(() => this.#drop(), REPLY_TIMEOUT_MS);
  }

  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
    this.#socket = this.#awaiting = null;
    this.#sceneSent = "";
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    socket.onopen = () => this.onChange();
    socket.onclose = () => this.#drop();
    socket.onmessage = (event) => {
      clearTimeout(this.#timer);
      const onReply = this.#awaiting;
      this.#awaiting = null;
      this.#retryMs = 250;
      onReply?.(JSON.parse(event.data));
    };
  }

  #drop() {
    this.close();
    this.hasDropped = true;
    this.#timer = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.onChange();
  }
}
