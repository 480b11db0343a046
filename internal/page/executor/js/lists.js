// A dropdown that a page has made itself: how to open it, and what it then offers.

/** @type {Set<Element>} What floated over the page before the dropdown in hand was opened. */
let floatedBefore = new Set();

/** A dropdown, and the element in or around it that may speak for it. @param {Element} el */
const partsOfDropdown = (el) => [el, ...descendants(el).filter(searchesList), ...wrappersOf(el, 3).filter((a) => roleOf(a) === "combobox")];

/** The popups that a dropdown says are its own, if they show. @param {Element} el */
function namedPopups(el) {
  const named = partsOfDropdown(el).flatMap((part) => [...referredTo(part, "aria-controls"), ...referredTo(part, "aria-owns")]);
  const floats = (/** @type {Element} */ a) => /absolute|fixed/.test(positionOf(a));
  const whole = (/** @type {Element} */ list) => {
    const box = closest(list, (a) => holds(a, el) || floats(a));
    return box && !holds(box, el) ? box : is(list, "[role=listbox], [role=menu], [role=tree]") ? list : null;
  };
  return named.map(whole).filter((popup) => popup !== null).filter(hasBox);
}

/** A match with the open lists of the dropdowns in it, which a page may keep elsewhere. @param {Match} m @returns {Match} */
function withItsPopups(m) {
  const parts = m.parts ?? [m.el];
  const open = isDropdown(m.el) ? [] : parts.flatMap((part) => [...part.querySelectorAll("[aria-controls], [aria-owns]")]).filter(isDropdown);
  const popups = open.flatMap(namedPopups).filter((popup) => !parts.some((part) => holds(part, popup)));
  return popups.length ? { ...m, parts: [...parts, ...new Set(popups)] } : m;
}

const openPopups = () => [...floatingBoxes(document.documentElement), ...descendants(document.documentElement).filter((el) => isPopup(el) && hasBox(el))];

/** The popups that are open for a dropdown. @param {Element} el */
function popupsOf(el) {
  const named = namedPopups(el);
  return named.length ? named : openPopups().filter((popup) => !floatedBefore.has(popup) && !holds(popup, el) && !closest(popup, isNotice) && textOf(popup) !== "");
}

/** Whether a dropdown says that it is open, or null if it does not say. @param {Element} el */
function saysOpen(el) {
  const part = partsOfDropdown(el).find((p) => p.hasAttribute("aria-expanded"));
  return part ? attr(part, "aria-expanded") === "true" : null;
}

/**
 * Tells the elements that are no options of a dropdown, though they may have the same words.
 * @param {Element} el @param {Set<Element>} earlier those that showed before it was opened
 */
function strangersTo(el, earlier) {
  const named = namedPopups(el);
  /** @param {Element} other */
  const has = (other) => (named.length ? !named.some((popup) => holds(popup, other)) : earlier.has(other) && !(saysOpen(el) && roleOf(other) === "option"));
  return { has };
}

/** Whether a select leaves an option out of its list. A chosen one shows all the same. @param {Element} el */
const isHiddenOption = (el) => !is(el, ":checked") && closest(el, (a) => is(a, "option, optgroup") && displayOf(a) === "none") !== null;

/** @param {Element} el */
const holdsItsOptions = (el) => [el, ...descendants(el)].some((d) => d.localName === "select" || (isChoice(d) && isVisible(d)));

/** The options that a dropdown shows, if the last action was to open it. @param {Element} el */
function optionsOnShow(el) {
  if (el instanceof HTMLSelectElement) return CSS.supports("selector(:open)") && is(el, ":open") ? [...el.options].filter((o) => !isHiddenOption(o)).map((o) => fold(o.label)) : [];
  return actedOn && holds(el, actedOn) && !isChoice(actedOn) && !typed ? namedPopups(el).flatMap(descendants).filter((d) => isChoice(d) && isVisible(d)).map(textOf) : [];
}

/** Whether a click on an option adds it to others, or takes it away again. @param {Element} el */
const isOneOfMany = (el) =>
  closest(el, (a) => is(a, "[aria-multiselectable=true], select[multiple]")) !== null || [el, ...descendants(el).slice(0, 10)].some(anyRole("checkbox menuitemcheckbox"));

/** Where a click opens a dropdown and hits none of its chips or buttons. @param {Element} el */
function openingSpot(el) {
  const input = [el, ...descendants(el)].find((d) => isTypeable(d) && hasBox(d));
  const face = isTypeable(el) ? (drawnBoxOf(el) ?? el) : el;
  face.scrollIntoView({ block: "nearest", behavior: "instant" });
  memos.clear();
  const taken = [...chipsOf(el), closerOf(face)].filter((part) => part !== null);
  for (const part of input ? [input, face] : [face]) {
    const box = rectOf(part);
    for (const share of [0.5, 0.7, 0.85, 0.97, 0.02]) {
      const [x, y] = [box.width * share, box.height / 2];
      const hit = elementAt(box.left + x, box.top + y);
      if (hit && holds(part, hit) && !taken.some((other) => holds(other, hit))) return { id: idOf(part), at: share === 0.5 ? null : { x, y } };
    }
  }
  return { id: idOf(face), at: null };
}

const listCalls = {
  /** How a dropdown stands. @param {{id: number, begin: boolean}} q */
  dropdown(q) {
    const el = elementOf(q.id);
    if (!el) return null;
    if (q.begin) floatedBefore = new Set(openPopups().filter((popup) => !(saysOpen(el) && roleOf(popup) === "listbox")));
    const popups = popupsOf(el);
    const inside = popups.flatMap((popup) => [popup, ...descendants(popup)]);
    const options = inside.filter(isChoice);
    offered.set(el, new Set([...(offered.get(el) ?? []), ...options.map((o) => fold(o.textContent ?? ""))]));
    const takesKeys = (/** @type {Element} */ d) => isTypeable(d) && d.localName !== "select" && !d.hasAttribute("readonly") && hasBox(d);
    const holdsChoice = isTypeable(el) || roleOf(el) === "combobox" || selectWidgets(document.documentElement).has(el) || (attr(el, "aria-haspopup") === "listbox" && offered.get(el)?.has(textOf(el)) === true);
    const chosen = holdsChoice || chipsOf(el).length ? chosenTexts(el) : [];
    return {
      open: saysOpen(el) ?? popups.length > 0,
      multiple: chipsOf(el).length > 0 || options.some(isOneOfMany),
      offers: options.length > 0,
      holdsChoice,
      chosen: chosen.map((member) => memberNames(el, member)),
      showsOption: holdsChoice && chosen.some((text) => offered.get(el)?.has(fold(text))),
      chips: chipsOf(el).map((chip) => closerOf(chip)).map((closer) => (closer ? idOf(closer) : 0)),
      takesTags: chipsOf(el).length > 0 || [el, ...wrappersOf(el, 2)].some((a) => isCalled(a, /\b(tag|chip|token)s?\b/)) || /\btags?\b/i.test(calledBy(el) + " " + placeholderOf(el)),
      search: [...inside, el, ...descendants(el)].filter(takesKeys).map(idOf)[0] ?? 0,
      awaitsButton: inside.some((d) => roleOf(d) === "button" && hasBox(d) && /^(apply|ok|done|save|confirm)\b/i.test(nameOf(d))),
      inDialog: closest(el, isDialog) !== null,
    };
  },

  /** @param {{id: number}} q */
  openingSpot(q) {
    const el = elementOf(q.id);
    return el && openingSpot(el);
  },
};
