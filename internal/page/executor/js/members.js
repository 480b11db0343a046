// The elements that a rule is about: all the matches of a target, and a part of each.

/**
 * @typedef {object} MemberQuery
 * @property {Target} [part] what to read in each match, in place of the match itself
 * @property {Purpose} partPurpose
 * @property {boolean} [collate] to tell each one's place in the alphabet
 */

/** @type {Set<Element | null>} The elements that Go has found to hold a highest or a lowest value. */
const extremes = new Set();

const SUMS_UP = /^((grand|sub|net|order|invoice|cart|basket) ?-?)?(totals?( (due|paid|to pay|amount|price|(incl|excl)\w*\.? \w+))?|sum|average|summe|gesamt(summe)?|zwischensumme)( \(.*\))?:?$/i;

const CHARGES = /^((sales )?tax(es)?|vat|gst|mwst|shipping|delivery|discount|coupon|promo|voucher|(\w+ )?fees?|tip|(amount )?(paid|due)|balance( due)?)\b/i;

/** Whether el lies in a row that sums up the others, or that adds a charge to such a sum. @param {Element} el @returns {boolean} */
function isInSummary(el) {
  const row = closest(el, isRow);
  if (!row || row.closest("tfoot")) return row !== null;
  const caption = panesOf(row).flatMap(cellsIn).map(textOf).find(Boolean) ?? "";
  if (/^average/i.test(caption) && row.nextElementSibling && !SUMS_UP.test(cellsIn(row.nextElementSibling).map(textOf).find(Boolean) ?? "")) return false; // a grade among others
  return SUMS_UP.test(caption) || (CHARGES.test(caption) && row.previousElementSibling !== null && isInSummary(row.previousElementSibling));
}

/** Whether a row or an item is one of the sums that its table or list ends with. @param {Element} row @returns {boolean} */
const isClosingSum = (row) => row.previousElementSibling !== null && (/total|sum|average|gesamt/i.test(row.textContent ?? "") || CHARGES.test(row.textContent?.trim().replace(/[^\p{L} ].*/su, "") ?? "")) && (isRow(row) ? isInSummary(row) : SUMS_UP.test(textOf(row).replace(/ \S*\p{Sc}.*/u, "")) && hasCurrency(textOf(row))) && (!row.nextElementSibling || (isFiller(row.nextElementSibling) && !row.nextElementSibling.nextElementSibling) || isClosingSum(row.nextElementSibling));

/** The matches of a part within one member. What is no table has captions in place of columns. @param {Target} part @param {Purpose} purpose @param {Element[]} roots @returns {Match[]} */
function partsOf(part, purpose, roots) {
  const t = part.column && !roots.some(isRow) ? { name: part.column } : part;
  const within = t.in ? partsOf(t.in, "scope", roots).map((m) => m.el) : roots;
  const matches = within.length ? best(ranked({ ...t, in: {} }, purpose, within, {}), t, purpose) : [];
  const nth = t.nth && inScreenOrder(matches).at(t.nth > 0 ? t.nth - 1 : t.nth);
  return !t.nth ? matches : nth ? [nth] : [];
}

const isBar = anyRole("progressbar meter");

/** The text that gives el's value: not an old price or an avatar, and a field's or a bar's if it shows no other. @param {Element} el */
function figureOf(el) {
  const fields = isTypeable(el) ? [el] : shownFieldsIn(el);
  const skip = (/** @type {Element} */ d) => (isBesideValue(d) && !hasControlRole(d)) || (fields.length > 0 && isControl(d));
  const text = fold(visibleText(el, { skip })).replace(/^\d+[.)] (?=\p{L})/u, (place) => (roleOf(el) === "listitem" ? "" : place));
  const bar = descendants(el).find(isBar);
  if (bar && !visibleText(el, { skip: isControl }).trim()) return bar instanceof HTMLProgressElement ? String(Math.round(1e4 * bar.position) / 100) : (valueOf(bar) ?? "");
  return fields.length === 1 && !/\d/.test(text) ? fold(valueOf(fields[0]) ?? "") : text || textOf(el);
}

