// The board: puts its parts together, and paints at most once for each refresh of the screen.

import { BlockList } from "./blocks/blocks.js";
import { chartBlock, EXPLORABLE } from "./blocks/chart.js";
import { createReadout } from "./blocks/readout.js";
import { createSurround } from "./blocks/surround.js";
import { Editor } from "./canvas/editor.js";
import { createInterim } from "./canvas/interim.js";
import { createKey } from "./canvas/key.js";
import { keysHelp, listenToKeyboard } from "./canvas/keyboard.js";
import { freshPen } from "./canvas/marks.js";
import { Overlay, pointRows } from "./canvas/overlay.js";
import { paint } from "./canvas/paint.js";
import { listenToPointer } from "./canvas/pointer.js";
import { createPointsPane } from "./canvas/points-pane.js";
import { createProbeField } from "./canvas/probe-field.js";
import { createStatus } from "./canvas/status.js";
import { StillPoints } from "./canvas/still-points.js";
import { createTable } from "./canvas/table.js";
import { createToolbar } from "./canvas/toolbar.js";
import { Viewport } from "./canvas/viewport.js";
import { button, element, setText } from "./dom.js";
import { isEmbedded } from "./embed.js";
import { createEmbedLayout } from "./embed-layout.js";
import { createGlossary } from "./glossary.js";
import { Notices } from "./notices.js";
import { textButton } from "./sharing/dialog.js";
import { createSaver } from "./sharing/downloads.js";
import { foldButton, isUnfolded, keepFolds } from "./sharing/folds.js";
import { keeper, LAST } from "./sharing/keeper.js";
import { keepProgress } from "./sharing/progress.js";
import { createSharing, listenToClicker } from "./sharing/sharing.js";
import { readTheme } from "./theme.js";
import { Waiting } from "./waiting.js";

