// Resolves a Target to the elements that match it best.

/**
 * @typedef {object} Target A plan.Target with its placeholders filled.
 * @property {string} [role]
 * @property {string} [name]
 * @property {boolean} [exact]
 * @property {string} [text]
 * @property {string} [column]
 * @property {string} [state]
 * @property {string} [testid]
 * @property {string} [css]
 * @property {string} [xpath]
 * @property {number} [nth]
 * @property {Target} [in]
 * @property {Target} [near]
 * @property {boolean} [quoted]
 */

/** @typedef {"click" | "point" | "fill" | "choose" | "option" | "tick" | "file" | "field" | "control" | "subject" | "scope" | "presence" | "count"} Purpose */

/** @typedef {{el: Element, rank: number, parts?: Element[]}} Match A lower rank is better; parts is set for a run of siblings. */

/** @typedef {{matches: Match[], at: string[]}} Found at is the path to the scope that the matches are for, when it was not found once. */

// The steps of a rank, from the weightiest. Go knows PARTIAL too.
const PARTIAL = 1000;
const BOXLESS = 400;
const PLAIN = 200;
const LOOSE = 100;
const SOURCE = 10;

const ACTS = new Set(["click", "point", "fill", "choose", "option", "tick", "file"]);

/** @type {Record<string, (el: Element) => boolean>} What a role means, where that is more than the role itself. */
const KINDS = {
  field: isField,
  dropdown: anyRole("combobox listbox"),
  textbox: isTypeable,
  dialog: isDialog,
  table: isTable,
  row: isBodyRow,
  cell: anyRole("cell gridcell rowheader"),
  section: anyRole("region group form tabpanel complementary navigation article dialog alertdialog radiogroup"),
  card: (el) => roleOf(el) === "article" || [...el.classList].some((c) => /(^|[-_])(card|tile)$/i.test(c)),
  icon: (el) => (isControl(el) || looksClickable(el)) && textOf(el).length <= 2 && !isField(el),
  menuitem: anyRole("menuitem menuitemradio menuitemcheckbox"),
};

/** @type {Record<string, (el: Element) => boolean>} What people also take for each role. */
const LOOKALIKES = {
  button: (el) => !isField(el) && (isControl(el) || looksClickable(el)),
  link: (el) => !isField(el) && (isControl(el) || looksClickable(el)),
  tab: (el) => hasControlRole(el) || looksClickable(el),
  menuitem: (el) => hasControlRole(el) || isChoice(el) || looksClickable(el),
  option: (el) => isChoice(el) || isTickable(el) || roleOf(el) === "listitem" || looksClickable(el),
  checkbox: anyRole("switch menuitemcheckbox"),
  switch: (el) => isTickable(el) || el.hasAttribute("aria-pressed"),
  radio: anyRole("menuitemradio"),
  field: isDropdown,
  dropdown: isDropdown,
  combobox: isDropdown,
  listbox: isDropdown,
  searchbox: (el) => isTypeable(el) && /search/i.test([nameOf(el), placeholderOf(el), attr(el, "name"), attr(el, "id")].join(" ")),
  spinbutton: isTypeable,
  row: isCard,
  listitem: (el) => isBodyRow(el) || isCard(el) || roleOf(el) === "option",
  card: isCard,
  list: anyRole("listbox menu tree table grid feed"),
  menu: (el) => ["menubar", "navigation", "listbox"].includes(roleOf(el)) || isCalled(el, /\bmenu\b(?! (item|button))/),
  icon: (el) => isControl(el) || is(el, "img, svg, i"),
  img: (el) => is(el, "svg, canvas"),
  dialog: (el) => isCalled(el, /\b(modal|dialog|popup)\b(?! (open|backdrop|overlay|button|trigger))/) && !isControl(el) && el !== document.body,
  alert: (el) => isNotice(el),
  status: (el) => isNotice(el),
  banner: (el) => el.localName === "header" || isCalled(el, /\b(banner|header)\b/),
  contentinfo: (el) => el.localName === "footer" || isCalled(el, /\bfooter\b/),
  complementary: (el) => isCalled(el, /\bside ?bar\b/),
  navigation: (el) => isCalled(el, /\b(nav|navbar|navigation)\b(?! (item|link))/),
  form: anyRole("search"),
  region: (el) => KINDS.section(el),
  group: (el) => KINDS.section(el),
};

