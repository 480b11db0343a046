// Whether a text can be made out against what lies behind it.

/** Whether the text directly in el is drawn. */
const paintsText = memo("paints", (el) => {
  const style = styleOf(el);
  if ((el instanceof HTMLDetailsElement && !el.open) || style.contentVisibility === "hidden" || style.fontSize === "0px") return false;
  return isInked(el) && isRendered(el) && !blendsIn(el) && !liesBehindBacking(el);
});

/** @param {Element} el */
function isInked(el) {
  const style = styleOf(el);
  if (is(el, "text, tspan, textPath")) return [style.fill, style.stroke].some((paint) => paint !== "none" && alphaOf(paint) > 0);
  return alphaOf(style.color) > 0 || closest(el, (a) => styleOf(a).backgroundClip === "text" && (hasPicture(a) || alphaOf(styleOf(a).backgroundColor) > 0)) !== null;
}

/** The nearest element that paints a background behind el. @type {(el: Element) => Element | null} */
const backingOf = memo("backing", (el) => {
  const parent = parentOf(el);
  return alphaOf(styleOf(el).backgroundColor) > 0 ? el : parent && backingOf(parent);
});

/** Whether el, or what it lies in, has a negative z-index. @type {(el: Element) => boolean} */
const isSunk = memo("sunk", (el) => {
  const parent = parentOf(el);
  return styleOf(el).zIndex.startsWith("-") || (parent !== null && isSunk(parent));
});

/** Whether a negative z-index has put el under the background that it seems to stand on. @param {Element} el */
function liesBehindBacking(el) {
  const backing = backingOf(el);
  if (!isSunk(el) || !backing || backing === el || is(backing, "html, body")) return false;
  const layers = contextsOf(el);
  const first = layers.find((layer) => holds(backing, layer.el));
  return first !== undefined && first.z < 0 && first.el !== backing && isOpaque(backing) && liesWithin(rectOf(el), rectOf(backing));
}

/** Whether el has a background image, and that has not failed to load. @param {Element} el */
function hasPicture(el) {
  const image = styleOf(el).backgroundImage;
  const address = /^url\("([^"]*)"\)$/.exec(image)?.[1];
  return image !== "none" && !(address && timingEntries("resource").some((entry) => entry.name === address && /** @type {PerformanceResourceTiming} */ (entry).responseStatus >= 400));
}

/** @type {Map<string, number[]>} */
const mixtures = new Map();

/** The red, green and blue of a colour that is laid over another. @param {string} color @param {number[]} [under] */
function mixed(color, under = [255, 255, 255]) {
  if (color.startsWith("rgb(")) return color.slice(4, -1).split(",").map(Number);
  const pen = mixtures.has(color + under.join()) ? null : new OffscreenCanvas(1, 1).getContext("2d");
  if (pen) {
    for (pen.fillStyle of [`rgb(${under.join()})`, color]) pen.fillRect(0, 0, 1, 1);
    mixtures.set(color + under.join(), [...pen.getImageData(0, 0, 1, 1).data.slice(0, 3)]);
  }
  return mixtures.get(color + under.join()) ?? under;
}

/** The colour that the backgrounds at and around el come to. @type {(el: Element) => number[]} */
const groundOf = memo("ground", (el) => {
  const backing = backingOf(el);
  const parent = backing && parentOf(backing);
  return backing && backing !== el ? groundOf(backing) : mixed(backing ? styleOf(backing).backgroundColor : "rgb(255,255,255)", parent ? groundOf(parent) : undefined);
});

/** Whether no eye can read the one colour on the other. It tells less among blacks. @param {number[]} a @param {number[]} b */
const areOneColor = (a, b) => a.every((channel, i) => Math.abs(channel - b[i]) <= (Math.max(channel, b[i]) <= 40 ? 40 : 8));

/** Whether el's text has the colour of its background, and nothing else can lie between the two. @param {Element} el */
function blendsIn(el) {
  const style = styleOf(el);
  if (!areOneColor(mixed(style.color, groundOf(el)), groundOf(el))) return false;
  const solid = closest(el, (a) => alphaOf(styleOf(a).backgroundColor) === 1);
  const outlined = style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px" || style.webkitTextFillColor !== style.color;
  if (outlined || !(el instanceof HTMLElement) || (!solid && (window !== top || style.colorScheme.includes("dark")))) return false;
  const floats = closest(el, (a) => /fixed|sticky/.test(positionOf(a))) !== null; // over whatever is scrolled under it
  const liesBehind = (/** @type {Element} */ other) =>
    holds(other, el) ? drawsMoreThanColor(other) : floats || fillsViewport(other) || reachesInto(rectOf(el), rectOf(other));
  return !paintersIn(solid ?? document.documentElement).some(liesBehind);
}

/** @param {Element} el */
function drawsMoreThanColor(el) {
  const style = styleOf(el);
  const isThick = style.borderWidth.split(" ").some((width) => parseFloat(width) >= 8);
  const hasBackdrop = () => ["::before", "::after"].some((pseudo) => /absolute|fixed/.test(getComputedStyle(el, pseudo).position));
  const hasEffect = style.mixBlendMode !== "normal" || style.filter !== "none" || style.backdropFilter !== "none" || style.boxShadow.includes("inset");
  return is(el, "img, svg, canvas, video, iframe") || hasPicture(el) || isThick || hasEffect || hasBackdrop();
}

/** What may draw between a background and the texts on it. */
const paintersIn = memo("painters", (around) => [around, ...descendants(around)].filter((el) => el.checkVisibility() && (alphaOf(styleOf(el).backgroundColor) > 0 || drawsMoreThanColor(el))));

/** @param {Element} el */
const isBold = (el) => Number(styleOf(el).fontWeight) >= 600;

/** Whether el's text shows only as dots. @param {Element} el */
const isDotted = (el) => !/^(none|)$/.test(styleOf(el).getPropertyValue("-webkit-text-security"));
