// Heals: what changed, and the review of it.

/** @import { Heal, Heals } from "./types" */
import { call } from "./api.js";
import { action, empty, fill, h, outlet, pill } from "./dom.js";
import { percent, when } from "./format.js";

export const HEAL_TONES = { healed: "pass", proposed: "accent", reverted: "warn", refused: "fail", outdated: "plain" };
const PAGE = 10;

/** @param {Heal} heal */
export function healChange(heal) {
  return h("div.heal", {},
    h("p", {}, pill(HEAL_TONES[heal.outcome], heal.outcome), " ", h("span.strong", {}, `${percent(heal.confidence)} confidence`), h("span.muted", {}, ` · by the ${heal.by}`)),
    h("dl.pairs", {}, h("dt", {}, "Before"), h("dd.before", {}, heal.original),
      h("dt", {}, heal.outcome === "refused" ? "Nearest" : "After"), h(heal.outcome === "refused" ? "dd" : "dd.after", {}, heal.replacement || "Nothing")),
    h("p.hint", {}, heal.reasoning));
}

/**
 * Lists heals, the proposals first, each with its way to accept or undo it.
 * @param {Heal[]} heals
 * @param {(log: Heals) => void} onChange
 */
export function healReview(heals, onChange) {
  if (!heals.length) return empty("again", "Nothing has needed healing", "When a recorded element changes, openqa looks for it again and lists the change here.");
  const waiting = heals.filter((heal) => heal.outcome === "proposed").concat(heals.filter((heal) => heal.outcome !== "proposed"));
  const list = h("ul.rows");
  const more = h("button", {}, "Show more");
  const footer = h("div.pad", {}, more);
  const extend = () => {
    list.append(...waiting.splice(0, PAGE).map((heal) => healRow(h("li.pad.stack", { tabIndex: -1 }), heal, onChange)));
    footer.hidden = !waiting.length;
  };
  more.onclick = extend;
  extend();
  return h("div", {}, list, footer);
}

/**
 * @param {HTMLElement} row
 * @param {Heal} heal
 * @param {(log: Heals) => void} onChange
 * @returns {HTMLElement}
 */
function healRow(row, heal, onChange) {
  const out = outlet();
  const review = (/** @type {string} */ verb) => async () => {
    /** @type {Heals} */
    const log = await call("POST", `heals/${encodeURIComponent(heal.id)}/${verb}`);
    healRow(row, log.heals.find((other) => other.id === heal.id) ?? heal, onChange).focus();
    onChange(log);
  };
  return fill(row,
    h("div.line", {}, h("div.grow", {}, h("p.strong", {}, heal.step), h("p.path", {}, `${heal.file}:${heal.line} · ${when(heal.time)}`)),
      heal.outcome === "healed" && action("small", "Undo", out, review("undo")),
      heal.outcome === "proposed" && action("small", "Dismiss", out, review("dismiss")),
      (heal.outcome === "proposed" || heal.outcome === "reverted") && action("small.primary", "Accept", out, review("apply"))),
    healChange(heal), heal.outcome === "outdated" && h("p.hint", {}, "This step's recording has changed or gone since, so there is nothing to review."), out);
}
