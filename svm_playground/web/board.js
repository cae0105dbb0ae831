// The board: puts its parts together, and paints at most once for each refresh of the screen.

import { BlockList } from "./blocks/blocks.js";
import { chartBlock, EXPLORABLE } from "./blocks/chart.js";
import { createReadout } from "./blocks/readout.js";
import { createSurround } from "./blocks/surround.js";
import { Editor } from "./canvas/editor.js";
import { createKey } from "./canvas/key.js";
import { keysHelp, listenToKeyboard } from "./canvas/keyboard.js";
import { freshPen } from "./canvas/marks.js";
import { Overlay, pointRows } from "./canvas/overlay.js";
import { paint } from "./canvas/paint.js";
import { listenToPointer } from "./canvas/pointer.js";
import { createTable } from "./canvas/table.js";
import { createToolbar, toolHelp } from "./canvas/toolbar.js";
import { Viewport } from "./canvas/viewport.js";
import { button, element, setText } from "./dom.js";
import { isEmbedded } from "./embed.js";
import { createEmbedLayout } from "./embed-layout.js";
import { Notices } from "./notices.js";
import { textButton } from "./sharing/dialog.js";
import { createSaver } from "./sharing/downloads.js";
import { keeper, LAST } from "./sharing/keeper.js";
import { keepProgress } from "./sharing/progress.js";
import { createSharing, listenToClicker } from "./sharing/sharing.js";
import { readTheme } from "./theme.js";

// The field overscans by more than this, so a smaller change of shape needs no new frame.
const ASPECT_TOLERANCE = 0.05;
const CANNOT_KEEP = "This browser cannot keep your points, so a reload would lose them. Save a scene file.";
const RECONNECTED = [
  "The playground had to start again. Your scene is kept.",
  "If a file was on its way, upload it again.",
];

