// Turns a description from exports/downloads.py into a saved file. Figures are drawn here, in the visitor's fonts.

import { EXPLORABLE } from "../blocks/chart.js";
import { download } from "../dom.js";
import { loadPlotly } from "../files.js";

const FIGURE_PLACE = "<!--figure-->";
const PNG_SCALE = 2.5;

/** @param {DescribedFile} file */
async function saveFile({ name, form, text, figure }) {
  if (!figure) return download({ name, text });
  const drawn = form === "plot" ? await livePlot(figure) : await image(figure, form);
  // A function, or $& in the figure would be read as a pattern.
  download({ name, text: text ? text.replace(FIGURE_PLACE, () => String(drawn)) : drawn });
}

/** @param {NonNullable<DescribedFile["figure"]>} figure @param {string} format */
async function image(figure, format) {
  await loadPlotly();
  const { width, height } = figure.layout;
  const scale = format === "png" ? PNG_SCALE : 1;
  const reply = await fetch(await Plotly.toImage(figure, { format, width, height, scale }));
  return format === "png" ? reply.blob() : reply.text();
}

/** With all of Plotly, so that the page needs no network. @param {object} figure */
async function livePlot(figure) {
  const reply = await fetch(new URL("../../plotly.min.js", import.meta.url));
  if (!reply.ok) throw new Error(reply.statusText);
  const json = JSON.stringify({ ...figure, config: EXPLORABLE }).replaceAll("<", "\\u003c");
  return `<div id="plot"></div><script>${await reply.text()}</script><script>Plotly.newPlot("plot", ${json})</script>`;
}

/**
 * Saves each file that the host asks for, once.
 * @param {Update["download"]} first @param {(lines: string[]) => void} notify
 */
export function createSaver(first, notify) {
  let seen = first?.[1];
  return (/** @type {Update["download"]} */ asked) => {
    if (!asked || asked[1] === seen) return;
    seen = asked[1];
    saveFile(asked[0]).catch((error) => {
      notify([`${asked[0].name} could not be made. Check the connection, and try again.`]);
      console.error(error);
    });
  };
}
