// A list of tests whose steps tick as they run.

/** @import { Attempt, Progress, Step, Test } from "./types" */
/** @import { Viewer } from "./viewer.js" */
import { fill, h, notice, pill, statusIcon } from "./dom.js";
import { inScreenTerms, span } from "./format.js";
import { healChange } from "./heals.js";

const STEPS_IN_VIEW = 2;
const TESTS_OPEN = 10;

/**
 * @param {Viewer} viewer
 * @param {boolean} keepOpen leaves the steps of a test that has passed in view
 */
export function testList(viewer, keepOpen = false) {
  const node = h("ul.rows");
  /** @type {Map<string, ReturnType<typeof testRow>>} */
  const rows = new Map();
  return {
    node,
    /** @param {Progress} event */
    advance({ kind, key, test, step }) {
      let row = rows.get(key);
      if (!row && test) {
        rows.set(key, (row = testRow(viewer, test, keepOpen)));
        node.append(row.node);
      }
      if (step) row?.add(step);
      else if (test) row?.set(kind === "done" ? test : { ...test, status: kind === "planned" ? "queued" : "running", steps: [] });
    },
    /**
     * Shows the final results, the failures first.
     * @param {Test[]} tests
     */
    replace(tests) {
      const failed = tests.filter((test) => test.status === "failed");
      rows.clear();
      fill(node, [...failed, ...tests.filter((test) => test.status !== "failed")].map((test, i) => {
        const row = testRow(viewer, test);
        row.set(test, i < TESTS_OPEN);
        return row.node;
      }));
      const shown = failed[0] ?? tests.findLast((test) => test.steps.some((step) => step.screenshot));
      const step = shown?.steps.find((s) => s.status === "failed") ?? shown?.steps.findLast((s) => s.screenshot);
      if (shown && step) viewer.offer(step, shown.name);
    },
    end: () => rows.forEach((row) => row.abandon()),
  };
}

/**
 * @param {Viewer} viewer
 * @param {Test} test
 */
function testRow(viewer, test, keepOpen = false) {
  const [summary, body, steps] = [h("summary"), h("div.inset.stack"), h("ol.steps")];
  const details = h("details", {}, summary, body);
  let [touched, drawn] = [false, false];
  const drawBody = () => {
    if (drawn || !details.open) return;
    drawn = true;
    const rows = test.steps.map((step) => stepRow(viewer, step, test.name));
    const attempts = (test.earlier ?? []).map((attempt, i) => h("div.attempt", {}, h("p.strong", {}, `Attempt ${i + 1} failed`),
      h("ol.steps", {}, folded(attempt.steps, attempt.steps.map((step) => stepRow(viewer, step, test.name)))), testRemarks(attempt)));
    fill(body, attempts, attempts.length && h("p.strong", {}, `Attempt ${attempts.length + 1} ${test.status === "flaky" ? "passed" : "failed"}`), fill(steps, test.status === "failed" ? folded(test.steps, rows) : rows), testRemarks(test));
  };
  summary.onclick = () => void (touched = true);
  details.ontoggle = drawBody;

  /** @param {Test} latest */
  function set(latest, mayOpen = true) {
    test = latest;
    const healed = test.steps.some((step) => step.healed);
    fill(summary, statusIcon(test.status), h("span.grow", {}, h("span.strong", {}, test.name), " ", test.file && h("span.path", {}, test.file)),
      test.status === "not_run" && pill("plain", "not run"), healed && pill("accent", "healed"), test.status === "flaky" && pill("warn", "flaky"), test.noChecks && pill("warn", "no checks"),
      test.steps.some((step) => step.via === "judge") && pill("model", "model-judged"),
      test.durationMs && h("span.aside", {}, span(test.durationMs)));
    if (!touched) details.open = mayOpen && (keepOpen || healed || ["running", "failed", "flaky"].includes(test.status));
    drawn = false;
    drawBody();
  }
  return {
    node: h("li", {}, details),
    set,
    /** @param {Step} step */
    add(step) {
      test.steps.push(step);
      if (drawn) steps.append(stepRow(viewer, step, test.name));
      viewer.offer(step, test.name);
    },
    abandon() {
      if (test.status === "running" || test.status === "queued") set({ ...test, status: "not_run" });
    },
  };
}

/**
 * Hides all but the last few of the uneventful steps before a failure.
 * @param {Step[]} steps
 * @param {HTMLElement[]} rows
 */
function folded(steps, rows) {
  const hidden = steps.findIndex((step) => step.status !== "passed" || step.unverified || step.heals || step.warnings) - STEPS_IN_VIEW;
  if (hidden < 2) return rows;
  const unfold = () => {
    fold.replaceWith(...rows.slice(0, hidden));
    rows[0].querySelector("button")?.focus();
  };
  const fold = h("li", {}, h("button.step.folded", { onclick: unfold }, statusIcon("passed"), `Show ${hidden} earlier steps`));
  return [fold, ...rows.slice(hidden)];
}

/** @type {Record<string, string>} */
const BLAMES = { app: "Likely the app", test: "Likely the test", environment: "Likely the environment" };

/** @param {Attempt & Partial<Test>} test */
function testRemarks({ steps, error, skipReason, warnings, cause }) {
  return [
    error && !steps.some((step) => step.failure) && notice("fail", h("p", {}, error)),
    skipReason && h("p.muted", {}, `Skipped: ${skipReason}`),
    ...(warnings ?? []).map((warning) => notice("warn", h("p", {}, warning))),
    cause && h("div.cause", {}, h("p", {}, h("span.strong", {}, `${BLAMES[cause.blame] ?? "Cause unclear"}: `), cause.summary),
      cause.fix && h("details", {}, h("summary", {}, "What to try"), h("pre", {}, cause.fix))),
    cause?.opinion && notice("model", h("p.strong", {}, "A model's opinion"), h("p", {}, cause.opinion)),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Step} step
 * @param {string} testName
 */
function stepRow(viewer, step, testName) {
  const lead = [step.text !== `as: ${step.user}` && step.user, step.phase];
  const line = [
    statusIcon(step.status), h("span.grow", {}, lead.map((word) => word && h("span.muted", {}, `${word} · `)), step.text),
    step.via === "judge" ? pill("model", "model-judged") : step.via === "agent" && pill("model", "agent"),
    step.interpreted && pill("model", "interpreted"),
    step.status !== "skipped" && h("span.aside", {}, span(step.durationMs)),
  ];
  const { failure } = step;
  return h("li", {},
    step.screenshot ? h("button.step", { title: "Show the page after this step", onclick: () => viewer.pin(step, testName) }, line) : h("div.step", {}, line),
    failure && notice("fail", h("p.strong", {}, failure.message),
      pairs({ Expected: failure.expected, Actual: failure.actual, Nearest: failure.candidates?.join("\n"), Hint: failure.hint && inScreenTerms(failure.hint) })),
    step.unverified && notice("fail", h("p", {}, `Not verified: ${step.unverified}`)),
    step.warnings?.map((warning) => notice("warn", h("p", {}, warning))),
    step.heals?.map(healChange));
}

/** @param {Record<string, string | undefined>} values */
function pairs(values) {
  const given = Object.entries(values).filter(([, value]) => value);
  return given.length && h("dl.pairs", {}, given.flatMap(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]));
}