export class Board {
  #closing = new AbortController();
  #view = new Viewport();
  #notices = new Notices();
  #overlay = new Overlay();
  #picture = element("canvas", { "data-testid": "picture" });
  #status = element("p", { class: "svm-status", "data-testid": "status" });
  #spoken = element("p", { class: "svm-spoken", "aria-live": "polite" });
  #description = element("p", { class: "svm-spoken", id: "svm-description" });
  #surface = element("div", {
    class: "svm-surface",
    tabindex: 0,
    role: "application",
    "aria-label": "Plot of the points and the boundary",
    "aria-describedby": "svm-description",
  });
  #resizing = new ResizeObserver(() => this.#schedule());
  /** What the picture was last painted from. @type {unknown[]} */
  #painted = [];
  #fitsPainted = 0;
  #scheduled = 0;
  #noticesSeen = "";
  /** @type {(editor: Editor, theme: import("./theme.js").Theme) => void} */
  onRender = () => {};

  /** @param {HTMLElement} parent @param {import("./store.js").Store} store */
  constructor(parent, store) {
    const { signal } = this.#closing;
    store.onChange = () => this.#schedule();
    const editor = new Editor(store, this.#view, () => this.#schedule());
    this.store = store;
    this.editor = editor;
    this.toolbar = createToolbar(editor);
    this.sharing = createSharing(editor, this.#notices);
    this.surround = createSurround(editor, signal);
    this.controls = new BlockList(element("div", { class: "svm-controls" }), { editor, signal });
    this.readout = createReadout(editor, signal);
    this.key = createKey(store);
    this.table = createTable(editor);
    this.chart = chartBlock(
      { editor, signal },
      { kind: "figure", figure: null, description: "" },
      EXPLORABLE,
    );
    this.save = createSaver(store.committed.download, (lines) => this.#notices.show(lines));

    // Two details elements of one name fold each other, so the panel never outgrows the screen.
    const name = `fold-${Math.random()}`;
    this.keyFold = element(
      "details",
      { name, open: "" },
      element("summary", {}, "Key and layers"),
      this.key.root,
    );
    this.tableFold = element("details", { name }, element("summary", {}, "Table of points"), this.table.root);
    this.tableFold.addEventListener("toggle", () => {
      this.keyFold.open = !this.tableFold.open;
      this.#schedule();
    });
    const zoom = element(
      "div",
      { class: "svm-group svm-zoom" },
      button("add", "Zoom in", () => editor.zoomOnCentre(1.5)),
      button("minus", "Zoom out", () => editor.zoomOnCentre(1 / 1.5)),
      button("home", "Reset zoom", () => editor.resetZoom()),
    );
    this.#surface.append(this.#picture, ...this.#overlay.layers);
    this.#view.area.append(this.#surface, zoom, this.#status, this.#overlay.tooltip);
    const bench = element(
      "div",
      { class: "svm-bench" },
      this.surround.bar,
      this.readout.headline,
      this.toolbar.root,
      element(
        "div",
        { class: "svm-stage" },
        this.#view.root,
        this.chart.root,
        this.toolbar.plotSwitch,
        this.readout.sentence,
        this.#description,
        this.#spoken,
      ),
      element(
        "div",
        { class: "svm-panel" },
        this.controls.root,
        this.readout.formula,
        this.keyFold,
        this.tableFold,
      ),
      this.surround.exhibit,
    );
    this.root = element(
      "div",
      { class: "svm-board svm-parts", "data-testid": "board", "data-frame": 0 },
      this.surround.story,
      bench,
      this.#notices.root,
      ...this.sharing.dialogs,
    );
    /** @type {ReturnType<typeof createEmbedLayout> | null} */
    this.embed = isEmbedded ? createEmbedLayout(this, signal) : null;
    parent.append(this.root);

    listenToPointer(this.#surface, editor);
    listenToKeyboard(this.#surface, editor, signal);
    listenToClicker(this.root, store, signal);
    for (const type of ["focus", "blur"]) this.#surface.addEventListener(type, () => this.#schedule());
    this.#resizing.observe(this.#view.root);
    this.theme = readTheme(this.root, this.store.frame.settings.present);
    this.#welcome(null);
    keepProgress(store);
    keeper.onFailure = () => this.#notices.show([CANNOT_KEEP]);
    // The scene that stands in for a kept one is not shown.
    this.root.classList.toggle("svm-arriving", store.isRestoring);
    if (store.isRestoring && store.committed.recall.scene === LAST) this.#offerFreshStart();
    this.#schedule();
  }

  /** @param {Update} update @param {Restore | null} restore */
  update(update, restore) {
    const { frame, committed } = this.store;
    this.store.receive(update, restore);
    this.repaint();
    this.#welcome(frame.settings.data);
    this.save(update.download);
    keepProgress(this.store);
    if (!this.store.isRestoring) this.root.classList.remove("svm-arriving");
    if (committed.session !== update.session) this.#notices.show(RECONNECTED, { seconds: 12 });
  }

  /** In the host's present colours. */
  repaint() {
    this.theme = readTheme(this.root, this.store.frame.settings.present);
    this.#schedule();
  }

  #offerFreshStart() {
    const start = textButton("Start afresh", () => this.store.act({ type: "open", query: "v=1" }));
    this.#notices.show(["You are back where you left off.", start], { seconds: 8 });
  }

  destroy() {
    this.store.close();
    this.#closing.abort();
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#scheduled);
    this.root.remove();
  }

  /** Show new notices, and pick the tool that suits new data. @param {string | null} dataBefore */
  #welcome(dataBefore) {
    const { frame } = this.store;
    if (frame.settings.data !== dataBefore) {
      if (frame.settings.data === "blank") this.editor.useTool("add");
      else if (dataBefore === "blank") this.editor.useTool("move");
    }
    const { notices, session } = this.store.committed;
    const latest = `${session}/${notices.count}`;
    if (latest !== this.#noticesSeen) this.#notices.show(notices.lines);
    this.#noticesSeen = latest;
  }

  #schedule() {
    if (this.#closing.signal.aborted) return;
    this.#scheduled ||= requestAnimationFrame(() => {
      this.#scheduled = 0;
      this.#render();
    });
  }

  #render() {
    const { store, editor, theme, root } = this;
    const view = this.#view;
    root.style.colorScheme = theme.isDark ? "dark" : "light";
    this.#arrange();
    this.surround.update(theme);
    this.sharing.update();
    this.readout.update(theme);
    this.toolbar.update();
    this.controls.show(store.frame.controls, theme);
    this.key.update(theme);
    setText(this.#description, `${store.frame.description} Keys: ${keysHelp(editor.canEdit)}`);
    setText(this.#status, this.#statusLine());
    const spoken = editor.usesKeyboard && editor.selected ? pointRows(editor.selected, store.frame) : [];
    setText(this.#spoken, spoken.map((row) => row.join(" ")).join(", "));

    view.layOut(store.frame, store.window);
    view.axes.draw(view, store.frame.axisNames, theme.textScale);
    if (this.tableFold.open) this.table.update();
    this.#paintPicture();
    this.#overlay.paint(editor, theme);

    const aspect = view.width / view.height;
    if (view.width > 1 && Math.abs(Math.log(aspect / store.aspect)) > ASPECT_TOLERANCE) {
      store.aspect = aspect;
      store.commit();
    }
    const canGrab = editor.canEdit && editor.hovered && (editor.tool === "move" || editor.tool === "flip");
    const isOnHandle = editor.cursor && editor.handleNear(editor.cursor, 14);
    this.#surface.dataset.cursor = canGrab || isOnHandle ? "grab" : editor.tool;
    root.dataset.live = String(store.isLive);
    root.dataset.window = view.box.join(" ");
    root.ariaBusy = String(store.pending.length > 0 || store.frame.working);
    this.onRender(editor, theme);
  }

  #arrange() {
    const { layout, story, settings, figure } = this.store.frame;
    const mode = settings.lesson ? "lesson" : story.length && layout !== "none" ? "caption" : "free";
    Object.assign(this.root.dataset, {
      layout,
      mode,
      present: settings.present && !isEmbedded,
      view: settings.view,
    });
    this.root.dataset.plot = figure ? "plotly" : "canvas";
    const { story: lesson, bar } = this.surround;
    const home =
      this.embed?.panel ?? (mode === "lesson" ? lesson : layout === "board" ? this.toolbar.root : bar);
    if (this.sharing.root.parentElement !== home) home.append(this.sharing.root);
    this.tableFold.hidden = settings.hide.includes("details") || layout !== "board" || settings.present;
    if (this.tableFold.hidden) this.keyFold.open = true;
    this.embed?.update();
  }

  #paintPicture() {
    const { frame, points, settings, isStale } = this.store;
    const view = this.#view;
    const sources = [frame, points, this.theme, isStale, `${settings.layers} ${view.box} ${view.width}`];
    if (sources.every((source, i) => source === this.#painted[i])) return;
    if (frame !== this.#painted[0]) this.root.dataset.frame = String(++this.#fitsPainted);
    this.#painted = sources;

    const { theme } = this;
    const { figure, description, drawing } = frame;
    if (figure) return this.chart.update({ kind: "figure", figure, description }, theme);
    const pen = freshPen(this.#picture, view.width, view.height);
    paint({ pen, theme, view, drawing, points }, settings.layers, isStale);
  }

  #statusLine() {
    const { store, editor } = this;
    const { liveScene, limits } = store.committed;
    const probeNote = editor.tool === "probe" ? " Click to probe." : "";
    if (this.#surface.matches(":focus-visible")) return keysHelp(editor.canEdit);
    if (liveScene === null)
      return `Above ${limits.livePoints.toLocaleString("en-US")} points, the fit follows on release.${probeNote}`;
    if (!store.channel.isOpen && store.channel.hasDropped)
      return `No live connection: the fit follows on release.${probeNote}`;
    return editor.canEdit && store.frame.layout === "board" ? toolHelp(editor.tool) : "";
  }
}