/** Whether a list draws only what is scrolled to: more than a screenful of what it scrolls through is blank. */
const drawsInPart = memo("drawsInPart", (scroller) => {
  const boxes = descendants(scroller).filter((el) => hasOwnText(el) || isControl(el) || is(el, "img, svg, canvas, video, iframe")).map(rectOf).filter((box) => box.height);
  const drawn = boxes.reduce((most, box) => Math.max(most, box.bottom), -Infinity) - boxes.reduce((least, box) => Math.min(least, box.top), Infinity);
  return scroller.scrollHeight - drawn > Math.max(Math.min(scroller.clientHeight, innerHeight), 200);
});

/** Whether el is, or lies in, such a list that the page itself scrolls. A script then holds its room open. @type {(el: Element) => boolean} */
const isHeldOpen = memo("heldOpen", (el) => {
  const spacer = "[style*=height], [style*=padding]";
  const parent = parentOf(el);
  if (!parent || el === document.body) return false;
  return ((is(el, spacer) || el.querySelector(`:scope > :is(${spacer}), :scope > tr > :is(${spacer})`) !== null) && drawsInPart(el)) || (is(el, "tbody, table, ul, ol") && isHeldOpen(parent));
});

/** Whether el is one of a list that draws only what is scrolled to. @param {Element} el */
function isDrawnInPart(el) {
  const scroller = scrollerOf(el);
  return scroller !== null && scroller !== document.documentElement ? drawsInPart(scroller) : isHeldOpen(parentOf(el) ?? el);
}

/** Whether such a list has room for more below el. @param {Element} el */
function endsBeforeItsList(el) {
  const scroller = isDrawnInPart(el) ? scrollerOf(el) : null;
  const top = scroller === document.documentElement ? 0 : rectOf(scroller ?? el).top;
  return scroller !== null && scroller.scrollHeight - (rectOf(el).bottom - top + scroller.scrollTop) > Math.min(scroller.clientHeight, innerHeight);
}

/** What Go needs of one member or part. A fingerprint of each would be slow. @param {Match} m @param {Target} t @param {Reading} reading */
function memberFacts(m, t, reading) {
  const { el } = m;
  const onlyText = !isField(el) && !reading.state && !reading.attribute && !reading.style;
  const typed = onlyText && reading.absence ? (m.parts ?? [el]).flatMap(shownFieldsIn).filter((d) => !is(d, "[type=password]")) : [];
  const notes = reading.absence && isRow(el) ? notesAround(el) : [];
  const texts = () => [...textsOf(m, fold(t.name ?? ""), reading.absence === true), ...typed.map((field) => fold(valueOf(field) ?? "")).filter(Boolean), ...notes.map(linesOf)];
  return {
    ...(onlyText ? { texts: texts() } : factsOf(m, t, reading, "")),
    language: closest(el, (a) => a.hasAttribute("lang"))?.getAttribute("lang") ?? "",
    figure: figureOf(el),
    stamp: [el, ...descendants(el)].find((d) => d.hasAttribute("datetime"))?.getAttribute("datetime") ?? "",
    looks: reading.looks ? looksOf(m) : undefined,
  };
}

/** Each text's place in the alphabet: with numbers by value, by their digits, and with no regard to punctuation. @param {string[]} texts @param {string} language */
function placesInAlphabet(texts, language) {
  const locale = /^[a-z]{2,3}\b/i.exec(language)?.[0] ?? "en";
  const orders = [{ numeric: true }, {}, { ignorePunctuation: true }].map((options) => {
    const { compare } = new Intl.Collator(locale, { sensitivity: "base", ...options });
    const places = new Map();
    texts.toSorted(compare).forEach((text, i, all) => places.set(text, i && !compare(all[i - 1], text) ? places.get(all[i - 1]) : i));
    return places;
  });
  return texts.map((text) => orders.map((places) => places.get(text)));
}

