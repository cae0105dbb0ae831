// The Transport of the static site. Steps queue here while Python starts or works, and go to it together.

import { sparesFit } from "../waiting.js";

/** @typedef {{ scene: string, message: LiveMessage, onReply: (reply: LiveReply) => void }} AskedPreview */

/** An address that goes with some work. Revoking it tells the busy worker to stop. */
export const newTicket = () => URL.createObjectURL(new Blob(["wanted"]));

/** @implements {Transport} */
export class SiteTransport {
  /** @type {Transport["onUpdate"]} */
  onUpdate = () => {};
  /** @type {(screen: TabScreen) => void} */
  onScreen = () => {};
  /** @type {Transport["onChangeOutside"]} */
  onChangeOutside = () => {};
  onChange = () => {};
  /** Whether the present Session has given a screen. */
  isReady = false;
  /** @type {Transport["preview"]} */
  preview = {
    isOpen: false,
    isBusy: false,
    hasDropped: false,
    onChange() {},
    ask: (scene, message, onReply) => {
      this.#asked = { scene, message, onReply };
      this.preview.isBusy = true;
      this.#supersede(message.actions);
      this.#goOn();
    },
  };

  /** @type {Pick<import("./python.js").Python, "ask"> | null} */
  #python = null;
  #isAsking = false;
  /** Each stays until it is answered, so a start that fails loses none. @type {Step[]} */
  #steps = [];
  #stepsSent = 0;
  #needsScreen = false;
  /** @type {AskedPreview | null} */
  #asked = null;
  #previewHasTurn = true;
  #sceneSent = "";
  /** Revoked once the screen under way is stale. */
  #ticket = "";
  #lastAction = 0;
  #isSolving = false;
  #stateSent = "";
  #session = "";
  #aspect = 1.5;
  /** @type {TabScreen[]} */
  #baked = [];
  /** @type {TabScreen | undefined} */
  #bakedShown;

  get isWorking() {
    return this.#needsScreen || this.#steps.length > 0;
  }

  /** Begin a new Session. The board gives it the kept scene, and what was not acknowledged. @param {string} page @param {string} query */
  arrive(page, query) {
    this.#session = Math.random().toString(36).slice(2);
    this.isReady = this.preview.isOpen = false;
    this.#isSolving = false;
    this.#answerPreview({});
    this.#steps = [["arrive", this.#session, page, query]];
    this.#baked = [];
  }

  /** @param {Pick<import("./python.js").Python, "ask"> | null} python Null while one starts. */
  use(python) {
    [this.#python, this.#isAsking, this.#stepsSent, this.#sceneSent] = [python, false, 0, ""];
    this.#goOn();
  }

  /** Screens made at publishing, which stand in until Python is ready. @param {TabScreen[]} screens */
  standIn(screens) {
    if (this.isReady) return;
    this.#baked = screens;
    this.#showBaked();
  }

  /** @param {Outgoing} message */
  send(message) {
    // A long fit's screens come unasked. To ask for more would only make its last one twice.
    const state = JSON.stringify([message.aspect, message.held, message.probe]);
    if (this.#isSolving && !message.actions.length && state === this.#stateSent) return;
    this.#stateSent = state;
    if (this.#steps.length > this.#stepsSent && this.#steps.at(-1)?.[0] === "receive") this.#steps.pop();
    this.#steps.push(["receive", JSON.stringify(message)]);
    this.#supersede(message.actions);
    this.#aspect = message.aspect;
    this.#showBaked();
    this.#goOn();
  }

  /** @param {Step} step */
  take(step) {
    this.#steps.push(step);
    this.onChangeOutside(true);
    URL.revokeObjectURL(this.#ticket);
    this.#goOn();
  }

  #showBaked() {
    /** @param {TabScreen} screen */
    const gap = ({ aspect }) => Math.abs(Math.log(aspect / this.#aspect));
    const [nearest] = this.#baked.toSorted((a, b) => gap(a) - gap(b));
    if (!nearest || nearest === this.#bakedShown) return;
    this.#bakedShown = nearest;
    this.#deliver({ ...nearest, session: this.#session, frame: { ...nearest.frame, working: true } });
  }

  /** @param {Numbered[]} actions */
  #supersede(actions) {
    const news = actions.filter((action) => action.number > this.#lastAction);
    if (!news.every(sparesFit)) URL.revokeObjectURL(this.#ticket);
  }

  /** Previews and screens take turns, so that neither a gesture nor long work shuts the other out. */
  async #goOn() {
    this.onChange();
    const [python, asked] = [this.#python, this.#asked];
    if (!python || this.#isAsking || !(asked || this.isWorking)) return;
    this.#isAsking = true;
    const isPreview = asked && (this.#previewHasTurn || !this.isWorking);
    this.#previewHasTurn = !isPreview;
    try {
      await (isPreview ? this.#askPreview(python, asked) : this.#askScreen(python));
    } finally {
      this.#isAsking = false;
      this.#goOn();
    }
  }

  /** @param {Pick<import("./python.js").Python, "ask">} python @param {AskedPreview} asked */
  async #askPreview(python, { scene, message }) {
    const news = scene === this.#sceneSent ? {} : { scene: JSON.parse(scene) };
    this.#sceneSent = scene;
    this.#answerPreview(JSON.parse(await python.ask({ preview: JSON.stringify({ ...news, ...message }) })));
  }

  /** @param {LiveReply} reply */
  #answerPreview(reply) {
    const asked = this.#asked;
    [this.#asked, this.preview.isBusy] = [null, false];
    asked?.onReply(reply);
  }

  /** @param {Pick<import("./python.js").Python, "ask">} python */
  async #askScreen(python) {
    const steps = [...this.#steps];
    const last = steps.findLast((step) => step[0] === "receive");
    this.#lastAction = (last && JSON.parse(last[1]).actions.at(-1)?.number) ?? this.#lastAction;
    this.#stepsSent = steps.length;
    this.#ticket = newTicket();
    const answer = await python.ask({ steps, ticket: this.#ticket }, (interim) => {
      this.#isSolving = true;
      this.#show(interim);
    });
    this.#isSolving = false;
    URL.revokeObjectURL(this.#ticket);
    this.#steps.splice(0, steps.length);
    this.#stepsSent = 0;
    this.#needsScreen = !answer;
    this.#show(answer);
  }

  /** @param {string} answer */
  #show(answer) {
    // After Back or a click on a page, the screen of the page before would call its address back.
    const isLeft = this.#steps.slice(this.#stepsSent).some(([name]) => name === "enter" || name === "follow");
    if (!answer || isLeft) return;

    /** @type {TabScreen} */
    const screen = JSON.parse(answer);
    this.isReady = this.preview.isOpen = true;
    this.#baked = [];
    this.onChange();
    this.#deliver(screen);
    if (this.#asked && this.#asked.scene !== screen.liveScene) this.#answerPreview({});
  }

  /** @param {TabScreen} screen */
  #deliver(screen) {
    this.onChangeOutside(false);
    this.onUpdate(screen);
    this.onScreen(screen);
  }
}
