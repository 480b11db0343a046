// The ways in which a step can name an element.
//
// The files of this folder run in the scope of the executor's library, so they
// find elements exactly as a test does.

/** The longest name that is worth writing in a step. */
const LONGEST_NAME = 80;

/** Once there is a way, how long to go on looking for more. */
const SPARE_WAYS_MS = 100;

const NOUNS = new Set("button link checkbox radio switch tab option menuitem heading img slider dialog alert row cell columnheader".split(" "));
const SCOPE_NOUNS = new Set("dialog form table list menu toolbar tabpanel navigation complementary banner contentinfo main".split(" "));

/** The role that the grammar has a noun for, or "". @param {Element} el */
function nounOf(el) {
  const role = roleOf(el).replace(/^alertdialog$/, "dialog").replace(/^menuitem\w+/, "menuitem");
  if (isFileInput(el) || (isTypeable(el) && role !== "slider")) return "field";
  if (role === "combobox" || role === "listbox") return "dropdown";
  return NOUNS.has(role) ? role : "";
}

/** @param {string[]} names */
const writable = (names) => [...new Set(names.map(fold))].filter((name) => /[\p{L}\p{N}\p{S}]/u.test(name) && name.length <= LONGEST_NAME);

/** @param {string} role @param {string} name @returns {Target} */
const quotedTarget = (role, name) => ({ role, name, quoted: true });

/** The row, item or card around el, by each text that only it has. @param {Element} el @returns {Generator<Target>} */
function* rowScopes(el) {
  const row = rowOf(el);
  if (!row) return;
  const role = isRow(row) ? "row" : roleOf(row) === "listitem" ? "listitem" : "card";
  const texts = rowTexts(row).filter((p) => !holds(el, p.el)).map((p) => p.text);
  for (const name of writable([...texts.filter((text) => /\p{L}/u.test(text)), ...texts]).slice(0, 3)) {
    if (find(quotedTarget(role, name), "scope").matches.length === 1) yield quotedTarget(role, name);
  }
}

/** The dialogs, forms, landmarks and sections around el, nearest first. @param {Element} el */
function regionScopes(el) {
  /** @type {Target[]} */
  const scopes = [];
  for (let at = parentOf(el); at; at = parentOf(at)) {
    const role = roleOf(at).replace("alertdialog", "dialog").replace(/^(tree)?grid$/, "table");
    const above = headingsIn(at).findLast((h) => h.compareDocumentPosition(el) === Node.DOCUMENT_POSITION_FOLLOWING);
    if (SCOPE_NOUNS.has(role)) scopes.push({ role }, ...writable([regionName(at)]).map((name) => quotedTarget(role, name)));
    else scopes.push(...writable([isRegion(at) ? regionName(at) : "", above ? steadyName(above) : ""]).map((name) => quotedTarget("section", name)));
  }
  return [...new Map(scopes.map((t) => [stringify(t), t])).values()].slice(0, 8);
}

/** Targets that may find el: those in a person's words first, a selector last. @param {Element} el @returns {Generator<Target>} */
function* possibleWays(el) {
  const role = nounOf(el);
  const names = writable([isField(el) ? calledBy(el) : steadyName(el) || piecesOf(el)[0] || "", ...Object.values(namesOf(el, role)).flat()]).slice(0, 3);
  const opening = isField(el) ? "" : textOf(el).split(" ").slice(0, 6).join(" ");
  /** @type {Target[]} */
  const named = names.length || !opening ? names.map((name) => quotedTarget(role, name)) : [{ role, text: opening }];
  const bare = role ? [{ role }] : isControl(el) || textOf(el) ? [] : [{ role: "icon" }];
  /** @param {Target[]} targets @param {Iterable<Target>} scopes */
  function* within(targets, scopes) {
    for (const scope of scopes) for (const t of targets) yield { ...t, in: scope };
  }

  if (role === "dialog" || role === "alert") yield* bare;
  // What acts on its row says which, even while the table has only one.
  if (closest(el, isBodyRow) && isControl(el) && role !== "link") yield* within(named, rowScopes(el));
  yield* named;
  if (!role && isDropdown(el)) yield* names.map((name) => quotedTarget("dropdown", name));
  yield* within(named, rowScopes(el));
  const regions = regionScopes(el);
  yield* within(named, regions);
  yield* within(bare, rowScopes(el));
  const around = closest(parentOf(el), (a) => textOf(a).length > textOf(el).length);
  const beside = around ? writable(splitPieces(linesOf(around))).filter((text) => !names.includes(text)).slice(0, 2) : [];
  for (const name of beside) for (const t of [...named.slice(0, 1), ...bare]) yield { ...t, near: quotedTarget("", name) };
  const ids = named.length ? [] : writable([testIDOf(el), steadyID(el), isGenerated(attr(el, "name")) ? "" : attr(el, "name")]);
  yield* ids.map((name) => quotedTarget(role, name));
  if (!named.length) yield* within(bare, regions);
  for (const t of [...named.slice(0, 1), ...bare]) {
    for (const counted of [...within([t], rowScopes(el)), ...within([t], regions.slice(0, 2)), t]) {
      const nth = inScreenOrder(find(counted, "count").matches).findIndex((m) => holds(el, m.el)) + 1;
      if (nth) yield { ...counted, nth };
    }
  }
  if (testIDOf(el)) yield { testid: testIDOf(el) };
  const selectors = [steadyID(el) && "#" + CSS.escape(steadyID(el)), ...steadyClasses(el).map((c) => "." + CSS.escape(c))];
  for (const css of selectors.filter(Boolean)) yield* [{ css }, ...within([{ css }], rowScopes(el))];
}

