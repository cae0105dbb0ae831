// The markers that have corners, for the canvas and for the page's own marks. The tenth is the disc.

/** Corners around the centre, from the top, at these distances in turn. @param {number} count @param {number[]} reaches @returns {Pair[]} */
const around = (count, ...reaches) =>
  Array.from({ length: count }, (_, i) => {
    const [reach, angle] = [reaches[i % reaches.length], (2 * Math.PI * i) / count];
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });

/** A half and its opposite. @param {Pair[]} half @returns {Pair[]} */
const doubled = (...half) => [...half, ...half.map(([x, y]) => /** @type {Pair} */ ([-x, -y]))];

/** For a radius of 1, with y downwards. Each fits inside a support vector's ring. @type {Partial<Record<Style["shape"], Pair[]>>} */
export const OUTLINES = {
  triangle: around(3, 1.35),
  square: doubled([-0.9, -0.9], [0.9, -0.9]),
  diamond: around(4, 1.28),
  wedge: around(3, -1.35),
  plus: doubled([-0.42, -1.2], [0.42, -1.2], [0.42, -0.42], [1.2, -0.42], [1.2, 0.42], [0.42, 0.42]),
  star: around(10, 1.45, 0.66),
  hourglass: doubled([-0.98, -1], [0.98, -1], [0.22, 0]),
  pentagon: around(5, 1.16),
  bowtie: doubled([-1, -0.98], [0, -0.22], [1, -0.98]),
};

/** The outline as a CSS clip-path that fills its box. @param {Style["shape"]} shape */
export function clipPath(shape) {
  const corners = OUTLINES[shape];
  if (!corners) return "circle()";
  const [across, down] = [0, 1].map((axis) => {
    const places = corners.map((corner) => corner[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    return places.map((place) => Math.round((100 * (place - low)) / (high - low)));
  });
  return `polygon(${across.map((x, i) => `${x}% ${down[i]}%`)})`;
}
