// A step: its line in a test, and all that is known of it.
import { count, disclosure, duration, el, markPills, picture, statusIcon } from "./dom.js";

/** @import { Attempt, Failure, Heal, Note, Problem, Step, Test, Turn, Usage } from "./types" */

/** @type {Record<string, string>} */
const VIA = {
  recording: "Replayed from the lock file, with no model",
  grammar: "Read by the built-in grammar, with no model",
  agent: "Worked out by the agent in this run",
  tool: "Run by a tool",
  go: "Inline Go",
  judge: "Model-judged: a model, not a check in the browser, decided this step",
};

/** @type {Record<string, string>} */
const PROBLEM_KINDS = { pageErrors: "script", consoleErrors: "console", failedRequests: "network" };

/** @type {Record<string, string>} */
const HEAL_TONES = { healed: "accent", proposed: "warn", reverted: "fail", refused: "" };

/** @param {Attempt} attempt */
export const failedStep = ({ steps }) => steps.find((s) => s.status === "failed") ?? steps.find((s) => s.unverified);

/**
 * @param {Test} test
 * @param {Step} [step]
 */
export function place(test, step) {
  const line = step?.line || test.line;
  return (step?.file || test.file) + (line ? `:${line}` : "");
}

/**
 * Marks in text the words by which it differs from other, if they share any.
 * @param {string} text
 * @param {string} other
 */
