// How an exported test reads the elements that Playwright finds for it. An
// export copies these functions, and all that they call.

/** Whether a check would count el. @param {Element} el @param {boolean} absence */
const isShown = (el, absence) => rankByVisibility(el, absence ? "presence" : "count", absence) !== Infinity;

/** What a list holds, by each name of its chosen options. @param {Element} el */
function valuesOf(el) {
  const chosen = el instanceof HTMLSelectElement ? [...el.selectedOptions] : [];
  const isCode = (/** @type {HTMLOptionElement} */ o) => !mentions(o.label, o.value) && !(/\d/.test(o.label) && /\d/.test(o.value));
  const value = valueOf(el);
  if (value === null) throw new Error("the element holds no value");
  return [value, ...chosen.flatMap((o) => [o.label, ...optionNames(fold(o.label)), ...(isCode(o) ? [o.value] : [])])];
}

/** @type {Record<string, (all: Element[], ...args: never[]) => string[]>} Each gives its reading in every form that a person may take it in. */
const READERS = {
  count: (all, /** @type {boolean} */ absence) => [String(all.filter((el) => isShown(el, absence)).length)],
  text: ([el], /** @type {string} */ caption, /** @type {boolean} */ absence) => textsOf({ el, rank: 0, parts: rowParts(el) }, caption, absence),
  section: ([el], /** @type {string} */ caption, /** @type {boolean} */ absence) => textsOf({ el, rank: 0, parts: headedBy(el) }, caption, absence),
  value: ([el]) => valuesOf(el),
  state: ([el], /** @type {string} */ state) => [String(stateOf(el, state))],
  style([el], /** @type {string} */ property, /** @type {string} */ spelling) {
    const value = styleOf(el).getPropertyValue(property);
    return [normalStyle(property, value) === normalStyle(property, spelling) ? spelling : value];
  },
};
