// Sections: which heading names a block, and how far a heading reaches.

/** @param {Element} el */
const levelOf = (el) => Number(attr(el, "aria-level") || /^h(\d)$/.exec(el.localName)?.[1] || 2);

/** The heading that a container starts with, or that stands right before it. @param {Element} el */
function headingOf(el) {
  const first = descendants(el).find((d) => (roleOf(d) === "heading" || d.localName === "summary") && isVisible(d));
  if (first) return first;
  for (let at = /** @type {Element | null} */ (el), up = 0; at && up < 3; at = at.parentElement, up++) {
    const before = at.previousElementSibling;
    if (!before) continue;
    const heading = roleOf(before) === "heading" ? before : descendants(before).length <= 30 && descendants(before).find(anyRole("heading"));
    return heading === before || (heading && headedBy(heading).some((part) => holds(part, el))) ? heading : null;
  }
  return null;
}

/** Whether el heads what follows though it is no heading: it is called so, is a label of no one field, or is the bold first line of a box. @param {Element} el */
function isTitle(el) {
  const topsBox = () => !el.previousElementSibling && el.nextElementSibling !== null && isBold(el) && isBoxed(parentOf(el) ?? el);
  return (isCalled(el, /\b(header|heading|title)\b/) || (el instanceof HTMLLabelElement && !el.control) || topsBox()) && !isChrome(el);
}

/**
 * Whether a block around a heading is only its header: nothing marks it as a whole, and it has
 * no body. With a subtitle it may as well be a caption and its value, so the caller says which.
 * @param {Element} block @param {Element} head @param {boolean} captions
 */
function isHeaderOf(block, head, captions) {
  if (is(block, "header, hgroup") || isCalled(block, /\b(header|heading|title)\b/) || elementsIn(block).length === 1) return true;
  const next = block.nextElementSibling;
  const isTrail = (/** @type {Element} */ el) => el.nextElementSibling === head && descendants(el).some(anyRole("link")) && !descendants(el).some((d) => isControl(d) && roleOf(d) !== "link") && textOf(el).length < 100; // breadcrumbs
  const below = elementsIn(block).filter((el) => el !== head && hasBox(el) && !areLevel(el, head) && !isTrail(el));
  const isWhole = roleOf(block) || KINDS.card(block) || (isRepeated(block) && next?.querySelector(head.localName)) || (isBoxed(block) && below.length > 0);
  const isBody = (/** @type {Element} */ el) => [el, ...descendants(el)].some((d) => isTable(d) || isField(d) || anyRole("list button")(d)) || /[\n\t]/.test(linesOf(el).trim());
  if (isWhole || !next || below.length > (captions ? 0 : 2) || below.some(isBody) || startsWithTitle(next)) return false;
  const hasOneBeside = isControl(next) || (!next.nextElementSibling && !textOfNode(block.previousElementSibling));
  return !areLevel(block, next) || hasOneBeside;
}

/** Whether a block begins with a bold line of its own, as a section does that has no heading. @param {Element} el */
const startsWithTitle = (el) => is(el, "div, section") && el.childElementCount > 1 && is(el.firstElementChild ?? el, "b, strong") && el.firstChild === el.firstElementChild && !areLevel(el.children[0], el.children[1]);

/** Whether a mere wrapper holds, before a heading, more than a picture or a tagline: that is no part of its section. @param {Element} head @param {Element} wrapper */
function hasOtherMatterBefore(head, wrapper) {
  if ((roleOf(wrapper) && roleOf(wrapper) !== "main") || isCard(wrapper) || isBoxed(wrapper)) return false;
  const before = elementsIn(wrapper).slice(0, elementsIn(wrapper).indexOf(head));
  return before.some((el) => linesOf(el).trim().includes("\n") && descendants(el).some((d) => isControl(d) || isTable(d) || roleOf(d) === "list"));
}

/**
 * What a heading heads: the block around it and its header, or else what follows
 * those up to the next heading of its level.
 * @param {Element} heading @param {boolean} [captions] it may be the caption of one value
 * @returns {Element[]}
 */
