// Resolves a Target to the elements that match it best.

/**
 * @typedef {object} Target A plan.Target with its placeholders filled.
 * @property {string} [role]
 * @property {string} [name]
 * @property {string} [text]
 * @property {string} [column]
 * @property {string} [state]
 * @property {string} [testid]
 * @property {string} [css]
 * @property {string} [xpath]
 * @property {number} [nth]
 * @property {Target} [in]
 * @property {Target} [near]
 * @property {Target} [highest]
 * @property {Target} [lowest]
 * @property {boolean} [quoted]
 */

/** @typedef {"click" | "point" | "fill" | "choose" | "option" | "tick" | "file" | "expand" | "field" | "control" | "subject" | "scope" | "presence" | "count"} Purpose */

/** @typedef {{el: Element, rank: number, parts?: Element[], caption?: string, among?: number}} Match A lower rank is better; parts is set for a thing made of several elements, caption if that is not the name that was asked for, and among if it was picked by its place. */

/** @typedef {{matches: Match[], at: string[], why?: string}} Found at is the path to the scope that the matches are for, when it was not found once; why says if it is there but of no use. */

// The steps of a rank, from the weightiest.
const BOXLESS = 400;
const PLAIN = 200;
const LOOSE = 100;
const SOURCE = 10;

const ACTS = new Set(["click", "point", "fill", "choose", "option", "tick", "file", "expand"]);

/** The kinds of name, from the surest. Each adds SOURCE to a rank, and ids come after them all. */
const SOURCES = /** @type {const} */ (["label", "hint", "text", "piece", "title"]);

/** The rank of el by name, over all that it may be called. @param {Element} el @param {Target} t @param {string} name @param {Purpose} purpose */
function rankByName(el, t, name, purpose) {
  const role = t.role ?? "";
  const names = namesOf(el, role, wordsIn(name));
  const ranks = SOURCES.map((source, i) => names[source].reduce((least, text) => Math.min(least, likeness(text, name)), Infinity) + i * SOURCE);
  const [byLabel, byHint, byText, byPiece, byTitle] = ranks;
  const byContent = Math.min(byText, byPiece);
  const captions = () => purpose === "subject" && startsItsLine(el);
  const inPhrase = byContent < Infinity && !role && !t.css && !captions() && !standsAlone(el);
  const rank = Math.min(purpose === "presence" && byLabel < Infinity && beliesItsLabel(el) ? Infinity : byLabel, byHint, byTitle, inPhrase ? Infinity : byContent, rankByID(el, t, name, purpose));
  const introduces = rank === Infinity && purpose === "subject" && !role && names.text.some((text) => isCaptionOf(text, name) || (text && captionedLine(el, name)));
  return introduces ? PLAIN + 2 * SOURCE : rank;
}

/** @param {Element} el */
const startsItsLine = (el) => textOf(closest(el, (a) => !isInline(a)) ?? el).startsWith(textOf(el));

/** The rank of el by its test id, id, name attribute or class. @param {Element} el @param {Target} t @param {string} name @param {Purpose} purpose */
function rankByID(el, t, name, purpose) {
  if (t.quoted && !el.hasAttributes()) return Infinity;
  const role = t.role ?? "";
  const field = isField(el);
  const kind = roleOf(el) === "searchbox" ? "search" : isControl(el) ? "" : roleOf(el); // "the search box", whatever its label
  const ids = [testIDOf(el), attr(el, "id"), isControl(el) || role ? attr(el, "name") : "", ...(t.quoted ? [] : [...el.classList, kind])];
  if (roleOf(el) === "radio" && t.css) ids.push(attr(el, "value"));
  const source = ids.findIndex((id) => id && [name, name + " " + role].map(wordsOf).includes(wordsOf(id)));
  if (source < 0) return Infinity;
  // A quoted name is a label: an id speaks for it only on an element that has no other, or as a test id spelled out.
  const label = nameOf(el) || nearbyLabel(el) || (mentions(placeholderOf(el), name) && placeholderOf(el)) || (!field && !NAMED_BY_HEADING.has(role) && textOf(el));
  const speaks = !t.quoted || !label || (source === 0 && (ids[0] === name || (purpose !== "presence" && !label.toLowerCase().includes(name.toLowerCase()))));
  return speaks ? (SOURCES.length + Math.min(source, 3)) * SOURCE : Infinity;
}

