// The page as a person sees it: the flattened tree, visibility and text.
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

/** @param {Element} el @param {string} name */
const attr = (el, name) => el.getAttribute(name) ?? "";

/** A control's labels. A form has none, but would answer with a field that is named so. @param {Element} el */
const labelsOf = (el) => (el instanceof HTMLFormElement ? [] : [...(/** @type {HTMLInputElement} */ (el).labels ?? [])]);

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
    for (const child of childrenOf(el)) {
      if (!(child instanceof Element) || UNSEEN.has(child.localName)) continue;
      all.push(child);
      visit(child);
    }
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

/** The ancestor-or-self that squeezes an element to nothing, if any. @type {(el: Element) => Element | null} */
const clipperOf = memo("clipper", (el) => {
  const style = styleOf(el);
  if (el === document.body || el === document.documentElement) return null;
  if (style.overflow !== "visible" && style.display !== "contents" && style.display !== "inline") {
    const box = el.getBoundingClientRect();
    if (box.width <= 1 || box.height <= 1) return el;
  }
  if (/^(inset\((5\d|[6-9]\d|100)%\)|circle\(0(px|%)?\))/.test(style.clipPath)) return el;
  if (style.transform !== "none" || style.scale !== "none") {
    const box = el.getBoundingClientRect();
    if (el instanceof HTMLElement && el.offsetWidth * el.offsetHeight > 0 && box.width * box.height < 1) return el;
  }
  if (style.position === "fixed") {
    const box = el.getBoundingClientRect();
    const outside = box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight;
    return outside && box.width > 0 && box.height > 0 ? el : null;
  }
  const parent = parentOf(el);
  const inherited = parent && clipperOf(parent);
  if (style.position !== "absolute") return inherited;
  if (parseFloat(style.left) < -998 && el.getBoundingClientRect().right + scrollX <= 0) return el;
  if (parseFloat(style.top) < -998 && el.getBoundingClientRect().bottom + scrollY <= 0) return el;
  if (/^rect\([01]px,? [01]px,? [01]px,? [01]px\)$/.test(style.getPropertyValue("clip"))) return el;
  const anchor = el instanceof HTMLElement ? el.offsetParent : parent;
  return inherited && anchor && holds(inherited, anchor) ? inherited : null;
});

/** Whether an element takes part in layout and is not hidden, whatever its size. @type {(el: Element) => boolean} */
const isRendered = memo("rendered", (el) => {
  const style = styleOf(el);
  if (displayOf(el) === "contents") return isRendered(parentOf(el) ?? document.documentElement);
  return style.visibility === "visible" && el.checkVisibility() && !clipperOf(el);
});

/** @type {(el: Element) => boolean} */
const isTransparent = memo("transparent", (el) => {
  const parent = parentOf(el);
  return styleOf(el).opacity === "0" || (parent !== null && isTransparent(parent));
});

/** Whether an element, or something in it, takes up room. @type {(el: Element) => boolean} */
const hasBox = memo("box", (el) => {
  if (!isRendered(el)) return false;
  const box = el.getBoundingClientRect();
  if (box.width > 0 && box.height > 0) return true;
  return [...childrenOf(el)].some((n) => (n instanceof Element ? hasBox(n) : n instanceof Text && n.data.trim() !== ""));
});

/** The visible label of a control that is itself hidden, as styled checkboxes are. @param {Element} el */
function standIn(el) {
  if (!(el instanceof HTMLInputElement) || !["checkbox", "radio", "file"].includes(el.type)) return null;
  return labelsOf(el).find((label) => hasBox(label) && !isTransparent(label)) ?? null;
}

/** Whether a pointer could reach it: a transparent control shows on hover, or lies over its picture. @param {Element} el */
const isReachable = (el) => hasBox(el) || standIn(el) !== null;

/** Whether a person sees it. @param {Element} el */
function isVisible(el) {
  if (!hasBox(el)) return standIn(el) !== null;
  const painted = is(el, "input[type=checkbox], input[type=radio], input[type=file], select") ? parentOf(el) : el;
  return painted !== null && !isTransparent(painted);
}

