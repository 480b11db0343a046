// Where to act for what a step names: the handle of something that expands, the
// track of a slider, a row that is drawn only once it is scrolled to.

/** @param {Element} el */
const discloses = (el) => is(el, "summary, [aria-expanded]");

/** The control that expands and collapses what el heads, or null. @type {(el: Element) => Element | null} */
const togglerOf = memo("toggler", (el) => {
  const around = closest(el, discloses);
  if (around && (around === el || textOf(around).startsWith(textOf(el)) || closest(el, (a) => is(a, "summary, button, [role=button]")) === around)) return around;
  const line = closest(el, (a) => isRow(a) || a.localName === "li" || descendants(a).some(discloses));
  const isOwn = line && (line === el || isRow(line) || textOf(line).replace(/^[^\p{L}\p{N}]+/u, "").startsWith(textOf(el)));
  const first = isOwn ? descendants(line).find((d) => discloses(d) && hasBox(d)) : null;
  const isUnworded = first && !hasLetter(textOf(first)) && Math.abs(rectOf(first).top - rectOf(el).top) < 40;
  return first && (isUnworded || holds(el, first) || isRow(/** @type {Element} */ (line))) ? first : null;
});

/** Where to click on an item of a tree, whose words may only select it: the mark before them. @param {Element} el */
function twistyOf(el) {
  if (!is(el, "[role=treeitem], [role=row], tr")) return el;
  const parts = descendants(el).filter(hasBox);
  const words = parts.findIndex((d) => hasOwnText(d) && hasLetterOrDigit(textOf(d)));
  const isMark = (/** @type {Element} */ d) => !closest(d, isTickable) && (is(d, "button, [role=button], svg, i") || (looksClickable(d) && !hasLetterOrDigit(textOf(d))));
  return parts.slice(0, Math.max(words, 0)).find(isMark) ?? parts[words] ?? el;
}

/** Whether el draws only the rows that are scrolled to. @param {Element} el */
function isVirtual(el) {
  const drawn = descendants(el).filter(hasOwnText).map(rectOf).filter((box) => box.height > 0);
  const extent = Math.max(...drawn.map((box) => box.bottom)) - Math.min(...drawn.map((box) => box.top));
  return drawn.length > 1 && extent < el.scrollHeight - Math.max(el.clientHeight / 2, 60);
}

/** @type {{el: Element, from: number, wrapped: boolean}[]} The lists that are yet to be looked through, and where each stood. */
let unswept = [];

/** The lists in which scrolling may bring up more. @param {Element[]} roots @param {boolean} endless also those that load more at their end */
function listsToSweep(roots, endless) {
  const scrolls = (/** @type {Element} */ el) =>
    el.scrollHeight > el.clientHeight + 30 && el.clientHeight > 20 && (/auto|scroll/.test(styleOf(el).overflowY) || (clips(el) && listensTo(el, "wheel")));
  const lists = [...new Set(roots.flatMap((root) => [root, ...descendants(root)]))].filter((el) => scrolls(el) && textOf(el) !== "" && !barrierOf(el));
  const page = endless && document.scrollingElement ? [document.scrollingElement] : [];
  return [...lists.filter((el) => endless || isVirtual(el)), ...page].map((el) => ({ el, from: el.scrollTop, wrapped: false }));
}

/** Scrolls a list, and waits for the page to draw or load what belongs there. @param {Element} el @param {number} top */
async function scrollAndWait(el, top) {
  const frame = () => new Promise((resolve) => nextFrame(resolve));
  const [start, before] = [now(), el.textContent];
  el.scrollTo({ top, behavior: "instant" });
  const isLoading = () => [...activity.requests].some((r) => r.began >= start) || [...activity.timers.values()].some((t) => t.set >= start && el.textContent === before);
  for (let seen = null; now() - start < 3000; ) {
    await frame();
    if (seen === el.textContent && !isLoading() && (seen !== before || now() - start > 60)) return;
    seen = el.textContent;
  }
}

/** What holds a text and is transparent and further down, as pages fade such text in when it is reached. @param {string} text */
function fadedHolderOf(text) {
  const el = holderOf(text);
  return el && hasBox(el) && isTransparent(el) && !reachesInto(rectOf(el), viewport()) && !closest(el, (a) => isFadedOut(a) && /absolute|fixed/.test(positionOf(a))) ? el : null;
}

