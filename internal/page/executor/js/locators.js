// Playwright locators that may find what a run has found, for an export. These
// are only proposals, best first: Go has Playwright try them.

/** @typedef {{by: string, value?: string, name?: string, inPart?: boolean, of?: Way}} Part A noted.Part. */
/** @typedef {Part[]} Way */
/** @typedef {"use" | "read" | "show" | "count" | "miss" | "await"} Need */

/** @param {string} value @returns {Part} */
const bySelector = (value) => ({ by: "selector", value });

/** @param {string} name @param {string} value */
const attributeIs = (name, value) => `[${name}="${value.replace(/["\\]/g, "\\$&")}"]`;

const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"];

/** @type {Record<string, string>} */
const STATE_SELECTORS = {
  checked: ":checked, [aria-checked=true]", selected: ":checked, [aria-selected=true], [aria-current]:not([aria-current=false])",
  disabled: ":disabled, [aria-disabled=true]", enabled: ":not(:disabled, [aria-disabled=true])", focused: ":focus", readonly: "[readonly]",
  required: ":required, [aria-required=true]", invalid: "[aria-invalid=true], :user-invalid", expanded: "[open], [aria-expanded=true]", pressed: "[aria-pressed=true]",
};

const ROW_SELECTOR = "tbody > tr:has(td), [role=row]:not(:has([role=columnheader]))";
const FIELD_SELECTOR = "input, textarea, select, [contenteditable], [role=textbox], [role=combobox]";

/** @type {Record<string, string[]>} What to look for when nothing of a kind is there to go by, widest first. */
const KIND_SELECTORS = {
  dialog: ["dialog, [role$=dialog], .modal, .dialog, .popup", "dialog, [role$=dialog]"],
  alert: ["[role=alert], [role=status], [aria-live], .alert, .toast, .snackbar, .notification, .flash", "[role=alert], .alert, .toast", "[role=alert]"],
  row: [`${ROW_SELECTOR}, li:not(nav *, header *, footer *), [role=listitem], article`, ROW_SELECTOR],
  listitem: [`li:not(nav *, header *, footer *), [role=listitem], [role=option], ${ROW_SELECTOR}`, "li:not(nav *, header *, footer *), [role=listitem]"],
  card: ["article, li:not(nav *, header *, footer *), [class*=card], [class*=tile]", "article, .card, .tile"],
  button: ["button, [role=button], [type=submit], [type=button], a", "button, [role=button], [type=submit], [type=button]"],
  menu: ["[role=menu], [role=listbox], .menu", "[role=menu]"],
  field: [FIELD_SELECTOR], textbox: [FIELD_SELECTOR], dropdown: ["select, [role=combobox], [role=listbox]"],
  section: ["section, fieldset, [role=region], [role=group], [role=tabpanel]"], icon: ["svg, img, i, [role=img]"], iframe: ["iframe"],
  error: ["[role=alert], [class*=error i], [class*=invalid i], [class*=danger i]", "[role=alert], .error"],
  chip: ["[class*=chip i], [class*=tag i], [class*=token i], [class*=choice i]"],
  spinner: ["[role=progressbar], [class*=spin i], [class*=loader i], [class*=loading i]", "[role=progressbar], .spinner, .loader"],
  editor: [FIELD_SELECTOR], "text area": [FIELD_SELECTOR],
  "close button": [], "drop zone": [], // nothing marks these
};
KIND_SELECTORS.status = KIND_SELECTORS.alert;
KIND_SELECTORS.toast = [`${KIND_SELECTORS.alert[0]}, [class*=toast i], [class*=snackbar i]`, ...KIND_SELECTORS.alert];

/** The selector that a target spells out, if it does. @param {Target} t @returns {Way} */
function spelledOut(t) {
  const testid = t.testid ?? "";
  const used = TEST_IDS.filter((name) => document.querySelector(attributeIs(name, testid)));
  const selectors = [t.css, t.xpath && `xpath=${t.xpath}`, testid && (used.length ? used : TEST_IDS).map((name) => attributeIs(name, testid)).join(", ")];
  return selectors.flatMap((value) => value || []).map((value, i) => (i ? { by: "and", of: [bySelector(value)] } : bySelector(value)));
}

/** el's role, if Playwright knows it by that. @param {Element} el */
const ariaRoleOf = (el) => (is(el, "iframe, frame, summary, input[type=password]") ? "" : roleOf(el));