/**
 * Reads every match, in the order on the screen.
 * @param {Match[]} matches @param {Target} t @param {MemberQuery} q @param {Reading} reading
 */
function membersOf(matches, t, q, reading) {
  const wallClock = Date.now() - new Date().getTimezoneOffset() * 60000;
  const members = inScreenOrder(matches).map((m) => {
    const parts = q.part ? partsOf(q.part, q.partPurpose, m.parts ?? [m.el]) : [m];
    const table = tableOf(m.el);
    const row = isRow(m.el) || isCard(m.el) ? m.el : (rowOf(m.el) ?? (matches.length > 1 ? parentOf(m.el) : null));
    return {
      ...(parts.length === 1 ? memberFacts(parts[0], q.part ?? t, reading) : { figure: "", language: "" }),
      id: idOf(m.el),
      rank: m.rank,
      parts: parts.length,
      wallClock,
      row: row ? cut(fold(rowParts(row).map(textOf).join(" ")), 120) : "",
      table: table ? idOf(table) : 0,
      sumsUp: (isRow(m.el) || closest(m.el, isCell) !== null) && isInSummary(m.el),
      markedOrder: q.collate && parts.length === 1 ? headersOf(parts[0].el).map((h) => attr(h, "aria-sort")).find(Boolean) : undefined,
      inPart: isDrawnInPart(m.el),
    };
  });
  const places = q.collate && members.length ? placesInAlphabet(members.map((m) => m.figure), members[0].language) : [];
  return members.map((m, i) => ({ ...m, places: places[i] }));
}

/** How to say el, in a selector that its like share. @param {Element} el */
const shapeSelector = (el) =>
  testIDOf(el) && !/\d/.test(testIDOf(el)) ? { testid: testIDOf(el) } : { css: CSS.escape(el.localName) + steadyClasses(el).slice(0, 1).map((c) => "." + CSS.escape(c)).join("") };

/** The row, item or card that el is or lies in. @param {Element} el */
function memberAround(el) {
  return closest(el, (a) => isBodyRow(a) || ["listitem", "article"].includes(roleOf(a))) ?? closest(el, (a) => isRepeated(a) && isCard(a)) ?? closest(el, hasLike);
}

/**
 * The widest element around holder in which every other member is hidden: a filter
 * may have emptied all but one of a list's groups, and a rule is about them too.
 * @param {Element} holder @param {string} css what a member matches
 */
function withHiddenGroups(holder, css) {
  let [widest, known] = [holder, 0];
  for (let around = parentOf(holder), depth = 0; around && depth < 3; around = parentOf(around), depth++) {
    const others = descendants(around).filter((d) => is(d, css) && !holds(holder, d));
    if (others.some(isVisible)) break;
    if (others.length > known) [widest, known] = [around, others.length];
  }
  return widest;
}

/** Ways to say el within member, the lasting ones first. @param {Element} el @param {Element} member @param {boolean} read its text is what varies @returns {Target[]} */
function partTargets(el, member, read) {
  const cell = isRow(member) ? closest(el, isCell) : null;
  const column = cell && headersOf(cell).map(textOf).at(-1);
  if (column && read && textOf(cell) === textOf(el)) return [{ role: "cell", column }];
  const [role, shape, parent] = [roleOf(el), shapeSelector(el), parentOf(el)];
  /** @type {Target[]} */
  const ways = [...(role && !read ? [{ role, name: nameOf(el) }, { role }] : []), shape];
  if (column) ways.push({ ...shape, in: { role: "cell", column } });
  const near = parent && parent !== member ? shapeSelector(parent) : undefined;
  if (near) ways.push({ ...shape, in: near });
  if (!el.hasAttribute("class") && "css" in shape) ways.push({ css: `${shape.css}:not([class])`, in: near });
  const numbered = (/** @type {Target} */ t) => ({ ...t, nth: inScreenOrder(partsOf(t, "count", [member])).findIndex((m) => m.el === el) + 1 });
  return [...ways, ...(near ? [numbered({ ...shape, in: near })] : []), numbered(shape)];
}

