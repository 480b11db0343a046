// Rules out most of a long page by its markup, since reading what an element
// shows takes its styles and its place.

/** A list with more children than this is sieved before it is read. */
const LONG_LIST = 50;

/** The words of a text, in lower case. @param {string} text @returns {string[]} */
const wordsIn = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The markup's text of el, or of the row that it is a pane of. */
const markupOf = memo("markup", (el) => panesOf(el).map((pane) => pane.textContent).join(" "));

const lowerMarkupOf = memo("lowerMarkup", (el) => evened(markupOf(el)).toLowerCase());

/** @param {Element} el @param {string} word */
const hasInMarkup = (el, word) => lowerMarkupOf(el).includes(word) || (/[^ -~\s]/.test(markupOf(el)) && markupOf(el).toUpperCase().includes(word.toUpperCase()));

/** Whether a word is anywhere in el's markup, or el may draw it. @param {Element} el @param {string} word */
function mayShow(el, word) {
  if (el.shadowRoot || el.localName === "slot" || hasInMarkup(el, word)) return true;
  const generated = generatorsIn(styleHostOf(el));
  return generated !== "" && markupOf(el).length < 200 && is(el, generated);
}

/** The elements that may show words which their markup lacks, by themselves or by something in them. */
const beyondMarkup = memo("beyondMarkup", (html) => {
  const faces = ["slot", "input:is([type=submit], [type=button], [type=reset])", "option[label]"];
  const hosts = descendants(html).filter((el) => el.shadowRoot);
  const drawers = [html, ...hosts].flatMap((host) => [...(host.shadowRoot ?? document).querySelectorAll([...faces, generatorsIn(host)].filter(Boolean).join())]);
  /** @type {Set<Element>} */
  const all = new Set();
  for (const el of [...hosts, ...drawers]) for (let a = /** @type {Element | null} */ (el); a && !all.has(a); a = parentOf(a)) all.add(a);
  return all;
});

/** Whether el's text may have every one of words. @param {Element} el @param {string[]} words */
const mayShowAll = (el, words) => words.every((word) => hasInMarkup(el, word)) || panesOf(el).some((pane) => beyondMarkup(document.documentElement).has(pane));

/** Whether el is sure to show more than limit characters. It reads no more of a large element than it must. @param {Element} el @param {number} limit */
function showsMoreThan(el, limit) {
  let shown = 0;
  /** @param {Element} part @returns {boolean} */
  const adds = (part) => {
    if (descendants(part).length <= LONG_LIST) return (shown += textOf(part).length) > limit;
    return showsChildren(part) && childrenOf(part).some((child) => child instanceof Element && adds(child));
  };
  return adds(el);
}

/** The nearest element around el whose text is another. @param {Element} el */
const outerText = (el) => closest(parentOf(el), (a) => showsMoreThan(a, textOf(el).length) || textOf(a) !== textOf(el));

/** Whether el has its lines to itself, between the blocks above and below it. @type {(el: Element) => boolean} */
const isStacked = memo("stacked", (el) => {
  const [display, parent] = [displayOf(el), parentOf(el)];
  if (display === "table-row") return true;
  if (!parent || !/^(block|list-item|flex|grid)$/.test(display) || styleOf(el).float !== "none" || !/^(static|relative)$/.test(positionOf(el))) return false;
  const flow = styleOf(parent);
  return displayOf(parent) === "block" || (displayOf(parent) === "flex" && flow.flexDirection === "column" && flow.flexWrap === "nowrap");
});

const isLongList = memo("longList", (el) => childrenOf(el).length > LONG_LIST && !hasOwnText(el));

/**
 * The page's text less the lines of long lists that lack a word of sought, if
 * that is enough to show it. Otherwise null, and the whole page must be read.
 * @param {Element} root @param {string} sought
 */
function textsShowing(root, sought) {
  const words = wordsIn(fold(sought));
  let leftOut = false;
  /** @param {Element} el */
  const isOtherLine = (el) => {
    const parent = el.parentElement;
    if (!parent || !isLongList(parent) || words.every((word) => hasInMarkup(el, word))) return false;
    const alone = [el.previousElementSibling, el, el.nextElementSibling].every((line) => line !== null && isStacked(line));
    leftOut ||= alone;
    return alone;
  };
  const texts = textsOf({ el: root, rank: 0 }, "", false, isOtherLine);
  return !leftOut || texts.some((text) => text.replaceAll("\t", " ").includes(fold(sought)) && mentions(text, sought)) ? texts : null;
}
