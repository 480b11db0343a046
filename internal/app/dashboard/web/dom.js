// The parts that every screen is made of. Text only ever becomes text nodes.

/** @import { Child, Status } from "./types" */

/**
 * Replaces what is in node.
 * @template {Element} T
 * @param {T} node
 * @param {...(Child | Child[])} children
 */
export function fill(node, ...children) {
  const fragment = new DocumentFragment();
  for (const child of children.flat()) if (child) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

/**
 * Makes an element from "tag.class.class", with properties and children.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag | `${Tag}.${string}`} selector
 * @param {Partial<HTMLElementTagNameMap[NoInfer<Tag>]>} properties
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[NoInfer<Tag>]}
 */
export function h(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(/** @type {Tag} */ (tag));
  if (classes.length) node.className = classes.join(" ");
  return fill(Object.assign(node, properties), ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Child | Child[])} children
 */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return fill(node, ...children);
}

const GLYPHS = {
  play: "M7 4.5v15l12-7.5z",
  flask: "M9 3h6M10 3v6l-5.3 9.5a1.7 1.7 0 0 0 1.5 2.5h11.6a1.7 1.7 0 0 0 1.5-2.5L14 9V3M7.5 15h9",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7v5l3.5 2",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  again: "M19.5 9A8 8 0 1 0 20 13M20 4v5h-5",
  stop: "M6 6h12v12H6z",
  file: "M6 3h8l4 4v14H6zM14 3v4h4M9 12h6M9 16h6",
  image: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5",
  plus: "M12 5v14M5 12h14",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
};

/** @typedef {keyof typeof GLYPHS} Glyph */

/** @param {Glyph} name */
export const glyph = (name) => svg("svg", { class: "glyph", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: GLYPHS[name] }));

/** @param {Status} status */
export const statusIcon = (status) => h(`span.mark.${status}`, { role: "img", ariaLabel: status.replace("_", " "), title: status.replace("_", " ") });

/**
 * @param {string} tone
 * @param {string} text
 */
export const pill = (tone, text) => h(`span.pill.${tone}`, {}, text);

/**
 * @param {"fail" | "warn" | "pass" | "accent" | "model"} tone
 * @param {...(Child | Child[])} children
 */
export const notice = (tone, ...children) => h(`div.notice.${tone}`, {}, ...children);

/** Makes the place where a form says how things went. */
export const outlet = () => h("div.outlet", { role: "status" });

/** @param {unknown} error */
export const failure = (error) => notice("fail", h("p", {}, error instanceof Error ? error.message : String(error)));

/**
 * Wraps work so that it runs once at a time, and its error is shown in out.
 * @param {HTMLElement} control
 * @param {HTMLElement} out
 * @param {() => Promise<unknown>} work
 */
export const attempt = (control, out, work) => async (/** @type {Event} */ event) => {
  event.preventDefault();
  if (control.ariaDisabled) return;
  control.ariaDisabled = "true"; // unlike disabled, it keeps the focus
  fill(out);
  try {
    await work();
  } catch (error) {
    fill(out, failure(error));
  } finally {
    control.ariaDisabled = null;
    out.scrollIntoView({ block: "nearest" });
  }
};

/**
 * Makes a button that does work.
 * @param {string} style
 * @param {Child | Child[]} label
 * @param {HTMLElement} out
 * @param {() => Promise<unknown>} work
 */
export function action(style, label, out, work) {
  const node = h(`button.${style}`, { type: "button" }, label);
  node.onclick = attempt(node, out, work);
  return node;
}

let fields = 0;

/**
 * Labels a control.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {Child | Child[]} [hint]
 */
export function field(label, control, hint) {
  control.id = `field-${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return h("div.field", {}, h("label", { htmlFor: control.id }, label), control, hint && h("p.hint", { id: `${control.id}-hint` }, hint));
}

/**
 * Makes a row of tabs that share a panel.
 * @param {string} label
 * @param {Record<string, () => Child | Child[]>} panels
 * @param {(chosen: number) => void} [onChoose] is told of the user's choice
 */
export function tabs(label, panels, first = 0, onChoose) {
  const panel = h("div.panel", { role: "tabpanel" });
  const entries = Object.entries(panels);
  const buttons = entries.map(([name], i) => h("button", { type: "button", role: "tab", onclick: () => choose(i) }, name));
  const choose = (/** @type {number} */ chosen) => {
    buttons.forEach((button, i) => Object.assign(button, { ariaSelected: String(i === chosen), tabIndex: i === chosen ? 0 : -1 }));
    panel.ariaLabel = entries[chosen][0];
    fill(panel, entries[chosen][1]());
    if (list.isConnected) onChoose?.(chosen);
  };
  const list = h("div.tabs", { role: "tablist", ariaLabel: label }, buttons);
  list.onkeydown = (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = (buttons.findIndex((button) => button === event.target) + step + buttons.length) % buttons.length;
    choose(next);
    buttons[next].focus();
  };
  choose(first);
  return [list, panel];
}

/**
 * @param {string} title
 * @param {string} subtitle
 * @param {...Child} actions
 */
export const pageHead = (title, subtitle, ...actions) =>
  h("div.page-head", {}, h("div", {}, h("h1", {}, title), h("p.muted", {}, subtitle)), h("div.actions", {}, actions));

/**
 * @param {string} title
 * @param {Child} aside
 * @param {...(Child | Child[])} children
 */
export const card = (title, aside, ...children) =>
  h("section.card", { ariaLabel: title }, h("div.card-head", {}, h("h2", {}, title), aside), ...children);

/**
 * @param {Glyph} name
 * @param {string} title
 * @param {string} text
 * @param {Child} [next]
 */
export const empty = (name, title, text, next) => h("div.empty", {}, glyph(name), h("p.strong", {}, title), h("p.muted", {}, text), next);