/** A message that the page puts up, and may take down again. @param {Element} el */
const isNotice = (el) =>
  is(el, "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]") ||
  isCalled(el, /\b(toast|snackbar|notification|flash|alert)\b/);

const NAMED_BY_CONTENT = new Set(["row", "listitem", "card", "article", "dialog", "alertdialog", "alert", "status"]);
const NAMED_BY_HEADING = new Set([...NAMED_BY_CONTENT, "section", "region", "group", "form", "table", "list", "navigation", "complementary", "tabpanel"]);

/** A name without the marks around it: "Email:*" and "+ Email". @param {string} name */
const bare = (name) => uncounted(name).replace(/^[^\p{L}\p{N}$€£#@-]+|[^\p{L}\p{N}%+#)]+$/gu, "").replace(/ ?\((required|optional)\)$/i, "").toLowerCase();

/** How well text is the wanted name: from 0, or Infinity. @param {string} text @param {string} name */
function likeness(text, name) {
  if (!text) return Infinity;
  if (text === name) return 0;
  if (text.toLowerCase() === name.toLowerCase()) return 1;
  const unmarked = name.toLowerCase().replace(/[:*\s]+$/, "");
  if (text.toLowerCase().length < unmarked.length) return Infinity;
  if (unmarked && bare(text) === unmarked) return 2;
  return mentions(text.toLowerCase(), name.toLowerCase()) ? PARTIAL : Infinity;
}

/** Words that make a control another one: "Delete all" is no "Delete". */
const WIDENING = /\b(all|every|everything|undo|cancel|stop|without)\b/i;

/** The rank of an element whose name holds the wanted one and more. @param {Element} el @param {Target} t @param {string} name @param {number} rank */
function rankOfPart(el, t, name, rank) {
  const control = closest(el, hasControlRole);
  const titled = control === el && descendants(el).some((d) => hasOwnText(d) && likeness(textOf(d), name) < PARTIAL && gapAround(d) === "\n");
  if (titled) return 3 * SOURCE; // a linked card, by its title
  if (control && WIDENING.test(nameOf(control)) && !WIDENING.test(name)) return Infinity;
  if (t.role || control || nameOf(el)) return rank;
  // A container is not called what the controls in it are.
  return likeness(fold(visibleText(el, { skip: isControl })), name) < Infinity || !descendants(el).some(isControl) ? rank : Infinity;
}

/** The rank of el by name, over all that it may be called. @param {Element} el @param {Target} t @param {string} name */
function rankByName(el, t, name) {
  const role = t.role ?? "";
  const own = nameOf(el);
  const field = isField(el) || isDropdown(el);
  const hasText = (el.textContent ?? "").toLowerCase().includes(name.toLowerCase().split(" ")[0]) || el.shadowRoot || el.localName === "slot";
  /** @type {string[][]} */
  const sources = [
    [own, own && steadyName(el), field && !own ? nearbyLabel(el) : ""],
    [placeholderOf(el)],
    [hasText && !isTypeable(el) && (!NAMED_BY_HEADING.has(role) || NAMED_BY_CONTENT.has(role)) ? textOf(el) : ""],
    [fold(attr(el, "title")), fold(attr(el, "data-tooltip-content") || attr(el, "data-tooltip"))],
  ];
  if (NAMED_BY_HEADING.has(role)) {
    const heading = headingOf(el);
    sources[1].push(heading && (holds(el, heading) || !NAMED_BY_CONTENT.has(role)) ? textOf(heading) : "");
  }
  if (NAMED_BY_CONTENT.has(role) && hasText) sources[2].push(...rowTexts(el).map((p) => p.text), ...cellsOf(el).map(textOf));
  let rank = Math.min(...sources.flatMap((texts, i) => texts.map((text) => likeness(text, name) + i * SOURCE)));

  if (rank >= PARTIAL && rank < Infinity && !field) rank = rankOfPart(el, t, name, rank);

  const ids = [testIDOf(el), attr(el, "id"), field || isControl(el) || role ? attr(el, "name") : "", ...(t.quoted ? [] : [...el.classList, isControl(el) ? "" : roleOf(el)])];
  if (roleOf(el) === "radio" && t.css) ids.push(attr(el, "value"));
  const source = ids.findIndex((id) => id && [name, name + " " + role].map(wordsOf).includes(wordsOf(id)));
  // A quoted name is a label: an id speaks for it only on an element that has no other.
  const labelled = t.quoted && source > 0 && (own || sources[0][2] || (!field && !NAMED_BY_HEADING.has(role) && textOf(el)));
  if (source >= 0 && !labelled) rank = Math.min(rank, (4 + Math.min(source, 3)) * SOURCE);
  return t.exact && rank >= PARTIAL ? Infinity : rank;
}

const isGroup = anyRole("group radiogroup");

/** @type {Partial<Record<Purpose, (el: Element) => boolean>>} What an operation can work on. */
const NEEDS = {
  fill: (el) => isTypeable(el) || isDropdown(el) || isField(el) || (isGroup(el) && descendants(el).some(isTickable)),
  choose: (el) => isDropdown(el) || isTypeable(el) || ["radiogroup", "group", "tablist", "button", "menu"].includes(roleOf(el)),
  tick: (el) => isTickable(el) || el.hasAttribute("aria-pressed"),
  file: (el) => isFileInput(el) || hasControlRole(el) || looksClickable(el),
  field: (el) => valueOf(el) !== null,
};

/** What el's kind adds to its rank, or Infinity if it is the wrong kind. @param {Element} el @param {Target} t @param {Purpose} purpose */
function rankByKind(el, t, purpose) {
  if (t.role) {
    if (KINDS[t.role]?.(el) ?? roleOf(el) === t.role) return (NEEDS[purpose]?.(el) ?? true) || !t.name ? 0 : LOOSE;
    // A link is no proof that a button shows, unless it is dressed as one.
    const proves = purpose !== "presence" || !["button", "link"].includes(t.role) || !roleOf(el) || isCalled(el, /\b(btn|button|link)\b/);
    return LOOKALIKES[t.role]?.(el) && proves ? LOOSE : Infinity;
  }
  if (t.css || t.xpath || t.testid) return 0;
  const needs = NEEDS[purpose];
  if (needs) return !needs(el) ? Infinity : (purpose === "file" ? isFileInput : purpose === "fill" ? hasFieldRole : isField)(el) ? 0 : LOOSE;
  if (purpose === "option") return isChoice(el) ? 0 : isControl(el) || looksClickable(el) ? LOOSE : PLAIN;
  if (purpose === "click" || purpose === "control") {
    const labelled = isField(el) && !nameOf(el) && !placeholderOf(el); // its label is clicked, not the field beside it
    return labelled && purpose === "click" ? PLAIN + LOOSE : isControl(el) ? 0 : !is(el, "label") && looksClickable(el) ? LOOSE : PLAIN;
  }
  return purpose === "point" && isField(el) && !nameOf(el) ? LOOSE : 0;
}

/** @param {Element} el @param {Purpose} purpose */
function rankByVisibility(el, purpose) {
  if (purpose === "file" && isFileInput(el)) return isReachable(el) ? 0 : 1;
  const list = el.localName === "option" ? el.closest("select") : null;
  if (list) return ["option", "control", "count", "presence"].includes(purpose) && isReachable(list) ? 1 : Infinity;
  if (isVisible(el)) return 0;
  if (ACTS.has(purpose)) return isReachable(el) ? BOXLESS : Infinity;
  const empty = (purpose === "scope" || purpose === "subject") && isRendered(el) && !isTransparent(el);
  return empty ? BOXLESS : Infinity;
}

/** The elements in roots that the target's selectors allow. @param {Target} t @param {Element[]} roots @param {boolean} scoped */
function selected(t, roots, scoped) {
  let pool = roots.length === 1 ? descendants(roots[0]) : [...new Set(roots.flatMap((r) => [r, ...descendants(r)]))];
  const { css, xpath, testid } = t;
  if (css) {
    is(document.documentElement, css); // throws on bad syntax even when the pool is empty
    pool = pool.filter((el) => is(el, css));
  }
  if (xpath) {
    const hits = new Set();
    for (const root of roots) {
      const found = document.evaluate(scoped ? xpath.replace(/^(\(*)\//, "$1./") : xpath, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      for (let i = 0; i < found.snapshotLength; i++) hits.add(found.snapshotItem(i));
    }
    pool = pool.filter((el) => hits.has(el));
  }
  return testid ? pool.filter((el) => testIDOf(el) === testid) : pool;
}

/** Whether el meets the target's text, column and state. @param {Element} el @param {Target} t @param {Purpose} purpose */
function meets(el, t, purpose) {
  const { text, column, state } = t;
  if (text && !mentions(textOf(el).toLowerCase(), fold(text).toLowerCase())) return false;
  if (column && !headersOf(el).some((h) => likeness(textOf(h), fold(column)) < PARTIAL)) return false;
  if (column && !t.role && !t.name && !ACTS.has(purpose) && !isCell(el)) return false;
  return !state || stateOf(el, state.replace(/^not /, "")) === !state.startsWith("not ");
}

/**
 * Turns a match on a caption or a heading into what it stands for: "Total" is
 * the amount beside it, "Orders" the section below.
 * @param {Match} m @param {Target} t @param {string} name
 * @returns {Match[]}
 */
function widen(m, t, name) {
  const heading = closest(m.el, (a) => roleOf(a) === "heading");
  const text = textOf(m.el).toLowerCase();
  if (isField(m.el) || !mentions(text, name.toLowerCase())) return t.role ? [] : [m];
  if (m.rank < PARTIAL && likeness(textOf(m.el), name) >= PARTIAL) return t.role ? [] : [m]; // named by a label or an id
  if (heading && m.rank < PARTIAL) {
    const parts = headedBy(heading);
    return [{ el: parts[0], parts: parts.length > 1 ? parts : undefined, rank: m.rank + LOOSE }];
  }
  if (t.role) return [];
  if (m.rank >= PARTIAL) return text.startsWith(name.toLowerCase()) && text.length <= 200 ? [m] : [];
  if (hasControlRole(m.el)) return [{ ...m, rank: m.rank + PLAIN }];
  const value = captioned(m.el);
  return value ? [{ el: value, rank: m.rank + LOOSE }] : [];
}

/** The number on the control that "the basket badge" names. @param {Element[]} pool @param {string} name @returns {Match[]} */
function badges(pool, name) {
  const owner = /^(.+) (badge|count|counter)$/i.exec(name)?.[1];
  const controls = owner ? pool.filter((el) => isControl(el) && likeness(steadyName(el), owner) < PARTIAL) : [];
  return innermost(controls.flatMap(descendants).filter((d) => isCounter(d) && isVisible(d))).map((el) => ({ el, rank: PLAIN }));
}

/** Keeps the best matches, one for each thing on the page. @param {Match[]} matches @param {Target} t @param {Purpose} purpose */
function best(matches, t, purpose) {
  // To count or to pick by position, how a name matched is of no weight.
  const grade = purpose === "count" || t.nth ? LOOSE : 1;
  const top = matches.reduce((least, m) => Math.min(least, Math.floor(m.rank / grade)), Infinity);
  const equal = [...new Map(matches.filter((m) => Math.floor(m.rank / grade) === top).map((m) => [m.el, m])).values()];
  const oneGroup = equal.every((m) => is(m.el, "input[type=radio][name]") && attr(m.el, "name") === attr(equal[0].el, "name"));
  if (purpose === "fill" && oneGroup) return equal.slice(0, 1);
  if ((t.css || t.xpath || t.testid) && !t.name && !t.text) return equal;
  const byLooks = equal.every((m) => !roleOf(m.el)) && t.role && !t.name && !t.text;
  if (byLooks) return equal.filter((m) => !equal.some((o) => o !== m && holds(o.el, m.el)));
  if (!t.name && !t.text) return equal;
  const keep = new Set(innermost(equal.map((m) => m.el)));
  return equal.filter((m) => keep.has(m.el));
}

/** Every element in roots that matches t, ranked. @param {Target} t @param {Purpose} purpose @param {Element[]} roots */
function ranked(t, purpose, roots) {
  const name = fold(t.name ?? "");
  let pool = selected(t, roots, t.in !== undefined);
  const column = fold(t.column ?? "");
  if (column && !t.role && !name && !descendants(document.documentElement).filter(isTable).flatMap(columnHeaders).some((h) => likeness(textOf(h), column) < PARTIAL)) {
    return ranked({ role: "section", name: column }, purpose, roots); // a board's columns are no table's
  }
  if (t.in && name && !t.role && purpose === "presence") pool = [...new Set([...roots, ...pool])]; // the scope's own text is in it too
  if (!name && !t.in && ["list", "listitem", "row", "card"].includes(t.role ?? "")) pool = pool.filter((el) => !isChrome(el));
  // A table with no rows has none, whatever lists stand beside it.
  const holder = t.role === "row" ? isTable : t.role === "listitem" ? anyRole("list") : null;
  const strict = !name && (purpose === "count" || t.nth) && (holder ? [...roots, ...pool].some((el) => holder(el) && isRendered(el)) : t.role !== "card");

  /** @param {Target} as */
  const rankAll = (as) =>
    pool.flatMap((el) => {
      let rank = rankByKind(el, as, purpose);
      if (rank === Infinity || (strict && rank >= LOOSE)) return [];
      if (name) rank += rankByName(el, as, name);
      if (rank !== Infinity) rank += rankByVisibility(el, purpose);
      return rank !== Infinity && meets(el, t, purpose) ? [{ el, rank }] : [];
    });
  /** The elements that say the name themselves, not through a child. @param {Match[]} list */
  const sayers = (list) => {
    const inner = new Set(innermost(list.map((m) => m.el)));
    return list.filter((m) => inner.has(m.el) || isControl(m.el) || m.rank % LOOSE >= 3 * SOURCE || m.rank % LOOSE < SOURCE || m.rank % PARTIAL === LOOSE + 2 * SOURCE);
  };

  const matches = rankAll(t);
  const reads = purpose === "subject" || purpose === "scope";
  if (!name || t.css || t.xpath || t.testid) return matches;
  // "#ferns" is a hashtag if the page says so, and otherwise a selector.
  if (!matches.length && /^[#.][a-z_][\w-]*$/i.test(name)) return ranked({ ...t, name: "", css: name }, purpose, roots);
  if (!t.role && (!reads || t.column)) return sayers(matches);
  if (!t.role) return [...sayers(matches).flatMap((m) => widen(m, t, name)), ...(t.quoted ? [] : badges(pool, name))];
  if (["section", "region", "group", "card"].includes(t.role)) {
    return [...matches, ...sayers(rankAll({ ...t, role: "" })).flatMap((m) => widen(m, t, name))];
  }
  return matches;
}

/**
 * Finds t. A scope must match once, except for an action, where it is enough
 * that the target does.
 * @param {Target} t @param {Purpose} purpose
 * @param {{skip?: Set<Element>, acts?: boolean}} [options] skip holds elements to leave out
 * @returns {Found}
 */
function find(t, purpose, options = {}) {
  const acts = options.acts ?? ACTS.has(purpose);
  let roots = [document.documentElement];
  let floor = 0;
  if (t.in) {
    const scope = find(t.in, "scope", { acts });
    const several = scope.matches.length > 1 && (!acts || t.nth) && !t.in.column;
    if (scope.at.length || !scope.matches.length || several) return { matches: scope.matches, at: ["in", ...scope.at] };
    roots = /** @type {HTMLElement[]} */ (scope.matches.flatMap((m) => m.parts ?? [m.el]));
    floor = scope.matches[0].rank >= PARTIAL ? PARTIAL : 0;
  }
  let matches = ranked(t, purpose, roots).filter((m) => !options.skip?.has(m.el));
  if (t.near) {
    const anchor = find(t.near, "point", { acts });
    if (anchor.at.length || !anchor.matches.length) return { matches: anchor.matches, at: ["near", ...anchor.at] };
    const candidates = best(matches, t, "count").map((m) => m.el);
    const near = new Set(anchor.matches.flatMap((a) => belongingWith(candidates, a.el)));
    matches = matches.filter((m) => near.has(m.el));
    if (anchor.matches[0].rank >= PARTIAL) floor = PARTIAL;
  }
  if (matches.length > 1 && purpose !== "presence" && purpose !== "count") {
    const modal = topModal();
    const top = Math.min(...matches.map((m) => m.rank));
    const inside = modal ? matches.filter((m) => holds(modal, m.el) && m.rank < PARTIAL === top < PARTIAL) : [];
    if (inside.length && (acts || !t.nth)) matches = inside;
  }
  matches = best(matches, t, purpose).map((m) => ({ ...m, rank: m.rank >= PARTIAL ? m.rank : m.rank + floor }));
  if (!t.nth) return { matches, at: [] };
  const picked = matches.at(t.nth > 0 ? t.nth - 1 : t.nth);
  return { matches: picked ? [picked] : [], at: [] };
}
