// What lies over an element, and hides it or keeps a person from using it.
// It is worked out from the styles, since the browser's own hit test knows
// neither what is scrolled away nor what lets the pointer through.

/** @typedef {{el: Element, z: number}} Layer */

/** The z-index of text that is not positioned: below 0, above any negative one. */
const IN_FLOW = -0.5;

/** The stacking contexts around and at el, outermost first. @type {(el: Element) => Layer[]} */
const contextsOf = memo("contexts", (el) => {
  if (isInTopLayer(el)) return [{ el, z: Number.MAX_SAFE_INTEGER }];
  const parent = parentOf(el);
  if (!parent) return [];
  const style = styleOf(el);
  const indexed = style.zIndex !== "auto" && (positionOf(el) !== "static" || /flex|grid/.test(displayOf(parent)));
  const isolated = /fixed|sticky/.test(positionOf(el)) || style.opacity !== "1" || style.isolation === "isolate";
  return indexed || isolated || isTransformed(el) ? [...contextsOf(parent), { el, z: indexed ? Number(style.zIndex) : 0 }] : contextsOf(parent);
});

/** Whether a is painted after b. @param {Element} a @param {Element} b */
function paintsOver(a, b) {
  const [over, under] = [a, b].map((el) => {
    const context = contextsOf(el).at(-1)?.el;
    const placed = closest(el, (p) => p === context || positionOf(p) !== "static");
    return [...contextsOf(el), placed && placed !== context ? { el: placed, z: 0 } : { el, z: IN_FLOW }];
  });
  const i = over.findIndex((layer, n) => layer.el !== under[n]?.el);
  if (i < 0 || !under[i]) return false;
  if (over[i].z !== under[i].z) return over[i].z > under[i].z;
  return (under[i].el.compareDocumentPosition(over[i].el) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** How much of what lies behind a colour it hides, from 0 to 1. @param {string} color */
const alphaOf = (color) => Number(/(?:^rgba\(.*,|\/) ([\d.]+)\)$/.exec(color)?.[1] ?? 1);

/** @type {Map<string, boolean>} By their address. */
const solidPictures = new Map();

/** Whether el is an image that fills its box, and that nothing shows through. @param {Element} el */
function isSolidPicture(el) {
  if (el.localName !== "img" || !(el instanceof HTMLImageElement) || !el.complete || !el.naturalWidth || !/fill|cover/.test(styleOf(el).objectFit)) return false;
  const pen = solidPictures.has(el.currentSrc) ? null : new OffscreenCanvas(8, 8).getContext("2d");
  try {
    pen?.drawImage(el, 0, 0, 8, 8);
    if (pen) solidPictures.set(el.currentSrc, pen.getImageData(0, 0, 8, 8).data.every((value, i) => i % 4 < 3 || value === 255));
  } catch {
    solidPictures.set(el.currentSrc, false); // another origin's cannot be read
  }
  return solidPictures.get(el.currentSrc) === true;
}

/** @param {Element} el @param {CSSStyleDeclaration} [style] */
function isOpaque(el, style = styleOf(el)) {
  const solidGradient = /^linear-gradient\(/.test(style.backgroundImage) && !/rgba|\//.test(style.backgroundImage);
  const inner = el.localName === "iframe" ? /** @type {HTMLIFrameElement} */ (el).contentDocument : null;
  const grounds = [style, ...[inner?.documentElement, inner?.body].flatMap((root) => (root ? getComputedStyle(root) : []))];
  const frosts = Number(/blur\(([\d.]+)px/.exec(style.backdropFilter)?.[1]) >= 8 && positionOf(el) === "absolute" && !fillsViewport(el);
  let alpha = solidGradient || frosts || isSolidPicture(el) ? 1 : Math.max(...grounds.map((ground) => alphaOf(ground.backgroundColor)));
  for (let a = /** @type {Element | null} */ (el); a && alpha > 0; a = parentOf(a)) alpha *= Number(styleOf(a).opacity);
  return alpha >= 0.95 && style.mixBlendMode === "normal";
}

/** @param {Element} el */
const fillsViewport = (el) => rectOf(el).width >= 0.95 * innerWidth && rectOf(el).height >= 0.95 * innerHeight;

/** The boxes that are placed over the page's flow. */
const floatingBoxes = memo("floating", (html) =>
  descendants(html).filter((el) => /^(absolute|fixed)$/.test(positionOf(el)) && rectOf(el).width * rectOf(el).height > 100 && isInSight(el)),
);

/** The floating boxes that hide what is under them. A toast or a tooltip is soon gone, and does not count. */
const covers = memo("covers", (html) => {
  const raised = floatingBoxes(html).flatMap((el) => (el.nextElementSibling?.localName === "img" && positionOf(el.nextElementSibling) === "relative" ? [el.nextElementSibling] : []));
  return [...floatingBoxes(html), ...raised].filter((el) => (el.localName === "img" || isOpaque(el)) && (fillsViewport(el) || !closest(el, (a) => isNotice(a) || roleOf(a) === "tooltip")));
});

/** The open modal dialog that makes all else inert. */
const nativeModal = memo("nativeModal", (html) => floatingBoxes(html).findLast((el) => is(el, "dialog:modal")) ?? null);

/** The nearest thing that scrolls el, or null if nothing does. @type {(el: Element) => Element | null} */
const scrollerOf = memo("scroller", (el) => {
  const container = containerOf(el);
  const overflows = (/** @type {Element} */ a) => a.scrollHeight > a.clientHeight + 1 || a.scrollWidth > a.clientWidth + 1;
  if (!container) return positionOf(el) !== "fixed" && overflows(document.scrollingElement ?? el) ? document.documentElement : null;
  return clips(container) && /auto|scroll/.test(styleOf(container).overflow) && overflows(container) ? container : scrollerOf(container);
});

/** Whether over lies on a node of el wherever that is scrolled to. @param {Element} over @param {Element} el @param {Node} node */
function staysOver(over, el, node) {
  const screening = positionOf(over) === "fixed" && fillsViewport(over);
  const scroller = screening ? null : scrollerOf(el);
  const scrollsUnder = !screening && scroller !== null && scroller !== scrollerOf(over);
  if (scrollsUnder && scroller === document.documentElement) return isStuckUnder(over, el, node);
  if (!screening && !reachesInto(rectOf(scrollsUnder ? scroller : el), rectOf(over))) return false;
  const place = () => (scrollsUnder ? rectOf(scroller) : placeOf(node));
  const inside = screening || (liesWithin(place(), rectOf(over)) && liesWithin(place(), areaAround(over) ?? EVERYWHERE));
  return inside && !holds(over, el) && paintsOver(over, el) && (screening || !isCutOffFrom(over, el, place()));
}

/** Whether a node at the page's start or end lies under a fixed bar there, however far the page is scrolled. @param {Element} bar @param {Element} el @param {Node} node */
function isStuckUnder(bar, el, node) {
  const area = rectOf(bar);
  if (positionOf(bar) !== "fixed" || (area.top > 0 && area.bottom < innerHeight - 1)) return false;
  const shift = area.top <= 0 ? scrollY : scrollY + innerHeight - (document.scrollingElement ?? el).scrollHeight;
  const atEnd = (/** @type {DOMRect} */ box) => ({ left: box.left, right: box.right, top: box.top + shift, bottom: box.bottom + shift });
  const isBar = area.width > innerWidth / 2 && area.height < 120 && !closest(bar, isPopup);
  return isBar && reachesInto(atEnd(rectOf(el)), area) && liesWithin(atEnd(placeOf(node)), area) && !holds(bar, el) && paintsOver(bar, el);
}

/** Whether over lies in a list that el is outside of, and that ends short of a place. @param {Element} over @param {Element} el @param {Area} place */
function isCutOffFrom(over, el, place) {
  for (let a = containerOf(over); a && !holds(a, el); a = containerOf(a)) if (clips(a) && !liesWithin(place, rectOf(a))) return true;
  return false;
}

const isPopup = anyRole("dialog alertdialog menu listbox");

/** How the present call from Go looks at the page. */
const sight = { underPopups: false };

/**
 * The opaque thing that hides el, or a text in it.
 * @param {Element} el
 * @param {{node?: Node, popups?: boolean}} [options] without popups, dialogs and menus hide only if they fill the screen
 */
function coverOf(el, { node = el, popups = true } = {}) {
  const html = document.documentElement;
  const modal = nativeModal(html);
  if (modal && hasOpaqueBackdrop(modal) && !holds(modal, el) && paintsOver(modal, el)) return modal;
  const hides = (/** @type {Element} */ over) => staysOver(over, el, node) && (over.localName !== "img" || isOpaque(over)); // a picture is read only if need be
  return covers(html).find((over) => hides(over) && ((popups && !sight.underPopups) || fillsViewport(over) || !closest(over, isPopup))) ?? null;
}

const hasOpaqueBackdrop = memo("backdrop", (dialog) => isOpaque(dialog, getComputedStyle(dialog, "::backdrop")));

/** The dialog or the layer over the whole screen that shuts el out. @param {Element} el */
function barrierOf(el) {
  const html = document.documentElement;
  const modal = nativeModal(html);
  if (modal && !holds(modal, el)) return modal;
  const takesPointer = (/** @type {Element} */ over) => positionOf(over) === "fixed" && fillsViewport(over) && styleOf(over).pointerEvents !== "none";
  return floatingBoxes(html).findLast((over) => takesPointer(over) && !holds(el, over) && staysOver(over, el, el)) ?? null;
}

/** Whether a dialog that only says it is modal leaves el out. A person can still reach el. @param {Element} el */
const isBesideModal = (el) => ariaModals(document.documentElement).some((d) => !holds(d, el) && !closest(el, isPopup) && !paintsOver(el, d));

const ariaModals = memo("ariaModals", (html) => descendants(html).filter((el) => attr(el, "aria-modal") === "true" && isVisible(el)));

/** @param {Element} el */
const isInert = (el) => closest(el, (a) => a.hasAttribute("inert") || isInTopLayer(a))?.hasAttribute("inert") === true;

/** Whether a modal, or the like, keeps a person from el. @param {Element} el */
const isShutOut = (el) => isInert(el) || barrierOf(el) !== null || isBesideModal(el);

/** Why a person cannot use el, as in "it is inert"; or "" if they can. @param {Element} el */
function obstacle(el) {
  const surface = el.closest("select") ?? standIn(el) ?? el;
  if (isInert(surface)) return "it is inert";
  if (!hasBox(surface)) return "";
  if (is(surface, "select[tabindex='-1']") && styleOf(surface).pointerEvents === "none" && !isFadedOut(surface) && !widgetFor(surface)) return "it takes neither clicks nor keys";
  if (liesBeyondLock(surface)) return "it is further down a page that cannot be scrolled";
  const over = barrierOf(surface) ?? coverOf(surface);
  if (!over || isOwnDressing(over, surface)) return "";
  return "it is " + under(over);
}

/** Says that something lies under over. @param {Element} over */
function under(over) {
  const heading = isDialog(over) && headingOf(over);
  const called = cut(nameOf(over) || textOf(heading && holds(over, heading) ? heading : over), 60);
  return (isDialog(over) ? "behind the dialog" : "under a cover") + (called ? ` "${called}"` : "");
}

/** Whether over is a part of el's own look, or the suggestions of another field, which Tab leaves. @param {Element} over @param {Element} el */
function isOwnDressing(over, el) {
  if (fillsViewport(over) || is(over, "dialog:modal, [aria-modal=true]")) return false;
  const field = focused();
  const tabsOn = isField(el) && field !== null && isTypeable(field) && !holds(over, field);
  return tabsOn || holds(el, over) || labelsOf(el).some((label) => holds(label, over));
}

/** The layers that dim the whole page. */
const veils = memo("veils", (html) =>
  floatingBoxes(html).filter((el) => fillsViewport(el) && !isOpaque(el) && (alphaOf(styleOf(el).backgroundColor) > 0 || styleOf(el).backdropFilter !== "none") && !isTransparent(el)),
);

/** Whether el is drawn as a dialog, whatever its markup: it offers controls above a dimmed page, or in a titled box in mid-screen or at its side. @param {Element} el */
function isDrawnAsDialog(el) {
  if (!/fixed|absolute/.test(positionOf(el)) || isNotice(el) || !descendants(el).some((d) => (isControl(d) || looksClickable(d)) && isVisible(d))) return false;
  const { left, right, top } = rectOf(el);
  const floats = left > 16 && right < innerWidth - 16 && left < innerWidth / 2 && right > innerWidth / 2 && top > 16 && top < innerHeight / 2;
  const liesOn = (/** @type {Element} */ veil) => ((veil === el || parentOf(veil) === el) && positionOf(el) === "fixed") || (parentOf(veil) === parentOf(el) && positionOf(veil) === "fixed" && paintsOver(el, veil));
  const isSheet = rectOf(el).height > 0.9 * innerHeight && left > innerWidth / 3 && isBoxed(el) && !hasStood(el) && !descendants(el).some(anyRole("navigation"));
  const blocksPage = (/** @type {Element} */ layer) => parentOf(layer) === parentOf(el) && fillsViewport(layer) && !textOf(layer) && !ignoresPointer(layer) && paintsOver(el, layer) && !layer.querySelector("canvas, img, svg, video");
  const staysPut = () => (positionOf(el) === "fixed" && textOf(el) !== textOf(document.body)) || (hasFill(el) && floatingBoxes(document.documentElement).some(blocksPage));
  return ((floats || isSheet) && staysPut() && descendants(el).some(anyRole("heading"))) || veils(document.documentElement).some(liesOn);
}
