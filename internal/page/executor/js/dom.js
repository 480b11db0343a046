// The flattened tree of the page.
//
// The files of this folder are joined into one function, so they share their
// top-level names and leave none of them on the page.

/** @type {Map<string, Map<Element, unknown>>} What was worked out during one call. */
const memos = new Map();

/**
 * Wraps compute so that it runs once per element and call from Go.
 * @template T
 * @param {string} key
 * @param {(el: Element) => T} compute
 * @returns {(el: Element) => T}
 */
function memo(key, compute) {
  return (el) => {
    let known = memos.get(key);
    if (!known) memos.set(key, (known = new Map()));
    let value = known.get(el);
    if (value === undefined) known.set(el, (value = compute(el)));
    return /** @type {T} */ (value);
  };
}

const styleOf = memo("style", (el) => getComputedStyle(el));
const displayOf = memo("display", (el) => styleOf(el).display);
const positionOf = memo("position", (el) => styleOf(el).position);
const rectOf = memo("rect", (el) => el.getBoundingClientRect());

/** Where an element or a text is drawn. @param {Node} node */
function placeOf(node) {
  if (node instanceof Element) return rectOf(node);
  const range = document.createRange();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** @param {Element} el @param {string} name */
const attr = (el, name) => el.getAttribute(name) ?? "";

/** @type {(this: Element, selector: string) => boolean} Safe on a form with a field named "matches". */
const nativeMatches = Element.prototype.matches;

/** @param {Element} el @param {string} selector */
const is = (el, selector) => nativeMatches.call(el, selector);

/** The child elements. Safe on a form with a field named "children". @param {Element} el */
const elementsIn = (el) => [...el.childNodes].filter((n) => n instanceof Element);

/** @param {Node} node @returns {Element | null} */
function parentOf(node) {
  const parent = /** @type {Element} */ (node).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** @type {(el: Element) => Node[]} */
const childrenOf = memo("children", (el) => {
  if (el instanceof HTMLSlotElement && el.assignedNodes().length) return el.assignedNodes();
  const nodes = (el.shadowRoot ?? el).childNodes;
  const list = [];
  for (let i = 0, n = nodes.length; i < n; i++) list.push(nodes[i]); // several times faster than its iterator
  return list;
});

/** @param {Element | null} el @param {(el: Element) => boolean} test */
function closest(el, test) {
  while (el && !test(el)) el = parentOf(el);
  return el;
}

/** Whether inner is outer or lies in it. @param {Element} outer @param {Element} inner */
const holds = (outer, inner) => closest(inner, (el) => el === outer) !== null;

const UNSEEN = new Set(["script", "style", "template", "noscript", "head", "datalist"]);

/** Every element below root, in page order, through open shadow roots. */
const descendants = memo("descendants", (root) => {
  /** @type {Element[]} */
  const all = [];
  /** @param {Element} el */
  const visit = (el) => {
    if (el instanceof HTMLSlotElement) childrenOf(el).filter((child) => child instanceof Element).forEach(add);
    else for (let child = (el.shadowRoot ?? el).firstElementChild; child; child = child.nextElementSibling) add(child); // makes no object for a text
  };
  /** @param {Element} el */
  const add = (el) => {
    if (UNSEEN.has(el.localName)) return;
    all.push(el);
    visit(el);
  };
  visit(root);
  return all;
});

/** Drops the elements that hold another of the list. @param {Element[]} list */
function innermost(list) {
  const outer = new Set();
  for (const el of list) for (let p = parentOf(el); p && !outer.has(p); p = parentOf(p)) outer.add(p);
  return list.filter((el) => !outer.has(el));
}

/** Whether an element has text of its own, not just in its children. @param {Element} el */
const hasOwnText = (el) => childrenOf(el).some((n) => n instanceof Text && n.data.trim() !== "");

/** The words of an identifier: "basketBadge" and "basket-badge" give "basket badge". @param {string} id */
const wordsOf = (id) => id.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_.:[\]\s]+/g, " ").trim().toLowerCase();

/** Whether the class or id says what an element is. @param {Element} el @param {RegExp} words */
const isCalled = (el, words) => el.hasAttributes() && words.test(wordsOf(attr(el, "class") + " " + attr(el, "id")));

/** @type {WeakMap<CSSStyleSheet, {size: number, rules: CSSStyleRule[]}>} */
const sheetRules = new WeakMap();

/** The rules of a sheet that draw text or mark invalid fields. It throws for another origin's sheet. @param {CSSStyleSheet} sheet */
function tellingRules(sheet) {
  /** @param {CSSRule} rule @returns {CSSStyleRule[]} */
  const within = (rule) => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? tellingRules(rule.styleSheet) : [];
    const inner = [.../** @type {CSSGroupingRule} */ (rule).cssRules ?? []].flatMap(within);
    return rule instanceof CSSStyleRule && (rule.style.content || rule.selectorText.includes("invalid")) ? [rule, ...inner] : inner;
  };
  let kept = sheetRules.get(sheet);
  if (kept?.size !== sheet.cssRules.length) sheetRules.set(sheet, (kept = { size: sheet.cssRules.length, rules: [...sheet.cssRules].flatMap(within) }));
  return kept.rules;
}

/** Those rules for the document or a shadow host's tree, or null if some cannot be read. */
const styleRulesOf = memo("rules", (host) => {
  const root = host.shadowRoot ?? document;
  try {
    return [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(tellingRules);
  } catch {
    return null;
  }
});

/** The element whose styleRulesOf apply to el. @param {Element} el */
const styleHostOf = (el) => {
  const root = el.getRootNode();
  return root instanceof ShadowRoot ? root.host : document.documentElement;
};
