// What Go calls. Each call takes and returns JSON.

/** @type {WeakRef<Element>[]} The elements that Go has been told of. */
const known = [];
/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();

/** Numbers differ from document to document, so that an old one finds nothing. */
const FIRST_ID = Math.floor(Math.random() * 2 ** 20) * 2 ** 24 + 1;

/** @param {Element} el */
function idOf(el) {
  if (!ids.has(el)) ids.set(el, FIRST_ID + known.push(new WeakRef(el)) - 1);
  return /** @type {number} */ (ids.get(el));
}

/** @param {number} id */
function elementOf(id) {
  const el = known[id - FIRST_ID]?.deref();
  return el?.isConnected ? el : null;
}

/** @typedef {{text?: boolean, state?: string, attribute?: string, style?: string, expected?: string, entry?: boolean, absence?: boolean, looks?: boolean, details?: boolean, content?: boolean}} Reading What to read off each match. */

/** A CSS value in the form in which it can be compared. @param {string} property @param {string} value */
function normalStyle(property, value) {
  if (property === "font-weight") return { bold: "700", normal: "400" }[value] ?? value;
  const pen = CSS.supports("color", value) ? new OffscreenCanvas(1, 1).getContext("2d") : null;
  if (!pen) return value;
  pen.fillStyle = value;
  return String(pen.fillStyle);
}

/** What Go needs to know of a match. @param {Match} m @param {Target} t @param {Reading} reading @param {string} step */
function factsOf(m, t, reading, step) {
  const { el } = m;
  const row = rowOf(el);
  const list = el.closest("select");
  const { state, attribute, style } = reading;
  return {
    id: idOf(el),
    rank: m.rank,
    was: fingerprint(el, step),
    among: m.among,
    rowTexts: row ? rowTexts(row).map((p) => p.text) : [],
    onlyLeads: onlyLeadsThere(el),
    offers: reading.text && isDropdown(el) ? optionsOnShow(el) : undefined,
    namedByText: speaksItsText(el),
    fresh: freshElements().some((f) => holds(f, el) || (holds(el, f) && textOf(el).length <= 300)),
    typeable: isTypeable(el),
    takesClicks: takesClicks(el),
    language: closest(el, (a) => a.hasAttribute("lang"))?.getAttribute("lang") ?? "",
    options: list ? [...list.options].map((o) => ({ label: fold(o.label), names: optionNames(fold(o.label)), value: o.value, disabled: is(o, ":disabled") || isHiddenOption(o), selected: o.selected })) : undefined,
    list: list ? idOf(list) : 0,
    value: reading.text ? valueOf(el) : null,
    values: reading.text ? valueReadings(el) : [],
    chosen: reading.text && (hasFieldRole(el) || isGroup(el) || isDropdown(el)) ? chosenIn(el)?.flatMap((member) => memberNames(el, member)) : undefined,
    picksOptions: isDropdown(el) && !(isTypeable(el) && typedValue(el)),
    oneOfMany: (state === "selected" || list !== null) && isOneOfMany(el),
    leavesPicker: isOutsidePicker(el),
    barred: isBarred(el),
    unrevealed: isUnrevealed(el),
    entry: reading.entry ? entryFacts(el) : undefined,
    texts: reading.text ? textsOf(m, m.caption ?? fold(t.name ?? ""), reading.absence === true) : undefined,
    details: reading.details ? detailsOf(m) : "",
    state: state === "empty" && captionedLine(el, fold(t.name ?? "")) ? !valueUnder([el], fold(t.name ?? ""))?.text : state ? stateOf(el, state) : null,
    why: state ? whyNot(el, state) : "",
    property: attribute ? el.getAttribute(attribute) : style ? normalStyle(style, styleOf(el).getPropertyValue(style)) : null,
    looks: reading.looks ? looksOf(m) : undefined,
    expected: style ? normalStyle(style, reading.expected ?? "") : undefined,
  };
}

/** The one element inside a wrapper that the operation can work on. @param {Match} m @param {Purpose} purpose */
function narrowed(m, purpose) {
  const needs = purpose === "file" ? isFileInput : purpose === "fill" ? isTypeable : NEEDS[purpose];
  if (!needs || needs(m.el) || (purpose === "fill" && isBoxedField(m.el))) return m;
  const owned = m.el instanceof HTMLLabelElement && m.el.control ? [controlOf(m.el)] : descendants(m.el);
  const inner = owned.filter((el) => needs(el) && (purpose === "file" || isReachable(el)));
  return inner.length === 1 ? { ...m, el: inner[0] } : m;
}

/** @type {Animation[]} */
let paints = [];

