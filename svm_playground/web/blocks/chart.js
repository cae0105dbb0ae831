// A Plotly figure in the page's theme, which can be clicked, or dragged along to move a setting.

import { element } from "../dom.js";
import { loadPlotly } from "../files.js";

/** @typedef {import("../theme.js").Theme} Theme */

const CONFIG = { displayModeBar: false, scrollZoom: false, doubleClick: false, showTips: false };
/** For the decision plot. The buttons are named, so that none which sends a figure elsewhere can appear. */
export const EXPLORABLE = {
  modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"]],
  displaylogo: false,
  doubleClick: "reset",
  showTips: false,
};
/** The width / height that a 3-D box of full size needs, with its labels. */
const ASPECT_IN_SPACE = 1.2;
/** Pixels for the titles of a 3-D box's axes, which do not shrink with it. */
const TITLES_IN_SPACE = 50;

/**
 * @param {{ editor: import("../canvas/editor.js").Editor, signal: AbortSignal }} context
 * @param {BlockOf<"figure">} first @param {object} config
 */
export function chartBlock({ editor, signal }, first, config = CONFIG) {
  const { store } = editor;
  const plot = /** @type {PlotlyElement} */ (
    /** @type {unknown} */ (element("div", { "aria-hidden": "true" }))
  );
  const cursor = element("i", { class: "svm-cursor", hidden: "" });
  const root = element("div", { class: "svm-chart", role: "img" }, plot, cursor);
  // An image cannot hold buttons.
  if (config === EXPLORABLE) [root.role, plot.ariaHidden] = ["figure", null];
  let [block, figure] = [first, first.figure];
  /** @type {Theme | null} */
  let theme = null;
  let [drawn, timer, restsUntil] = ["", 0, 0];
  /** The number of the point under the pointer on the board, or 0. */
  let pointed = 0;

  /** Plotly takes tens of milliseconds. Resting as long again leaves the board its frames. */
  function schedule() {
    if (!figure) return;
    timer ||= setTimeout(draw, restsUntil - performance.now());
    root.ariaBusy = "true";
  }

  async function draw() {
    await loadPlotly();
    if (signal.aborted) return;
    timer = 0;
    root.ariaBusy = "false";
    const { clientWidth: width, clientHeight: height } = root;
    const wanted = JSON.stringify([figure, width, height, theme, pointed]);
    if (!figure || !theme || wanted === drawn || width < 20 || height < 20) return;
    const began = performance.now();
    const { data, layout } = coloured(figure, theme);
    if (pointed) for (const trace of pointTraces(data)) enlarge(trace, pointed);
    if (layout.scene) fitInto(layout.scene.aspectratio, (width - TITLES_IN_SPACE * theme.textScale) / height);
    Plotly.react(plot, data, { ...layout, width, height, template: template(theme), uirevision: 1 }, config);
    if (!drawn) {
      plot.on("plotly_click", ({ points }) =>
        choose(Object(points[0]?.customdata)[0] ?? points[0]?.customdata),
      );
      plot.on("plotly_hover", ({ points }) => showOnBoard(points[0]?.customdata));
      plot.on("plotly_unhover", () => showOnBoard(undefined));
      root.addEventListener("pointerleave", () => showOnBoard(undefined));
      root.closest(".svm-board")?.addEventListener("pointermove", followBoard, { signal });
    }
    drawn = wanted;
    placeCursor();
    restsUntil = Math.max(2 * performance.now() - began, began + 1000 * (block.period ?? 0));
  }

  /** @param {number | undefined} number A point's number, or a place in `clicks`. */
  function choose(number) {
    if (number === undefined) return;
    if (block.clicks) store.act(...(block.clicks[number] ?? []));
    else editor.select(store.points.find((point) => point.id === number - 1));
  }

  const hasPoints = () => config === CONFIG && !block.clicks && pointTraces(Object(figure).data).length > 0;

  /** The board rings a point that is pointed at here, as if the pointer were on it there. @param {unknown} number */
  function showOnBoard(number) {
    if (!hasPoints() || editor.tool === "probe" || editor.isPressed) return;
    const point = store.points.find(({ id }) => id + 1 === number);
    editor.pointAt(point ? editor.view.toPixels(point.x, point.y) : null);
  }

  /** @param {Event} event */
  function followBoard({ target }) {
    if (!hasPoints() || editor.isPressed) return;
    const isHere = target instanceof Node && root.contains(target);
    const number = isHere ? 0 : (editor.hovered?.id ?? -1) + 1;
    if (number === pointed) return;
    pointed = number;
    schedule();
  }

  function placeCursor() {
    const axes = plot._fullLayout;
    cursor.hidden = block.cursor === undefined || !axes;
    if (block.cursor === undefined || !axes) return;
    const left = axes.xaxis._offset + axes.xaxis.d2p(block.cursor);
    Object.assign(cursor.style, { left: `${left}px`, top: `${axes._size.t}px`, height: `${axes._size.h}px` });
  }

  /** @param {PointerEvent} event */
  function scrub(event) {
    const axis = plot._fullLayout?.xaxis;
    if (!block.scrub || !axis || !root.hasPointerCapture(event.pointerId)) return;
    const { name, low, high, step, stops } = block.scrub;
    const place = axis.p2d(event.clientX - root.getBoundingClientRect().left - axis._offset);
    const gaps = stops?.map((stop) => Math.abs(stop - place));
    const x = gaps ? gaps.indexOf(Math.min(...gaps)) : place;
    const value = Number(step ? (Math.round(x / step) * step).toPrecision(9) : x.toPrecision(3));
    store.revise(name, { type: "set", name, value: Math.min(Math.max(value, low), high) });
  }
  root.addEventListener("pointerdown", (event) => {
    if (block.scrub) root.setPointerCapture(event.pointerId);
    scrub(event);
  });
  root.addEventListener("pointermove", scrub);
  const letGo = () => block.scrub && store.release(block.scrub.name);
  root.addEventListener("lostpointercapture", letGo);

  const resizing = new ResizeObserver(schedule);
  resizing.observe(root);
  signal.addEventListener("abort", () => {
    resizing.disconnect();
    clearTimeout(timer);
    if (drawn) Plotly.purge(plot);
    letGo();
  });

  return {
    root,
    /** @param {BlockOf<"figure">} latest @param {Theme} latestTheme */
    update(latest, latestTheme) {
      const isNew = latestTheme !== theme || (latest.figure && latest.figure !== figure);
      [block, figure, theme] = [latest, latest.figure ?? figure, latestTheme];
      if (isNew) schedule();
      if (block.description) root.ariaLabel = block.description;
      root.dataset.use = block.scrub ? "scrub" : block.clicks?.length ? "click" : "";
      placeCursor();
    },
  };
}

