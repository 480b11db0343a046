// The Run screen: start a run, or watch one.

/** @import { Library, Outline, Project, Screen } from "./types" */
import { call, getProject, start } from "./api.js";
import { attempt, card, empty, field, glyph, h, outlet, pageHead, pill, tabs } from "./dom.js";
import { plural } from "./format.js";
import { runList } from "./history.js";
import { remembered } from "./memory.js";
import { modelChoice } from "./model.js";
import { watch } from "./watch.js";

/** @type {Screen} */
export async function runScreen(id, signal) {
  if (id) return watch(id, signal);
  const [project, library, recent] = await Promise.all([getProject(), /** @type {Promise<Library>} */ (call("GET", "specs")), runList(5, signal)]);
  return [
    pageHead("Run", "Run this project's specs, or point openqa at an app and let it find the tests."),
    h("div.card", {}, tabs("What to run", {
      "Pick specs": () => specsForm(project, library.specs),
      "Explore a URL": () => remembered("explore", exploreForm(project)),
    }, Number(sessionStorage.runTab ?? (library.specs.length ? 0 : 1)), (chosen) => (sessionStorage.runTab = chosen))),
    card("Recent runs", h("a", { href: "#/history" }, "All runs"), recent),
  ];
}

/** @param {Project} project */
function exploreForm(project) {
  const url = h("input.large", { name: "url", value: project.url, placeholder: "http://localhost:3000", required: true, inputMode: "url", spellcheck: false });
  const model = modelChoice(project);
  const submit = h("button.primary", {}, glyph("play"), "Explore and run");
  const out = outlet();
  const onsubmit = attempt(submit, out, () => start({ explore: true, url: url.value.trim(), model: model.value() }));
  return h("form.pad.stack", { onsubmit },
    field("App URL", url, "openqa follows links and submits forms to find flows, saves them as specs and runs them. Use a test copy of the app."),
    h("div.fields", {}, model.fields, submit), out);
}

/**
 * @param {Project} project
 * @param {Outline[]} specs
 */
function specsForm(project, specs) {
  if (!specs.length) return empty("file", "No specs yet", "Explore a URL, or write a first test.", h("a.button", { href: "#/lab" }, "Open the Test Lab"));
  const boxes = specs.map((spec) => h("input", { name: `spec ${spec.path}`, type: "checkbox", checked: true }));
  const all = h("input", { type: "checkbox", checked: true });
  const chosen = () => specs.filter((_, i) => boxes[i].checked);
  const label = h("span");
  const submit = h("button.primary", {}, glyph("play"), label);
  const count = () => {
    const n = chosen().length;
    Object.assign(all, { checked: n === specs.length, indeterminate: n > 0 && n < specs.length });
    label.textContent = `Run ${plural(n, "spec")}`;
    submit.disabled = !n;
  };
  all.onchange = () => boxes.forEach((box) => (box.checked = all.checked));
  count();

  const url = h("input", { name: "url", placeholder: project.url || "As the specs say", inputMode: "url", spellcheck: false });
  const tags = h("input", { name: "tags", placeholder: "Any", spellcheck: false });
  const under = h("select", { name: "project" }, new Option("All", ""), project.projects?.map((name) => new Option(name)));
  const model = modelChoice(project);
  const out = outlet();
  const onsubmit = attempt(submit, out, () =>
    start({ paths: all.checked ? [] : chosen().map((spec) => spec.path), url: url.value.trim(), project: under.value, tags: tags.value.trim(), model: model.value() }));
  return remembered("run", h("form", { onsubmit, onchange: count },
    h("label.pick.all", {}, all, "All specs"),
    h("ul.picks", {}, specs.map((spec, i) =>
      h("li", {}, h("label.pick", {}, boxes[i], h("span.grow", {}, h("span.strong", {}, spec.name), " ", h("span.path", {}, spec.path)), specBadge(spec))))),
    h("div.pad.stack.tray.pinned", {}, h("div.fields", {}, field("Base URL", url), field("Tags", tags), project.projects && field("Project", under), model.fields, submit),
      project.frozen && h("p.hint", {}, "Runs are frozen: they call no model, and only propose heals."), out)));
}

/** @param {Outline} spec */
export function specBadge(spec) {
  const errors = spec.problems.filter((problem) => !problem.warning).length;
  return errors ? pill("fail", plural(errors, "error")) : h("span.aside", {}, plural(spec.tests, "test"));
}
