// The top of the report: the verdict, and a card for each cause.
import { button, byId, copyable, count, disclosure, duration, el, markPills, picture, run, statusIcon } from "./dom.js";
import { candidateList, expectedAndActual, failedStep, part, place } from "./steps.js";

/** @import { Cause, Finding, Group, Status, Test } from "./types" */

const CAUSES_AT_ONCE = 20;
const LINKED_TESTS = 4;

/** @type {Record<string, [tone: string, phrase: string]>} */
const BLAMES = {
  app: ["fail", "in the app"],
  test: ["accent", "in the tests"],
  environment: ["warn", "in the environment"],
  unclear: ["", "in either the app or the tests"],
};

/** @type {Status[]} */
export const STATUSES = ["failed", "flaky", "not_run", "passed", "skipped"];

/** @param {Cause} cause */
export const blamePill = ({ blame }) => el("span", `pill blame ${BLAMES[blame]?.[0] ?? ""}`, run.blames[blame] ?? blame);

/** @param {Cause} cause */
export function advice({ fix, opinion }) {
  return [fix && part("Fix", copyable(fix)), opinion && el("div", "notice model", part("A model's opinion", el("p", "", opinion)))];
}

/**
 * Shows how a test ended in earlier runs, and what that says of this failure.
 * @param {Test} test
 */
export function trailOf({ trail, status }) {
  if (!trail) return null;
  const streak = trail.length - 1 - trail.findLastIndex((s) => s !== "failed");
  let words = streak ? `failing for ${count(streak + 1, "run")}` : "new failure";
  if (status === "flaky" || (!streak && trail.some((s) => s !== "passed"))) words = "unsteady lately";
  if (status === "flaky" && trail.every((s) => s === "passed")) words = "steady until now";
  const dots = el("span", "dots", [...trail, status].map((s) => el("i", s)));
  dots.role = "img";
  dots.ariaLabel = dots.title = `Earlier runs, oldest first: ${trail.join(", ")}`;
  return el("span", "trail", dots, words);
}

/** @param {Group} group */
function causeBody({ cause, tests }) {
  const test = run.tests[tests[0]];
  const attempt = (test.status === "flaky" && test.earlier?.at(-1)) || test;
  const step = failedStep(attempt);
  const link = (/** @type {string} */ href, /** @type {string} */ text) => Object.assign(el("a", "", text), { href });
  const links = tests.slice(0, LINKED_TESTS).map((i) => el("li", "", statusIcon(run.tests[i].status), link(`#test=${i}`, run.tests[i].name), trailOf(run.tests[i])));
  const facts = el(
    "div",
    "stack",
    step ? part(place(test, step), el("p", "quote", step.text, " ", markPills(step.marks))) : part(place(test), el("pre", "block", attempt.error)),
    step?.failure && [expectedAndActual(step.failure), candidateList(step.failure)],
    advice(cause),
    el("ul", "links", links, tests.length > LINKED_TESTS && el("li", "", link(`#cause=${encodeURIComponent(cause.key)}`, `All ${count(tests.length, "test")} with this cause`))),
  );
  return [el("div", "split", facts, step?.screenshot && picture(step.screenshot, `The page at: ${step.text}`))];
}

/**
 * @param {Group} group
 * @param {number} rank
 */
function causeCard(group, rank) {
  const flaky = run.tests[group.tests[0]].status === "flaky";
  const summary = [blamePill(group.cause), el("span", "title", group.cause.summary), el("span", "time", count(group.tests.length, flaky ? "flaky test" : "test"))];
  return disclosure("card cause", summary, () => causeBody(group), rank === 0);
}

/** @param {Finding} bug */
function bugCard({ title, detail, url, steps, screenshot }) {
  const facts = () => el("div", "stack", el("pre", "block", detail), url && part("At", el("p", "", url)), steps && part("Steps", el("pre", "block", steps.join("\n"))));
  const summary = [el("span", "pill blame warn", "Possible bug"), el("span", "title", title)];
  return disclosure("card cause", summary, () => [el("div", "split", facts(), screenshot && picture(screenshot, `The page at: ${title}`))], true);
}

export function drawCauses() {
  const section = byId("causes");
  const groups = run.groups ?? [];
  section.hidden = !groups.length && !run.errors && !run.possibleBugs;
  for (const text of run.errors ?? []) {
    const [first, ...rest] = text.trim().split("\n");
    const summary = [el("span", "pill blame fail", "Run"), el("span", "title", first)];
    section.append(rest.length ? disclosure("card cause", summary, () => [el("pre", "block", rest.join("\n"))], true) : el("div", "card cause", el("div", "head", summary)));
  }
  let drawn = 0;
  const more = button("", "", drawMore);
  function drawMore() {
    more.before(...groups.slice(drawn, drawn + CAUSES_AT_ONCE).map((group, i) => causeCard(group, drawn + i)));
    drawn += CAUSES_AT_ONCE;
    more.textContent = `Show more causes (${groups.length - drawn} left)`;
    more.hidden = drawn >= groups.length;
  }
  section.append(more, ...(run.possibleBugs ?? []).map(bugCard));
  drawMore();
}

/** Says where the failures lie or, if there are none, what a pass rests on. */
function verdict() {
  const groups = (run.groups ?? []).filter((g) => run.tests[g.tests[0]].status !== "flaky");
  if (groups.length) {
    const shares = Object.entries(BLAMES)
      .map(([blame, [, phrase]]) => ({ phrase, n: groups.filter((g) => g.cause.blame === blame).length }))
      .filter(({ n }) => n);
    if (shares.length === 1) return `${count(groups.length, "cause")}, most likely ${shares[0].phrase}.`;
    return `${count(groups.length, "cause")}: ${shares.map(({ n, phrase }) => `${n} ${phrase}`).join(", ")}.`;
  }
  const caveats = Object.entries({ healed: "healed", "model-judged": "with a model-judged step", interpreted: "with an interpreted step", "no checks": "with no checks" })
    .map(([mark, phrase]) => ({ phrase, n: run.tests.filter((t) => t.marks?.includes(mark)).length }))
    .filter(({ n }) => n);
  return caveats.length ? `Worth a look: ${caveats.map(({ n, phrase }) => `${count(n, "test")} ${phrase}`).join(", ")}.` : "";
}

export function drawHeader() {
  const icon = statusIcon(run.status);
  icon.ariaHidden = "true";
  byId("headline").prepend(icon);
  byId("verdict").textContent = verdict();
  for (const status of STATUSES) {
    const n = run.tests.filter((test) => test.status === status).length;
    if (!n) continue;
    const share = byId("meter").appendChild(el("span", status));
    share.style.flexGrow = String(n);
    share.title = `${n} ${status.replace("_", " ")}`;
  }
  const started = new Date(run.started);
  const facts = [
    started.getTime() > 0 && started.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
    duration(run.durationMs),
    run.baseUrl,
    run.shard && `shard ${run.shard}`,
    run.frozen && "frozen",
    run.model,
    run.spent,
  ];
  byId("facts").append(...facts.filter(Boolean).map((fact) => el("li", "", fact)));
}