const isGroup = anyRole("group radiogroup");

/** @type {Partial<Record<Purpose, (el: Element) => boolean>>} What an operation can work on. */
const NEEDS = {
  fill: (el) => isTypeable(el) || isDropdown(el) || isField(el) || (isGroup(el) && descendants(el).some(isTickable)) || isBoxedField(el),
  choose: (el) => isDropdown(el) || isTypeable(el) || ["radiogroup", "group", "tablist", "toolbar", "button", "menu"].includes(roleOf(el)),
  tick: (el) => isTickable(el) || el.hasAttribute("aria-pressed"),
  file: (el) => isFileInput(el) || hasControlRole(el) || looksClickable(el) || hasOwnText(el) || listensTo(el, "drop"),
  field: (el) => valueOf(el) !== null,
};

/** Whether el is drawn as a button or as a link is. @param {Element} el @param {string} role */
function isDressedAs(el, role) {
  const isBox = (alphaOf(styleOf(el).backgroundColor) > 0 || styleOf(el).backgroundImage !== "none" || isBoxed(el)) && parseFloat(styleOf(el).paddingLeft) >= 3;
  const isAmongLinks = () => closest(el, anyRole("navigation")) !== null;
  return role === "button" ? isBox && !stateOf(el, "selected") : !isBox && (styleOf(el).textDecorationLine.includes("underline") || isAmongLinks());
}

/** What el's kind adds to its rank, or Infinity if it is the wrong kind. @param {Element} el @param {Target} t @param {Purpose} purpose */
function rankByKind(el, t, purpose) {
  if (t.role === "icon" && !textOf(el) && !ACTS.has(purpose) && el.childElementCount === 1 && lacksPicture(el.children[0])) return Infinity;
  if (t.role) {
    if (KINDS[t.role]?.(el) ?? roleOf(el) === t.role) return (NEEDS[purpose]?.(el) ?? true) || !t.name ? 0 : LOOSE;
    if (t.role === "error" && purpose === "subject" && errorGrade(el) > 0) return LOOSE; // its words will tell
    // A link is no proof that a button shows, unless it is dressed as one.
    const proves = purpose !== "presence" || !["button", "link"].includes(t.role) || !roleOf(el) || isCalled(el, /\b(btn|button|link)\b/) || isDressedAs(el, t.role);
    if (LOOKALIKES[t.role]?.(el, Boolean(t.name || t.text))) return proves ? LOOSE : Infinity;
    return t.role === "card" && purpose === "count" && isDrawnAsCard(el) ? PLAIN : Infinity; // the last one has no like
  }
  if (t.css || t.xpath || t.testid) return 0;
  if (purpose === "expand") return discloses(el) ? 0 : togglerOf(el) ? LOOSE : isControl(el) ? PLAIN : PLAIN + LOOSE;
  if (purpose === "file" && !isFileInput(el) && !hasControlRole(el) && !looksClickable(el)) return NEEDS.file?.(el) ? PLAIN : Infinity;
  const needs = NEEDS[purpose];
  if (needs) return !needs(el) ? Infinity : (purpose === "file" ? isFileInput : purpose === "fill" ? hasFieldRole : isField)(el) ? 0 : LOOSE;
  if (purpose === "option") return isChoice(el) ? 0 : isControl(el) || looksClickable(el) ? LOOSE : PLAIN;
  if (purpose === "click" || purpose === "control") {
    const labelled = isField(el) && !nameOf(el) && !placeholderOf(el); // its label is clicked, not the field beside it
    return labelled && purpose === "click" ? PLAIN + LOOSE : isControl(el) ? 0 : !is(el, "label") && looksClickable(el) ? LOOSE : PLAIN;
  }
  return purpose === "point" && isField(el) && !nameOf(el) ? LOOSE : 0;
}

