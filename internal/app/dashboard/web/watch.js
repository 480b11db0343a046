// One run, live. All that it shows comes from the run's events, which the
// server replays from the first, so a reload loses nothing.

/** @import { Child, Flow, Run, Source } from "./types" */
import { artifactURL, call, follow, reportURL, start } from "./api.js";
import { action, card, fill, glyph, h, notice, outlet, pill, statusIcon } from "./dom.js";
import { inScreenTerms, plural, span, tally, tokens, when } from "./format.js";
import { ended, meter, runIcon } from "./summary.js";
import { testList } from "./tests.js";
import { viewer } from "./viewer.js";

const STEPS_TRIED_IN_VIEW = 5;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(draft: Source) => Child} [showDraft]
 */
export async function watch(id, signal, showDraft) {
  const path = `runs/${encodeURIComponent(id)}`;
  /** @type {Run} */
  let run = await call("GET", path);
  const out = outlet();
  const screen = viewer();
  const [trials, tests] = [testList(screen, run.kind === "write"), testList(screen)];
  const flows = flowList();
  const [errors, draft] = [h("div.outlet"), h("div.outlet")];
  const [search, findings, notes] = [h("ol.pad"), h("ul.rows"), h("ul.rows.notes")];
  const counts = h("span.aside");
  const cards = {
    findings: card(run.kind === "write" ? "What went wrong" : "Possible bugs", null, findings),
    tests: card("Tests", counts, tests.node),
    search: card("Working it out", null, search),
    trials: card(run.kind === "write" ? "Tried on the live page" : "Trying the flows", null, trials.node),
    flows: card("Flows", null, flows.node),
    notes: card("Notes", null, notes),
  };
  for (const node of Object.values(cards)) node.hidden = true;
  const waiting = h("div.card.skeleton", { ariaHidden: "true" }, [1, 2, 3, 4].map(() => h("div")));
  const reveal = (/** @type {HTMLElement} */ node) => {
    node.hidden = false;
    if (node !== cards.notes) waiting.hidden = true;
  };

  const cancel = action("danger", [glyph("stop"), "Cancel"], out, async () => {
    await call("POST", `${path}/cancel`);
    cancel.disabled = true;
  });
  const rerunLabel = h("span");
  const rerun = action("primary", [glyph("again"), rerunLabel], out, () => start({ rerunOf: id }));
  const report = h("a.button", { href: reportURL(id), target: "_blank" }, glyph("file"), "Full report");
  const another = h("a.button", { href: showDraft ? "#/lab" : "#/run" }, showDraft ? "Back to the Test Lab" : "New run");
  const [icon, title, facts, progress] = [h("span.lead"), h("span"), h("ul.facts"), h("div")];

  const drawFacts = () => fill(facts, [
    run.title, run.baseUrl, run.model || "No model",
    tokens(run.usage) && plural(tokens(run.usage), "token"), when(run.started),
    run.status === "running" ? `${Math.max(0, Math.round((Date.now() - Date.parse(run.started)) / 1000))}s` : run.durationMs && span(run.durationMs),
    run.activity,
  ].map((fact) => fact && h("li", {}, fact)));
  const draw = (/** @type {Run} */ latest) => {
    if (latest.status !== run.status || !icon.firstChild) fill(icon, runIcon(latest));
    run = latest;
    const over = ended(run);
    if (title.textContent !== run.headline) title.textContent = run.headline;
    document.title = `${run.headline} · openqa`;
    drawFacts();
    counts.textContent = [tally(run.counts), over && run.counts.notRun && `${run.counts.notRun} not run`].filter(Boolean).join(", ");
    fill(progress, (run.tests || !over) && meter(run));
    cancel.hidden = over;
    another.hidden = !over;
    report.hidden = !over || !run.hasReport;
    rerun.hidden = !over || !(run.counts.failed || run.counts.notRun);
    rerunLabel.textContent = run.counts.notRun ? (run.counts.failed ? "Rerun failures and the rest" : "Run the rest") : "Rerun failures";
    fill(errors, run.error && notice("fail", h("p", {}, inScreenTerms(run.error))),
      over && run.tests && !run.hasReport && notice("warn", h("p", {}, "This run's report has been deleted to save space. Set keepRuns in openqa.yaml to keep more.")));
  };
  draw(run);
  const clock = setInterval(() => run.status === "running" && drawFacts(), 1000);
  signal.addEventListener("abort", () => clearInterval(clock));

  follow(id, signal, {
    status: (latest) => ended(run) || draw(latest),
    end(latest) {
      draw(latest);
      waiting.hidden = true;
      for (const part of [trials, tests, screen]) part.end();
    },
    notice(text) {
      notes.append(h("li.pad", {}, inScreenTerms(text)));
      reveal(cards.notes);
    },
    flow(flow) {
      flows.put(flow);
      if (run.kind !== "write" || flow.fate === "dropped") reveal(cards.flows);
    },
    finding(finding) {
      findings.append(h("li.pad", {}, h("p.strong", {}, finding.title), h("pre.muted", {}, finding.detail), finding.url && h("p.path", {}, finding.url),
        finding.screenshot && (run.hasReport || run.status === "running") && h("a", { href: artifactURL(finding.screenshot), target: "_blank" }, "Picture")));
      reveal(cards.findings);
    },
    tried({ text, ok }) {
      search.append(h("li.step", {}, statusIcon(ok ? "passed" : "failed"), h("span.grow", {}, text)));
      if (run.kind !== "write" && search.children.length > STEPS_TRIED_IN_VIEW) search.firstChild?.remove();
      reveal(cards.search);
    },
    trial(event) {
      trials.advance(event);
      cards.search.hidden = true;
      reveal(cards.trials);
    },
    test(event) {
      tests.advance(event);
      cards.search.hidden = cards.trials.hidden = true;
      reveal(cards.tests);
    },
    result(all) {
      tests.replace(all);
      if (all.length) reveal(cards.tests);
    },
    draft: (source) => fill(draft, showDraft?.(source)),
  }, (connected) => fill(out, !connected && notice("warn", h("p", {}, "The connection to the dashboard is lost. If it was restarted, open the address that it printed."))));

  return [
    h("div.page-head", {}, h("h1", { ariaLive: "polite" }, icon, title), h("div.actions", {}, cancel, rerun, report, another), facts),
    progress, out, errors, draft,
    h("div.watch", {}, h("div.stack", {}, waiting, Object.values(cards)), screen.node),
  ];
}

function flowList() {
  const node = h("ul.rows");
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  /** @param {Flow} flow */
  function put(flow) {
    const row = rows.get(flow.name) ?? node.appendChild(h("li"));
    rows.set(flow.name, row);
    fill(row, h("details", { open: flow.fate === "dropped" },
      h("summary", {}, pill(flow.priority === "critical" || flow.priority === "high" ? "accent" : "plain", flow.priority), h("span.grow", {}, flow.name),
        pill({ found: "plain", kept: "pass", dropped: "warn" }[flow.fate], flow.fate)),
      h("div.inset.stack", {}, flow.why && notice("warn", h("p", {}, inScreenTerms(flow.why))), h("ol.numbered", {}, flow.steps.map((step) => h("li", {}, step))))));
  }
  return { node, put };
}
