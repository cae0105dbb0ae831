// Unpacks a frame, and shows on its points the edits that the server has not answered yet.

import { nextSign } from "./classes.js";

/** @param {string} packed */
export function bytes(packed) {
  const text = atob(packed);
  const unpacked = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) unpacked[i] = text.charCodeAt(i);
  return unpacked.buffer;
}

/** @type {Record<string, new (buffer: ArrayBuffer) => ArrayLike<number>>} */
const ARRAYS = { f4: Float32Array, f8: Float64Array, i1: Int8Array, i4: Int32Array };

/** Undoes `_as_strides` in thinning.py. @param {{ strides: number[], unit: number, gaps: number[] }} packed */
function pathOf({ strides, unit, gaps }) {
  const path = new Float32Array(strides.length + 2 * gaps.length);
  for (const gap of gaps) path.fill(Number.NaN, 2 * gap, 2 * gap + 2);
  const place = [0, 0];
  for (let i = 0, taken = 0; i < path.length; i++) {
    if (Number.isNaN(path[i])) continue;
    place[i % 2] += strides[taken++];
    path[i] = unit * place[i % 2];
  }
  return path;
}

/** Undoes `as_json` in packing.py. @param {any} value @returns {any} */
export function unpacked(value) {
  if (Array.isArray(value)) return value.map(unpacked);
  if (!(value instanceof Object)) return value;
  if ("bdata" in value) return new ARRAYS[value.dtype](bytes(value.bdata));
  if ("strides" in value) return pathOf(value);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, unpacked(part)]));
}

/** @param {string} packed */
const flags = (packed) => new Int8Array(bytes(packed));

/** @param {WireFrame} wire @returns {Frame} */
export function unpack(wire) {
  const { points } = wire;
  /** @type {Drawing} */
  const drawing = unpacked(wire.drawing);
  const { xy, numbers, readings, note } = drawing.dots;
  const [signs, isTest] = [flags(points.signs), flags(points.isTest)];
  const [alpha, slack, value] = readings.map(({ values }) => values);
  return {
    ...wire,
    drawing,
    points: Array.from(numbers, (number, i) => ({
      x: xy[2 * i],
      y: xy[2 * i + 1],
      sign: signs[i],
      id: number - 1,
      isTest: isTest[i] === 1,
      row: i,
      fit: value ? { alpha: alpha[i], slack: slack[i], value: value[i], note: note[i] } : null,
    })),
  };
}

/** A coordinate as a fraction or a root, if it is one. @param {Frame} frame @param {number} value */
export const spelling = (frame, value) => frame.typed.spellings.find(([known]) => known === value)?.[1];

/** @param {Frame} frame @param {number} id */
export function exactValues(frame, id) {
  const [, alpha, slack] = frame.typed.exact.find(([known]) => known === id) ?? [];
  return { alpha, slack };
}

/**
 * Finds points as actions.py does.
 * @param {Frame} frame @param {Action[]} actions
 */
export function withActions({ points, classLabels, typed: { firstAdded } }, actions) {
  let edited = points;
  /** Added points close their gaps. @param {number} id */
  const without = (id) =>
    edited
      .filter((point) => point.id !== id)
      .map((point) => (id >= firstAdded && point.id > id ? { ...point, id: point.id - 1 } : point));
  for (const action of actions) {
    if (action.type === "add") {
      const [x, y, sign] = action.point;
      edited = [
        ...edited,
        { x, y, sign, id: (edited.at(-1)?.id ?? -1) + 1, isTest: false, row: -1, fit: null },
      ];
    } else if (action.type === "drop") edited = without(action.id);
    else if (action.type === "clear") edited = [];
    else if ("at" in action) {
      /** @param {Point | undefined} point */
      const isThere = (point) => point?.x === action.at[0] && point?.y === action.at[1];
      const index = isThere(edited[action.index]) ? action.index : edited.findLastIndex(isThere);
      if (index < 0) continue;
      const point = edited[index];
      if (action.type === "move") edited = edited.with(index, { ...point, x: action.to[0], y: action.to[1] });
      else if (action.type === "flip")
        edited = edited.with(index, {
          ...point,
          sign: nextSign(point.sign, classLabels.length),
          row: -1,
          fit: null,
        });
      else edited = without(point.id);
    }
  }
  return edited;
}
