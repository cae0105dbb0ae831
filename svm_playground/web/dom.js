// Small helpers for building the page. Text only ever enters as text nodes.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** @param {HTMLElement} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Outlines on a 20 × 20 grid. */
const ICONS = {
  move: "M10 2v16M2 10h16M7.5 4.5 10 2l2.5 2.5M7.5 15.5 10 18l2.5-2.5M4.5 7.5 2 10l2.5 2.5M15.5 7.5 18 10l-2.5 2.5",
  add: "M10 4v12M4 10h12",
  brush: "M17 3 9 11M9 11c-3-1-4 1-4 3s-1 2-2 3c4 1 8-1 6-6",
  flip: "M3 7h13l-3-3M17 13H4l3 3",
  erase: "M8 16 3 11l8-8 6 6-7 7H8h9M7 7l6 6",
  probe: "M10 2v4M10 14v4M2 10h4M14 10h4M10 5a5 5 0 1 0 .01 0",
  undo: "M7 4 3 8l4 4M3 8h10a4 4 0 0 1 0 8H9",
  redo: "m13 4 4 4-4 4M17 8H7a4 4 0 0 0 0 8h4",
  revert: "M4 4v4h4M4 8a6.5 6.5 0 1 1 0 4.5",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v6",
  chart: "M3 3v14h14M6 13l3-5 3 3 5-6",
  link: "M8 12l4-4M9 6l2-2a3.5 3.5 0 0 1 5 5l-2 2M11 14l-2 2a3.5 3.5 0 0 1-5-5l2-2",
  minus: "M4 10h12",
  home: "M3 7V3h4M13 3h4v4M17 13v4h-4M7 17H3v-4",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  back: "M13 4l-6 6 6 6",
  next: "M7 4l6 6-6 6",
  screen: "M2 3h16M3.5 3v10h13V3M10 13v2l-3 3M10 15l3 3",
  sliders: "M3 6h14M3 14h14M7 3.5v5M13 11.5v5",
  leave: "M8 4H4v12h12v-4M11 3h6v6M17 3l-8 8",
  edit: "M3 17l1-4L14 3l3 3L7 16zM12 5l3 3",
  upload: "M10 13V3M6 7l4-4 4 4M3 13v4h14v-4",
  paste: "M7 4H4v14h12V4h-3M7 2.5h6V6H7z",
  qr_code: "M3 3h5v5H3zM12 3h5v5h-5zM3 12h5v5H3zM12 12h2v2M17 12v.01M12 17h.01M15 17h2v-2",
  history: "M3.5 4v4h4M3.5 8a7 7 0 1 1 0 4.5M10.5 6.5v4l2.5 1.5",
  sidebar: "M2.5 3.5h15v13h-15zM8 3.5v13",
  moon: "M17 11.5A7.2 7.2 0 1 1 8.5 3a5.8 5.8 0 0 0 8.5 8.5z",
  table: "M3 4h14v12H3zM3 8h14M3 12h14M9 4v12",
  snap: "M7 2.5v15M13 2.5v15M2.5 7h15M2.5 13h15M13 5.3a1.7 1.7 0 1 0 .01 0",
  close: "M5 5l10 10M15 5 5 15",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const path = document.createElementNS(svg.namespaceURI, "path");
  svg.setAttribute("viewBox", "0 0 20 20");
  svg.setAttribute("class", "svm-icon");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/**
 * @param {keyof typeof ICONS} iconName
 * @param {string} label
 * @param {() => void} onClick
 * @param {{ help?: string, labelled?: boolean }} options `labelled` shows the label beside the icon.
 */
export function button(iconName, label, onClick, { help = label, labelled = false } = {}) {
  const made = element("button", { type: "button", title: help, "aria-label": label }, icon(iconName));
  if (labelled) made.append(element("span", {}, label));
  made.addEventListener("click", onClick);
  return made;
}

/** @param {{ name: string, text: BlobPart }} file */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
