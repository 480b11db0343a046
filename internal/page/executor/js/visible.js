// What a person can see after ordinary scrolling. What lies over it is cover.js's matter.

/** @typedef {{left: number, right: number, top: number, bottom: number}} Area In the viewport's coordinates. */

/** @type {Area} */
const EVERYWHERE = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };

/** @returns {Area} */
const viewport = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @param {Area} inner @param {Area} outer */
const liesWithin = (inner, outer) =>
  inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

/** Whether more than a sliver of box lies in area. A box without width or height need only touch it. @param {Area} box @param {Area} area */
function reachesInto(box, area) {
  /** @param {"left" | "top"} from @param {"right" | "bottom"} to */
  const along = (from, to) => Math.min(box[to], area[to]) - Math.max(box[from], area[from]) >= Math.min(1, box[to] - box[from]);
  return along("left", "right") && along("top", "bottom");
}

/**
 * The area in which content can be brought to show through a frame, or null.
 * @param {Area} frame @param {Area} outer where the frame itself can show
 * @param {{overflow: string, scrolled: number, reversed: boolean}[]} axes across, then down
 * @returns {Area | null}
 */
function seenThrough(frame, outer, axes) {
  const area = { ...outer };
  for (const [i, from, to] of /** @type {const} */ ([[0, "left", "right"], [1, "top", "bottom"]])) {
    const { overflow, scrolled, reversed } = axes[i];
    if (overflow === "visible") continue;
    area[from] = Math.max(frame[from], outer[from]);
    area[to] = Math.min(frame[to], outer[to]);
    if (area[to] - area[from] <= 1) return null;
    if (overflow === "hidden" || overflow === "clip") continue;
    // Scrolling reaches all that overflows at the far end, and nothing before the start.
    [area[from], area[to]] = reversed ? [-Infinity, frame[to] - scrolled] : [frame[from] - scrolled, Infinity];
  }
  return area;
}

/** The element whose overflow is the viewport's. */
const pageScroller = memo("pageScroller", (html) => (styleOf(html).overflow === "visible" && document.body) || html);

/** Where the page's content can show. Pages lock vertical scrolling while a menu is open, so that lock is left aside. */
const pageArea = memo("pageArea", (html) => {
  const clipped = /hidden|clip/.test(styleOf(pageScroller(html)).overflowX);
  const reversed = styleOf(document.body ?? html).direction === "rtl";
  return seenThrough(viewport(), EVERYWHERE, [
    { overflow: clipped ? "hidden" : "auto", scrolled: scrollX, reversed },
    { overflow: frameElement?.getAttribute("scrolling") === "no" ? "hidden" : "auto", scrolled: scrollY, reversed: false },
  ]);
});

/** Whether the page's scrolling stays locked, though nothing is open over it and no script scrolls it. */
function isPageLocked() {
  if (window !== top || !/hidden|clip/.test(styleOf(pageScroller(document.documentElement)).overflowY)) return false;
  return ![window, document, document.body].some((at) => listeners.get(at)?.has("wheel")) && !openPopups().some((el) => isPopup(el) && closest(el, (a) => /absolute|fixed/.test(positionOf(a))));
}

/** Whether el is below the screen on such a page. @param {Element} el */
const liesBeyondLock = (el) =>
  rectOf(el).top >= innerHeight && isPageLocked() && !closest(el, (a) => (clips(a) && /auto|scroll/.test(styleOf(a).overflowY)) || listensTo(a, "wheel"));

/** Whether el is drawn above the whole page. @param {Element} el */
const isInTopLayer = (el) => (el.localName === "dialog" || el.hasAttribute("popover")) && is(el, ":modal, :popover-open");

/** Whether even fixed descendants are placed within el. */
const isTransformed = memo("transformed", (el) => {
  const style = styleOf(el);
  const effects = [style.transform, style.translate, style.scale, style.rotate, style.filter, style.perspective];
  return effects.some((effect) => effect !== "none") || /transform/.test(style.willChange) || /paint|layout|strict|content/.test(style.contain);
});

/** The element that el is laid out and scrolled in, or null for the page or the viewport. @param {Element} el */
function containerOf(el) {
  const position = positionOf(el);
  if (position !== "absolute" && position !== "fixed") return parentOf(el);
  if (isInTopLayer(el)) return null;
  return closest(parentOf(el), (a) => (position === "absolute" && positionOf(a) !== "static") || isTransformed(a));
}

/** Where el's box can show, or null if nowhere. @param {Element} el @returns {Area | null} */
function areaAround(el) {
  const html = document.documentElement;
  const container = containerOf(el);
  if (container) return areaWithin(container);
  const slidOffLockedPage = el !== html && isTransformed(el) && /hidden|clip/.test(styleOf(pageScroller(html)).overflowY);
  return positionOf(el) === "fixed" || slidOffLockedPage ? viewport() : pageArea(html);
}

/** Whether el cuts off or scrolls what overflows it. */
const clips = memo("clips", (el) => {
  if (styleOf(el).overflow === "visible" || /^(inline|contents|table-row)/.test(displayOf(el).replace("inline-", ""))) return false;
  return el !== document.documentElement && el !== pageScroller(document.documentElement);
});

