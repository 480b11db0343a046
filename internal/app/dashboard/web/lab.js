// The Test Lab: describe a scenario, and browse and edit the project's specs.

/** @import { Code, Library, Project, Screen, SpecFile } from "./types" */
/** @import { UnsavedTexts } from "./memory.js" */
import { ApiError, call, encodePath, getProject, start } from "./api.js";
import { action, attempt, card, empty, failure, field, fill, glyph, h, notice, outlet, pageHead, tabs } from "./dom.js";
import { editor } from "./editor.js";
import { plural } from "./format.js";
import { copyButton, listing } from "./listing.js";
import { livePanel } from "./live.js";
import { remembered, unsavedTexts } from "./memory.js";
import { modelChoice } from "./model.js";
import { specBadge } from "./run.js";
import { watch } from "./watch.js";

/** @type {Screen} */
export async function labScreen(rest, signal) {
  const [, view, name] = rest.match(/^(\w*)\/?(.*)$/s) ?? [];
  const project = await getProject();
  const texts = unsavedTexts(project);
  if (view === "spec") return specScreen(name, texts, signal);
  if (view === "draft") return watch(name, signal, (draft) => card("The spec", null, editor({ ...draft, version: "" }, texts, rest, name).node));
  /** @type {Library} */
  const library = await call("GET", "specs");
  if (view === "new") return newSpecScreen(project, library, texts);
  return [
    pageHead("Test Lab", "Say what should happen. openqa tries it on the live page and writes the spec."),
    card("Describe a test", null, remembered("scenario", scenarioForm(project))),
    unsavedCard(texts),
    libraryCard(library),
  ];
}

const backToLab = () => h("a.button", { href: "#/lab" }, "Back to the library");

/** @param {Project} project */
function scenarioForm(project) {
  const scenario = h("textarea", { rows: 3, required: true, name: "scenario", placeholder: 'Click "Sign in", then verify that "Password" is visible' });
  const url = h("input", { name: "url", value: project.url, required: true, placeholder: "http://localhost:3000", inputMode: "url", spellcheck: false });
  const model = modelChoice(project);
  const submit = h("button.primary", {}, glyph("flask"), "Write and try it");
  const out = outlet();
  const onsubmit = attempt(submit, out, () => start({ scenario: scenario.value, url: url.value.trim(), model: model.value() }));
  return h("form.pad.stack", { onsubmit },
    field("Scenario", scenario, "Plainly worded steps need no model. With one, you can state just the goal. Nothing is saved until you say so."),
    h("div.fields", {}, field("Start at", url), model.fields, submit), out);
}

/** @param {UnsavedTexts} texts */
function unsavedCard(texts) {
  const rows = texts.places().map((place) => h("li.spec", {}, glyph("file"),
    h("div.grow", {}, h("a.strong.cover", { href: `#/lab/${encodePath(place)}` }, texts.get(place)?.path || "A new spec"))));
  return rows.length && card("Unsaved edits", null, h("ul.rows", {}, rows));
}

/** @param {Library} library */
function libraryCard({ specs }) {
  const out = outlet();
  out.classList.add("pad");
  const rows = specs.map((spec) => h("li.spec", {}, glyph("file"),
    h("div.grow", {}, h("a.strong.cover", { href: `#/lab/spec/${encodePath(spec.path)}` }, spec.name), h("p.path", {}, spec.path)),
    specBadge(spec),
    Object.assign(action("small", [glyph("play"), "Run"], out, () => start({ paths: [spec.path] })), { ariaLabel: `Run ${spec.name}` })));
  const none = Object.assign(empty("file", "No spec matches", "The filter looks at names and paths."), { hidden: true });
  const filter = h("input", { type: "search", ariaLabel: "Filter the specs", placeholder: "Filter" });
  filter.oninput = () => {
    specs.forEach((spec, i) => (rows[i].hidden = !`${spec.name} ${spec.path}`.toLowerCase().includes(filter.value.toLowerCase())));
    none.hidden = rows.some((row) => !row.hidden);
  };
  return card("Library", h("div.actions", {}, specs.length && filter, h("a.button.small", { href: "#/lab/new" }, glyph("plus"), "New spec")),
    out, specs.length ? [h("ul.rows", {}, rows), none] : empty("file", "No specs yet", "Describe a test above, or start a new spec by hand."));
}

