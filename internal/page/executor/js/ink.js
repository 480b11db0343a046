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
  return alphaOf(style.color) > 0 || closest(el, (a) => styleOf(a).backgroundClip === "text") !== null;
}

/** The nearest element that paints a background behind el. @type {(el: Element) => Element | null} */
const backingOf = memo("backing", (el) => {
  const parent = parentOf(el);
  return alphaOf(styleOf(el).backgroundColor) > 0 ? el : parent && backingOf(parent);
});

/** Whether a negative z-index has put el under the background that it seems to stand on. @param {Element} el */
function liesBehindBacking(el) {
  const backing = backingOf(el);
  if (!backing || backing === el || is(backing, "html, body")) return false;
  const layers = contextsOf(el);
  const first = layers.find((layer) => holds(backing, layer.el));
  return first !== undefined && first.z < 0 && first.el !== backing && isOpaque(backing) && liesWithin(rectOf(el), rectOf(backing));
}

/** Whether no eye can read the one colour on the other. @param {string} a @param {string} b */
function areOneColor(a, b) {
  const [first, second] = [a, b].map((color) => (color.startsWith("rgb(") ? color.slice(4, -1).split(",").map(Number) : []));
  const differ = (/** @type {number} */ channel, /** @type {number} */ i) => !(Math.abs(channel - second[i]) <= (Math.max(channel, second[i]) <= 40 ? 40 : 8)); // the eye tells less among blacks
  return a === b || (first.length > 0 && !first.some(differ));
}

/** Whether el's text has the colour of its background, and nothing else can lie between the two. @param {Element} el */
function blendsIn(el) {
  const style = styleOf(el);
  const backing = backingOf(el);
  if (!areOneColor(style.color, backing ? styleOf(backing).backgroundColor : "rgb(255, 255, 255)")) return false;
  const outlined = style.textShadow !== "none" || style.webkitTextStrokeWidth !== "0px" || style.webkitTextFillColor !== style.color;
  if (outlined || !(el instanceof HTMLElement) || window !== top || style.colorScheme.includes("dark") || (backing && alphaOf(styleOf(backing).backgroundColor) < 1)) return false;
  const floats = closest(el, (a) => /fixed|sticky/.test(positionOf(a))) !== null; // over whatever is scrolled under it
  return !paintersIn(backing ?? document.documentElement).some((other) => floats || /fixed|sticky/.test(positionOf(other)) || holds(other, el) || reachesInto(rectOf(el), rectOf(other)));
}

/** What may draw between a background and the texts on it. */
const paintersIn = memo("painters", (around) =>
  [around, ...descendants(around)].filter((el) => {
    const style = styleOf(el);
    const paints = (el !== around && alphaOf(style.backgroundColor) > 0) || is(el, "img, svg, canvas, video, iframe") || style.backgroundImage !== "none" || style.boxShadow.includes("inset");
    const hasBackdrop = () => ["::before", "::after"].some((pseudo) => /absolute|fixed/.test(getComputedStyle(el, pseudo).position));
    return el.checkVisibility() && (paints || style.mixBlendMode !== "normal" || style.filter !== "none" || style.backdropFilter !== "none" || hasBackdrop());
  }),
);

/** Whether el's text shows only as dots. @param {Element} el */
const isDotted = (el) => !/^(none|)$/.test(styleOf(el).getPropertyValue("-webkit-text-security"));