/** Ways to all of el's kind, which rest on nothing that it says. @param {Element} el @param {Target} t @returns {Way[]} */
function kindWays(el, t) {
  const role = ariaRoleOf(el);
  const tag = CSS.escape(el.localName);
  const classes = steadyClasses(el).slice(0, 3).map((c) => `${tag}.${CSS.escape(c)}`);
  const byRole = role ? [[{ by: "role", value: role }]] : [];
  const column = t.column && isCell(el) ? [placeInRow(el)] : [];
  const rows = role === "row" && isBodyRow(el) ? [el.localName === "tr" ? "tbody > tr" : "[role=row]:has([role$=cell])"] : [];
  const written = el.hasAttribute("role") ? [`[role=${CSS.escape(role)}]`] : []; // a modal hides it from GetByRole
  return [...[...column, ...rows].map((css) => [bySelector(css)]), ...byRole, ...[...written, ...classes, tag].map((css) => [bySelector(css)])];
}

/** A selector for the cells of any row that stand where cell does. @param {Element} cell */
function placeInRow(cell) {
  if (cell.hasAttribute("aria-colindex")) return attributeIs("aria-colindex", attr(cell, "aria-colindex"));
  return `${cell.hasAttribute("role") ? `[role=${CSS.escape(roleOf(cell))}]` : cell.localName}:nth-child(${elementsIn(parentOf(cell) ?? cell).indexOf(cell) + 1})`;
}

/** Ways to el by the marks that its author gave it. @param {Element} el @returns {Way[]} */
function markWays(el) {
  const field = isGenerated(attr(el, "name")) ? "" : attr(el, "name");
  const selectors = [
    ...TEST_IDS.filter((name) => attr(el, name)).map((name) => attributeIs(name, attr(el, name))),
    steadyID(el) && `#${CSS.escape(steadyID(el))}`,
    field && el.localName + attributeIs("name", field),
    el.hasAttribute("aria-rowindex") && attributeIs("aria-rowindex", attr(el, "aria-rowindex")),
  ];
  return selectors.flatMap((css) => (css ? [[bySelector(css)]] : []));
}

/** Ways to el that hold a name of it, or a part of one. @param {Element} el @param {string} name @param {boolean} inPart @param {Way[]} kinds @returns {Way[]} */
function namedWays(el, name, inPart, kinds) {
  const role = ariaRoleOf(el);
  const has = (/** @type {string} */ text) => text !== "" && text.toLowerCase().includes(name.toLowerCase());
  /** @param {string} by @param {string} text @param {string} [value] @returns {Way[]} */
  const through = (by, text, value) => (has(text) ? [[{ by, value, name, inPart }], ...(inPart || likeness(text, name) === Infinity ? [] : [[{ by, value, name: text }]])] : []);
  const labelled = labelsOf(el).length || is(el, "[aria-label], [aria-labelledby]") ? nameOf(el) : "";
  const text = fold(el.textContent ?? "");
  const byText = isField(el) || text.length > 4 * name.length + 200 ? [] : through("text", text);
  /** @type {Way[]} */
  const inner = [...(has(text) ? [[{ by: "text", name, inPart }]] : []), ...(el.querySelector("[aria-label], [title], [alt]") ? [[{ by: "called", name, inPart }]] : [])];
  const own = [
    ...(role ? through("role", nameOf(el) || attr(el, "title") || placeholderOf(el), role) : []),
    ...through("label", labelled), ...through("placeholder", attr(el, "placeholder")), ...through("alt", attr(el, "alt")), ...through("title", attr(el, "title")),
    ...(role ? [] : byText),
  ];
  const holders = kinds.slice(0, 3).flatMap((kind) => [
    ...(has(text) && (inPart || likeness(text, name) < Infinity) ? [[...kind, { by: "hasText", name, inPart }]] : []),
    ...inner.map((of) => [...kind, { by: "has", of }]),
  ]);
  return [...own, ...holders];
}

/** Ways to el that hold its name among other words, as "Total: $9" does. @param {Element} el @param {string} name @param {Way[]} kinds @returns {Way[]} */
const captionWays = (el, name, kinds) => (mentions(textOf(el), name) || mentions(nameOf(el), name) ? namedWays(el, name, true, kinds) : []);

/** The element nearest to el, and not in it, whose whole text is name. @param {Element} el @param {string} name */
function nearestSaying(el, name) {
  const word = /[\p{L}\p{N}]+/u.exec(name.toLowerCase())?.[0] ?? "";
  const says = (/** @type {Element} */ d) => !holds(el, d) && !holds(d, el) && mayShow(d, word) && isVisible(d) && likeness(textOf(d), name) < Infinity;
  const around = closest(el, (a) => descendants(a).some(says));
  return around && innermost(descendants(around).filter(says))[0];
}

