// How an exported test reads the elements that Playwright finds for it. An
// export copies these functions, and all that they call.

/** Whether a check would count el. @param {Element} el @param {boolean} absence */
const isShown = (el, absence) => rankByVisibility(el, absence ? "presence" : "count", absence) !== Infinity;

/** What a field holds. @param {Element} el @param {boolean} members whether each of a list's chosen options counts alone */
function valuesOf(el, members) {
  const chosen = el instanceof HTMLSelectElement ? [...el.selectedOptions] : [];
  const isCode = (/** @type {HTMLOptionElement} */ o) => !mentions(o.label, o.value) && !(/\d/.test(o.label) && /\d/.test(o.value));
  const codes = members || chosen.length === 1 ? chosen.filter(isCode).map((o) => o.value) : [];
  if (valueOf(el) === null) throw new Error("the element holds no value");
  return [...valueReadings(el), ...((members && chosenIn(el)) || []).flatMap((member) => memberNames(el, member)), ...codes];
}

/** Scrolls what scrolls at, in or around start; with none, the page. @param {Element | null} start @param {string} way @param {number} pixels */
function scrollFrom(start, way, pixels) {
  const sideways = way === "left" || way === "right";
  const overflows = (/** @type {Element} */ el) => (sideways ? el.scrollWidth > el.clientWidth : el.scrollHeight > el.clientHeight);
  const scrolls = (/** @type {Element} */ el) => overflows(el) && /auto|scroll/.test(styleOf(el).overflow);
  const page = document.scrollingElement ?? document.documentElement;
  const from = start ?? page;
  const largest = () => descendants(from).filter(scrolls).sort((a, b) => b.clientHeight * b.clientWidth - a.clientHeight * a.clientWidth)[0];
  const el = scrolls(from) || (from === page && overflows(page)) ? from : (largest() ?? closest(from, scrolls) ?? page);
  const size = ["top", "bottom"].includes(way) ? el.scrollHeight : pixels || 0.8 * (sideways ? el.clientWidth : el.clientHeight);
  el.scrollBy({ [sideways ? "left" : "top"]: ["top", "up", "left"].includes(way) ? -size : size, behavior: "instant" });
  return el;
}

/** @type {Record<string, (all: Element[], absence: boolean, ...args: never[]) => string[]>} Each gives its reading in every form that a person may take it in. */
const READERS = {
  count: (all) => [String(all.filter((el) => isShown(el, false)).length)],
  present: (all, absence) => [String(all.filter((el) => rankByVisibility(el, "presence", absence) !== Infinity).length)],
  text: ([el], absence, /** @type {string} */ caption) => textsOf({ el, rank: 0, parts: rowParts(el) }, caption, absence),
  section: ([el], absence, /** @type {string} */ caption) => [true, false].flatMap((captions) => textsOf({ el, rank: 0, parts: headedBy(el, captions) }, caption, absence)),
  value: ([el], absence) => valuesOf(el, absence),
  chosen: ([el]) => valuesOf(el, true),
  figures(all) {
    const shown = inScreenOrder(all.filter((el) => isShown(el, false)).map((el) => ({ el, rank: 0 })));
    return [document.documentElement.lang, ...shown.map((m) => figureOf(m.el)).filter(Boolean)];
  },
  state: ([el], _, /** @type {string} */ state) => [String(stateOf(el, state))],
  style([el], _, /** @type {string} */ property, /** @type {string} */ spelling) {
    const value = styleOf(el).getPropertyValue(property);
    return [normalStyle(property, value) === normalStyle(property, spelling) ? spelling : value];
  },
  scroll: ([el], _, /** @type {string} */ way, /** @type {number} */ pixels) => (scrollFrom(el, way, pixels), []),
};
