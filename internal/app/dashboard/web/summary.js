// How a run stands, in words and as a bar.

/** @import { Run } from "./types" */
import { h } from "./dom.js";
import { OUTCOMES, plural } from "./format.js";

/** @param {Run} run */
export const ended = (run) => run.status !== "queued" && run.status !== "running";

/** @param {Run} run */
export function headline(run) {
  const { passed, flaky, failed, skipped } = run.counts;
  const ran = passed + flaky + failed;
  switch (run.status) {
    case "queued":
      return "Waiting for its turn";
    case "running":
      if (run.tests) return `Running: ${ran + skipped} of ${plural(run.tests, "test")} done`;
      return { run: "Starting", explore: "Exploring", write: "Writing the test" }[run.kind];
    case "cancelled":
      return "Cancelled";
    case "passed":
      if (run.kind === "write") return "The test is written, and it passes";
      if (!ran) return "No tests ran";
      return flaky ? `${plural(ran, "test")} passed, ${flaky} on a retry` : `${plural(ran, "test")} passed`;
    default:
      if (run.kind === "write") return "The test could not be written";
      if (failed) return `${failed} of ${plural(ran, "test")} failed`;
      return run.status === "error" ? "The run could not start" : "The run failed";
  }
}

/**
 * Makes a bar of shares. Whoever shows one also gives its numbers as text.
 * @param {[tone: string, size: number][]} parts
 */
export function shares(parts) {
  return h("div.meter", { ariaHidden: "true" }, parts.map(([tone, size]) => {
    const part = h(`span.${tone}`);
    part.style.flexGrow = String(size);
    return size > 0 && part;
  }));
}

/** @param {Run} run */
export function meter(run) {
  const left = run.tests - OUTCOMES.reduce((sum, outcome) => sum + run.counts[outcome], 0);
  const done = OUTCOMES.map((outcome) => /** @type {[string, number]} */ ([outcome, run.counts[outcome]]));
  return shares([...done, [run.status === "running" ? "pending" : "rest", run.tests ? left : 1]]);
}
