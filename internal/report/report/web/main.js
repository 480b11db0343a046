// Starts the report, with its theme and keys.
import { byId } from "./dom.js";
import { drawCauses, drawHeader } from "./causes.js";
import { drawTests } from "./tests.js";

const THEME_KEY = "openqa-theme";

/**
 * Uses local storage, which a sandboxed frame refuses.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // The choice then lasts as long as the page.
  }
}

function setUpTheme() {
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const label = () => (byId("theme").textContent = isDark() ? "Light theme" : "Dark theme");
  withStorage((storage) => (dataset.theme = storage.getItem(THEME_KEY) ?? ""));
  system.addEventListener("change", label);
  byId("theme").addEventListener("click", () => {
    const theme = (dataset.theme = isDark() ? "light" : "dark");
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
    label();
  });
  label();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
  } else if (event.key === "j" || event.key === "k") {
    const rows = [...document.querySelectorAll("details.cause, details.test")];
    const at = rows.findIndex((row) => row.contains(document.activeElement));
    rows[at + (event.key === "j" ? 1 : -1)]?.querySelector("summary")?.focus();
  }
}

setUpTheme();
drawHeader();
drawCauses();
drawTests();
addEventListener("keydown", onKey);
byId("skip").addEventListener("click", (event) => {
  event.preventDefault();
  byId("search").focus();
});
byId("viewer").addEventListener("click", () => /** @type {HTMLDialogElement} */ (byId("viewer")).close());
