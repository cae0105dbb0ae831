// The browser's end of the live channel. It keeps several requests in flight, and reconnects by itself.

import { inflated, patched } from "./patches.js";

/** Enough for 60 frames a second over a round trip of 130 ms. The server answers only the newest that it has. */
const MAX_IN_FLIGHT = 8;
const REPLY_TIMEOUT_MS = 5000;
const LONGEST_RETRY_MS = 4000;

export class Channel {
  /** @type {WebSocket | null} */
  #socket = null;
  /** Oldest first. @type {((reply: LiveReply) => void)[]} */
  #awaiting = [];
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
    return this.#awaiting.length >= MAX_IN_FLIGHT;
  }

  /** @param {string} scene @param {object} message @param {(reply: LiveReply) => void} onReply */
  ask(scene, message, onReply) {
    const news = scene === this.#sceneSent ? {} : { scene: JSON.parse(scene) };
    this.#sceneSent = scene;
    this.#socket?.send(JSON.stringify({ ...news, ...message }));
    if (this.#awaiting.push(onReply) === 1) this.#expectReply();
  }

  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (socket) {
      socket.onopen = socket.onclose = socket.onmessage = null;
      socket.close();
    }
    [this.#socket, this.#awaiting, this.#sceneSent] = [null, [], ""];
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    /** @type {LiveAnswer} */
    let answer;
    // Each patch builds on the one before, so they are read in turn.
    let reading = Promise.resolve();
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => this.onChange();
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      const patch = inflated(data);
      reading = reading.then(async () => {
        answer = patched(answer, await patch);
        if (socket === this.#socket) this.#receive(answer);
      });
    };
  }

  /** @param {LiveAnswer} answer */
  #receive({ requests, reply }) {
    const onReply = this.#awaiting.splice(0, requests).at(-1);
    this.#retryMs = 250;
    this.#expectReply();
    onReply?.(reply);
  }

  #expectReply() {
    clearTimeout(this.#timer);
    if (this.#awaiting.length) this.#timer = setTimeout(() => this.#drop(), REPLY_TIMEOUT_MS);
  }

  #drop() {
    this.close();
    this.hasDropped = true;
    this.#timer = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
    this.onChange();
  }
}
