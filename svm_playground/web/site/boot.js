// Stands in the page itself, so that it runs when no other file can be had.

{
  const { dataset, classList } = document.documentElement;
  const page = location.href;
  dataset.theme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  try {
    dataset.theme = localStorage.getItem("svm-playground-theme") ?? dataset.theme;
  } catch {
    // A frame or a strict browser may keep nothing.
  }
  // So that the header does not flash. embed.js has the last word.
  classList.toggle("svm-embedded", /[?&]embed=(1|true)(&|$)/i.test(location.search));

  /** @param {string} words */
  const giveUp = (words) => {
    const failure = document.getElementById("failure");
    if (!failure) return addEventListener("DOMContentLoaded", () => giveUp(words));
    failure.querySelector("span")?.replaceChildren(words);
    failure.querySelector("button")?.addEventListener("click", () => location.reload());
    failure.hidden = false;
    document.body.dataset.state = location.protocol === "file:" ? "unserved" : "failed";
  };

  /** A page from the browser's cache can name files that a later release has replaced. */
  const moveToLatest = async () => {
    const reply = await fetch(page.split("?")[0], { cache: "reload" }).catch(() => null);
    const latest = reply?.ok && (await reply.text()).match(/data-assets="[./]*(.*?)"/)?.[1];
    if (latest && !dataset.assets?.endsWith(latest)) location.reload();
  };

  if (location.protocol === "file:") {
    giveUp(
      "This folder must be served, not opened from disk. In the folder, run “python -m http.server”, " +
        "and open http://localhost:8000. Or copy the folder to any web host.",
    );
  } else {
    addEventListener("svm-failure", moveToLatest);
    /** @param {Event} event */
    const checkStart = ({ target }) => {
      const isOfStart =
        target === window || (target instanceof HTMLScriptElement && target.type === "module");
      if (dataset.started || !isOfStart) return;
      giveUp("The playground could not be loaded. Check the connection, or use a newer browser.");
      moveToLatest();
    };
    addEventListener("error", checkStart, { capture: true });
  }
}
