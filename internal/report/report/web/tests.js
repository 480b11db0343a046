// The list of tests, with its search and filters. What is asked for lives in
// the address's fragment, so a view can be linked to.
import { artifact, button, byId, copyable, count, disclosure, duration, el, markPills, run, statusIcon } from "./dom.js";
import { failedStep, part, place, stepRow } from "./steps.js";
import { STATUSES, advice, blamePill, trailOf } from "./causes.js";

/** @import { Attempt, Test } from "./types" */

const TESTS_AT_ONCE = 200;

const search = /** @type {HTMLInputElement} */ (byId("search"));
const order = /** @type {HTMLSelectElement} */ (byId("order"));

/** @type {[key: string, label: string, admits: (test: Test) => boolean][]} */
const FILTERS = [
  ["", "All", () => true],
  ["failed", "Failed", (t) => t.status === "failed"],
  ["flaky", "Flaky", (t) => t.status === "flaky"],
  ["passed", "Passed", (t) => t.status === "passed"],
  ["skipped", "Skipped", (t) => t.status === "skipped"],
  ["not_run", "Not run", (t) => t.status === "not_run"],
  ["healed", "Healed", (t) => t.marks?.includes("healed") ?? false],
  ["review", "To review", (t) => t.marks?.some((mark) => mark !== "healed") ?? false],
];

/** @type {Record<string, (a: Test, b: Test) => number>} */
const ORDERS = {
  "": (a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status),
  slowest: (a, b) => b.durationMs - a.durationMs,
  file: () => 0,
};

/** @type {string[]} each test's searchable text, made when first needed */
const haystacks = [];
/** @type {number[]} the indexes of the tests that match, in order */
let matches = [];
let listed = 0;

const asked = () => new URLSearchParams(location.hash.slice(1));

/**
 * @param {string} key
 * @param {string} value
 */
function ask(key, value) {
  const params = asked();
  params.delete("test");
  if (key === "show") params.delete("cause");
  if (value) params.set(key, value);
  else params.delete(key);
  history.replaceState(null, "", `#${params}`);
  drawList();
}

/** @param {number} i */
function haystack(i) {
  const t = run.tests[i];
  haystacks[i] ??= [t.name, t.spec, t.file, t.error, t.cause?.summary, t.tags, t.marks, t.steps.flatMap((s) => [s.text, s.user])].flat().join("\n").toLowerCase();
  return haystacks[i];
}

/**
 * Reads a search: each word or "quoted phrase" must occur, and each @tag must be one of the test's.
 * @param {string} query
 * @returns {(i: number) => boolean}
 */
function searchFor(query) {
  const terms = [...query.toLowerCase().matchAll(/["“”]([^"“”]*)["“”]?|[^\s"“”]+/g)];
  return (i) => terms.every(([term, phrase]) =>
    /^@./.test(term) ? run.tests[i].tags?.some((tag) => `@${tag.toLowerCase()}` === term) : haystack(i).includes(phrase ?? term));
}

/**
 * @param {Test} test
 * @param {Attempt} attempt
 */
function attemptBody(test, attempt) {
  return [
    attempt.error && !failedStep(attempt)?.failure && el("pre", "block fail", attempt.error),
    attempt.steps.length && el("div", "steps", attempt.steps.map((step) => stepRow(test, step))),
  ];
}

/**
 * @param {string} path
 * @param {string} whose
 */
function traceBlock(path, whose) {
  const link = Object.assign(el("a", "", "Download the trace"), { href: artifact(path), download: "" });
  const name = path.split("/").at(-1)?.replaceAll("'", "'\\''");
  return part(`Trace${whose}`, el("p", "", link), copyable(`npx playwright show-trace './${name}'`));
}

/**
 * @param {{trace?: string, video?: string}} kept
 * @param {string} whose
 */
function captureBlocks({ trace, video }, whose) {
  return [
    trace && traceBlock(trace, whose),
    video && part(`Video${whose}`, Object.assign(el("video", ""), { controls: true, preload: "metadata", src: artifact(video) })),
  ];
}

