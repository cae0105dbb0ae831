// The static site's page: it starts Python, shows a baked screen meanwhile, and connects the parts.

import { isEmbedded } from "../embed.js";
import { mount } from "../mount.js";
import { listenToHeader } from "./header.js";
import { listenToNavigation, place, showPlace } from "./navigation.js";
import { createPanels } from "./panels.js";
import { fetchPart, ROOT } from "./parts.js";
import { Python } from "./python.js";
import { createReading } from "./reading.js";
import { createStatus, part } from "./status.js";
import { SiteTransport } from "./transport.js";

/** @type {Release} */
const release = JSON.parse(part("#release").textContent ?? "");
const transport = new SiteTransport();
const status = createStatus(start);
const reading = createReading();
/** @type {Python | undefined} */
let python;
let isTrouble = false;

async function start() {
  python?.stop();
  reading.show(null);
  transport.use(null);
  if (!python || transport.isReady) transport.arrive(...place());
  /** @param {boolean} trouble */
  const onTrouble = (trouble) => {
    isTrouble = trouble;
    transport.onChange();
  };
  onTrouble(false);
  const started = new Python(status.showProgress, reading.show, onTrouble);
  python = started;
  await started.ask({ release });
  transport.use(started);
}

/** The baked screens of this address, if it has any. */
async function showBaked() {
  const [page, query] = place();
  const params = [...new URLSearchParams(query)].filter(
    ([name, value]) => !/^(embed=|utm_|step=1$)/.test(`${name}=${value}`),
  );
  // With embed=1 alone the address is not bare, and does not open on the page's example.
  if (isEmbedded && !params.length) params.push(["v", "1"]);
  const screens = release.screens[`${page}?${new URLSearchParams(params)}`];
  if (screens) transport.standIn(await (await fetchPart(screens)).json());
}

let isKept = false;

/** After the start, with which it would compete. Plain HTTP has no service workers, except on localhost. */
function keepForOffline() {
  if (isKept || !("serviceWorker" in navigator)) return;
  isKept = true;
  navigator.serviceWorker.register(new URL("offline.js", ROOT)).catch(console.warn);
}

transport.onChange = () => status.show(transport, isTrouble);
transport.onScreen = (screen) => {
  const { present, lesson } = screen.frame.settings;
  document.body.classList.toggle("svm-whole-screen", present && Boolean(lesson));
  document.body.dataset.panels = String(Object.values(screen.sidebar).some((blocks) => blocks.length));
  if (!transport.isReady) return;
  showPlace(screen);
  keepForOffline();
};
const drawPanels = createPanels((uploader, file) =>
  transport.take(["bring", uploader, file, reading.ticket()]),
);
const board = mount(part("#board"), transport, {}, isEmbedded ? undefined : drawPanels);
listenToHeader(board.repaint);
listenToNavigation((step) => transport.take(step));
start();
// Python draws the same screen a little later.
showBaked().catch(console.warn);
document.documentElement.dataset.started = "true";
