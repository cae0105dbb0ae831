// The queue of actions, and the frame that answers them.
//
// Every action gets a number and stays pending until the Session acknowledges it. During a gesture it is
// *held*: the preview sees it, the Session does not. Both apply the same actions to the same Scene.

import { unpack, withActions } from "./frame.js";

/** A preview has only the Scene. Any other action needs the history or the Session. */
const PREVIEWED = [
  "add",
  "move",
  "flip",
  "erase",
  "set",
  "type",
  "window",
  "handle",
  "revert",
  "pin",
  "unpin",
  "solve",
  "answer",
];
/** These carry whole records, which a transport may repeat until the next message. */
const BULKY = ["restore", "reopen"];

/** @param {Action} action @param {Update} update */
export function leavesPage(action, { frame, views }) {
  const isView = action.type === "set" && action.name === "view";
  return isView && !frame.settings.lesson && !(String(action.value) in views);
}

export class Store {
  /** @type {Numbered[]} */
  pending = [];
  /** The first pending action of each gesture under way. @type {Map<string, number>} */
  #holds = new Map();
  /** The last action that the shown frame includes, as it was when sent. @type {Numbered | null} */
  #answered = null;
  /** @type {Pair | null} */
  #probeAt = null;
  /** Who waits to hear whether typed text was taken, by its action's number. @type {Map<number, (refusal: string) => void>} */
  #askers = new Map();
  #client = Math.random().toString(36).slice(2);
  #count = 1;
  #heldSent = "";
  #liveIsBehind = false;
  #liveRefused = false;
  #transport;
  #heldParts;
  onChange = () => {};

