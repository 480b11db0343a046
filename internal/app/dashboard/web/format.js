// Numbers and times as people read them.

/** @import { Counts, Usage } from "./types" */

/**
 * @param {number} n
 * @param {string} noun
 */
export const plural = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/**
 * Rounds down, so that only all is 100%.
 * @param {number} share
 */
export const percent = (share) => `${Math.floor(share * 100 + 1e-9)}%`;

/** @param {number} ms */
export function span(ms) {
  const seconds = Math.floor(ms / 1000);
  if (seconds >= 60) return `${Math.floor(seconds / 60)}m ${seconds % 60}s`;
  return seconds ? `${(ms / 1000).toFixed(1)}s` : `${ms}ms`;
}

const dateAndTime = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "2-digit", minute: "2-digit" });

/** @param {string} time */
export const when = (time) => dateAndTime.format(new Date(time));

/** @param {Usage} usage */
export const tokens = (usage) => (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);

export const OUTCOMES = /** @type {const} */ (["passed", "flaky", "failed", "skipped"]);

/** @param {Counts} counts */
export const tally = (counts) => OUTCOMES.filter((outcome) => counts[outcome]).map((outcome) => `${counts[outcome]} ${outcome}`).join(", ");

/**
 * Points a message that was worded for a terminal at this app's own fields.
 * @param {string} message
 */
export const inScreenTerms = (message) => message
  .replace(/set OPENQA_MODEL, or `model` in openqa\.yaml,/g, "set the model field")
  .replace(/--model\b|\bOPENQA_MODEL\b/g, "the model field")
  .replaceAll("valid key, in the environment or in .env", "valid key in Settings");