// A frame is asked for at the nearest of these aspects. The field overscans by more than half a step.
const [USUAL_ASPECT, ASPECT_STEP] = [1.5, 1.1];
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
  #stillPoints = new StillPoints();
  #picture = element("canvas", { "data-testid": "picture" });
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
    this.pointsPane = createPointsPane(editor);
    this.probeField = createProbeField(editor);
    this.toolbar = createToolbar(editor, this.pointsPane);
    this.sharing = createSharing(editor, this.#notices);
    this.surround = createSurround(editor, signal);
    this.controls = new BlockList(element("div", { class: "svm-controls" }), { editor, signal });
    this.readout = createReadout(editor, signal);
    this.status = createStatus(editor, this.#surface);
    this.waiting = new Waiting(store, () => this.#schedule());
    this.interim = createInterim(this.#view);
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
    this.tableFold = element(
      "details",
      { name },
      element("summary", {}, "Values at each point"),
      this.table.root,
    );
    this.tableFold.addEventListener("toggle", () => {
      this.keyFold.open = !this.tableFold.open;
      this.#schedule();
    });
    this.notation = new BlockList(element("div", { class: "svm-blocks svm-notation" }), { editor, signal });
    this.moreButton = foldButton(
      store,
      "more",
      "sliders",
      "More",
      "More figures, settings and layers, and the notation.",
    );
    this.more = element("div", { class: "svm-group svm-more" }, this.moreButton);
    this.zoom = element(
      "div",
      { class: "svm-group svm-zoom" },
      button("add", "Zoom in", () => editor.zoomOnCentre(1.5)),
      button("minus", "Zoom out", () => editor.zoomOnCentre(1 / 1.5)),
      button("home", "Reset zoom", () => editor.resetZoom()),
    );
    this.#surface.append(this.#picture, this.interim.root, ...this.#overlay.layers);
    this.#view.area.append(this.#surface, this.zoom, this.status.root, this.#overlay.tooltip);
    this.stage = element(
      "div",
      { class: "svm-stage" },
      this.#view.root,
      this.chart.root,
      this.toolbar.plotSwitch,
      this.readout.sentence,
      this.#description,
      this.#spoken,
    );
    const bench = element(
      "div",
      { class: "svm-bench" },
      this.surround.bar,
      this.readout.headline,
      this.toolbar.root,
      this.stage,
      this.pointsPane.root,
      element(
        "div",
        { class: "svm-panel" },
        this.controls.root,
        this.readout.formula,
        this.probeField.root,
        this.keyFold,
        this.tableFold,
        this.pointsPane.opener,
        this.notation.root,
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

    this.glossary = createGlossary(this.root, store, signal);
    listenToPointer(this.#surface, editor);
    listenToKeyboard(this.#surface, editor, signal);
    listenToClicker(this.root, store, signal);
    for (const type of ["focus", "blur"]) this.#surface.addEventListener(type, () => this.#schedule());
    this.#resizing.observe(this.#view.root);
    this.theme = readTheme(this.root, this.store.frame.settings.present);
    this.#welcome(null);
    keepProgress(store);
    keepFolds(store);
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
    keepFolds(this.store);
    if (!this.store.isRestoring) this.root.classList.remove("svm-arriving");
    if (committed.session !== update.session) this.#notices.show(RECONNECTED, { seconds: 12 });
  }

  /** @param {boolean} isAwaited Whether a change from outside the board is on its way. */
  awaitChange(isAwaited) {
    this.waiting.isOutside = isAwaited;
    this.waiting.update();
  }

  /** In the host's present colours. */
  repaint() {
    this.theme = readTheme(this.root, this.store.frame.settings.present);
    this.#schedule();
  }

  #offerFreshStart() {
    const start = textButton("Start afresh", () => this.store.act({ type: "open", query: "" }));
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
    // A lesson shows just what it names.
    const hasMore = isUnfolded(store, "more") || Boolean(store.frame.settings.lesson);
    this.#arrange(hasMore);
    editor.followPair();
    this.surround.update(theme);
    this.sharing.update();
    this.readout.update(theme, hasMore);
    this.pointsPane.update(hasMore);
    this.toolbar.update();
    this.controls.show(store.frame.controls, theme);
    this.probeField.update(this.pointsPane.isOpen());
    this.notation.show(hasMore ? store.frame.notation : [], theme);
    this.key.update(theme, hasMore);
    this.glossary.update();
    setText(this.#description, `${store.frame.description} Keys: ${keysHelp(editor)}`);
    const spoken = editor.usesKeyboard && editor.selected ? pointRows(editor.selected, store.frame) : [];
    setText(this.#spoken, spoken.map((row) => row.join(" ")).join(", "));

    this.readout.makeRoom();
    view.layOut(store.frame, store.window);
    view.axes.draw(view, store.frame.axisNames, theme.textScale);
    if (this.tableFold.open) this.table.update();
    this.status.update();
    this.waiting.update();
    this.#paintPicture();
    this.interim.show(this.waiting.solving?.interim, theme);
    this.#overlay.paint(editor, theme);

    const steps = Math.round(Math.log(view.width / view.height / USUAL_ASPECT) / Math.log(ASPECT_STEP));
    const aspect = USUAL_ASPECT * ASPECT_STEP ** steps;
    if (view.width > 1 && !store.isRestoring && aspect !== store.aspect) {
      store.aspect = aspect;
      store.commit();
    }
    const canGrab = editor.canEdit && editor.hovered && (editor.tool === "move" || editor.tool === "flip");
    const isOnHandle = editor.cursor && editor.handleNear(editor.cursor, 14);
    this.#surface.dataset.cursor = canGrab || isOnHandle ? "grab" : editor.tool;
    root.dataset.old = this.waiting.isOld ? "all" : store.isStale ? "words" : "";
    root.dataset.live = String(store.isLive);
    root.dataset.window = view.box.join(" ");
    root.ariaBusy = String(store.pending.length > 0 || store.frame.working);
    this.onRender(editor, theme);
  }

  /** @param {boolean} hasMore */
  #arrange(hasMore) {
    const { layout, story, settings, figure } = this.store.frame;
    const mode = settings.lesson ? "lesson" : story.length && layout !== "none" ? "caption" : "free";
    Object.assign(this.root.dataset, {
      layout,
      mode,
      present: settings.present && !isEmbedded,
      view: settings.view,
      more: hasMore,
      plain: settings.task === "classify" && !settings.all_columns,
      table: this.pointsPane.isOpen(),
    });
    this.root.dataset.plot = figure ? "plotly" : "canvas";
    const { story: lesson, bar } = this.surround;
    const home =
      this.embed?.panel ?? (mode === "lesson" ? lesson : layout === "board" ? this.toolbar.root : bar);
    if (this.sharing.root.parentElement !== home) home.append(this.more, this.sharing.root);
    const under = layout === "alone" ? this.root : this.stage;
    if (this.waiting.root.parentElement !== under) under.append(this.waiting.root);
    this.more.hidden = isEmbedded || mode === "lesson";
    this.moreButton.ariaExpanded = String(hasMore);
    // The wheel, a pinch and the keys zoom without them, so only the way back must be in sight.
    const hasZoom = this.editor.canEdit ? this.toolbar.hasTools() : isUnfolded(this.store, "more");
    this.zoom.hidden = !hasZoom && (!this.store.window || this.editor.isPressed);
    this.tableFold.hidden =
      settings.hide.includes("details") || layout !== "board" || settings.present || !hasMore;
    if (this.tableFold.hidden) this.keyFold.open = true;
    this.embed?.update();
  }

  #paintPicture() {
    const { frame, points, settings, isStale } = this.store;
    const view = this.#view;
    const covered = [this.zoom, this.status.root].map((part) => {
      const [across, down] = [part.offsetWidth / 2, part.offsetHeight / 2];
      return [part.offsetLeft + across, part.offsetTop + down, across, down];
    });
    const state = `${settings.layers} ${view.box} ${view.width} ${covered}`;
    const still = this.store.isInGesture ? this.#stillPoints : null;
    const sources = [frame, points, this.theme, isStale, still, state];
    if (sources.every((source, i) => source === this.#painted[i])) return;
    const isInterim = this.waiting.solving && !frame.fit;
    if (frame !== this.#painted[0] && !isInterim) this.root.dataset.frame = String(++this.#fitsPainted);
    this.#painted = sources;

    const { theme } = this;
    const { figure, description, drawing } = frame;
    if (figure) return this.chart.update({ kind: "figure", figure, description }, theme);
    const pen = freshPen(this.#picture, view.width, view.height);
    paint({ pen, theme, view, drawing, points, covered, still }, settings.layers, isStale);
  }
}
