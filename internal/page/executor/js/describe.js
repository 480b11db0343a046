// The way back from an element: its fingerprint, and Targets that find it.

/** Whether a framework made this id or class up, so that it will not last. @param {string} id */
const isGenerated = (id) =>
  /^[:«_].*[:»_]$|:r\w*:|\d{3}|^(ember|ext-gen|ext-comp|yui_|gwt-|mui-|radix-|headlessui-|react-|rc[-_]|ui-id-|mat-.*-\d|cdk-|el-id-|css-|sc-|jsx?-|svelte-|ng-|_)/i.test(id) ||
  /[-_]\d+$/.test(id) ||
  id.split(/[-_.:]+/).some((part) => part.length >= 5 && /\d[a-z]/i.test(part));

const PASSING = /^(is-|has-)|(^|[-_])(active|selected|focus|focused|hover|hovered|highlighted|dragging|open|checked|disabled|completed|done|editing|visible|hidden|show|error|invalid|valid|loading)$|[:/[]/;

/** The classes that say what an element is, not what state it is in. @param {Element} el */
const steadyClasses = (el) => [...el.classList].filter((c) => !isGenerated(c) && !PASSING.test(c));

/** @param {Element} el */
const steadyID = (el) => (isGenerated(attr(el, "id")) ? "" : attr(el, "id"));

/**
 * Marks where a long text should end. Go cuts it, and needs what follows to tell whether the place is inside a secret.
 * @param {string} text @param {number} length
 */
function cut(text, length) {
  const at = (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length; // half a character would hide a secret from Go
  return text.length <= length ? text : `${text.slice(0, at)}\uFDD0${text.slice(at, at + 120)}`;
}

/**
 * The text that names the row around el: one that the step mentions, else the
 * first without digits. It is empty if el itself names the row.
 * @param {Element} el @param {string} step
 */
function rowName(el, step) {
  const row = rowOf(el);
  const texts = row ? rowTexts(row) : [];
  const said = texts.find((p) => p.text.length > 1 && !holds(el, p.el) && mentions(step, p.text));
  const key = said ?? texts.find((p) => !/\d/.test(p.text)) ?? texts[0];
  return key && !holds(el, key.el) ? key.text : "";
}

const isRegion = anyRole("dialog alertdialog form search navigation banner contentinfo complementary region group tabpanel menu toolbar");

/** @param {Element} region */
function regionName(region) {
  const heading = ["dialog", "alertdialog", "form", "region"].includes(roleOf(region)) ? headingOf(region) : null;
  return steadyName(region) || (heading ? steadyName(heading) : "");
}

/** The role and name of what el is in: a dialog, form or landmark, or what a subheading heads. @param {Element} el */
function regionOf(el) {
  const region = closest(parentOf(el), isRegion);
  const name = region ? regionName(region) : "";
  const above = (/** @type {Element} */ a) => headingsIn(a).filter((h) => h.compareDocumentPosition(el) === Node.DOCUMENT_POSITION_FOLLOWING).at(-1);
  const section = name || (region && roleOf(region) !== "form") ? null : closest(parentOf(el), (a) => above(a) !== undefined);
  const heading = section && above(section);
  if (heading && levelOf(heading) > 1) return fold("section " + cut(steadyName(heading), 60));
  return region ? fold(roleOf(region) + " " + cut(name, 60)) : "";
}

/** @type {(el: Element) => Element[]} */
const headingsIn = memo("headingsIn", (el) => elementsIn(el).filter((c) => roleOf(c) === "heading" && isVisible(c)));

const DISCLOSURE = "summary, [popovertarget], :is([aria-haspopup]:not([aria-haspopup=false]), [aria-expanded]):not(input, select)";

/** @param {Element} el @param {string} step the words that led here */
function fingerprint(el, step) {
  const box = el.getBoundingClientRect();
  const name = cut(calledBy(el), 120);
  const text = isField(el) || textOf(el) === nameOf(el) ? "" : uncounted(textOf(el));
  const around = closest(parentOf(el), (a) => showsMoreThan(a, textOf(el).length) || textOf(a).length > textOf(el).length);
  const path = [];
  for (let at = /** @type {Element | null} */ (el); at && at !== document.body; at = parentOf(at)) path.unshift(at.localName);
  const href = el instanceof HTMLAnchorElement && el.hasAttribute("href") ? el.href : "";
  return {
    tag: el.localName,
    role: roleOf(el),
    name,
    text: cut(text, 80),
    id: steadyID(el),
    testid: testIDOf(el),
    field: isGenerated(attr(el, "name")) ? "" : attr(el, "name"),
    type: is(el, DISCLOSURE) ? "disclosure" : is(el, "input, button") ? attr(el, "type") : "",
    placeholder: placeholderOf(el),
    title: cut(fold(attr(el, "title") || attr(el, "alt")), 80),
    href: cut(href.startsWith(location.origin + "/") ? href.slice(location.origin.length) : href, 200),
    class: steadyClasses(el).slice(0, 4).join(" "),
    row: rowName(el, step),
    region: regionOf(el),
    nearby: around && !showsMoreThan(around, 2000) && textOf(around).length <= 2000 ? cut(fold(visibleText(around, { skip: (c) => c === el || hasFieldRole(c) })), 80) : "",
    path: path.slice(-8).join(">"),
    box: [box.x + scrollX, box.y + scrollY, box.width, box.height].map(Math.round),
  };
}

/**
 * @typedef {object} Hints
 * @property {string} step the step's words, placeholders filled
 * @property {boolean} [positional] the step picks by position, so the Target should too
 * @property {boolean} [read] the element's text is what will be read, so the Target must not rest on it
 * @property {string} [expected] a text that the Target must not rest on either
 */

/** Whether el's name is just the text in it. @param {Element} el */
const speaksItsText = (el) => !isField(el) && !is(el, "[aria-label], [aria-labelledby], fieldset, table, figure");

/** Ways to say el by itself, best first. @param {Element} el @param {Hints} hints @returns {Target[]} */
function ownTargets(el, hints) {
  const role = roleOf(el);
  const { name, text, title, id, testid, field } = fingerprint(el, hints.step);
  const tag = CSS.escape(el.localName);
  const classes = steadyClasses(el).map((c) => "." + CSS.escape(c));
  /** @type {(Target | "" | false | undefined)[]} */
  const ways = [];
  const label = NAMED_BY_HEADING.has(role) ? regionName(el) : name;
  if (!hints.positional && !(hints.read && speaksItsText(el) && !NAMED_BY_HEADING.has(role))) {
    const key = NAMED_BY_CONTENT.has(role) ? rowTexts(el).filter((p) => !hints.read || mentions(hints.step, p.text))[0]?.text : "";
    const words = !hints.read && !role && (text || title);
    for (const n of [label, key, words]) ways.push(n ? { role, name: n } : "");
    // Where a field beside it, or an element within it, goes by the same words.
    for (const css of words && text ? [...classes.slice(0, 1), tag] : []) ways.push({ css, name: text }, { css, text });
    ways.push(!label && !hints.read && role === "menu" && text.length <= 40 && text && { role, text }); // closed, it shows its own name
  }
  ways.push(
    title && !hints.positional && (!hints.read || role === "iframe") && { role, name: title },
    testid && { testid },
    id && { css: "#" + CSS.escape(id) },
    field && { css: `${tag}[name="${CSS.escape(field)}"]` },
    role && { role },
    ...classes.slice(0, 3).map((c) => ({ css: c })),
    classes.length > 1 && { css: tag + classes.join("") },
    { css: tag },
  );
  return ways.filter((t) => typeof t === "object");
}

/** Ways to say what lies around el, nearest first. @param {Element} el @param {Hints} hints @returns {Target[]} */
function scopeTargets(el, hints) {
  /** @type {Target[]} */
  const ways = [];
  for (let at = parentOf(el); at && at !== document.body && ways.length < 10; at = parentOf(at)) {
    const role = roleOf(at);
    if (isRegion(at) || isTable(at) || role === "list" || role === "main") {
      if (regionName(at)) ways.push({ role, name: regionName(at) });
      ways.push({ role });
    }
    if (testIDOf(at)) ways.push({ testid: testIDOf(at) });
    else if (steadyID(at)) ways.push({ css: "#" + CSS.escape(steadyID(at)) });
    else if (steadyClasses(at).length) ways.push({ css: "." + CSS.escape(steadyClasses(at)[0]) });
    if (at === parentOf(el) && steadyClasses(at).length > 1) ways.push({ css: steadyClasses(at).map((c) => "." + CSS.escape(c)).join("") });
  }
  return ways.filter((t) => !restsOn(t, hints.expected));
}

/** Whether el's name is that of the row around it, or holds it, and so changes with the data. @param {Element} el @param {string} step */
const isNamedLikeItsRow = (el, step) => !rowName(el, step) || mentions(calledBy(el), rowName(el, step));

/** @param {Target} t @param {string | undefined} text */
const restsOn = (t, text) => Boolean(text && t.name && (mentions(t.name, text) || mentions(text, t.name)));

/**
 * Targets that find el and nothing else in this frame, best first.
 * @param {Element} el @param {Purpose} purpose @param {Hints} hints
 * @returns {Target[]}
 */
function targetsFor(el, purpose, hints) {
  const indexIn = (/** @type {Target} */ t) => {
    const { matches, at } = find(t, purpose);
    return { index: at.length ? -1 : matches.findIndex((m) => m.el === el), count: matches.length };
  };
  const isOnly = (/** @type {Target} */ t) => {
    const { index, count } = indexIn(t);
    return index === 0 && count === 1;
  };
  /** @param {Target} t @returns {Target[]} */
  const numbered = (t) => {
    const { index, count } = indexIn(t);
    const isNew = !hints.positional && closest(el, (a) => past.added.has(a)) !== null;
    const last = index === count - 1 && (isNew || /\b(last|bottom|final)\b/i.test(hints.step.split("\n")[0]));
    return index < 0 ? [] : [{ ...t, nth: last ? -1 : index + 1 }];
  };

  /** @returns {Generator<Target>} */
  function* ways() {
    const item = isBodyRow(el) || ["listitem", "article"].includes(roleOf(el));
    const row = item ? null : (rowOf(el) ?? (hints.positional || hints.read ? closest(el, (a) => roleOf(a) === "listitem" || isBodyRow(a)) : null));
    const own = ownTargets(el, { ...hints, positional: hints.positional && (item || (row !== null && isNamedLikeItsRow(el, hints.step))) });
    const usable = own.filter((t) => !restsOn(t, hints.expected));
    const scopes = scopeTargets(el, hints);
    if (row) {
      const name = rowName(el, hints.step);
      const byName = { role: roleOf(row) || "card", name };
      const named = name && !hints.positional && !restsOn(byName, hints.expected);
      const rows = named ? [byName] : hints.positional || hints.read ? targetsFor(row, "scope", { ...hints, positional: true }).slice(0, 1) : [];
      const headers = isCell(el) ? headersOf(el).map(textOf) : [];
      for (const scope of rows) {
        for (const column of headers.length ? [headers.at(-1), headers.join(" ")] : []) yield { role: "cell", column, in: scope };
        for (const t of usable) yield { ...t, in: scope };
      }
    }
    const control = hints.read && !hints.positional ? closest(parentOf(el), (a) => (hasControlRole(a) || isChoice(a)) && hasLetter(steadyName(a))) : null;
    for (const scope of control ? targetsFor(control, "scope", { step: hints.step, expected: hints.expected }) : []) {
      if (scope.name && !mentions(scope.name, textOf(el))) for (const t of usable) yield { ...t, in: scope }; // a counter on its control
    }
    const plain = usable.filter((t) => !t.name && !t.testid && !t.css?.startsWith("#"));
    if (hints.positional && (item || isRepeated(el))) {
      for (const scope of scopes.slice(0, 4)) for (const t of plain) yield* numbered({ ...t, in: scope });
    }
    for (const t of usable) {
      // A bare tag is too weak to stand alone.
      if (t.css !== el.localName) yield t;
      for (const scope of scopes) yield { ...t, in: scope };
    }
    const destination = /\/[a-z-]+$/.exec(attr(el, "href"))?.[0];
    if (destination && !mentions(textOf(el), destination.slice(1))) yield { css: `a[href$="${destination}"]` };
    for (const t of usable) for (const scope of [...scopes.slice(0, 4), undefined]) yield* numbered({ ...t, in: scope });
  }

  const found = [];
  const enough = window === top && !frames.length ? 1 : 6; // with frames, Go must still see that it is the only one
  for (const t of ways()) if (isOnly(t) && found.push(t) === enough) break;
  return found;
}

/** Everything on the page that a step could name. */
function landmarks() {
  const all = descendants(document.documentElement).filter((el) => {
    if (!isReachable(el) && !isFileInput(el)) return false;
    if (isControl(el)) return true;
    if (closest(parentOf(el), (a) => hasControlRole(a) || isChoice(a))) return false;
    return Boolean(roleOf(el) || testIDOf(el) || steadyID(el)) || hasOwnText(el) || looksClickable(el);
  });
  return all.length <= 3000 ? all : all.filter(isControl).slice(0, 3000);
}