/** Where el's content can show, or null if nowhere. @type {(el: Element) => Area | null} */
const areaWithin = memo("area", (el) => {
  const outer = areaAround(el);
  if (!outer || !clips(el)) return outer;
  const style = styleOf(el);
  const flow = displayOf(el).includes("flex") ? style.flexDirection : "";
  const area = seenThrough(rectOf(el), outer, [
    { overflow: style.overflowX, scrolled: el.scrollLeft, reversed: (style.direction === "rtl") !== (flow === "row-reverse") },
    { overflow: style.overflowY, scrolled: el.scrollTop, reversed: flow === "column-reverse" },
  ]);
  return area && listensTo(el, "wheel") && reachesInto(rectOf(el), outer) ? EVERYWHERE : area; // a script scrolls or pans it
});

/** Whether el, or what it lies in, is cut or scaled down to nothing. @type {(el: Element) => boolean} */
const isErased = memo("erased", (el) => {
  const style = styleOf(el);
  if (/^(inset\((5\d|[6-9]\d|100)%\)|inset\(.*\b100%|circle\(0(px|%)?[ )])/.test(style.clipPath)) return true;
  if (/absolute|fixed/.test(positionOf(el)) && /^rect\([01]px,? [01]px,? [01]px,? [01]px\)$/.test(style.getPropertyValue("clip"))) return true;
  if (style.backfaceVisibility === "hidden" && facesAway(el)) return true;
  const box = rectOf(el);
  if (box.width * box.height < 1 && el instanceof HTMLElement && el.offsetWidth * el.offsetHeight > 0 && isTransformed(el)) return true;
  const parent = parentOf(el);
  return parent !== null && !isInTopLayer(el) && isErased(parent);
});

/** Whether el is turned over, as the back of a card is. @param {Element} el */
function facesAway(el) {
  let turn = new DOMMatrix(styleOf(el).transform);
  for (let a = parentOf(el); a && styleOf(a).transformStyle === "preserve-3d"; a = parentOf(a)) turn = new DOMMatrix(styleOf(a).transform).multiply(turn);
  return turn.m33 < 0;
}

/** Whether an element takes part in layout and is not hidden, whatever its size and place. @type {(el: Element) => boolean} */
const isRendered = memo("rendered", (el) => {
  if (displayOf(el) === "contents") return isRendered(parentOf(el) ?? document.documentElement);
  return styleOf(el).visibility === "visible" && el.checkVisibility() && !isErased(el) && areaWithin(el) !== null;
});

/** Whether el's own box, which may be empty, lies where it can be seen. @param {Element} el */
const isInSight = (el) => isRendered(el) && reachesInto(rectOf(el), areaAround(el) ?? EVERYWHERE);

/** @param {Element} el */
const isFadedOut = (el) => Number(styleOf(el).opacity) <= 0.01;

/** @type {(el: Element) => boolean} */
const isTransparent = memo("transparent", (el) => {
  const parent = parentOf(el);
  return isFadedOut(el) || (parent !== null && isTransparent(parent));
});

/** Whether el's text is blurred past reading. @type {(el: Element) => boolean} */
const isBlurred = memo("blurred", (el) => {
  const parent = parentOf(el);
  return Number(/blur\(([\d.]+)px/.exec(styleOf(el).filter)?.[1]) >= 4 || (parent !== null && !isInTopLayer(el) && isBlurred(parent));
});

/** Whether an element, or something in it, takes up room in sight. @type {(el: Element) => boolean} */
const hasBox = memo("box", (el) => {
  if (!isRendered(el)) return false;
  const box = rectOf(el);
  if (box.width > 0 && box.height > 0 && isInSight(el)) return true;
  return childrenOf(el).some((n) => (n instanceof Element ? hasBox(n) : n instanceof Text && n.data.trim() !== "" && partInSight(n, el) !== ""));
});

/** What is not clipped of a text in el. A line that is cut short at its end counts whole. @param {Text} text @param {Element} el */
function partInSight(text, el) {
  const area = areaWithin(el);
  if (!area) return "";
  const box = rectOf(el);
  const staysInBox = !clips(el) && !styleOf(el).textIndent.startsWith("-");
  if (staysInBox && box.height > 0 && liesWithin(box, area)) return text.data;
  const range = document.createRange();
  range.selectNodeContents(text);
  const all = range.getBoundingClientRect();
  if (!reachesInto(all, area)) return "";
  if (all.right - area.right > all.width / 4 && FIGURE.test(text.data.trim())) return ""; // it reads as another number
  if (all.bottom <= area.bottom + 4) return text.data;
  const words = [...text.data.matchAll(/\S+/g)];
  const cutOff = words.find((word) => {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + 1);
    const letter = range.getBoundingClientRect();
    return letter.top + letter.height / 3 > area.bottom;
  });
  return text.data.slice(0, cutOff?.index);
}

/** What shows for an input that is itself hidden: the label of a styled checkbox, a slider's thumb, a dropdown's box. @param {Element} el */
function standIn(el) {
  if (!(el instanceof HTMLInputElement)) return null;
  if (!["checkbox", "radio", "file"].includes(el.type)) {
    const isDressed = (el.type === "range" || searchesList(el)) && (!hasBox(el) || isFadedOut(el)) && el.checkVisibility({ visibilityProperty: true });
    const dress = !isDressed ? null : el.type === "range" ? wrappersOf(el, 2).find(hasBox) : drawnBoxOf(el);
    return dress && hasBox(dress) && !isTransparent(dress) ? dress : null;
  }
  return labelsOf(el).find((label) => hasBox(label) && !isTransparent(label)) ?? null;
}

/** Whether a pointer could reach it: a transparent control shows on hover, or lies over its picture. @param {Element} el */
const isReachable = (el) => hasBox(el) || standIn(el) !== null;

/** Whether el is a control that would show on hover, if at all. A transparent field, and what is placed over something, may have that for its face. @param {Element} el */
function isUnrevealed(el) {
  const faded = isControl(el) && isTransparent(el) ? closest(isField(el) ? parentOf(el) : el, isFadedOut) : null;
  return faded !== null && positionOf(faded) !== "absolute" && !standIn(el) && (isField(el) ? Boolean(faded.textContent?.trim()) : el.hasChildNodes());
}

/** Whether el is hidden along with some words around it, as in a closed dialog, and not by itself. @param {Element} el */
const liesInHiddenPart = (el) => closest(parentOf(el), (a) => !a.checkVisibility() && displayOf(a) !== "contents" && hasLetter(a.textContent ?? "")) !== null;

/** Whether it is drawn in sight, though something may lie over it. @param {Element} el */
function isVisible(el) {
  if (!hasBox(el) || (isFadedOut(el) && isTypeable(el))) return standIn(el) !== null;
  const painted = is(el, "input[type=checkbox], input[type=radio], input[type=file], select") ? parentOf(el) : el;
  return painted !== null && !isTransparent(painted);
}

/** Whether el is an image that has no picture to show. A lazy one loads when it is scrolled to. @param {Element} el */
function lacksPicture(el) {
  if (roleOf(el) === "img" && !el.firstChild && styleOf(el).backgroundImage !== "none") return !hasPicture(el);
  if (is(el, "svg:has(> use)")) return /** @type {SVGSVGElement} */ (el).getBBox().width === 0;
  if (!(el instanceof HTMLImageElement) || el.naturalWidth > 1) return false;
  if (el.naturalWidth === 1) return el.hasAttribute("data-src") && reachesInto(rectOf(el), viewport()); // a script was to put the picture in its place
  return el.complete || el.loading !== "lazy" || reachesInto(rectOf(el), viewport());
}

/** An element's children in the order in which they are drawn on the screen. @type {(el: Element) => Node[]} */
const drawnChildrenOf = memo("drawn", (el) => {
  const children = childrenOf(el);
  if (children.length < 2 || hasOwnText(el)) return children;
  const boxes = /** @type {Element[]} */ (children.filter((n) => n instanceof Element && displayOf(n) !== "none"));
  const isMoved = (/** @type {Element} */ c) => positionOf(c) === "absolute" || styleOf(c).float !== "none" || styleOf(c).transform !== "none";
  const arranges = /flex|grid/.test(displayOf(el));
  const moves = () => !isInline(boxes[0]) && [boxes.slice(0, 2), boxes.slice(-2)].some((pair) => pair.every(isMoved));
  if (boxes.length < 2 || !(arranges || moves()) || boxes.some((c) => displayOf(c) === "contents")) return children;
  const style = styleOf(el);
  const byColumns = style.flexDirection.startsWith("column") || style.gridAutoFlow.startsWith("column");
  return boxes.sort((first, second) => {
    const [a, b] = [rectOf(first), rectOf(second)];
    const down = Number(a.top >= b.bottom - 1) - Number(b.top >= a.bottom - 1);
    const across = (Number(a.left >= b.right - 1) - Number(b.left >= a.right - 1)) * (style.direction === "rtl" ? -1 : 1);
    return byColumns ? across || down : down || across;
  });
});

/** @param {Element} el */
const isInline = (el) => /^(inline|contents|ruby|math)/.test(displayOf(el));

/** Sorts things by where their elements are on the screen. @template {{el: Element}} T @param {T[]} list */
function inScreenOrder(list) {
  /** @type {Set<Node>} */
  const leading = new Set();
  for (const { el } of list) for (let a = /** @type {Element | null} */ (el); a && !leading.has(a); a = parentOf(a)) leading.add(a);
  /** @type {Map<Node, number>} */
  const places = new Map();
  /** @param {Element} el */
  const visit = (el) => {
    places.set(el, places.size);
    for (const child of drawnChildrenOf(el)) if (leading.has(child)) visit(/** @type {Element} */ (child));
  };
  visit(document.documentElement);
  return list.toSorted((a, b) => (places.get(a.el) ?? places.size) - (places.get(b.el) ?? places.size));
}
