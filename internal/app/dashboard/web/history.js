// The History screen: every run, with its report.

/** @import { Run, Screen } from "./types" */
import { call, reportURL } from "./api.js";
import { action, empty, fill, h, outlet, pageHead } from "./dom.js";
import { span, when } from "./format.js";
import { ended, meter, runIcon } from "./summary.js";

const PAGE = 50;
const REFRESH_MS = 1500;

/** @type {Screen} */
export async function historyScreen(_, signal) {
  return [
    pageHead("History", "Every run of this project, whether it began here, in the API or on the command line."),
    h("div.card", {}, await runList(PAGE, signal, true)),
  ];
}

/**
 * Lists the last runs, and keeps the list fresh, since a run may begin anywhere.
 * @param {number} limit
 * @param {AbortSignal} signal
 */
export async function runList(limit, signal, extensible = false) {
  const [node, out] = [h("div"), outlet()];
  let shown = "";
  const more = h("div.pad.stack", {}, h("div", {}, action("small", "Show older runs", out, () => load((limit += PAGE)))), out);
  /** @param {number} length */
  async function load(length) {
    /** @type {{runs: Run[]}} */
    const { runs } = await call("GET", `runs?limit=${length + 1}`);
    if (shown !== (shown = length + JSON.stringify(runs))) {
      fill(node, runs.length ? h("ul.rows", {}, runs.slice(0, length).map(runRow)) : empty("clock", "No runs yet", "Each run is kept here, with its report."),
        extensible && runs.length > length && more);
    }
  }
  await load(limit);
  const refresh = () => setTimeout(() => signal.aborted || load(limit).catch(() => {}).then(refresh), REFRESH_MS); // on an error, the last list stands
  refresh();
  return node;
}

/** @param {Run} run */
function runRow(run) {
  const href = `#/${run.kind === "write" ? "lab/draft" : "run"}/${encodeURIComponent(run.id)}`;
  return h("li.run", {},
    runIcon(run),
    h("div.grow", {}, h("a.strong.cover", { href }, run.headline), h("p.hint.clip", {}, [run.title, run.baseUrl, run.model].filter(Boolean).join(" · "))),
    meter(run),
    h("span.aside.time", {}, when(run.started)),
    h("span.aside.took", {}, ended(run) && run.durationMs && span(run.durationMs)),
    h("span.report", {}, run.hasReport && h("a", { href: reportURL(run.id), target: "_blank", ariaLabel: `Report of ${when(run.started)}` }, "Report")));
}