function difference(text, other) {
  // An expectation is a sentence around its value: the page shows "Total: $5".
  const lead = (/** @type {string} */ s, /** @type {string} */ t) => (t.startsWith('"') && s.match(/^.*?(?="[^"]*"$)/s)?.[0]) || "";
  const intro = lead(text, other);
  const values = [text.slice(intro.length), other.slice(lead(other, text).length)];
  const [a, b] = values.map((s) => s.match(/[\p{L}\p{N}]+(?:[.,]\d+)*|[^]/gu) ?? []);
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && a[head] === b[head]) head++;
  while (tail < shorter - head && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  const [before, middle, after] = [a.slice(0, head), a.slice(head, a.length - tail), a.slice(a.length - tail)].map((part) => part.join(""));
  return /[\p{L}\p{N}]/u.test(before + after) ? [intro + before, middle && el("mark", "", middle), after] : [text];
}

/**
 * Sets two texts side by side.
 * @param {[label: string, text: string, tone: string][]} sides
 */
function compare(...sides) {
  const cells = sides.map(([label, text, tone], i) =>
    el("div", `side ${tone}`, el("span", "label", label), el("pre", "", text ? difference(text, sides[1 - i][1]) : el("i", "muted", "nothing"))),
  );
  return el("div", "compare", cells);
}

/** @param {Failure} failure */
export function expectedAndActual({ reason, expected = "", actual = "" }) {
  if (!expected) return actual && part(reason === "covered" ? "Covered by" : "Actual", el("pre", "block fail", actual));
  if (!actual && reason !== "check_failed") return part("Expected", el("pre", "block pass", expected));
  return compare(["Expected", expected, "pass"], ["Actual", actual, "fail"]);
}

/**
 * @param {string} label
 * @param {...(import("./dom.js").Child | import("./dom.js").Child[])} children
 */
export const part = (label, ...children) => el("div", "part", el("span", "label", label), ...children);

/** @param {Failure} failure */
export function candidateList({ reason, candidates }) {
  return candidates && part(reason === "ambiguous" ? "Matches" : "Nearest on the page", el("ul", "lines", candidates.map((c) => el("li", "", c))));
}

/** @param {Heal} heal */
function healPart(heal) {
  return part(
    "Heal",
    el("p", "", el("span", `pill ${HEAL_TONES[heal.outcome] ?? ""}`, heal.outcome), ` confidence ${heal.confidence.toFixed(2)}`, heal.by && `, by the ${heal.by}`),
    compare(["Before", heal.original, ""], [heal.outcome === "refused" ? "Best candidate" : "After", heal.replacement, "accent"]),
    el("p", "muted", heal.reasoning),
  );
}

/** @param {Problem} p */
function problemLine(p) {
  const text = p.kind === "failedRequests" ? [p.method, p.url, "→", p.status || p.message] : [p.message, p.url && `(${p.url})`];
  return el("li", "", el("span", "pill fail", PROBLEM_KINDS[p.kind] ?? p.kind), " ", text.filter(Boolean).join(" "));
}

/** @param {string} text */
function indentJSON(text) {
  try {
    // Parsing would round a long number.
    return /\d{16}/.test(text) ? text : JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text; // it was cut short
  }
}

/** @param {Note} note */
function notePart({ title, text, data, image }) {
  return part(title || "Note", text && el("p", "", text), data && el("pre", "block", indentJSON(data)), image && picture(image, title || "A tool's picture"));
}

/** @param {Turn} turn */
function turnItem({ role, tool, text, result, failed }) {
  const label = { prompt: "Prompt", reply: "The model said" }[role] ?? `Called ${tool}`;
  return el("li", "", part(label, el("pre", "block", text), result && el("pre", `block ${failed ? "fail" : "muted"}`, result)));
}

/** @param {Usage} usage */
function usageText({ requests = 0, inputTokens = 0, cachedTokens = 0, outputTokens = 0, costUsd = 0 }) {
  const cached = cachedTokens ? ` (${cachedTokens.toLocaleString("en")} cached)` : "";
  const cost = costUsd ? `, $${costUsd.toFixed(4)}` : "";
  return `${count(requests, "request")}, ${count(inputTokens, "token")} in${cached}, ${outputTokens.toLocaleString("en")} out${cost}`;
}

/**
 * @param {Test} test
 * @param {Step} step
 */
function stepBody(test, step) {
  const { failure, exchange, usage } = step;
  const facts = el(
    "div",
    "stack",
    failure && [el("p", "message", failure.message), expectedAndActual(failure), candidateList(failure), failure.hint && part("Hint", el("p", "", failure.hint))],
    step.unverified && el("p", "notice fail", `Not verified: ${step.unverified}`),
    step.warnings?.map((text) => el("p", "notice warn", text)),
    step.plan && part(step.interpreted ? "Plan, as a model interpreted the step" : "Plan", el("ul", "lines", step.plan.map((op) => el("li", "", op)))),
    step.heals?.map(healPart),
    step.problems &&
      part("Console and network errors", el("ul", "lines", step.moreProblems && el("li", "muted", `${count(step.moreProblems, "earlier error")} left out`), step.problems.map(problemLine))),
    step.notes?.map(notePart),
    exchange
      ? disclosure("inset", [`Agent's exchange${usage ? `: ${usageText(usage)}` : ""}`], () => [el("ol", "stack", exchange.map(turnItem))])
      : usage && part("Model", el("p", "", usageText(usage))),
    el("p", "muted small", [place(test, step), step.via && VIA[step.via], failure?.type, step.url].filter(Boolean).join(" · ")),
  );
  return [el("div", "split", facts, step.screenshot && picture(step.screenshot, `The page at: ${step.text}`))];
}

/**
 * @param {Test} test
 * @param {Step} step
 */
export function stepRow(test, step) {
  const errors = (step.problems?.length ?? 0) + (step.moreProblems ?? 0);
  const whose = step.text !== `as: ${step.user}` && step.user;
  const summary = [
    statusIcon(step.status),
    el("span", "line", step.line ? String(step.line) : ""),
    el("span", "title", whose && el("span", "pill", whose), step.phase && el("span", "pill", step.phase), el("span", "", step.text), markPills(step.marks),
      errors && el("span", "pill warn", count(errors, "page error")),
      step.notes && el("span", "pill", count(step.notes.length, "note")),
      step.screenshot && step.status !== "failed" && el("span", "pill", "screenshot")),
    el("span", "via", step.via),
    el("span", "time", step.status !== "skipped" && duration(step.durationMs)),
  ];
  return disclosure(`step ${step.status}`, summary, () => stepBody(test, step), Boolean(step.failure || step.unverified || step.heals));
}
