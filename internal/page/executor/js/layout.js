// What belongs together on a page: rows, cards and their parts.

/** @param {Element} el */
const shapeOf = (el) => [el.localName, el.classList[0], ...elementsIn(el).slice(0, 2).map((c) => c.localName)].join(" ");

/** Whether a neighbour has el's shape. @param {Element} el */
const hasLike = (el) => [el.previousElementSibling, el.nextElementSibling].some((s) => s && shapeOf(s) === shapeOf(el));

/** One of several like blocks, each with parts of its own. */
const isRepeated = memo("repeated", (el) => {
  if (roleOf(el) || !el.firstElementChild || styleOf(el).display === "inline") return false;
  return hasLike(el) && el.childNodes.length > 1 && (el.classList.length > 0 || descendants(el).some(isControl));
});

/** @param {Element} el */
const isCard = (el) =>
  ["article", "listitem"].includes(roleOf(el)) ||
  (/(^|[-_\s])(card|tile|item|row)(\s|$)/i.test(attr(el, "class")) && elementsIn(el).length > 0 && !isControl(el)) ||
  isRepeated(el);

/** Whether el lies in a menu, header, footer or sidebar, not in the page's content. @param {Element} el */
const isChrome = (el) => closest(el, (a) => is(a, "nav, header, footer, aside, [role=navigation], [role=banner], [role=contentinfo]")) !== null;

/** The row, list item or card that el is a part of. @param {Element} el */
function rowOf(el) {
  const hasOtherText = (/** @type {Element} */ a) => rowTexts(a).some((p) => !holds(el, p.el));
  const marked = closest(parentOf(el), (a) => isDialog(a) || isBodyRow(a) || ["listitem", "article"].includes(roleOf(a)));
  if (marked && !isDialog(marked)) return hasOtherText(marked) ? marked : null;
  if (hasFieldRole(el) && nameOf(el)) return null;
  const block = closest(parentOf(el), (a) => a === marked || (isRepeated(a) && hasOtherText(a)));
  return block && block !== marked && textOf(block).length <= 400 ? block : null;
}

/** Whether a control belongs to an item within one of its like, as a reply's does, and is not what names that item. @param {Element} el @param {Element[]} outer @param {string} name */
function isOfNestedItem(el, outer, name) {
  const item = isControl(el) ? rowOf(el) : null;
  if (!item || !outer.some((o) => o !== item && holds(o, item) && (shapeOf(o) === shapeOf(item) || (!name && isTickable(el) && o.localName === "li" && item.localName === "li" && !descendants(o).some(anyRole("heading")))))) return false;
  return !name || !rowTexts(item).slice(0, 1).some((p) => mentions(p.text, name));
}

/** Whether a and b stand side by side. @param {Element} a @param {Element} b */
const areLevel = (a, b) => rectOf(a).top < rectOf(b).bottom - 1 && rectOf(b).top < rectOf(a).bottom - 1;

/** Whether el has an edge all round. @param {Element} el */
const isBoxed = (el) => (parseFloat(styleOf(el).borderTopWidth) > 0 && parseFloat(styleOf(el).borderRightWidth) > 0) || styleOf(el).boxShadow !== "none";

/** Whether a neighbour is dressed exactly as el is. @param {Element} el */
function hasTwin(el) {
  const dress = (/** @type {Element} */ d) => attr(d, "class") + attr(d, "style");
  return dress(el) !== "" && [el.previousElementSibling, el.nextElementSibling].some((s) => s?.localName === el.localName && dress(s) === dress(el));
}

/** Whether el lies in one of several rows or cards, and so only lays out a part of that. @param {Element} el */
const isPartOfItem = (el) => closest(parentOf(el), (a) => isRow(a) || ["listitem", "article"].includes(roleOf(a)) || isRepeated(a)) !== null;

/** Whether el is drawn as a row of its own: things side by side, in no other row. @param {Element} el */
function isDrawnAsRow(el) {
  if (!/^(flex|grid)$/.test(displayOf(el)) || roleOf(el) || rectOf(el).height > 200 || isChrome(el) || isPartOfItem(el)) return false;
  const parts = elementsIn(el).filter(hasBox);
  return parts.every((part) => areLevel(part, parts[0])) && (hasTwin(el) || (parts.length > 1 && !closest(el, isCard)));
}

/** Whether el is a tall, narrow column of links at the page's edge. @param {Element} el */
function isSideColumn(el) {
  const { left, right, width, height } = rectOf(el);
  return height > Math.max(2 * width, innerHeight / 2) && (left < 32 || right > innerWidth - 32) && descendants(el).filter(hasControlRole).length > 1;
}

/** Whether el is drawn as a card: a titled block that has an edge or a twin. @param {Element} el */
const isDrawnAsCard = (el) => is(el, "div, a") && (isBoxed(el) || hasTwin(el)) && !isChrome(el) && !isPartOfItem(el) && elementsIn(el).length > 1 && hasOneTitle(el);

/** @param {Element} el */
function hasOneTitle(el) {
  const headings = descendants(el).filter(anyRole("heading")).length;
  return headings === 1 || (headings === 0 && isBoxed(el) && isBold(descendants(el).find(hasOwnText) ?? el));
}

/**
 * Those of the candidates that belong with anchor: in its row, or else the
 * nearest in the tree and on its line.
 * @param {Element[]} candidates @param {Element} anchor
 */
function belongingWith(candidates, anchor) {
  const home = closest(anchor, (a) => isBodyRow(a) || ["listitem", "article"].includes(roleOf(a)));
  const free = candidates.filter((c) => {
    const row = rowOf(c);
    return home ? panesOf(home).some((pane) => holds(pane, c)) : !row || holds(row, anchor);
  });
  const around = closest(anchor, (a) => free.some((c) => holds(a, c)));
  if (!around) return [];
  const near = free.filter((c) => holds(around, c));
  const line = anchor.getBoundingClientRect();
  const level = near.filter((c) => c.getBoundingClientRect().top < line.bottom && c.getBoundingClientRect().bottom > line.top);
  if (level.length) return level;
  if (home) return near;
  if (!isCard(around) && (around === document.body || rowTexts(around).length > 3)) return [];
  // A line like the anchor's, with a name of its own, is another row.
  const lineOf = (/** @type {Element} */ el) => closest(el, (a) => a === around || parentOf(a) === around) ?? el;
  const isPeer = (/** @type {Element} */ a) => a.localName === lineOf(anchor).localName && a.classList[0] === lineOf(anchor).classList[0];
  const hasName = (/** @type {Element} */ c) =>
    (!isCard(around) || (lineOf(c) !== c && lineOf(c).classList.length > 0)) && hasLetter(visibleText(lineOf(c), { skip: (d) => isControl(d) || (d === c && isCard(around)) }));
  return near.filter((c) => lineOf(c) === lineOf(anchor) || !isPeer(lineOf(c)) || !hasName(c));
}
