// What is on the page, for someone who is about to write a step.

/** On a crowded page, how many like elements of repeated rows are listed. */
const LIKE_ROWS = 3;

/** @param {Element} el */
function isWorthListing(el) {
  const isThere = isTypeable(el) ? isVisible(el) : isReachable(el) || (isFileInput(el) && el.checkVisibility());
  if (el.localName === "option" || !isThere || isShutOut(el)) return false;
  if (isControl(el) || isDialog(el)) return true;
  if (["heading", "alert"].includes(roleOf(el))) return textOf(el) !== "";
  return looksClickable(el) && el.localName !== "label" && !closest(el, isControl) && !descendants(el).some((d) => isControl(d) && hasBox(d));
}

/** @param {Element} el */
function factsToList(el) {
  const [use, purpose] = usualUse(el);
  const states = ["checked", "selected", "disabled", "expanded", "pressed", "required", "invalid", "readonly"].filter((state) => isControl(el) && stateOf(el, state));
  const link = el instanceof HTMLAnchorElement && el.origin === location.origin && !attr(el, "href").startsWith("#");
  return {
    use,
    ways: waysToName(el, purpose),
    frame: topFrameIndex(),
    role: roleOf(el),
    value: isField(el) && !holdsPassword(el) ? (valueOf(el) ?? "") : roleOf(el) === "alert" ? textOf(el) : "",
    states: states.filter((state) => state !== "selected" || !states.includes("checked")),
    options: el instanceof HTMLSelectElement ? [...el.options].map((o) => fold(o.label)) : [],
    href: link ? el.pathname + el.search : "",
  };
}

/** Whether a target tells a reader what el is. "The 28th link" does not, nor the selector of something hidden. @param {Target | undefined} t @param {Element} el */
const isTelling = (t, el) => t !== undefined && Boolean(t.name || t.text || (t.css ? hasBox(el) : (t.nth ?? 0) <= LIKE_ROWS));

/** Keeps the first few of the elements that stand at the same place in like rows. @param {Element[]} list */
function thinnedOut(list) {
  /** @type {Map<Element | null, Map<string, number>>} By the holder of the rows. */
  const seen = new Map();
  return list.filter((el) => {
    const row = closest(el, (a) => isRow(a) || ["listitem", "article", "option"].includes(roleOf(a)) || isRepeated(a));
    if (!row || isChrome(row)) return true;
    const path = [];
    for (let at = el; at !== row; at = parentOf(at) ?? row) path.push(at.localName, elementsIn(parentOf(at) ?? row).indexOf(at));
    const counts = seen.get(parentOf(row)) ?? new Map();
    seen.set(parentOf(row), counts.set(path.join(), (counts.get(path.join()) ?? 0) + 1));
    return counts.get(path.join()) <= LIKE_ROWS;
  });
}

/** The lines of text that show: those of a modal, while it shuts out the rest. */
function shownLines() {
  const controls = descendants(document.documentElement).filter((el) => isControl(el) && hasBox(el));
  const [open, shut] = [controls.filter((el) => !isShutOut(el)), controls.filter(isShutOut)];
  const isModal = (/** @type {Element} */ el) => shut.some((other) => holds(parentOf(el) ?? el, other)) && open.every((other) => holds(el, other));
  const modal = open.length && shut.length ? closest(open[0], isModal) : null;
  const root = modal ?? document.body;
  return root ? linesOf(root).split("\n").map(fold).filter(Boolean) : [];
}

Object.assign(calls, {
  /** Lists up to limit elements, and the texts, that hold every word. @param {{words: string[] | null, limit: number}} q */
  look(q) {
    const hasWords = (/** @type {string} */ text) => (q.words ?? []).every((word) => text.toLowerCase().includes(word));
    const about = (/** @type {Element} */ el) => {
      const row = closest(el, (a) => isRow(a) || isCard(a));
      return [nounOf(el), calledBy(el), placeholderOf(el), attr(el, "title"), textOf(el), row && !isChrome(row) ? textOf(row).slice(0, 300) : ""].join(" ");
    };
    const all = descendants(document.documentElement).filter((el) => isWorthListing(el) && (!q.words || hasWords(about(el))));
    const few = all.length > q.limit ? thinnedOut(all) : all;
    const first = new Set([...few.filter((el) => !isChrome(el)), ...few.filter(isChrome)].slice(0, q.limit));
    const listed = few.filter((el) => first.has(el));
    const names = new Set(listed.map(textOf));
    const texts = [...new Set(shownLines())].filter((line) => hasWords(line) && !names.has(line));
    const elements = listed.map(factsToList).filter((facts, i) => q.words || isTelling(facts.ways[0]?.target, listed[i]));
    return { elements, more: all.length - elements.length, texts: texts.slice(0, 500), moreTexts: Math.max(texts.length - 500, 0) };
  },

  /** The element at a point of the viewport. For a frame, the point within that. @param {{x: number, y: number}} q */
  pick(q) {
    const el = elementAt(q.x, q.y);
    if (!el || roleOf(el) !== "iframe") return { element: el && factsToList(meantBy(el)) };
    return { inner: { id: idOf(el), x: q.x - rectOf(el).x - el.clientLeft, y: q.y - rectOf(el).y - el.clientTop } };
  },

  /** The short texts that show: messages, then headings, then the rest of the content. */
  showing() {
    const all = descendants(document.documentElement).filter((el) => (isNotice(el) || roleOf(el) === "heading" || (hasOwnText(el) && !isChrome(el))) && isVisible(el));
    const rank = (/** @type {Element} */ el) => (isNotice(el) ? 0 : roleOf(el) === "heading" ? 1 : closest(el, isControl) ? 3 : 2);
    const pieces = all.filter((el) => !closest(el, isField)).sort((a, b) => rank(a) - rank(b)).flatMap((el) => splitPieces(linesOf(el)));
    return writable(pieces).filter((text) => /\p{L}/u.test(text));
  },
});