/**
 * @param {Project} project
 * @param {Library} library
 * @param {UnsavedTexts} texts
 */
function newSpecScreen(project, library, texts) {
  const text = `name: New spec
url: ${project.url ? "/" : "http://localhost:3000"}
tests:
  - name: The home page greets a visitor
    steps:
      - I see "Welcome"
`;
  const path = `${library.folder}/new.spec.yaml`.replace(/^\.\//, "");
  return [pageHead("New spec", "One step a line, in plain English.", backToLab()), h("div.card", {}, editor({ path, text, version: "" }, texts, "new").node)];
}

/**
 * @param {string} path
 * @param {UnsavedTexts} texts
 * @param {AbortSignal} signal
 */
async function specScreen(path, texts, signal) {
  const place = `spec/${path}`;
  /** @type {SpecFile} */
  const file = await call("GET", `specs/${encodePath(path)}`).catch((error) => {
    if (error instanceof ApiError && error.status === 404 && texts.get(place)) return { path, text: "", version: "" };
    throw error;
  });
  const source = editor(file, texts, place);
  if (!file.version) return [pageHead("Unsaved edits", `${path} was moved or deleted. Your text is still here.`, backToLab()), h("div.card", {}, source.node)];
  const out = outlet();
  const run = action("primary", [glyph("play"), "Save and run"], out, async () => {
    await source.save();
    await start({ paths: [path] });
  });
  return [
    pageHead(path.split("/").at(-1) ?? path, path, backToLab(), run), out,
    h("div.bench", {}, h("div.card", {}, tabs("Forms of the spec", {
      [path.endsWith(".feature") ? "Gherkin" : "YAML"]: () => source.node,
      "Generated Go": () => codePanel(call("GET", `code/${encodePath(path)}`), source.dirty(), "What go test runs."),
      "Playwright": () => exportPanel(path, source.dirty),
    })), livePanel(path, source, signal)),
  ];
}

/**
 * An export runs the spec against the app, and so waits to be asked.
 * @param {string} path
 * @param {() => boolean} stale
 */
function exportPanel(path, stale) {
  const purpose = "Plain playwright-go, which runs without openqa.";
  const out = outlet();
  const node = h("div");
  const run = action("primary", [glyph("play"), "Run and export"], out, async () => {
    fill(node, codePanel(call("POST", `export/${encodePath(path)}`), stale(), purpose));
  });
  fill(node, h("div.toolbar", {}, h("span.grow.hint", {}, purpose, " It is made of what a run does."), run), out);
  return node;
}

/**
 * @param {Promise<unknown>} answer
 * @param {boolean} stale
 * @param {string} purpose
 */
function codePanel(answer, stale, purpose) {
  const node = h("div", {}, h("p.pad.muted", {}, "Working it out…"));
  const out = outlet();
  /** @type {Promise<Code>} */ (answer).then(
    ({ text, gaps, notes }) => fill(node, h("div.toolbar", {}, h("span.grow.hint", {}, purpose, stale && " It leaves out your unsaved edits."), copyButton(() => text, out)), out,
      gaps && remarks("fail", `${plural(gaps.length, "step")} could not be exported. The code fails at each.`, gaps),
      notes && remarks("warn", "This code may need a hand.", notes), listing(text, "go")),
    (error) => fill(node, h("div.pad", {}, failure(error))),
  );
  return node;
}

/**
 * @param {"fail" | "warn"} tone
 * @param {string} title
 * @param {string[]} lines
 */
const remarks = (tone, title, lines) => h("div.pad", {}, notice(tone, h("p.strong", {}, title), lines.map((line) => h("p", {}, line))));