/** @param {Test} test */
function testBody(test) {
  const { cause } = test;
  return [
    test.status === "skipped" && el("p", "muted", `Skipped${test.skipReason ? `: ${test.skipReason}` : ""}`),
    test.status === "not_run" && el("p", "muted", "Not run: the run was stopped before this test had a result."),
    test.noChecks && el("p", "notice warn", "This test has no checks: it passes whenever its actions can be carried out."),
    ...(test.warnings ?? []).map((text) => el("p", "notice warn", text)),
    cause && el("p", "", blamePill(cause), " ", el("strong", "", cause.summary), " ", trailOf(test)),
    ...(test.earlier ?? []).map((attempt, i) => disclosure("inset", [statusIcon("failed"), `Attempt ${i + 1} failed`], () => attemptBody(test, attempt))),
    ...attemptBody(test, test),
    ...(cause ? advice(cause) : []),
    ...captureBlocks(test, ""),
    ...(test.others ?? []).flatMap((other) => captureBlocks(other, ` as ${other.user ?? "me"}`)),
  ];
}

/**
 * @param {number} i
 * @param {boolean} open
 */
function testRow(i, open) {
  const test = run.tests[i];
  const summary = [
    statusIcon(test.status),
    el("span", "title", el("span", "name", test.name), test.tags?.map((tag) => el("span", "muted small", `@${tag}`)), markPills(test.marks)),
    el("span", "place", place(test)),
    el("span", "time", test.status !== "skipped" && duration(test.durationMs)),
  ];
  return Object.assign(disclosure("test", summary, () => testBody(test), open), { id: `test-${i}` });
}

/** Lists the next tests that match, and opens the one with the index wanted. */
function listMore(wanted = -1) {
  const end = Math.max(listed + TESTS_AT_ONCE, matches.indexOf(wanted) + 1);
  const rows = matches.slice(listed, end).map((i) => testRow(i, i === wanted));
  byId("tests").append(...rows);
  listed += rows.length;
  byId("more").hidden = listed === matches.length;
  byId("tests").hidden = !listed;
  byId("shown").textContent = listed ? `Showing ${listed.toLocaleString("en")} of ${count(matches.length, "test")}` : "No test matches.";
  if (asked().has("cause")) byId("shown").append(" with one cause. Choose All to see every test.");
  return rows;
}

function drawList() {
  const params = asked();
  const [show, cause, query] = ["show", "cause", "q"].map((key) => params.get(key) ?? "");
  const [, , admits] = FILTERS.find(([key]) => key === show) ?? FILTERS[0];
  const found = searchFor(query);
  if (search.value !== query) search.value = query;
  order.value = Object.keys(ORDERS).find((key) => key === params.get("order")) ?? "";
  for (const chip of byId("filters").querySelectorAll("button")) chip.ariaPressed = String(!cause && chip.value === show);

  const before = ORDERS[order.value];
  matches = [...run.tests.keys()]
    .filter((i) => admits(run.tests[i]) && (!cause || run.tests[i].cause?.key === cause) && found(i))
    .sort((a, b) => before(run.tests[a], run.tests[b]));
  listed = 0;
  byId("tests").replaceChildren();
  listMore(Number(params.get("test") ?? -1));
}

/** Draws what the address asks for, and goes there. */
function follow() {
  drawList();
  const row = document.getElementById(`test-${asked().get("test")}`);
  if (row || asked().has("cause")) {
    (row ?? byId("tests-title")).scrollIntoView();
    (row ?? byId("tests")).querySelector("summary")?.focus({ preventScroll: true });
  }
}

export function drawTests() {
  for (const [key, label, admits] of FILTERS) {
    const n = run.tests.filter(admits).length;
    if (key && !n) continue;
    const chip = button(`chip ${key}`, [`${label} `, el("b", "", n.toLocaleString("en"))], () => ask("show", key));
    byId("filters").append(Object.assign(chip, { value: key }));
  }
  search.addEventListener("input", () => ask("q", search.value));
  order.addEventListener("change", () => ask("order", order.value));
  byId("more").addEventListener("click", () => listMore()[0].querySelector("summary")?.focus());
  addEventListener("hashchange", follow);
  // A link to the address in force changes nothing, but should still lead there.
  byId("causes").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLAnchorElement && target.hash === location.hash) follow();
  });
  follow();
}