/** @param {Element} el @param {Purpose} purpose @param {boolean} absence a popup over an element is no proof that it is gone */
function rankByVisibility(el, purpose, absence) {
  if (purpose === "file" && isFileInput(el)) return isReachable(el) ? 0 : liesInHiddenPart(el) ? Infinity : 1;
  const list = el.localName === "option" ? el.closest("select") : null;
  if (list) return ["option", "control", "count", "presence"].includes(purpose) && isReachable(list) && !isHiddenOption(el) ? 1 : Infinity;
  if (isVisible(el)) {
    const looks = purpose === "presence" || purpose === "count" || purpose === "subject";
    const cover = looks ? coverOf(standIn(el) ?? el, { popups: !absence && purpose !== "count" }) : null;
    return (looks && (lacksPicture(el) || (!absence && hasOwnText(el) && blendsIn(el) && !textOf(el) && !hasFill(el)))) || (cover && !holds(el, cover)) ? Infinity : 0;
  }
  if (ACTS.has(purpose)) return isReachable(el) ? BOXLESS : Infinity;
  const empty = (purpose === "scope" || purpose === "subject") && isInSight(el) && !isTransparent(el);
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

/** Whether a part is in el's text, or in another of its names. @param {Element} el @param {string} part */
function isCalledInPart(el, part) {
  const [first = "", ...rest] = wordsIn(part);
  const shows = (mayShow(el, first) && mayShowAll(el, rest)) || rowParts(el).length > 1;
  const lines = shows && !isEditor(el) ? rowParts(el).map((p) => linesOf(p).trim()).join("\t") : "";
  const label = isCell(el) ? "" : nameOf(el) || nearbyLabel(el) || (lines.trim() ? "" : attr(el, "title"));
  return [lines, lines.replaceAll(SEAM, "\t"), label, placeholderOf(el)].some((text) => text && mentions(text, part));
}

/** Whether el meets the target's text, column and state. @param {Element} el @param {Target} t @param {Purpose} purpose */
function meets(el, t, purpose) {
  const { text, column, state } = t;
  if (text && !isCalledInPart(el, fold(text))) return false;
  if (column && !liesInColumn(el, fold(column))) return false;
  if (column && !t.role && !t.name && !ACTS.has(purpose) && !isCell(el)) return false;
  return !state || stateOf(el, state.replace(/^not /, "")) === !state.startsWith("not ");
}

/**
 * Turns a match on a caption or a heading into what it stands for: "Total" is
 * the amount beside it, "Orders" the section below.
 * @param {Match} m @param {Target} t @param {string} name @param {boolean} [valued]
 * @returns {Match[]}
 */
function widen(m, t, name, valued) {
  const heading = closest(m.el, (a) => roleOf(a) === "heading") ?? (t.role ? closest(m.el, (a) => isTitle(a) && textOf(a) === textOf(m.el)) : null);
  const saysIt = [textOf(m.el), steadyName(m.el), ...piecesOf(m.el)].some((text) => likeness(text, name) < Infinity || isCaptionOf(text, name)) && mentions(textOf(m.el), name);
  if (isField(m.el) || !saysIt) return t.role ? [] : [m]; // named by a label or an id, or holding its own value
  if (heading) {
    const parts = headedBy(heading, valued);
    const blank = !t.role && !isChrome(heading) && isBlankValue(heading.nextElementSibling) && !heading.nextElementSibling?.nextElementSibling ? heading.nextElementSibling : null;
    if (blank) return [{ el: blank, rank: m.rank + LOOSE }];
    const beyond = !t.role && valueUnder(parts, name)?.isNote ? captioned(heading, name) : null;
    if (beyond && parts.every((part) => holds(beyond, part)) && valueUnder([beyond], name)?.isNote === false) return [{ el: beyond, rank: m.rank + LOOSE }];
    return [{ el: parts[0], parts: parts.length > 1 ? parts : undefined, rank: m.rank + LOOSE }];
  }
  if (t.role) return [];
  const tab = valued ? closest(m.el, anyRole("tab")) : null;
  if (tab) return /\d/.test(textOf(tab)) ? [{ el: tab, rank: m.rank + PLAIN }] : []; // the other tabs are not its value
  if (likeness(textOf(m.el), name) === Infinity && !isControl(m.el) && !valueUnder([m.el], name)?.isNote) return [m]; // the value is its other piece
  if (hasControlRole(m.el)) return [{ ...m, rank: m.rank + PLAIN }];
  const value = captioned(m.el, name);
  const cell = value ? null : closest(m.el, isCell);
  const isSaidElsewhere = () => mentions(visibleText(document.body, { breakAt: (el) => el === cell || roleOf(el) === "heading" || isChrome(el) }), name);
  const under = cell && valued && isInHeader(cell) && !isSaidElsewhere() ? onlyCellUnder(cell) : null;
  if (under) return [{ el: under, rank: m.rank + PLAIN + LOOSE }]; // any other caption comes first
  const parts = value ? [value] : [];
  for (let next = value?.nextElementSibling; value?.localName === "dd" && next?.localName === "dd"; next = next.nextElementSibling) parts.push(next);
  return value ? [{ el: value, rank: m.rank + LOOSE, parts: parts.length > 1 ? parts : undefined }] : [];
}

/** The number on the control that "the basket badge" names. @param {Element[]} pool @param {string} name @returns {Match[]} */
function badges(pool, name) {
  const owner = /^(.+) (badge|count|counter)$/i.exec(name)?.[1];
  const controls = owner ? pool.filter((el) => isControl(el) && likeness(steadyName(el), owner) < Infinity) : [];
  return innermost(controls.flatMap(descendants).filter((d) => isCounter(d) && isVisible(d))).map((el) => ({ el, rank: PLAIN }));
}

/** What shows a number and then what it counts: "13 likes", or "1 like". @param {Element[]} pool @param {string} name @returns {Match[]} */
function tallies(pool, name) {
  const stem = (/** @type {string} */ words) => words.toLowerCase().replace(/s$/, "");
  const counts = (/** @type {Element} */ el) => !showsMoreThan(el, 60) && stem(/^\d[\d.,]*[kM]? (.+)$/.exec(textOf(el))?.[1] ?? "") === stem(name) && isVisible(el);
  return innermost(pool.filter((el) => mayShow(el, stem(name)) && counts(el))).map((el) => ({ el, rank: PLAIN }));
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

/**
 * @typedef {object} FindOptions
 * @property {Pick<Set<Element>, "has">} [skip] elements to leave out
 * @property {boolean} [acts] the search is for an action
 * @property {boolean} [absence] it is for a check that would hold on an empty page
 * @property {boolean} [valued] one value will be read, so a caption beats the heading of a form
 * @property {boolean} [drawn] a transparent element will not do, though a pointer could reach it
 */

/** The panel that shows for a tab. @param {Element} tab */
function panelsOf(tab) {
  const shown = descendants(document.documentElement).filter((el) => roleOf(el) === "tabpanel" && isVisible(el));
  return tab.hasAttribute("aria-controls") ? referredTo(tab, "aria-controls").filter(isVisible) : shown.length === 1 && stateOf(tab, "selected") ? shown : [];
}

/** What a page may call what a step calls "the cart" or "the total". @param {string} name */
const fullerNames = (name) => (/^total$/i.test(name) ? ["order", "grand"] : ["your", "my", "shopping", "your shopping"]).map((word) => `${word} ${name.toLowerCase()}`);

/** Whether some table has a column of that name. @param {string} name */
function hasColumn(name) {
  const headers = descendants(document.documentElement).filter(isTable).flatMap(columnHeaders);
  return headers.some((h) => isHeaderCalled(h, name) || (textOf(h) !== "" && name.endsWith(" " + textOf(h))));
}

/** Every element in roots that matches t, ranked. @param {Target} t @param {Purpose} purpose @param {Element[]} roots @param {FindOptions} options @returns {Match[]} */
function ranked(t, purpose, roots, options) {
  const name = fold(t.name ?? "");
  const column = fold(t.column ?? "");
  if (column && !t.role && !name && !hasColumn(column)) return ranked({ role: "section", name: column }, purpose, roots, options); // a board's columns are no table's
  if (purpose === "expand" && name && ["section", "menu", "listitem", "card"].includes(t.role ?? "")) return ranked({ ...t, role: "" }, purpose, roots, options); // what is collapsed is known by its heading
  let pool = selected(t, roots, t.in !== undefined);
  if ((t.css || t.xpath || t.testid) && ["fill", "choose", "field"].includes(purpose)) pool = pool.map((el) => widgetFor(el) ?? el);
  if (t.in && (name || t.text) && !t.role && purpose === "presence") pool = [...new Set([...roots, ...pool])]; // the scope's own text is in it too
  const anyItem = !name && ["row", "listitem", "card"].includes(t.role ?? "");
  if (!name && !t.in && (anyItem || t.role === "list")) pool = pool.filter((el) => !isChrome(el));
  // A table with no rows has none, whatever lists stand beside it.
  const holder = t.role === "row" ? isTable : t.role === "listitem" ? anyRole("list") : null;
  const strict = !name && (purpose === "count" || t.nth) && (holder ? [...roots, ...pool].some((el) => holder(el) && isRendered(el)) : t.role !== "card");
  const isData = (/** @type {Element} */ el) => !isFiller(el) && (!isRow(el) || isBodyRow(el)) && !isClosingSum(el);

  /** @param {Target} as @returns {Match[]} */
  const rankAll = (as) =>
    pool.flatMap((el) => {
      let rank = rankByKind(el, as, purpose);
      if (rank === Infinity || (strict && rank >= LOOSE) || (anyItem && !isData(el))) return [];
      if (name) rank += rankByName(el, as, name, purpose);
      if (rank === Infinity || !meets(el, t, purpose)) return [];
      if (options.drawn && !isVisible(el) && isTransparent(el)) return [];
      rank += rankByVisibility(el, purpose, options.absence === true);
      return rank === Infinity ? [] : [{ el, rank, parts: rowParts(el).length > 1 ? rowParts(el) : undefined }];
    });
  /** The elements that say the name themselves, not through a child. @param {Match[]} list */
  const sayers = (list) => {
    const inner = new Set(innermost(list.map((m) => m.el)));
    const byContent = (/** @type {Match} */ m) => ["text", "piece"].includes(SOURCES[Math.floor((m.rank % LOOSE) / SOURCE)]);
    const isClickable = (/** @type {Match} */ m) => isControl(m.el) || (ACTS.has(purpose) && m.rank >= LOOSE && m.rank < PLAIN);
    return list.filter((m) => inner.has(m.el) || isClickable(m) || !(byContent(m) || (ACTS.has(purpose) && isCell(m.el))));
  };

  const matches = rankAll(t);
  const reads = purpose === "subject" || purpose === "scope";
  if (t.css || t.xpath || t.testid) return matches;
  if (anyItem && !t.text && t.role !== "card" && (purpose === "count" || t.nth)) return outermostItems(matches, roots);
  if (!name) return t.text && !t.role ? holdersOfText(matches) : matches;
  // "#ferns" is a hashtag if the page says so, and otherwise a selector.
  if (!matches.length && /^[#.][a-z_][\w-]*$/i.test(name)) return ranked({ ...t, name: "", css: name }, purpose, roots, options);
  if (!matches.length && t.role === "cell" && t.in?.role === "row" && ACTS.has(purpose) && hasColumn(name)) return ranked({ ...t, name: "", column: name }, purpose, roots, options);
  if (!matches.length && options.absence && ["icon", "button", "link"].includes(t.role ?? "")) return namelessIcons(pool, name, t.role ?? "");
  if (!matches.length && purpose === "choose" && !t.role) return ranked(t, "scope", roots, options).filter((m) => !m.parts && descendants(m.el).some(anyRole("radio"))); // a question above its answers
  if (!t.role && (!reads || t.column)) return sayers(matches);
  if (!t.role) {
    const holdsNoValue = (/** @type {Match} */ m) => options.valued === true && !isField(m.el) && !isCell(m.el) && (m.parts ?? [m.el]).some((el) => shownFieldsIn(el).length > 0 || showsMoreThan(el, 200));
    const found = [...sayers(matches).flatMap((m) => widen(m, t, name, options.valued)), ...(t.quoted ? [] : badges(pool, name))].map((m) => (holdsNoValue(m) ? { ...m, rank: m.rank + LOOSE / 2 } : m));
    if (!found.length && options.valued && name.length > 1) found.push(...tallies(pool, name));
    const fuller = t.quoted || found.some((m) => !hasControlRole(m.el)) ? [] : fullerNames(name).filter((caption) => mayShow(document.documentElement, caption));
    return [...(purpose === "subject" ? captionsFirst(found, name) : found), ...fuller.flatMap((caption) => ranked({ ...t, name: caption, quoted: true }, purpose, roots, options).filter((m) => !isControl(m.el)).map((m) => ({ ...m, caption })))];
  }
  if (t.role === "tab" && reads && !options.valued) return matches.map((m) => ({ ...m, parts: [m.el, ...panelsOf(m.el)] }));
  if (["section", "region", "group", "card"].includes(t.role)) {
    const isPanelOf = (/** @type {Match} */ m, /** @type {Match} */ item) => m !== item && holds(m.el, item.el) && isRepeated(item.el) && item.rank % LOOSE < m.rank % LOOSE;
    const whole = (/** @type {Match} */ m) => (reads && laidOver(m.el).length ? { ...m, parts: [m.el, ...laidOver(m.el)] } : m);
    return [...matches.filter((m) => !matches.some((item) => isPanelOf(m, item))).map(whole), ...sayers(rankAll({ ...t, role: "" })).flatMap((m) => widen(m, t, name))];
  }
  return matches;
}

/** Leaves out the items of a list or a table that lies within another's item. @param {Match[]} matches @param {Element[]} roots */
function outermostItems(matches, roots) {
  const listOf = (/** @type {Element} */ el) => closest(parentOf(el), (a) => isTable(a) || roleOf(a) === "list");
  const lists = new Set(matches.map((m) => listOf(m.el)));
  const isNested = (/** @type {Element | null} */ list) => list !== null && !roots.includes(list) && lists.has(listOf(list)) && listOf(list) !== null;
  const nested = new Set([...lists].filter(isNested));
  return matches.filter((m) => !nested.has(listOf(m.el)));
}

/** The matches that hold a text themselves, and the controls around those. @param {Match[]} matches */
function holdersOfText(matches) {
  const inner = new Set(innermost(matches.map((m) => m.el)));
  return matches.filter((m) => inner.has(m.el) || isControl(m.el));
}

/**
 * Finds t. A scope must match once, except for an action, where it is enough
 * that the target does.
 * @param {Target} t @param {Purpose} purpose @param {FindOptions} [options]
 * @returns {Found}
 */
function find(t, purpose, options = {}) {
  const acts = options.acts ?? ACTS.has(purpose);
  let roots = [document.documentElement];
  if (t.in) {
    const scope = find(t.in, "scope", { acts });
    if (options.absence && !t.in.role && t.in.name) scope.matches = scope.matches.filter((m) => !onlyLeadsThere(m.el));
    const several = scope.matches.length > 1 && (!acts || t.nth) && !t.in.column;
    if (scope.at.length || !scope.matches.length || several) return { matches: scope.matches, at: ["in", ...scope.at] };
    roots = /** @type {HTMLElement[]} */ (scope.matches.flatMap((m) => m.parts ?? [m.el]));
    if (t.role === "option" && !acts && t.in.role === "dropdown" && !roots.some(holdsItsOptions)) {
      roots = /** @type {HTMLElement[]} */ (roots.flatMap((el) => (saysOpen(el) === false ? [] : popupsOf(el))));
      if (!roots.length) return { matches: [], at: ["in"], why: "the dropdown is shut, so its options do not show: click it first" };
    }
  }
  let matches = ranked(t, purpose, roots, options).filter((m) => !options.skip?.has(m.el));
  if (t.in && !options.absence && purpose !== "count") matches = matches.filter((m) => !isOfNestedItem(m.el, roots, fold(t.name ?? t.text ?? "")));
  if (t.highest || t.lowest) matches = matches.filter((m) => extremes.has(m.el));
  if (t.near) {
    const anchor = find(t.near, "point", { acts });
    if (anchor.at.length || !anchor.matches.length) return { matches: anchor.matches, at: ["near", ...anchor.at] };
    const fields = t.role === "error" ? anchor.matches.map((a) => a.el).filter((el) => isField(el) || isGroup(el) || isDropdown(el)) : [];
    if (fields.length) {
      const errors = fields.flatMap((field) => errorsOf(field, options.absence === true && Boolean(t.text)));
      return { matches: [...new Set(errors)].filter((el) => meets(el, t, purpose)).map((el) => ({ el, rank: 0 })), at: [] };
    }
    const candidates = best(matches, t, "count").map((m) => m.el);
    const near = new Set(anchor.matches.flatMap((a) => belongingWith(candidates, a.el)));
    matches = matches.filter((m) => near.has(m.el));
  }
  if (purpose === "expand") matches = matches.map((m) => ({ el: togglerOf(m.el) ?? m.el, rank: m.rank }));
  const takesAll = purpose === "presence" || purpose === "count";
  const all = matches;
  if (matches.length > 1 && !takesAll && (acts || !t.nth)) matches = notShutOut(matches);
  matches = options.valued && !t.nth ? withOtherSums(best(matches, t, purpose), all, t) : best(matches, t, purpose);
  if ((purpose === "scope" || (purpose === "subject" && !options.valued)) && matches.length === 1) matches = matches.map(withItsPopups);
  if (!t.nth) return { matches, at: [] };
  if (t.nth < 0 && !acts && matches.length > 1 && endsBeforeItsList(inScreenOrder(matches)[matches.length - 1].el)) return { matches: [], at: [], why: "the list draws only what is scrolled to: scroll to its bottom first" };
  const picked = inScreenOrder(matches).at(t.nth > 0 ? t.nth - 1 : t.nth);
  return { matches: picked ? [{ ...picked, among: matches.length }] : [], at: [] };
}

/** Whether el is a link or a button that shows no more than its name: nothing is in that. @param {Element} el */
const onlyLeadsThere = (el) => hasControlRole(el) && piecesOf(el).length <= 1;

/** Prefers what a dialog holds to what it shuts out, but never mere text to a control. @param {Match[]} matches */
function notShutOut(matches) {
  const hasControl = matches.some((m) => m.rank < PLAIN);
  const open = matches.filter((m) => (!hasControl || m.rank < PLAIN) && !isShutOut(m.el));
  return open.length ? open : matches;
}