/** Ways to el from an element that says name. @param {Element} el @param {string} name @param {Way[]} last ways to el from around it @returns {Way[]} */
function waysFrom(el, name, last) {
  const anchor = nearestSaying(el, name);
  const both = anchor && closest(anchor, (a) => holds(a, el));
  if (!anchor || !both) return [];
  const [from, to] = [anchor, el].map((inner) => /** @type {Element} */ (closest(inner, (a) => parentOf(a) === both)));
  const up = [];
  for (let at = anchor; at !== from; at = parentOf(at) ?? from) up.push("..");
  const steps = elementsIn(both).indexOf(to) - elementsIn(both).indexOf(from);
  const beside = bySelector(`xpath=${[...up, `${steps > 0 ? "following" : "preceding"}-sibling::*[${Math.abs(steps)}]`].join("/")}`);
  const above = bySelector(`xpath=${[...up, ".."].join("/")}`);
  /** @type {Part[]} */
  const starts = [{ by: "text", name }, { by: "text", name: fold(anchor.textContent ?? "") }].slice(0, textOf(anchor) === name ? 1 : 2);
  const inItem = isRow(both) || ["listitem", "article"].includes(roleOf(both));
  const leads = starts.flatMap((start) => [
    ...(inItem ? [[{ by: "role", value: roleOf(both) }, { by: "has", of: [start] }]] : []),
    ...(to === el ? [] : [[start, beside]]),
    [start, above],
  ]);
  const direct = to === el ? starts.map((start) => [start, beside]) : [];
  const chains = leads.flatMap((lead) => last.slice(0, 4).map((way) => [...lead, ...way]));
  return inItem ? [...chains, ...direct] : [...direct, ...chains];
}

/** Ways to the elements around el and within root, nearest first. @param {Element} el @param {Element} root @returns {Way[]} */
function aroundWays(el, root) {
  /** @type {Way[]} */
  const telling = [];
  /** @type {Way[]} */
  const others = [];
  for (let at = parentOf(el); at && at !== root && at !== document.body; at = parentOf(at)) {
    const role = ariaRoleOf(at);
    const name = isRegion(at) || isTable(at) ? nameOf(at) : "";
    if (name) telling.push([{ by: "role", value: role, name }]);
    if (role && !isCell(at) && !isRow(at)) telling.push([{ by: "role", value: role }]);
    telling.push(...markWays(at).slice(0, 1));
    others.push(...steadyClasses(at).slice(0, 1).map((c) => [bySelector(`.${CSS.escape(c)}`)]));
  }
  return [...telling.slice(0, 6), ...others.slice(0, 4)];
}

/** Keeps the ways to what is in a state, or none if CSS cannot ask for it. @param {Way[]} ways @param {Target} t */
function inState(ways, t) {
  const selector = STATE_SELECTORS[t.state?.replace(/^not /, "") ?? ""];
  if (!t.state || !selector) return t.state ? [] : ways;
  return ways.map((way) => [...way, { by: "and", of: [bySelector(t.state?.startsWith("not ") ? `:not(${selector})` : selector)] }]);
}

/** Ways to what t would find, were it there. @param {Target} t @param {Need} need @returns {Way[]} */
function waysToNothing(t, need) {
  const name = t.name || t.text;
  const spelled = spelledOut(t);
  const tags = Object.keys(TAG_ROLES).filter((tag) => TAG_ROLES[tag] === t.role && tag !== "section");
  const types = Object.keys(INPUT_ROLES).filter((type) => INPUT_ROLES[type] === t.role).map((type) => `[type=${type}]`);
  const byRole = t.role ? (KIND_SELECTORS[t.role] ?? [[`[role=${t.role}]`, ...tags, ...types, ...(t.role === "link" ? ["a[href]"] : [])].join(", ")]) : [];
  const kinds = spelled.length ? [spelled] : byRole.map((css) => [bySelector(css)]);
  if (!name) return [...kinds, ...inState(kinds, t)];
  /** @type {Part[]} */
  const names = [{ by: "called", name, inPart: true }, ...(t.name ? [{ by: "called", name }] : [])];
  const ofKind = kinds.flatMap((kind) => [[...kind, { by: "hasText", name, inPart: true }], [...kind, { by: "has", of: [names[names.length - 1]] }]]);
  const byName = t.role && !(t.role in KIND_SELECTORS && t.role !== "button") ? [[{ by: "role", value: t.role, name, inPart: !t.name }]] : [];
  const ways = need === "await" ? [...byName, [names[names.length - 1]]] : [...(spelled.length ? [] : names.map((part) => [part])), ...ofKind, ...byName];
  return [...ways, ...inState(ways, t)];
}