const calls = {
  /**
   * Looks for a target; with none, reads the whole page.
   * @param {{target?: Target, purpose: Purpose, reading: Reading, step: string, skip?: number[], beside?: number, absence?: boolean, underPopups?: boolean, drawn?: boolean, valued?: boolean, explain?: boolean, seeks?: string, members?: MemberQuery, picked?: number[]}} q
   */
  probe(q) {
    sight.underPopups = q.underPopups === true;
    const t = q.target ?? {};
    extremes.clear();
    for (const id of q.picked ?? []) extremes.add(elementOf(id));
    const earlier = new Set((q.skip ?? []).map(elementOf).filter((el) => el !== null));
    const dropdown = elementOf(q.beside ?? 0);
    const skip = dropdown ? strangersTo(dropdown, earlier) : earlier;
    const root = document.body ?? document.documentElement;
    const found = q.target ? find(t, q.purpose, { skip, absence: q.absence, drawn: q.drawn, valued: q.valued }) : { matches: [{ el: root, rank: 0 }], at: [] };
    const lost = found.at.reduce((part, key) => part[/** @type {"in"} */ (key)] ?? part, t);
    const brief = { id: 0, rank: 0, texts: q.target || !q.reading.text ? [] : (q.seeks && textsShowing(root, q.seeks)) || textsOf(found.matches[0], "", q.absence === true) };
    if (q.reading.content && !q.target) brief.texts.unshift(...contentTexts(root));
    const bubble = !q.target && refusedField ? [refusedField.message] : [];
    if (bubble.length && brief.texts.length) brief.texts.push(...bubble);
    const isOfRows = ["row", "listitem"].includes(t.role ?? "") && !found.matches.length && !found.at.length;
    const stalled = isOfRows && (t.in ? find(t.in, "scope").matches.flatMap((m) => m.parts ?? [m.el]) : [root]).some((scope) => [scope, ...descendants(scope)].some(isStalled));
    const explains = q.explain && !found.matches.length && !found.why;
    const lostPurpose = found.at.length ? (found.at.at(-1) === "in" ? "scope" : "point") : q.purpose;
    const uses = ACTS.has(q.purpose) && q.purpose !== "point" && !found.at.length;
    /** @param {Match} m */
    const facts = (m) => ({ ...factsOf(m, t, { ...q.reading, absence: q.absence }, q.step), obstacle: uses || (q.purpose === "point" && liesBeyondLock(m.el)) ? obstacle(m.el) : "" });
    const members = q.members && !found.at.length && membersOf(found.matches, t, q.members, { ...q.reading, absence: q.absence });
    return {
      at: found.at,
      count: found.matches.length,
      ids: found.matches.slice(0, 200).map((m) => idOf(m.el)),
      matches: members || (q.target ? found.matches.slice(0, 8).map((m) => facts(narrowed(m, q.purpose))) : [brief]),
      nearest: explains ? nearest(lost).map((el) => fingerprint(el, q.step)) : [],
      nearNames: explains ? nearNames(lost, lostPurpose).filter((name) => name !== lost.name) : [],
      unseen: found.why ?? (explains && !lost.in ? unseenNamesake(lost, lostPurpose) : ""),
      inPart: q.purpose === "count" && ["row", "listitem", "card"].includes(t.role ?? "") && !found.at.length && found.matches.length > 1 && isDrawnInPart(found.matches[0].el),
      unread: q.target || !q.absence ? [] : descendants(root).flatMap(unreadIn),
      unrest: unrest(),
      blank: stalled || (q.purpose === "presence" || q.purpose === "count" || !q.target ? !descendants(root).some((el) => (hasOwnText(el) || isControl(el) || is(el, "img, svg, canvas, iframe")) && hasBox(el)) && !hasOwnText(root) : false),
      freshText: q.target ? [] : [...freshElements().map(textOf), ...bubble],
    };
  },

  /** Reads one known element. @param {{id: number, reading: Reading, step: string}} q */
  read(q) {
    const el = elementOrRedrawn(q.id);
    return el && factsOf({ el, rank: 0 }, {}, q.reading, q.step);
  },

  /** @param {{id: number, purpose: Purpose, hints: Hints}} q */
  targets(q) {
    const el = elementOf(q.id);
    return el ? targetsFor(el, q.purpose, q.hints) : [];
  },

  /** @param {{step: string}} q */
  candidates: (q) => landmarks().map((el) => ({ id: idOf(el), was: fingerprint(el, q.step) })),

  /**
   * How a visible frame stands to a target's scopes: how many of them, from
   * the innermost, are still to be found inside it. Null if it is hidden.
   * @param {{id: number, target?: Target}} q
   */
  frame(q) {
    const el = elementOf(q.id);
    if (!el || !isVisible(el) || coverOf(el, { popups: false })) return null;
    let depth = 0;
    for (let scope = q.target?.in; scope; scope = scope.in, depth++) {
      const found = find(scope, "scope");
      if (!found.at.length && found.matches.some((m) => (m.parts ?? [m.el]).some((part) => holds(part, el)))) return { depth, inside: true };
    }
    return { depth, inside: false };
  },

  focused() {
    const el = focused() === document.body && leftField?.isConnected ? leftField : focused();
    return el && el !== document.body && roleOf(el) !== "iframe" ? idOf(el) : 0;
  },

  /** Every field's value, so that Go can hide the secret ones. */
  fields: () =>
    descendants(document.documentElement)
      .filter((el) => isTypeable(el) && valueOf(el))
      .map((el) => ({ id: idOf(el), value: valueOf(el), password: is(el, "[type=password], [autocomplete$=-password]") })),

  /** Outlines and blots out elements for a screenshot, undoing the last such call. @param {{outline?: number[], blot?: number[]}} q */
  paint(q) {
    for (const paint of paints) paint.cancel();
    /** @param {number[] | undefined} list @param {Keyframe} look */
    const each = (list, look) => (list ?? []).flatMap((id) => elementOf(id)?.animate([look, look], 1e6) ?? []);
    paints = [...each(q.outline, { outline: "3px solid #e5254b", outlineOffset: "2px" }), ...each(q.blot, { filter: "contrast(0)", backgroundColor: "#888" })];
    return null;
  },

  /** Scrolls an element, or else the page, and tells whether that hides more and cannot be scrolled. @param {{id: number, way: string, pixels: number}} q */
  scroll(q) {
    markAction();
    const [top, el] = [scrollY, elementOf(q.id)];
    const scrolled = scrollFrom(el, q.way, q.pixels);
    const isLocked = scrollY !== top && isPageLocked();
    if (isLocked) scrollTo({ top, behavior: "instant" });
    const isCutOff = el !== null && !holds(el, scrolled) && /hidden|clip/.test(styleOf(el).overflowY) && el.scrollHeight > 1.5 * el.clientHeight && !listensTo(el, "wheel");
    return isLocked || (isCutOff && ["down", "bottom"].includes(q.way));
  },

  /** Submits a form that has no button. @param {{id: number}} q */
  submit(q) {
    markAction();
    /** @type {HTMLFormElement} */ (elementOf(q.id)).requestSubmit();
    return refusedField;
  },

  clearStorage() {
    localStorage.clear();
    sessionStorage.clear();
    return null;
  },

  mark: () => (markAction(), null),
  aim,
  selectField,
  clickPosition,
  holdFocus,
  landed,
  copyPage,
  copyAtRest,
  locators,
  watchClick,
  clickTaken,
  unseenText,
  unrest,
  recent,
  ...effectCalls,
  ...listCalls,
  ...reachCalls,
  ...clipboardCalls,
  ...inspectCalls,
  ...worldCalls,
  ...memberCalls,
};

