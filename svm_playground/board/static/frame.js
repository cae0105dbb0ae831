// Unpacks a frame, and shows on its points the edits that the server has not answered yet.

/** @param {string} packed */
export function bytes(packed) {
  const text = atob(packed);
  const unpacked = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) unpacked[i] = text.charCodeAt(i);
  return unpacked.buffer;
}

/** @param {string} packed */
const path = (packed) => new Float32Array(bytes(packed));
/** @param {string} packed */
const doubles = (packed) => new Float64Array(bytes(packed));
/** @param {string} packed */
const flags = (packed) => new Int8Array(bytes(packed));

/** @param {WireFrame} wire @returns {Frame} */
export function unpack(wire) {
  const { points, fit, ghost } = wire;
  const [xy, signs, isTest] = [doubles(points.xy), flags(points.signs), flags(points.isTest)];
  const [f, alpha, slack] = fit ? [fit.f, fit.alpha, fit.slack].map(doubles) : [];
  const [kinds, wrong] = fit ? [fit.kinds, fit.wrong].map(flags) : [];
  return {
    ...wire,
    points: Array.from(new Int32Array(bytes(points.ids)), (id, i) => ({
      x: xy[2 * i],
      y: xy[2 * i + 1],
      sign: signs[i],
      id,
      isTest: isTest[i] === 1,
      fit: fit && { f: f[i], alpha: alpha[i], slack: slack[i], kind: kinds[i], wrong: wrong[i] === 1 },
    })),
    lines: fit?.lines.map(path) ?? [],
    regions: fit?.regions.map(path) ?? [],
    ghostLine: ghost && path(ghost.line),
  };
}

/** Finds points as actions.py does. @param {Point[]} points @param {Action[]} actions */
export function withActions(points, actions) {
  let edited = points;
  for (const action of actions) {
    if (action.type === "add") {
      const [x, y, sign] = action.point;
      edited = [...edited, { x, y, sign, id: (edited.at(-1)?.id ?? -1) + 1, isTest: false, fit: null }];
    } else if ("at" in action) {
      /** @param {Point | undefined} point */
      const isThere = (point) => point?.x === action.at[0] && point.y === action.at[1];
      const index = isThere(edited[action.index]) ? action.index : edited.findLastIndex(isThere);
      if (index < 0) continue;
      const point = edited[index];
      if (action.type === "move") edited = edited.with(index, { ...point, x: action.to[0], y: action.to[1] });
      else if (action.type === "flip")
        edited = edited.with(index, { ...point, sign: -point.sign, fit: null });
      else edited = edited.toSpliced(index, 1);
    }
  }
  return edited;
}
