// The styles and scripts that are not modules.

import { element } from "./dom.js";

/** @param {HTMLElement} tag */
function load(tag) {
  return new Promise((resolve, reject) => {
    tag.onload = resolve;
    tag.onerror = reject;
    document.head.append(tag);
  });
}

/** @param {string} path */
const beside = (path) => new URL(path, import.meta.url).href;

/** @param {string} name */
export const loadStyles = (name) =>
  load(element("link", { rel: "stylesheet", href: beside(`styles/${name}`) }));

/** @param {string} name */
export const thumbnail = (name) => beside(`../thumbnails/${name.replace(":", ".")}.svg`);

/** @type {Promise<unknown> | null} */
let plotly = null;

/**
 * Only once a chart needs it: it takes longer to start than the rest of the page. A failure is tried again.
 * @returns {Promise<unknown>}
 */
export function loadPlotly() {
  plotly ??= load(element("script", { src: beside("../plotly.min.js") })).catch(() => {
    plotly = null;
    return new Promise((resolve) => setTimeout(resolve, 2000)).then(loadPlotly);
  });
  return plotly;
}
