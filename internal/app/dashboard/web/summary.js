// How a run stands, as a mark and as a bar.

/** @import { Run } from "./types" */
import { h, statusIcon } from "./dom.js";
import { OUTCOMES } from "./format.js";

/** @param {Run} run */
export const ended = (run) => run.status !== "queued" && run.status !== "running";

/**
 * Marks how a run stands. A pass with possible bugs is no plain green.
 * @param {Run} run
 */
export const runIcon = (run) => (run.status === "passed" && run.possibleBugs ? h("span.mark.error.warn", { role: "img", ariaLabel: "possible bugs" }) : statusIcon(run.status));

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
