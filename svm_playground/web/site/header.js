// The header's two switches: the sidebar, and light or dark.

import { icon } from "../dom.js";
import { part } from "./status.js";

// site.css lays the sidebar over the board below this width.
const isNarrow = matchMedia("(width < 900px)");
const THEME_KEY = "svm-playground-theme";

/** @param {() => void} onNewTheme */
export function listenToHeader(onNewTheme) {
  const [fold, theme] = ["#fold-sidebar", "#switch-theme"].map(part);
  const { dataset } = document.documentElement;
  fold.append(icon("sidebar"));
  theme.append(icon("moon"));

  /** @param {boolean} isOpen */
  function showSidebar(isOpen) {
    dataset.sidebar = isOpen ? "open" : "folded";
    fold.ariaExpanded = String(isOpen);
  }
  showSidebar(!isNarrow.matches);
  isNarrow.addEventListener("change", () => showSidebar(!isNarrow.matches));
  fold.addEventListener("click", () => showSidebar(dataset.sidebar !== "open"));
  part("main").addEventListener("pointerdown", () => isNarrow.matches && showSidebar(false));

  theme.ariaPressed = String(dataset.theme === "dark");
  theme.addEventListener("click", () => {
    dataset.theme = dataset.theme === "dark" ? "light" : "dark";
    theme.ariaPressed = String(dataset.theme === "dark");
    onNewTheme();
    try {
      localStorage.setItem(THEME_KEY, dataset.theme);
    } catch {
      // The choice then lasts for this visit.
    }
  });
}
