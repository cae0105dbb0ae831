// The link for a class. The server makes it from a draft, and it is copied only once it shows the latest draft.

import { download, element, setText } from "../dom.js";
import { createAsking } from "./asking.js";
import { createDialog, textButton } from "./dialog.js";

/** What was typed and ticked. It outlasts the dialog and the page. @type {{ caption?: string, hide?: string[], address?: string }} */
const typed = {};

/** What can be copied of a ClassLink: the words for success, and for a browser that refuses. */
const COPIES = {
  text: ["Link copied.", "Press Ctrl+C to copy the link."],
  embed: ["Embed code copied.", "Press Ctrl+C to copy the embed code."],
};

/** @param {string} label @param {HTMLInputElement} input */
const labelled = (label, input) =>
  element("label", { class: `svm-${input.type}-field` }, input, element("span", {}, label));

/** @param {import("../store.js").Store} store @param {() => void} onChange */
export function createLinkDialog(store, onChange) {
  const caption = element("input", { type: "text", maxlength: store.committed.limits.caption });
  const address = element("input", { type: "text" });
  const share = element("input", { type: "checkbox", role: "switch" });
  const hidden = Object.entries(store.committed.hideable).map(([value, label]) => {
    const box = element("input", { type: "checkbox", value });
    return { box, field: labelled(label, box) };
  });
  const asking = createAsking(labelled);
  const consent = element(
    "div",
    { class: "svm-consent" },
    labelled("Put my data in the link", share),
    element("p", { class: "svm-aside" }, "Anyone who has the link can then read your points."),
  );
  const warning = element("p", { class: "svm-caution", role: "alert" });
  const code = element("img", { class: "svm-code", alt: "QR code of the link" });
  const noCode = element("p", { class: "svm-no-code" });
  const picture = element("div");
  const link = element("code", { tabindex: 0 });
  const status = element("p", { role: "status" });
  /** @type {keyof typeof COPIES | "save" | null} */
  let wish = null;
  /** The embed code takes the link's place once it is asked for. @type {keyof typeof COPIES} */
  let showing = "text";
  /** @param {typeof wish} next */
  const want = (next) => {
    wish = next;
    onChange();
  };
  const copy = textButton("Copy link", () => want("text"), "lead");
  const embed = textButton("Copy embed code", () => want("embed"));
  embed.title = "HTML that shows this board inside a page of your own, such as a course's page.";
  const save = textButton("Save as a scene file", () => want("save"));
  const root = createDialog(
    "Link for a class",
    element(
      "div",
      { class: "svm-link-builder" },
      element(
        "div",
        {},
        labelled("Caption or question", caption),
        asking.root,
        element(
          "fieldset",
          {},
          element("legend", {}, "Controls to hide"),
          ...hidden.map(({ field }) => field),
        ),
        labelled("Address of this page", address),
        consent,
        warning,
      ),
      picture,
    ),
    link,
    element("div", { class: "svm-actions" }, status, save, embed, copy),
  );
  const here = () => location.origin + location.pathname;
  const ticked = () => hidden.filter(({ box }) => box.checked).map(({ box }) => box.value);
  root.addEventListener("input", ({ target }) => {
    if (target === share) store.act({ type: "set", name: "share", value: share.checked });
    else if (target === caption) typed.caption = caption.value;
    else if (target === address) typed.address = address.value;
    else if (!asking.root.contains(/** @type {Node} */ (target))) typed.hide = ticked();
    showing = "text";
    setText(status, "");
    onChange();
  });
  root.addEventListener("close", onChange);

  function open() {
    const { settings } = store;
    caption.value = typed.caption ?? String(settings.caption);
    // The address that was typed on another page leads to this page's neighbour.
    const page = location.pathname.split("/").at(-1) || ".";
    address.value = (typed.address && URL.parse(page, typed.address)?.href) || typed.address || here();
    // A question hides more than its link names.
    const linked = new URLSearchParams(store.committed.link.query).get("hide")?.split(",") ?? [];
    for (const { box } of hidden) box.checked = (typed.hide ?? linked).includes(box.value);
    asking.open(settings);
    showing = "text";
    setText(status, "");
    root.showModal();
    caption.focus();
    onChange();
  }

  let sent = "";
  function update() {
    const { session, classLink } = store.committed;
    if (store.pending.length) return;
    const fields = { caption: caption.value, hide: ticked(), address: address.value, here: here() };
    const draft = root.open || wish ? { ...fields, ...asking.draft(), asFile: wish === "save" } : null;
    const latest = `${session} ${JSON.stringify(draft)}`;
    if (draft ? latest !== sent : classLink) store.act({ type: "draft", draft });
    else if (classLink) show(classLink);
    sent = latest;
  }

  /** @param {ClassLink} made */
  function show(made) {
    const { settings } = store;
    consent.hidden = settings.data !== "own";
    share.checked = Boolean(settings.share);
    setText(warning, made.warning);
    asking.show(made);
    save.disabled = Boolean(made.flaw);
    if (wish && wish !== "save" && made[wish]) showing = wish;
    setText(link, made[showing]);
    embed.disabled = !made.embed;
    [warning.hidden, link.hidden, copy.disabled] = [!made.warning, !made.text, !made.text];
    picture.replaceChildren(made.code ? code : noCode);
    if (made.code) code.src = made.code;
    const whyNot = made.flaw ? "There is no link until the question is complete." : whyNoLink(store);
    setText(noCode, made.text ? "This link is too long for a QR code. Send it as text." : whyNot);
    if (wish === showing && made[wish]) copyText(made[wish], COPIES[wish]);
    if (wish === "save" && made.file) download({ name: "svm-scene.json", text: made.file });
    if (wish) want(null);
  }

  /** @param {string} text @param {string[]} words */
  async function copyText(text, [done, refused]) {
    try {
      await navigator.clipboard.writeText(text);
      setText(status, done);
    } catch {
      // Browsers withhold the clipboard from plain-HTTP hosts, as on a classroom's network.
      link.focus();
      getSelection()?.selectAllChildren(link);
      setText(status, refused);
    }
  }
  return { root, open, update };
}

/** @param {import("../store.js").Store} store */
export const lacksConsent = ({ settings }) => settings.data === "own" && !settings.share;

/** @param {import("../store.js").Store} store */
function whyNoLink(store) {
  if (lacksConsent(store))
    return "The class needs your points. Switch on “Put my data in the link”, or send a scene file.";
  return (
    store.committed.link.omission && "There are too many points for a link. Send the class a scene file."
  );
}