const memberCalls = {
  /**
   * How to find the rows, items or cards like the one around an element, and that element in each.
   * @param {{id: number, read: boolean}} q
   */
  alike(q) {
    const el = elementOf(q.id);
    const member = el && memberAround(el);
    const holder = member && (isRow(member) ? tableOf(member) : parentOf(member));
    if (!el || !member || !holder) return null;
    const peers = isRow(member) ? rowsOf(holder).map((panes) => panes[0]).filter(isBodyRow) : elementsIn(holder).filter((c) => c.localName === member.localName);
    const isOnly = (/** @type {Target} */ t) => partsOf(t, "count", rowParts(member)).map((m) => holds(m.el, el)).join() === "true";
    const reach = (/** @type {Target} */ t) => peers.filter((peer) => partsOf(t, "count", rowParts(peer)).length === 1).length;
    const ways = el === member ? [] : partTargets(el, member, q.read).filter(isOnly);
    const part = ways.toSorted((a, b) => reach(b) - reach(a))[0];
    const members = isRow(member) || roleOf(member) === "listitem" ? { role: roleOf(member) } : shapeSelector(member);
    const whole = "css" in members && members.css?.includes(".") ? withHiddenGroups(holder, members.css) : holder;
    return el === member || part ? { members, holder: whole === document.body ? 0 : idOf(whole), member: idOf(member), part } : null;
  },

  /** Other texts that may hold the number for which a caption was found. @param {{id: number, column: string}} q */
  figuresBeside(q) {
    const el = elementOf(q.id);
    const row = el && closest(el, isRow);
    const cells = el && row && isInSummary(el) ? panesOf(row).flatMap(cellsIn).filter((cell) => /\d/.test(textOf(cell))) : [];
    const inColumn = q.column ? cells.filter((cell) => liesInColumn(cell, fold(q.column))) : [];
    const own = el && !isField(el) && shownFieldsIn(el).length ? figureOf(el) : "";
    return { inColumn: inColumn.map(figureOf), others: [own, ...(cells.length === 1 ? cells.map(figureOf) : [])] };
  },

  columnNames: () => descendants(document.documentElement).filter((el) => isTable(el) && isVisible(el)).flatMap(columnHeaders).map(textOf).filter(Boolean),

  /** All that a repeated action may move on. */
  progress() {
    const all = descendants(document.documentElement);
    const states = all.filter(isField).map((el) => [valueOf(el), stateOf(el, "checked")]);
    const chosen = all.filter((el) => el === focused() || is(el, "[aria-selected=true], [aria-current], img") || el.scrollTop + el.scrollLeft > 0);
    return JSON.stringify([location.href, scrollX, scrollY, pageText(), states, chosen.map((el) => [nameOf(el), attr(el, "src"), el.scrollTop, el.scrollLeft])]);
  },
};

/** What a match shows besides its text: its fields' values, and its pictures, dots and bars but for those on controls. @param {Match} m */
function detailsOf(m) {
  const isSwatch = (/** @type {Element} */ el) => is(el, ":is(div, span):empty") && alphaOf(styleOf(el).backgroundColor) > 0 && !el.getAnimations().length;
  const parts = (m.parts ?? [m.el]).flatMap(descendants).filter((el) => isField(el) || isBar(el) || ((is(el, "img, svg, i:empty") || isSwatch(el)) && !closest(el, isControl)));
  const shown = (/** @type {Element} */ el) => {
    if (isField(el) || isBar(el)) return valueOf(el) ?? stateOf(el, "checked");
    if (isSwatch(el)) return styleOf(el).backgroundColor + (/** @type {HTMLElement} */ (el).style.width.match(/.*%/) ?? "");
    return attr(el, "src").replace(/[?&](t|v|_|ts)=[^&]*/, "") || el.querySelector("[d]")?.getAttribute("d") || attr(el, "class");
  };
  return JSON.stringify(parts.filter(isVisible).map(shown));
}
