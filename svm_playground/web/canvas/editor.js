// The tools, and what each does at a place on the plot. The mouse, touch and keyboard all come here.

import { classSigns, nextSign, pairSigns } from "../classes.js";
import { TURN } from "./marks.js";
import { snapped } from "./snap.js";

export const BRUSH_RADIUS = 26;
export const ERASER_RADIUS = 13;
const DAB_SPACING = 9;
// A long stroke commits as it goes, to stay within the live channel's limit on actions.
const STEPS_PER_COMMIT = 100;
const ZOOM_PAUSE_MS = 250;

export class Editor {
  /** @type {Tool} */
  #tool = "move";
  #sign = 1;
  #pair = "";
  /** Where the pointer or the keyboard's crosshair is. @type {Pair | null} */
  cursor = null;
  isPressed = false;
  usesKeyboard = false;
  /** Without a pointer to hover with, the selected point shows its values. */
  describesSelected = false;
  #strokeSteps = 0;
  /** @type {Pair | null} */
  #lastDab = null;
  #zoomTimer = 0;

  /** @param {import("../store.js").Store} store @param {import("./viewport.js").Viewport} view @param {() => void} onChange */
  constructor(store, view, onChange) {
    this.store = store;
    this.view = view;
    this.changed = onChange;
  }

  get classCount() {
    return this.store.frame.classLabels.length;
  }

  /** @returns {Tool} */
  get tool() {
    return this.#tool === "flip" && !this.classCount ? "move" : this.#tool;
  }