/**
 * The element that ways start from, and the words for it. A section with no
 * element of its own has none: its heading is then a word to go by.
 * @param {Element | null} el @param {Target} t
 */
function scopeOf(el, t) {
  if (!el && t.near) {
    const anchor = find(t.near, "point").matches[0]?.el;
    const item = anchor && (closest(anchor, (a) => isBodyRow(a) || isCard(a)) ?? parentOf(anchor));
    return item ? { el: item, target: { name: t.near.name, text: t.near.text } } : null;
  }
  const found = t.in && find(t.in, "scope", { acts: el !== null });
  const match = found && !found.at.length ? found.matches.find((m) => !el || (m.parts ?? [m.el]).some((part) => holds(part, el))) : null;
  if (!match || match.el === el) return null;
  const parts = match.parts ?? [match.el];
  if (el && isRow(match.el)) return { el: parts.find((part) => holds(part, el)) ?? match.el, target: t.in };
  if (parts.length === 1) return { el: match.el, target: t.in };
  return el ? null : { el: closest(match.el, (a) => parts.every((part) => holds(a, part))) ?? match.el, target: {} };
}

/** @param {{ids: number[], target?: Target, need: Need}} q A target keeps its nth only if the page's order is not the screen's. */
function locators(q) {
  const el = q.ids.length ? elementOf(q.ids[0]) : null;
  if (q.ids.length && !el) return null;
  const t = q.target ?? {};
  const around = scopeOf(el, t);
  const scope = around && { id: idOf(around.el), target: around.target, frame: roleOf(around.el) === "iframe" };
  if (!el) return { scope, ways: [waysToNothing(t, q.need)] };
  if (t.nth) return { scope, ways: [el.hasAttribute("aria-rowindex") ? [[bySelector(attributeIs("aria-rowindex", attr(el, "aria-rowindex")))]] : []] };
  const heading = t.name && q.need === "read" && find(t, "subject").matches.some((m) => m.el === el && m.parts && !isRow(el));
  if (heading) return { heads: idOf([el, ...descendants(el)].find((d) => roleOf(d) === "heading") ?? el) };

  const spelled = spelledOut(t);
  const isSet = q.need === "count";
  const kinds = spelled.length ? [spelled] : kindWays(el, t);
  const meantByKind = isSet || t.column || (t.role && q.need !== "use" && !t.name && !t.text);
  const unnamed = spelled.length || isSet ? kinds : meantByKind ? [...kinds.slice(0, 2), ...markWays(el), ...kinds.slice(2)] : [...markWays(el), ...kinds];
  const mayUseOwnName = q.need === "use" && !t.text && !t.column && !spelled.length;
  const ownName = mayUseOwnName ? steadyName(el) || placeholderOf(el) || attr(el, "title") || (isField(el) ? "" : textOf(el)) : "";
  const byOwnName = ownName && ownName.length <= 80 ? namedWays(el, ownName, false, kinds) : [];
  const name = fold(t.name ?? "");
  const text = fold(t.text ?? "");
  const worded = [
    ...(name ? [...namedWays(el, name, false, kinds), ...(isSet ? [] : waysFrom(el, name, [...kinds, ...markWays(el)])), ...captionWays(el, name, kinds)] : []),
    ...(text ? namedWays(el, text, true, kinds) : []),
  ];
  const own = name || text ? worded : [...byOwnName, ...unnamed];
  const nearby = [t.near?.name, t.near?.text, !around && t.in?.name].flatMap((word) => (word ? waysFrom(el, fold(word), [...own.slice(0, 2), ...kinds]) : []));
  if (text) for (const way of nearby) way.push({ by: "hasText", name: text, inPart: true }); // its place alone says nothing of its words
  // What shows a name must be found by it. What only has it as an id, or is only used, need not.
  const showsName = isSet || (q.need === "show" && worded.length > 0);
  const headers = t.column ? headersOf(el).slice(-1) : [];
  return {
    scope,
    ways: [nearby, own, showsName ? [] : [...byOwnName, ...unnamed]].map((ways) => (q.need === "use" ? [...inState(ways, t), ...ways] : inState(ways, t))),
    around: aroundWays(el, around?.el ?? document.documentElement),
    given: headers.map((header) => [bySelector(placeInRow(header)), { by: "hasText", name: fold(header.textContent ?? ""), inPart: true }]),
  };
}