/** Folds white space and typographic variants. @param {string} text */
function fold(text) {
  if (/[^\s -~]|\ufeff/.test(text)) text = text.normalize("NFC").replace(/[\u00ad\u200b\ufeff]/g, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
  return text && text.replace(/\s+/g, " ").trim();
}

/** What parts an element's text from its neighbours'. */
const gapAround = memo("gap", (el) => {
  const style = styleOf(el);
  const display = displayOf(el);
  if (el.localName === "br") return "\n";
  if (display === "contents") return "";
  if (!display.startsWith("inline")) return "\n";
  if (display !== "inline") return " ";
  const spaced = ["marginLeft", "marginRight", "paddingLeft", "paddingRight"].some(
    (side) => parseFloat(style[/** @type {"marginLeft"} */ (side)]) >= 3,
  );
  return spaced ? " " : "";
});

/** @param {string} text @param {string} transform */
function transformed(text, transform) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize" ? text.replace(/(^|\s)\p{L}/gu, (s) => s.toUpperCase()) : text;
}

/** Whether the text directly in el is drawn. */
const paintsText = memo("paints", (el) => {
  const style = styleOf(el);
  if ((el instanceof HTMLDetailsElement && !el.open) || style.contentVisibility === "hidden" || style.fontSize === "0px") return false;
  const inked = !/^rgba\(.*, 0\)$/.test(style.color) || closest(el, (a) => styleOf(a).backgroundClip === "text") !== null;
  return inked && isRendered(el);
});

/**
 * The text that shows in el, a line for each block. What was typed into a
 * field is not the page's text.
 * @param {Element} el
 * @param {{skip?: (el: Element) => boolean, styled?: boolean}} [options] styled applies text-transform
 * @returns {string}
 */
function visibleText(el, options = {}) {
  const style = styleOf(el);
  if (UNSEEN.has(el.localName) || displayOf(el) === "none" || style.opacity === "0") return "";
  if (el instanceof HTMLInputElement) return isRendered(el) && /^(submit|button|reset)$/.test(el.type) ? el.value : "";
  if (el instanceof HTMLSelectElement) {
    return isRendered(el) ? [...(el.multiple || el.size > 1 ? el.options : el.selectedOptions)].map((o) => o.label).join("\n") : "";
  }
  if (is(el, "textarea, iframe, canvas, video, audio, object")) return "";
  let text = "";
  for (const child of childrenOf(el)) {
    if (child instanceof Text) {
      if (child.data.trim() === "") text += " ";
      else if (paintsText(el)) {
        text += transformed(child.data.replace(/\s+/g, " "), options.styled ? style.textTransform : "");
      }
    } else if (child instanceof Element && !options.skip?.(child) && displayOf(child) !== "none") {
      const gap = gapAround(child);
      text += gap + (options.skip || options.styled ? visibleText(child, options) : linesOf(child)) + gap;
    }
  }
  return text;
}

/** @type {(el: Element) => string} */
const linesOf = memo("lines", (el) => visibleText(el));
const textOf = memo("text", (el) => fold(linesOf(el)));

/** Whether an element has text of its own, not just in its children. @param {Element} el */
const hasOwnText = (el) => [...childrenOf(el)].some((n) => n instanceof Text && n.data.trim() !== "");

const WORD = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}])[\p{L}\p{N}]/u;

/**
 * Whether part is in text on word and number boundaries, and not negated there.
 * @param {string} text @param {string} part
 */
function mentions(text, part) {
  for (let at = text.indexOf(part); at >= 0 && part; at = text.indexOf(part, at + 1)) {
    const before = text.slice(0, at);
    const after = text.slice(at + part.length);
    if (WORD.test(part[0]) && WORD.test(before.slice(-1))) continue;
    if (WORD.test(part.slice(-1)) && WORD.test(after.slice(0, 1))) continue;
    if ((/^\d/.test(part) && /\d[.,]$/.test(before)) || (/\d$/.test(part) && /^[.,]\d/.test(after))) continue;
    if (!/(\b(not|no|never)|n't) $|\b(non|un)-$/i.test(before)) return true;
  }
  return false;
}