const reachCalls = {
  /** @param {string} text */
  async scrollToFaded(text) {
    const el = fadedHolderOf(text);
    el?.scrollIntoView({ block: "center", behavior: "instant" });
    for (const began = now(); el && isTransparent(el) && now() - began < 500; memos.clear()) await new Promise((resolve) => nativeTimeout(resolve, 20));
    return null;
  },

  /** Whether scrolling may bring up a text. @param {string} text */
  hasMoreToScrollTo(text) {
    const isItem = (/** @type {Element} */ el) => isRow(el) || roleOf(el) === "listitem" || (el instanceof HTMLElement && hasLike(el) && positionOf(el) === "absolute");
    return fadedHolderOf(text) !== null || listsToSweep([document.documentElement], false).some(({ el }) => drawsInPart(el) && descendants(el).some(isItem));
  },

  /**
   * Scrolls on through the lists for a second, or until the target shows. One that lacks it is put back.
   * @param {{target: Target, purpose: Purpose, beside: number, endless: boolean, begin: boolean}} q
   */
  async sweep(q) {
    const dropdown = elementOf(q.beside);
    const scopeOf = (/** @type {Target} */ t) => (t.in ? find(t.in, "scope").matches.flatMap((m) => m.parts ?? [m.el]) : []);
    const roots = dropdown ? popupsOf(dropdown) : scopeOf(q.target);
    if (q.begin) unswept = listsToSweep(roots.length || dropdown ? roots : [document.documentElement], q.endless && !roots.length);
    const words = [q.target, q.target.in, q.target.near].flatMap((t) => /[\p{L}\p{N}]+$/u.exec(t?.name ?? t?.text ?? "") ?? []).map(squeeze);
    for (const began = now(); unswept.length && now() - began < 1000; ) {
      const list = unswept[0];
      const { el, from } = list;
      const [top, height] = [el.scrollTop, Math.min(el.clientHeight, innerHeight)];
      await scrollAndWait(el, top + height * 0.9);
      if (el.scrollTop === top && !list.wrapped && from > 0) {
        list.wrapped = true;
        await scrollAndWait(el, 0);
      } else if (el.scrollTop === top || (list.wrapped && el.scrollTop >= from)) {
        await scrollAndWait(el, from);
        unswept.shift();
        continue;
      }
      memos.clear();
      const markup = squeeze(document.body.innerHTML); // far quicker than a search
      const found = words.every((word) => markup.includes(word)) ? find(q.target, q.purpose) : null;
      const match = found?.at.length ? null : found?.matches.find((m) => !dropdown || holds(el, m.el));
      if (!match) continue;
      if (!holds(el, match.el)) await scrollAndWait(el, from);
      return { ended: true, list: idOf(el), top: Math.round(el.scrollTop) };
    }
    return { ended: !unswept.length };
  },

  /** What a click has to hit to expand or collapse an element, and how much the page shows. @param {{id: number}} q */
  disclosure(q) {
    const el = elementOf(q.id);
    return { handle: el ? idOf(twistyOf(el)) : 0, shown: squeeze(pageText()).length };
  },

  /** How a slider stands, and the track along which it moves. @param {{id: number}} q */
  slider(q) {
    const el = elementOf(q.id);
    if (!el) return null;
    const vertical = attr(el, "aria-orientation") === "vertical";
    const isLong = (/** @type {Element} */ a) => (vertical ? rectOf(a).height > 3 * rectOf(el).width : rectOf(a).width > 3 * rectOf(el).height);
    const number = (/** @type {string} */ name, /** @type {number} */ otherwise) => parseFloat(attr(el, name) || attr(el, "aria-value" + name) || String(otherwise));
    const value = el instanceof HTMLInputElement ? el.valueAsNumber : number("now", 0);
    return { value, min: number("min", 0), max: number("max", 100), text: fold(attr(el, "aria-valuetext")), vertical, track: idOf(closest(el, isLong) ?? el) };
  },

  /** Whether all that lies over an element is a layer of its own, such as one that a hover raises. @param {{id: number}} q */
  hasOwnOverlay(q) {
    const el = elementOf(q.id);
    if (!el) return false;
    const box = rectOf(el);
    const whole = (/** @type {Element} */ a) => rectOf(a).width * rectOf(a).height <= 4 * box.width * box.height || isCard(a) || isRow(a);
    const shared = (/** @type {Element} */ over) => closest(el, (a) => holds(a, over));
    const isLayer = (/** @type {Element} */ over) => positionOf(over) === "absolute" && !holds(over, el) && !holds(el, over) && !isPopup(over) && whole(shared(over) ?? document.body);
    const near = [parentOf(el), parentOf(parentOf(el) ?? el)].flatMap((a) => (a && a !== document.body ? descendants(a) : []));
    return !barrierOf(el) && near.some(isLayer);
  },

  /** Whether the page is known to take files that are dropped on an element, and has no input for them there. @param {{id: number}} q */
  onlyTakesDrops(q) {
    const zone = closest(elementOf(q.id), (a) => listensTo(a, "drop"));
    return zone !== null && !descendants(zone).some(isFileInput) && !takesClicks(/** @type {Element} */ (elementOf(q.id)));
  },
};