  /** The class that Add and Brush use. */
  get sign() {
    return classSigns(this.store.frame).includes(this.#sign) ? this.#sign : 1;
  }

  set sign(sign) {
    this.#sign = sign;
  }

  /** A newly picked pair does not see the other classes, so they start on one of its own. */
  followPair() {
    const signs = pairSigns(this.store.frame);
    if (signs.join() !== this.#pair && signs.length && !signs.includes(this.sign)) this.sign = signs[0];
    this.#pair = signs.join();
  }

  /** The class that they use with Shift. */
  get nextSign() {
    return nextSign(this.sign, this.classCount);
  }

  get canEdit() {
    return !this.store.settings.hide.includes("tools") && !this.store.frame.withheld;
  }

  /** The selection is part of the Scene, so that every view and the link share it. −1 is none. */
  get selectedId() {
    return this.store.settings.point - 1;
  }

  get selected() {
    const id = this.selectedId;
    return id < 0 ? undefined : this.store.points.find((point) => point.id === id);
  }

  get hovered() {
    return this.cursor && !this.usesKeyboard ? this.pointNear(this.cursor, 11) : undefined;
  }

  get visiblePoints() {
    const showsTest = this.store.settings.layers.includes("test");
    return this.store.points.filter((point) => showsTest || !point.isTest);
  }

  get isNumberLine() {
    return !this.store.frame.axisNames[1];
  }

  /** The grid's steps, while points snap to it. @returns {Pair | null} */
  get snapSteps() {
    return this.store.settings.snap ? this.store.frame.typed.steps : null;
  }

  /** Where a point that is put at a pixel lands. @param {Pair} pixel @returns {Pair} */
  #landing(pixel, steps = this.snapSteps) {
    const { view } = this;
    const place = view.toData(view.clamp(pixel));
    const [x, y] = steps ? snapped(place, steps, view.box) : place;
    return [x, this.isNumberLine ? 0 : y];
  }

  /** @param {Tool} tool */
  useTool(tool) {
    this.#tool = tool;
    this.store.setProbe(null);
    this.changed();
  }

  /** @param {Point | undefined} point */
  select(point, describe = false) {
    const id = point?.id ?? -1;
    if (id !== this.selectedId) this.store.act({ type: "set", name: "point", value: id + 1 });
    this.describesSelected = describe;
    this.changed();
  }

  /** @param {Pair | null} pixel */
  pointAt(pixel, pressed = false) {
    this.cursor = pixel;
    if (this.tool === "probe") this.store.setProbe(pixel && this.#landing(pixel), pressed);
    this.changed();
  }

  /** @param {Pair} pixel @param {number} reach */
  pointNear([across, down], reach) {
    let nearest;
    let best = reach;
    for (const point of this.visiblePoints) {
      const [x, y] = this.view.toPixels(point.x, point.y);
      const distance = Math.hypot(x - across, y - down);
      if (distance <= best) [nearest, best] = [point, distance];
    }
    return nearest;
  }

  /** What drags the handle near a place, if there is one. @param {Pair} pixel @param {number} reach */
  handleNear([across, down], reach) {
    const { store, view } = this;
    /** @param {Tag} mark */
    const distance = (mark) => Math.hypot(view.placeOf(mark)[0] - across, view.placeOf(mark)[1] - down);
    const [nearest] = store.frame.drawing.tags
      .filter((mark) => mark.handle)
      .sort((a, b) => distance(a) - distance(b));
    if (!nearest || distance(nearest) > reach) return undefined;
    return (/** @type {Pair} */ pixel) =>
      store.revise("edit", { type: "handle", name: nearest.handle, to: view.toData(view.clamp(pixel)) });
  }

  /** How an action names a point. @param {Point} point @returns {{ index: number, at: Pair }} */
  #address(point) {
    return { index: this.store.points.indexOf(point), at: [point.x, point.y] };
  }

  /** @param {Pair} pixel @param {number} sign */
  add(pixel, sign) {
    this.store.act({ type: "add", point: [...this.#landing(pixel), sign] });
  }

  /** @param {Point} point */
  flip(point) {
    if (this.classCount) this.store.act({ type: "flip", ...this.#address(point) });
  }

  /** @param {Point} point */
  erase(point) {
    this.store.act({ type: "erase", ...this.#address(point) });
    this.select(undefined);
  }

  /** Pick a point up. The result moves it, until `finish`. @param {Point} point */
  grab(point) {
    const address = this.#address(point);
    return (/** @type {Pair} */ pixel) =>
      this.store.revise("edit", { type: "move", ...address, to: this.#landing(pixel) });
  }

  /** @param {Pair} pixel @param {number} sign */
  dab(pixel, sign) {
    const last = this.#lastDab;
    if (last && Math.hypot(pixel[0] - last[0], pixel[1] - last[1]) < DAB_SPACING) return;
    this.#lastDab = pixel;
    const [reach, angle] = [BRUSH_RADIUS * Math.sqrt(Math.random()), TURN * Math.random()];
    const at = this.view.clamp([pixel[0] + reach * Math.cos(angle), pixel[1] + reach * Math.sin(angle)]);
    // Snapped, a stroke would pile its points on a few crossings.
    this.#step({ type: "add", point: [...this.#landing(at, null), sign] });
  }

  /** @param {Pair} pixel */
  rub(pixel) {
    for (
      let point = this.pointNear(pixel, ERASER_RADIUS);
      point;
      point = this.pointNear(pixel, ERASER_RADIUS)
    ) {
      this.#step({ type: "erase", ...this.#address(point) });
      this.select(undefined);
    }
  }

  /** @param {Action} action */
  #step(action) {
    this.store.extend("edit", { ...action, joins: this.#strokeSteps > 0 });
    if (++this.#strokeSteps % STEPS_PER_COMMIT === 0) this.store.release("edit");
  }

  finish() {
    this.#strokeSteps = 0;
    this.#lastDab = null;
    this.store.release("edit");
    this.store.release("zoom");
  }

  /** Carry `from` to `to` and magnify. It commits after a pause. @param {Pair} from @param {Pair} to @param {number} factor */
  zoom(from, to, factor) {
    const { store, view } = this;
    if (this.isNumberLine) {
      const line = view.toPixels(0, 0)[1];
      [from, to] = [
        [from[0], line],
        [to[0], line],
      ];
    }
    store.revise("zoom", { type: "window", window: view.moved(store.frame, from, to, factor) });
    view.layOut(store.frame, store.window);
    clearTimeout(this.#zoomTimer);
    this.#zoomTimer = setTimeout(() => store.release("zoom"), ZOOM_PAUSE_MS);
  }

  /** @param {number} factor */
  zoomOnCentre(factor) {
    /** @type {Pair} */
    const centre = [this.view.width / 2, this.view.height / 2];
    this.zoom(centre, centre, factor);
  }

  resetZoom() {
    this.store.release("zoom");
    this.store.act({ type: "window", window: null });
  }

  /** @param {"undo" | "redo"} type */
  travel(type) {
    if (this.isPressed) return;
    this.finish();
    this.store.act({ type });
  }
}
