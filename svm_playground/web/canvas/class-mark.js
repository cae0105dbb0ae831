// A class's colour and shape, beside its name in the toolbar and the tables.

import { lookOf } from "../classes.js";
import { element } from "../dom.js";
import { clipPath } from "./outlines.js";

/** @param {Frame} frame @param {number} sign @param {HTMLElement} mark The one to reuse. */
export function classMark(frame, sign, mark = element("i", { class: "svm-class" })) {
  const { shape, colour } = lookOf(frame.drawing, sign).style;
  if (mark.dataset.shape !== shape)
    Object.assign(mark.style, { background: colour, clipPath: clipPath(shape) });
  mark.dataset.shape = shape;
  mark.hidden = !frame.classLabels.length;
  return mark;
}
