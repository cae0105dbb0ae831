// The Transport of the Streamlit host: messages go as a component's state, and previews over the live channel.

import { mount } from "../mount.js";
import { leavesPage } from "../store.js";
import { Channel } from "./channel.js";

// Streamlit drops what is sent while it is disconnected, so a message repeats until it is answered.
const RESEND_MS = 1500;
const PAGE_CHANGE_MS = 4000;
const THEME = {
  text: "var(--st-text-color)",
  background: "var(--st-background-color)",
  panel: "var(--st-secondary-background-color)",
  primary: "var(--st-primary-color)",
  font: "var(--st-font)",
  bad: "var(--st-red-text-color)",
  "bad-tint": "var(--st-red-background-color)",
  "good-tint": "var(--st-green-background-color)",
  "hint-tint": "var(--st-yellow-background-color)",
};

const RUN_STATE = "data-test-script-state";
const app = () => document.querySelector("[data-testid=stApp]") ?? document.body;
const isRunning = () => app().getAttribute(RUN_STATE) === "running";

/** @implements {Transport} */
class StreamlitTransport {
  preview = new Channel();
  /** @type {Transport["onUpdate"]} */
  onUpdate = () => {};
  /** @type {Transport["onChangeOutside"]} */
  onChangeOutside = () => {};
  #component;
  /** Whether the script's next run answers a message of the board's. */
  #hasAsked = false;
  #runs = new MutationObserver(() => {
    this.onChangeOutside(isRunning() && !this.#hasAsked);
    this.#hasAsked &&= isRunning();
  });
  #sent = 0;
  #resendTimer = 0;
  #quietUntil = 0;

  /** @param {ComponentArguments} component */
  constructor(component) {
    this.#component = component;
    this.#runs.observe(app(), { attributeFilter: [RUN_STATE] });
  }

  /** @param {ComponentArguments} component */
  deliver(component) {
    const [before, { data }] = [this.#component.data, component];
    if (Object.keys(data.views)[0] !== Object.keys(before.views)[0]) this.#quietUntil = 0;
    this.#component = component;
    // A :has() rule could find this out, but it would restyle the whole page at every frame.
    const { present, lesson } = data.frame.settings;
    document.body.classList.toggle("svm-whole-screen", present && Boolean(lesson));
    this.onChangeOutside(false);
    this.onUpdate(data);
  }

  /** @param {Outgoing} message */
  send(message) {
    const [before, isHeldBack] = [this.#component.data, performance.now() < this.#quietUntil];
    clearTimeout(this.#resendTimer);
    const resend = () => {
      // The repeat would end the very work that is to answer it.
      if (isRunning() && !isHeldBack) {
        this.#resendTimer = setTimeout(resend, RESEND_MS);
        return;
      }
      const { client, acknowledged, frame } = this.#component.data;
      const done = client === message.client ? acknowledged : 0;
      const actions = message.actions.filter((action) => action.number > done);
      if (actions.length || (frame.working && frame === before.frame)) this.send({ ...message, actions });
    };
    this.#resendTimer = setTimeout(resend, RESEND_MS);
    if (isHeldBack) return;
    this.#hasAsked = true;
    if (message.actions.some((action) => leavesPage(action, before))) this.expectPageChange();
    // Streamlit ignores a state that has not changed.
    this.#component.setStateValue("outbox", { ...message, commit: ++this.#sent });
  }

  /** Streamlit sends each message with the page that it is on, so one sent now would call that page back. */
  expectPageChange() {
    this.#quietUntil = performance.now() + PAGE_CHANGE_MS;
  }

  close() {
    clearTimeout(this.#resendTimer);
    this.#runs.disconnect();
    this.preview.close();
    document.body.classList.remove("svm-whole-screen");
  }

  /** The action for a file over the limit, which Streamlit would only turn red. @param {Event} event @returns {Action[]} */
  holdBackLargeFile(event) {
    const { target } = event;
    const uploader = target instanceof Element && target.closest("[class*=st-key-uploader-]");
    const input = target instanceof HTMLInputElement ? target : null;
    const file = (event instanceof DragEvent ? event.dataTransfer : input)?.files?.[0];
    if (!uploader || !file || file.size <= this.#component.data.limits.fileBytes) return [];
    event.preventDefault();
    event.stopPropagation();
    if (input) input.value = "";
    // Streamlit would otherwise go on showing that a file hovers over it.
    target.dispatchEvent(new DragEvent("dragleave", { bubbles: true }));
    const name = uploader.className.match(/st-key-uploader-(\w+)/)?.[1] ?? "";
    return [{ type: "oversize", name, file: file.name, size: file.size }];
  }
}

/** @param {ComponentArguments} component */
function connect(component) {
  const [transport, closing] = [new StreamlitTransport(component), new AbortController()];
  const board = mount(component.parentElement, transport, THEME);
  const options = { capture: true, signal: closing.signal };
  /** @param {MouseEvent} event */
  function noticeLink({ target }) {
    const link = target instanceof Element && target.closest("a[href]:not([download])");
    // The board's own links act through its Session.
    if (link && component.parentElement.contains(link)) return;
    if (link instanceof HTMLAnchorElement && link.pathname !== location.pathname)
      transport.expectPageChange();
  }
  addEventListener("click", noticeLink, options);
  for (const type of ["change", "drop"])
    addEventListener(type, (event) => board.act(...transport.holdBackLargeFile(event)), options);
  function close() {
    closing.abort();
    board.close();
    transport.close();
  }
  return { transport, close };
}

/** @type {WeakMap<HTMLElement, ReturnType<typeof connect>>} */
const connections = new WeakMap();

/** @param {ComponentArguments} component */
export function show(component) {
  const connection = connections.get(component.parentElement) ?? connect(component);
  connections.set(component.parentElement, connection);
  connection.transport.deliver(component);
}

/** @param {HTMLElement} parent */
export function remove(parent) {
  connections.get(parent)?.close();
  connections.delete(parent);
}