/** @typedef {{target: Target, id: number}} Naming A target, and the one element that it finds. */

/**
 * The targets that find el and nothing else in this frame, best first.
 * @param {Element} el @param {Purpose} purpose
 */
function waysToName(el, purpose) {
  /** @type {Naming[]} */
  const ways = [];
  const began = now();
  for (const target of possibleWays(el)) {
    const { matches, at } = find(target, purpose);
    const found = !at.length && matches.length === 1 ? narrowed(matches[0], purpose).el : null;
    const isItsText = found && !isControl(el) && !isControl(found) && holds(el, found);
    if (found && (found === el || isItsText)) ways.push({ target, id: idOf(found) });
    // Go may turn a way down, for a namesake in a frame or for marks that cannot be quoted.
    const isSafe = !frames.length && ways.some((way) => !/[\\'“”`]/.test(stringify(way.target)) && way.target.name);
    if (isSafe || ways.length >= 6 || (ways.length && now() - began > SPARE_WAYS_MS)) break;
  }
  return ways;
}

/** What is done to an element of el's kind, as the operation and its purpose. @param {Element} el @returns {[string, Purpose]} */
function usualUse(el) {
  if (isFileInput(el)) return ["upload", "file"];
  if (isTypeable(el)) return ["fill", "fill"];
  if (el instanceof HTMLSelectElement) return ["select", "choose"];
  if (isTickable(el)) return ["tick", "tick"];
  return isControl(el) || looksClickable(el) ? ["click", "click"] : ["hover", "point"];
}

/** The element that a person means by pointing at a part of it. @param {Element} part */
function meantBy(part) {
  const holder = closest(part, (a) => isControl(a) || a instanceof HTMLLabelElement);
  if (holder instanceof HTMLLabelElement && holder.control) return holder.control;
  if (holder && isControl(holder) && roleOf(holder) !== "listbox") return holder;
  const clickable = closest(part, looksClickable);
  if (clickable && textOf(clickable).length <= LONGEST_NAME) return clickable;
  return closest(part, (a) => !(a instanceof SVGElement) || a.localName === "svg") ?? part;
}

/** Which of the top page's frames this document lies in, or -1. */
function topFrameIndex() {
  /** @type {Window} */
  let outermost = window;
  while (outermost.parent !== top) outermost = outermost.parent;
  return Array.from({ length: top?.length ?? 0 }, (_, i) => top?.[i]).indexOf(outermost);
}

/** @param {Element} el */
const holdsPassword = (el) => is(el, "[type=password], [autocomplete$=-password]") || (is(el, "input") && /pass(word|phrase|code)/i.test(calledBy(el) + attr(el, "name")));

Object.assign(calls, {
  /** The way to name a frame of this page as a scope. @param {number} index */
  frameScope(index) {
    const el = descendants(document.documentElement).find((d) => /** @type {HTMLIFrameElement} */ (d).contentWindow === frames[index]);
    const all = inScreenOrder(find({ role: "iframe" }, "scope").matches).map((m) => m.el);
    if (!el) return null;
    const named = writable([nameOf(el), attr(el, "title"), attr(el, "name"), steadyID(el)]).map((name) => quotedTarget("iframe", name));
    const isOnly = (/** @type {Target} */ t) => find(t, "scope").matches.every((m) => m.el === el) && find(t, "scope").matches.length > 0;
    return [...named, { role: "iframe" }, { role: "iframe", nth: all.indexOf(el) + 1 }].find(isOnly) ?? null;
  },
});
