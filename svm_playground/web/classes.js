// The classes of a frame: none, two, or up to ten. A point names its class as class_codes.py does.

/** Counting from 0. @param {number} sign */
export const classNumber = (sign) => Math.max(sign, 0);

/** −1, +1, 2, 3 and so on. @param {Frame} frame */
export const classSigns = (frame) => frame.classLabels.map((_, k) => k || -1);

/** The two classes of the pair that is picked among several, if any is. @param {Frame} frame */
export function pairSigns(frame) {
  const [signs, { pair, strategy }] = [classSigns(frame), frame.settings];
  const picked = signs.filter((_, k) => pair.split("-").includes(String(k + 1)));
  return strategy === "ovo" && signs.length > 2 && picked.length === 2 ? picked : [];
}

/** After the last comes the first. Without classes, every point is +1. @param {number} sign @param {number} count */
export const nextSign = (sign, count) => (count ? (classNumber(sign) + 1) % count || -1 : 1);

/** "Adelie (−1)" or just "−1" for one of two classes, and "Adelie" among more. @param {Frame} frame @param {number} sign */
export const className = (frame, sign) => frame.classLabels[classNumber(sign)] ?? "";

/** How a point of this class looks, before the server has drawn it. @param {Drawing} drawing @param {number} sign */
export function lookOf({ dots: { looks } }, sign, isTest = false) {
  const count = looks.length / 2;
  return looks[Math.min(classNumber(sign), count - 1) + count * Number(isTest)];
}