/** @typedef {{ customdata: unknown[], marker: { size: number | number[] } }} PointTrace */

/** Those whose marks carry the points' numbers. @param {PointTrace[]} traces */
function pointTraces(traces) {
  return traces.filter(({ marker, customdata }) => marker && typeof customdata?.[0] === "number");
}

/** @param {PointTrace} trace @param {number} number */
function enlarge({ customdata, marker }, number) {
  const { size } = marker;
  const sizes = customdata.map((_, place) => (Array.isArray(size) ? size[place] : size));
  // Plotly fades marks of several sizes, as in a bubble chart, unless it is told not to.
  Object.assign(marker, {
    size: sizes.map((usual, place) => (customdata[place] === number ? 22 : usual)),
    opacity: 1,
  });
}

/**
 * Plotly sizes a 3-D box by the chart's height alone, so a narrow chart would lose the axes at its sides.
 * @param {Record<string, number>} sides @param {number} aspect
 */
function fitInto(sides, aspect) {
  for (const name in sides) sides[name] *= Math.min(aspect / ASPECT_IN_SPACE, 1);
}

/** A copy with the theme's colours in place of $ink and the like. @param {object} figure @param {Theme} theme */
function coloured(figure, theme) {
  return JSON.parse(JSON.stringify(figure), (key, value) =>
    key.endsWith("color") && typeof value === "string" ? theme.colour(value) : value,
  );
}

/** @param {Theme} theme */
function template({ ink, muted, paper, rule, font, textScale }) {
  const size = 12.5 * textScale;
  const plain = { zeroline: false, gridcolor: rule, exponentformat: "power", minexponent: 4 };
  const title = { standoff: 5, font: { color: ink, size: size + 1 } };
  const axis = { ...plain, title, showgrid: false, fixedrange: true, automargin: true };
  const lined = { ...axis, showline: true, linecolor: rule, ticks: "outside", ticklen: 3, tickcolor: rule };
  const inSpace = { ...plain, title, showbackground: false, showspikes: false, nticks: 5 };
  return {
    layout: {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { family: font, size, color: muted },
      margin: { l: 44, r: 10, t: 24, b: 38 },
      title: {
        x: 0.5,
        xref: "paper",
        y: 1,
        yanchor: "top",
        pad: { t: 5 },
        font: { color: ink, size: size + 2 },
      },
      legend: { orientation: "h", x: 0, y: 1, yanchor: "bottom", itemclick: false, itemdoubleclick: false },
      hoverlabel: { bgcolor: paper, bordercolor: muted, font: { color: ink, family: font } },
      modebar: { bgcolor: paper, color: muted, activecolor: ink },
      hovermode: "closest",
      xaxis: lined,
      yaxis: lined,
      scene: { xaxis: inSpace, yaxis: inSpace, zaxis: inSpace },
    },
  };
}
