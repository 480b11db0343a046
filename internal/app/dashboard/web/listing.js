// Source text with line numbers and colour.

/** @import { Problem } from "./types" */
import { action, h } from "./dom.js";

// Each group's name is the class of what it matches.
const SYNTAX = {
  spec: /(?<comment>(?<=^|\s)#.*)|(?<key>(?<=^\s*(?:- )?)[A-Za-z][\w -]{0,20}:(?=\s|$))|(?<slot>\{\{.*?\}\})|(?<quoted>"(?:\\.|[^"\\])*")/g,
  go: /(?<comment>\/\/.*)|(?<quoted>"(?:\\.|[^"\\])*"|`[^`]*`)|(?<key>\b(?:package|import|func|var|const|return|if|else|for|range|defer|type|struct)\b)/g,
};
const LONGEST_COLOURED = 1000;

/**
 * Makes one element for each line.
 * @param {string} text
 * @param {keyof typeof SYNTAX} syntax
 * @param {Problem[]} problems
 */
export function lines(text, syntax, problems = []) {
  return text.split("\n").map((line, i) => {
    const node = h("div");
    let at = 0;
    for (const match of line.length > LONGEST_COLOURED ? [] : line.matchAll(SYNTAX[syntax])) {
      const kind = Object.entries(match.groups ?? {}).find(([, value]) => value)?.[0];
      node.append(line.slice(at, match.index), h(`span.${kind}`, {}, match[0]));
      at = match.index + match[0].length;
    }
    node.append(line.slice(at));
    const here = problems.filter((problem) => problem.line === i + 1);
    if (here.length) {
      node.className = here.every((problem) => problem.warning) ? "warn" : "fail";
      node.append(h(`span.remark.${node.className}`, {}, here[0].message));
    }
    return node;
  });
}

/**
 * @param {string} text
 * @param {keyof typeof SYNTAX} syntax
 */
export const listing = (text, syntax) => h("div.listing", {}, lines(text.trimEnd(), syntax));

/**
 * @param {() => string} text
 * @param {HTMLElement} out
 */
export function copyButton(text, out) {
  const button = action("small", "Copy", out, async () => {
    if (!navigator.clipboard) throw new Error("This browser allows no copying on a plain HTTP address: select the text instead.");
    await navigator.clipboard.writeText(text());
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy"), 1500);
  });
  return button;
}
