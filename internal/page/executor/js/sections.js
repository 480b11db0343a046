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
  const topsBox = () => !el.previousElementSibling && el.nextElementSibling !== null && Number(styleOf(el).fontWeight) >= 600 && isBoxed(parentOf(el) ?? el);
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
  const isPeer = (/** @type {Element} */ d) => d !== heading && isLike(d) && !FIGURE.test(textOf(d)) && !titlesItsCard(d);
  const hasPeer = (/** @type {Element} */ el) => isPeer(el) || descendants(el).some(isPeer);
  let head = heading;
  for (let p = parentOf(head); p && p !== document.body && !hasPeer(p); p = parentOf(p)) {
    if (isHeaderOf(p, head, captions)) head = p;
    else if (hasOtherMatterBefore(head, p)) break;
    else return [p];
  }
  const parts = [head];
  for (let n = head.nextElementSibling; n && !hasPeer(n); n = n.nextElementSibling) parts.push(n);
  return parts;
}
