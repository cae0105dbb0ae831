// Shows Words: plain text, or the nodes that typesetting/ makes. Nothing here parses markup.

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** @param {any} node Text, or [tag, attributes, ...children]. @returns {Node | string} */
function build(node) {
  if (typeof node === "string") return node;
  const [tag, attributes, ...children] = node;
  const made = tag === "span" ? document.createElement(tag) : document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  if (tag === "span") made.tabIndex = 0;
  made.append(...children.map(build));
  return made;
}

/** @param {Words} words */
export const nodesOf = (words) => (typeof words === "string" ? [words] : words.map(build));

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/** @param {Element} target @param {Words} words */
export function setWords(target, words) {
  const latest = JSON.stringify(words);
  if (shown.get(target) !== latest) target.replaceChildren(...nodesOf(words));
  shown.set(target, latest);
}

/**
 * Let an element call up a term's explanation.
 * @param {HTMLElement} target @param {string | undefined} term
 * @param {{ hasOwnFocus?: boolean }} options A label of a control is reached through that control.
 */
export function explain(target, term, { hasOwnFocus = true } = {}) {
  if (term && target.dataset.term !== term) target.dataset.term = term;
  if (term && hasOwnFocus && target.tabIndex) target.tabIndex = 0;
  return target;
}