  /**
   * @param {Transport} transport @param {Update} data @param {Restore | null} restore The answer to its `recall`.
   * @param {() => string[]} heldParts The parts of records that need not be sent again.
   */
  constructor(transport, data, restore, heldParts) {
    this.#transport = transport;
    this.#heldParts = heldParts;
    this.committed = data;
    this.aspect = data.aspect;
    this.frame = unpack(data.frame);
    this.points = this.frame.points;
    /** @type {Probe | null} */
    this.probe = null;
    this.channel = transport.preview;
    this.channel.onChange = () => {
      // The server may have restarted. An action that changes nothing finds that out.
      if (this.channel.isOpen && this.channel.hasDropped) this.act({ type: "window", window: this.window });
      this.#changed();
    };
    if (restore) this.act(restore);
    else if (this.#awaitsWork || this.#hasNewParts) this.commit();
  }

  close() {
    this.#holds.clear();
  }

  get isLive() {
    return this.channel.isOpen && this.committed.liveScene !== null && !this.#liveRefused;
  }

  get isInGesture() {
    return this.#holds.size > 0;
  }

  /** Whether the picture is waiting for a release to catch up with the gesture. */
  get isStale() {
    return !this.isLive && this.pending.some((action) => action.type !== "window" && this.#isHeld(action));
  }

  /** The actions that the Session was sent, and that the frame does not show yet. */
  get awaited() {
    const shown = this.#answered?.number ?? 0;
    return this.pending.filter((action) => action.number > shown && !this.#isHeld(action));
  }

  /** @returns {Settings} */
  get settings() {
    const changes = this.pending.flatMap((action) =>
      action.type === "set" ? [[action.name, action.value]] : [],
    );
    return { ...this.frame.settings, ...Object.fromEntries(changes) };
  }

  /** The zoom, or null for the whole data. */
  get window() {
    const latest = this.pending.findLast((action) => action.type === "window");
    return latest ? latest.window : this.frame.window;
  }

  /** Whether the server has yet to get back a scene that the browser kept. */
  get isRestoring() {
    return this.pending.some((action) => action.type === "restore" && action.scene);
  }

  /** @param {Update} data @param {Restore | null} restore The answer to its `recall`. */
  receive(data, restore) {
    const isNewSession = data.session !== this.committed.session;
    const acknowledged = data.client === this.#client ? data.acknowledged : 0;
    if (isNewSession) this.pending = this.pending.filter((action) => action.type !== "restore");
    // The actions that a lost session left pending were meant for the restored scene.
    if (restore && isNewSession && this.pending.length)
      this.pending.unshift({ ...restore, number: this.pending[0].number - 1 });
    else if (restore) this.pending.push({ ...restore, number: ++this.#count });
    const wasBulky = this.pending.some(({ type, number }) => BULKY.includes(type) && number <= acknowledged);
    const isSameFrame = data.frame.drawing === null;
    this.committed = isSameFrame ? { ...data, frame: this.committed.frame } : data;
    this.#liveRefused = false;
    this.pending = this.pending.filter((action) => action.number > acknowledged);
    // A live frame that already shows later actions is newer than this one.
    if (!this.isRestoring && (!this.#answered || this.#answered.number <= acknowledged)) {
      if (!isSameFrame || this.#answered) this.frame = unpack(this.committed.frame);
      this.#answered = null;
    }
    for (const [number, tell] of this.#askers) {
      if (number > acknowledged) break;
      this.#askers.delete(number);
      tell(data.typedRefusals[`table-${number}`] ?? "");
    }
    if (!this.isLive) this.probe = this.#probeAt && data.probe;
    const hasNews = isNewSession || restore || wasBulky || this.#hasNewParts;
    if (hasNews || (this.#awaitsWork && !this.pending.length)) this.commit();
    this.#changed();
  }

  /** Do something at once. @param {Action[]} actions */
  act(...actions) {
    if (!actions.length) return;
    for (const action of actions) this.pending.push({ ...action, number: ++this.#count });
    this.commit();
    this.#changed();
  }

  /**
   * Send what was typed in the table. The answer is the reason for a refusal, or empty.
   * @param {Omit<TypeRow, "field"> | Omit<TypeCell, "field"> | Omit<PasteRows, "field">} action
   * @param {(refusal: string) => void} onAnswer
   */
  submit(action, onAnswer) {
    this.#askers.set(this.#count + 1, onAnswer);
    this.act({ ...action, field: `table-${this.#count + 1}` });
  }

  /** Add a step to a gesture, such as one dab of the brush. @param {string} gesture @param {Action} action */
  extend(gesture, action) {
    this.pending.push({ ...action, number: ++this.#count });
    if (!this.#holds.has(gesture)) this.#holds.set(gesture, this.#count);
    this.#changed();
  }

  /** Replace a gesture's only action, as a drag does. @param {string} gesture @param {Action} action */
  revise(gesture, action) {
    const number = this.#holds.get(gesture);
    if (number === undefined) return this.extend(gesture, action);
    this.pending = this.pending.map((old) => (old.number === number ? { ...action, number } : old));
    this.#changed();
  }

  /** @param {string} gesture */
  release(gesture) {
    if (!this.#holds.delete(gesture)) return;
    this.commit();
    this.onChange();
  }

  /** @param {Pair | null} at @param {boolean} pressed Without the live channel, only a press asks. */
  setProbe(at, pressed = false) {
    if (at === this.#probeAt) return;
    this.#probeAt = at;
    if (!at) this.probe = null;
    else if (pressed && !this.isLive) this.commit();
    this.#changed();
  }

  commit() {
    const held = this.#heldParts();
    this.#heldSent = held.join();
    this.#transport.send({
      session: this.committed.session,
      client: this.#client,
      actions: this.pending.filter((action) => !this.#isHeld(action)),
      aspect: this.aspect,
      held,
      heldFrame: this.committed.frameNumber,
      probe: this.isLive ? null : this.#probeAt,
    });
  }

  get #hasNewParts() {
    return this.#heldParts().join() !== this.#heldSent;
  }

  /** Long work goes on a slice at a time, and only while this page asks for the next. */
  get #awaitsWork() {
    return this.committed.frame.working && !this.isInGesture;
  }

  /** Later actions wait behind a held one, so that the order is kept. @param {Numbered} action */
  #isHeld(action) {
    return action.number >= Math.min(...this.#holds.values());
  }

  #changed() {
    this.#liveIsBehind = true;
    this.#askLive();
    this.#refresh();
  }

  #refresh() {
    const answered = this.#answered;
    /** @type {Action[]} */
    const unanswered = this.pending.filter((action) => action.number > (answered?.number ?? 0));
    const revised = this.pending.find((action) => action.number === answered?.number);
    if (answered?.type === "move" && revised?.type === "move")
      unanswered.unshift({ ...revised, at: answered.to });
    this.points = withActions(this.frame, unanswered);
    this.onChange();
  }

  #askLive() {
    const scene = this.committed.liveScene;
    const actions = [...this.pending];
    const knowable = actions.every(
      (action) => PREVIEWED.includes(action.type) && !leavesPage(action, this.committed),
    );
    const wanted = this.#liveIsBehind && (actions.length > 0 || this.#probeAt !== null);
    if (!scene || !this.isLive || this.channel.isBusy || !knowable || !wanted) return;
    this.#liveIsBehind = false;
    const isCommitted = !this.isInGesture && this.#probeAt === null;
    this.channel.ask(scene, { actions, aspect: this.aspect, probe: this.#probeAt, isCommitted }, (reply) => {
      const last = actions.at(-1);
      if (reply.error) this.#liveRefused = scene === this.committed.liveScene;
      if (reply.probe !== undefined) this.probe = this.#probeAt && reply.probe;
      this.#askLive();
      if (reply.frame && last && this.pending.some((action) => action.number === last.number)) {
        this.frame = unpack(reply.frame);
        this.#answered = last;
      }
      this.#refresh();
    });
  }
}