function headedBy(heading, captions = false) {
  const isLike = (/** @type {Element} */ d) =>
    roleOf(heading) === "heading" ? roleOf(d) === "heading" && levelOf(d) <= levelOf(heading) : d.localName === heading.localName && attr(d, "class") === attr(heading, "class") && isTitle(d);
  const titlesItsCard = (/** @type {Element} */ d) => closest(d, (a) => KINDS.card(a) && isRepeated(a))?.parentElement === heading.nextElementSibling;
  const isOnItsLine = (/** @type {Element} */ d) => heading.nextElementSibling === d && areLevel(d, heading) && !d.nextElementSibling && !headsColumns([heading, d]);
  const isPeer = (/** @type {Element} */ d) => d !== heading && isLike(d) && !isOnItsLine(d) && !FIGURE.test(textOf(d)) && !titlesItsCard(d);
  const hasPeer = (/** @type {Element} */ el) => isPeer(el) || descendants(el).some(isPeer);
  let head = heading;
  for (let p = parentOf(head); p && p !== document.body && !hasPeer(p); p = parentOf(p)) {
    if (isHeaderOf(p, head, captions)) head = p;
    else if (hasOtherMatterBefore(head, p)) break;
    else return [p, ...laidOver(p)];
  }
  if (head !== heading && laidOver(head).length) return [head, ...laidOver(head)];
  const column = columnUnder(head, hasPeer);
  if (column) return column;
  const parts = [head];
  for (let n = head.nextElementSibling; n && !hasPeer(n); n = n.nextElementSibling) parts.push(n);
  return parts;
}

/** Whether what follows a row of heads is divided as they are. @param {Element[]} row */
function headsColumns(row) {
  const parent = parentOf(row[0]) ?? row[0];
  const rest = elementsIn(parent).filter((el) => !row.includes(el));
  const next = rest.length ? [] : [parent.nextElementSibling ?? []].flat();
  const areColumns = (/** @type {Element[]} */ parts) => parts.length >= row.length && row.every((head, i) => Math.abs(rectOf(parts[i]).left - rectOf(head).left) < 48 && rectOf(parts[i]).top === rectOf(parts[0]).top && !isCell(parts[i]));
  return areColumns(rest) || [...rest, ...next].flatMap((el) => [el, ...descendants(el).slice(0, 20)]).some((el) => areColumns(elementsIn(el)));
}

/**
 * A head and what is drawn below it, if it stands in a row of its like that has nothing else, as over a board's columns.
 * @param {Element} head @param {(el: Element) => boolean} isHead
 */
function columnUnder(head, isHead) {
  const parent = parentOf(head);
  const row = parent ? elementsIn(parent).filter((el) => hasBox(el) && areLevel(el, head)) : [];
  if (!parent || row.length < 2 || !row.every((el) => el === head || isHead(el)) || rectOf(head).height > 100 || !headsColumns(row)) return null;
  const { left, bottom } = rectOf(head);
  const right = Math.min(rectOf(parent).right, ...row.map((el) => rectOf(el).left).filter((edge) => edge > left));
  /** @param {Element} el @returns {Element[]} */
  const below = (el) => {
    const box = rectOf(el);
    if (!hasBox(el) || box.right <= left + 8 || box.left >= right - 8) return [];
    return box.width <= 1.25 * (right - left) ? (box.top >= bottom - 1 ? [el] : []) : elementsIn(el).length > 1 || !hasOwnText(el) ? elementsIn(el).flatMap(below) : [];
  };
  const rest = elementsIn(parent).filter((el) => !row.includes(el));
  const body = rest.length ? rest : [parent.nextElementSibling ?? parent];
  const level = levelOf(descendants(head).find(anyRole("heading")) ?? head);
  const isNextHead = (/** @type {Element} */ d) => roleOf(d) === "heading" && levelOf(d) <= level && !holds(head, d) && hasBox(d) && !closest(d, (a) => isCard(a) && rectOf(a).width <= right - left);
  const end = Math.min(...body.flatMap((el) => [el, ...descendants(el)]).filter(isNextHead).map((d) => rectOf(d).top).filter((top) => top >= bottom - 1));
  return [head, ...body.flatMap(below).filter((el) => rectOf(el).top < end)];
}

/** What lies on one of several blocks side by side and is kept outside it, as the events of a calendar are. @param {Element} block */
function laidOver(block) {
  const parent = parentOf(block);
  if (!parent || !hasLike(block) || ![block.nextElementSibling, block.previousElementSibling].some((s) => s && areLevel(block, s))) return [];
  const isItem = (/** @type {Element} */ el) => positionOf(el) === "absolute" && !closest(el, (a) => isPopup(a) || isNotice(a) || roleOf(a) === "tooltip");
  const sharesFrame = (/** @type {Element} */ el) => holds(containerOf(el) ?? el, block) && !is(containerOf(el) ?? el, "body");
  const area = rectOf(block);
  const liesOn = (/** @type {DOMRect} */ box) => liesWithin(box, { ...EVERYWHERE, top: area.top, bottom: area.bottom }) && Math.min(box.right, area.right) - Math.max(box.left, area.left) >= Math.min(box.width, area.width) / 2;
  return floatingBoxes(document.documentElement).filter((el) => liesOn(rectOf(el)) && !holds(el, block) && !holds(block, el) && isItem(el) && sharesFrame(el));
}
