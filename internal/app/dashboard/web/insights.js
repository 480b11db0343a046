// The Insights screen: what the last runs show together, and the heals to review.

/** @import { Counts, Heal, Heals, Insights, Screen } from "./types" */
import { call } from "./api.js";
import { barChart, trendChart } from "./charts.js";
import { card, empty, failure, fill, h, pageHead } from "./dom.js";
import { percent, plural, span, tally, tokens, when } from "./format.js";
import { HEAL_TONES, healReview } from "./heals.js";

const WINDOWS = ["20", "50", "200"];

/** @type {Record<string, [label: string, tone: string]>} */
const WAYS = {
  recording: ["Replayed from a recording", "accent"], grammar: ["Read by the grammar", "accent"], tool: ["Run by a tool", "accent"],
  go: ["Inline Go", "accent"], agent: ["Worked out by the model", "model"], judge: ["Judged by the model", "model"],
};

/** @type {Screen} */
export async function insightsScreen(rest) {
  const runs = WINDOWS.includes(rest) ? rest : WINDOWS[0];
  const [insights, log] = await Promise.all([
    /** @type {Promise<Insights>} */ (call("GET", `insights?runs=${runs}`)),
    /** @type {Promise<Heals>} */ (call("GET", "heals")).catch((/** @type {Error} */ error) => error),
  ]);
  const range = h("select", { ariaLabel: "Runs to look at" }, WINDOWS.map((n) => new Option(`Last ${n} runs`, n, false, n === runs)));
  range.onchange = () => (location.hash = `#/insights/${range.value}`);
  const head = pageHead("Insights", "How the suite is holding up over time.", range);
  if (!insights.trend?.length && !insights.models?.length && !(log instanceof Error) && !log.heals.length && !log.inUse) {
    return [head, h("div.card", {}, empty("chart", "Nothing to chart yet", "Pass rates, flaky tests, heals and model usage appear after the first run.", h("a.button", { href: "#/run" }, "Start a run")))];
  }

  const [tiles, outcomes] = [h("div.tiles"), h("div")];
  const drawHeals = (/** @type {Heals | Error} */ latest) => {
    fill(tiles, figures(insights, latest instanceof Error ? null : latest));
    fill(outcomes, latest instanceof Error ? quiet("The heal log cannot be read.") : healOutcomes(latest.heals));
  };
  drawHeals(log);
  return [
    head, tiles,
    card("Pass rate", h("span.hint", {}, "Tests that passed at the first try, by run"), passRate(insights)),
    h("div.pair", {}, card("Flakiest tests", null, flakiest(insights)), card("Slowest tests", null, slowest(insights))),
    h("div.pair", {}, card("Heal outcomes", h("span.hint", {}, "As they stand now"), outcomes), card("Model usage", null, modelUsage(insights))),
    card("Heals", null, log instanceof Error ? h("div.pad", {}, failure(log)) : healReview(log.heals, drawHeals)),
  ];
}

const ran = (/** @type {Counts} */ counts) => counts.passed + counts.flaky + counts.failed;
const quiet = (/** @type {string} */ text) => h("p.pad.muted", {}, text);

/**
 * Leaves out the runs that were cancelled or in which nothing ran: they say nothing of the suite.
 * @param {Insights} insights
 */
const finished = ({ trend }) => (trend ?? []).filter((run) => !run.interrupted && ran(run));

/**
 * @param {Insights} insights
 * @param {Heals | null} log
 */
function figures(insights, log) {
  const runs = finished(insights);
  const sum = (/** @type {number[]} */ values) => values.reduce((a, b) => a + b, 0);
  const times = runs.map((run) => run.durationMs).sort((a, b) => a - b);
  const median = Math.round((times[times.length >> 1] + times[(times.length - 1) >> 1]) / 2);
  const usage = (insights.models ?? []).map((model) => model.usage);
  return [
    ["Pass rate", runs.length ? percent(sum(runs.map((run) => run.passed)) / sum(runs.map(ran))) : "–", `over ${plural(runs.length, "run")}`],
    ["Typical run", runs.length ? span(median) : "–", "the median"],
    ["Heals to review", log ? String(log.heals.filter((heal) => heal.outcome === "proposed").length) : "–", log && `${log.inUse} in use`],
    ["Model calls", sum(usage.map((u) => u.requests ?? 0)).toLocaleString("en"), plural(sum(usage.map(tokens)), "token")],
  ].map(([name, figure, note]) => h("dl.card.tile", {}, h("dt", {}, name), h("dd.figure", {}, figure), h("dd.hint", {}, note)));
}

/** @param {Insights} insights */
function passRate(insights) {
  const runs = finished(insights);
  if (!runs.length) return quiet("No run has come to its end.");
  const points = runs.map((run) => ({
    share: run.passed / ran(run),
    tone: run.failed || run.error ? "failed" : run.flaky ? "flaky" : "passed",
    text: `${when(run.started)}: ${percent(run.passed / ran(run))} (${tally(run)})`,
    href: `#/run/${encodeURIComponent(run.id)}`,
  }));
  return trendChart("Pass rate by run", points, [runs[0], runs[runs.length - 1]].map((run) => when(run.started)));
}

/** @param {Insights} insights */
function flakiest({ flakiest }) {
  if (!flakiest?.length) return quiet("No test has needed a retry, or gone back and forth.");
  return barChart(flakiest.slice(0, 5).map((test) => ({
    label: test.name, size: test.unsteady / test.runs, tone: "flaky", text: `retried or flipped in ${test.unsteady} of ${plural(test.runs, "run")}`,
  })), 1);
}

/** @param {Insights} insights */
function slowest({ slowest }) {
  if (!slowest?.length) return quiet("No test has passed yet.");
  return barChart(slowest.slice(0, 5).map((test) => ({ label: test.name, size: test.meanMs, text: span(test.meanMs), tone: "accent" })));
}

/** @param {Heal[]} heals */
function healOutcomes(heals) {
  if (!heals.length) return quiet("No recorded element has been lost.");
  return barChart(Object.entries(HEAL_TONES).map(([outcome, tone]) => {
    const size = heals.filter((heal) => heal.outcome === outcome).length;
    return { label: outcome[0].toUpperCase() + outcome.slice(1), size, text: String(size), tone };
  }), heals.length);
}

/** @param {Insights} insights */
function modelUsage({ models, steps }) {
  const ways = (steps ?? []).filter(({ via }) => via in WAYS);
  return [
    ways.length && barChart(ways.map(({ via, steps: size }) => ({ label: WAYS[via][0], tone: WAYS[via][1], size, text: plural(size, "step") })),
      ways.reduce((sum, way) => sum + way.steps, 0)),
    models?.length
      ? barChart(models.map(({ model, usage }) => ({
        label: model, size: tokens(usage), tone: "model",
        text: [plural(usage.requests ?? 0, "call"), plural(tokens(usage), "token"), usage.costUsd && `$${usage.costUsd.toFixed(2)}`].filter(Boolean).join(" · "),
      })))
      : quiet("No model was called."),
  ];
}