/** Where to click for el: on its label, if it is hidden behind that, and on the words of a header that sorts. @param {Element} el */
function surfaceOf(el) {
  const label = standIn(el);
  const isItsButton = (/** @type {Element} */ d) => hasControlRole(d) && hasBox(d) && textOf(d) !== "" && textOf(el).startsWith(textOf(d));
  if (!label) return (roleOf(el) === "columnheader" && descendants(el).find(isItsButton)) || el;
  el.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = el.getBoundingClientRect();
  const root = /** @type {Document} */ (el.getRootNode());
  return hasBox(el) && root.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === el ? el : label;
}

const { parse, stringify: nativeStringify } = JSON;

/** Writes JSON, whatever toJSON a page has given to all arrays or objects. @param {unknown} value */
const stringify = (value) =>
  nativeStringify(value, function (key, converted) {
    return this[key] instanceof DOMRect ? converted : this[key];
  });

/** @param {unknown} value */
const answer = (value) => stringify({ value });

/** @param {unknown} error */
const refusal = (error) => stringify({ error: String(error), syntax: error instanceof DOMException && error.name === "SyntaxError", empty: !document.documentElement });

Object.defineProperty(window, "__openqa", {
  value: {
    /** @param {keyof typeof calls} name @param {string} json */
    call(name, json) {
      memos.clear();
      try {
        const value = calls[name](parse(json));
        return value instanceof Promise ? value.then(answer, refusal) : answer(value);
      } catch (error) {
        return refusal(error);
      } finally {
        sight.underPopups = false;
      }
    },
    /** Hands over an element to act on, and marks the action. @param {number} id @param {boolean} pointer */
    take(id, pointer) {
      memos.clear();
      const el = elementOf(id);
      markAction(el);
      return el && pointer ? surfaceOf(el) : el;
    },
    idOf,
    /** For Playwright's own scripts, which the driver's launcher has look here. */
    natives,
    insertText,
    dragByEvents,
    /** What Go needs to know of the elements that a locator finds. @param {Element[]} all @param {boolean} absence */
    hits(all, absence) {
      memos.clear();
      return stringify(all.map((el) => ({ id: idOf(el), shown: isShown(el, absence) })));
    },
  },
});

watchTimers();
watchFrames();
watchExits();
watchMutations();
watchSubmits();
watchPresses();
watchListeners();
watchValidation();
watchRequests();
watchOpening();
watchParting();
watchLeaving();
watchRefusals();
watchWorkers();
watchClipboard();
watchCanvases();
