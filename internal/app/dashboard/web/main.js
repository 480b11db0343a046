// The frame, and the choice of a screen by the address.

/** @import { Screen } from "./types" */
/** @import { Glyph } from "./dom.js" */
import { getProject } from "./api.js";
import { failure, fill, glyph, h, pageHead } from "./dom.js";
import { historyScreen } from "./history.js";
import { insightsScreen } from "./insights.js";
import { labScreen } from "./lab.js";
import { runScreen } from "./run.js";
import { settingsScreen } from "./settings.js";

/** @type {{name: string, title: string, icon: Glyph, draw: Screen}[]} */
const SCREENS = [
  { name: "run", title: "Run", icon: "play", draw: runScreen },
  { name: "lab", title: "Test Lab", icon: "flask", draw: labScreen },
  { name: "history", title: "History", icon: "clock", draw: historyScreen },
  { name: "insights", title: "Insights", icon: "chart", draw: insightsScreen },
  { name: "settings", title: "Settings", icon: "sliders", draw: settingsScreen },
];

const [main, nav, project, theme] = ["main", "nav", "project", "theme"].map((id) => /** @type {HTMLElement} */ (document.getElementById(id)));
const links = SCREENS.map(({ name, title, icon }) => h("a", { href: `#/${name}` }, glyph(icon), title));
let showing = new AbortController();

async function show() {
  showing.abort();
  const { signal } = (showing = new AbortController());
  const [, name, ...rest] = location.hash.split("/");
  const screen = SCREENS.find((s) => s.name === name) ?? SCREENS[0];
  links.forEach((link, i) => (link.ariaCurrent = SCREENS[i] === screen ? "page" : null));
  document.title = `${screen.title} · openqa`;
  main.ariaBusy = "true";
  let content;
  try {
    content = await screen.draw(decodeURIComponent(rest.join("/")), signal);
  } catch (error) {
    content = [pageHead(screen.title, "This could not be shown.", h("button", { onclick: show }, "Try again")), failure(error)];
  }
  if (signal.aborted) return;
  fill(main, content).ariaBusy = null;
}

function themeSwitch() {
  const root = document.documentElement;
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches);
  if (localStorage.theme) root.dataset.theme = localStorage.theme;
  const button = h("button.quiet", { ariaLabel: "Dark theme", title: "Dark theme", ariaPressed: String(isDark()) }, glyph("moon"));
  button.onclick = () => {
    localStorage.theme = root.dataset.theme = isDark() ? "light" : "dark";
    button.ariaPressed = String(isDark());
  };
  return button;
}

fill(nav, links);
fill(theme, themeSwitch());
getProject().then(
  (p) => fill(project, h("p.strong", {}, p.name), h("p.hint", { title: p.version }, `openqa ${p.version}`)),
  () => {}, // the screen shows the same error
);
addEventListener("hashchange", async () => {
  await show();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
show();
