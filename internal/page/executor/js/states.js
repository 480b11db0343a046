// How an element stands: checked, selected, disabled, empty and the like.

/**
 * Whether el is in a state, or null if the state has no meaning for it: a
 * paragraph is neither checked nor unchecked.
 * @param {Element} el @param {string} state
 * @returns {boolean | null}
 */
function stateOf(el, state) {
  const input = /** @type {HTMLInputElement} */ (el);
  /** @param {string} name */
  const aria = (name) => (el.hasAttribute("aria-" + name) ? !["false", "undefined", "null", ""].includes(attr(el, "aria-" + name)) : null);
  switch (state) {
    case "checked": {
      if (is(el, "input[type=checkbox], input[type=radio]")) return input.checked && input.indeterminate ? null : input.checked;
      if (el.hasAttribute("aria-checked") || isTickable(el)) return attr(el, "aria-checked") === "mixed" ? null : attr(el, "aria-checked") === "true";
      const inner = descendants(el).filter(isTickable);
      return inner.length === 1 ? stateOf(inner[0], state) : aria("pressed");
    }
    case "selected":
      if (el instanceof HTMLOptionElement) return el.selected;
      if (["tab", "link"].includes(roleOf(el)) && rowMarksCurrent(el)) return isMarkedCurrent(el); // as it is drawn
      if (aria("selected") === false && isMarkedCurrent(el)) return null;
      if (roleOf(el) === "link" && !el.closest("[aria-current]") && parentOf(withItem(el).at(-1) ?? el)?.querySelector(":scope > [aria-current=page], :scope > li > [aria-current=page]")) return false;
      return aria("selected") ?? aria("current") ?? stateOf(el, "checked") ?? (isMarkedCurrent(el) || (isChoice(el) || rowMarksCurrent(el) ? false : null));
    case "disabled":
      if (closest(el, (a) => attr(a, "aria-disabled") === "true") || is(el, ":disabled")) return true;
      if (!isControl(el) && !is(el, "fieldset") && !looksClickable(el)) return withItem(el).some((a) => a.classList.contains("disabled")) || null;
      return withItem(el).some((a) => [...a.classList].some((name) => /^(|is-|[\w-]+--|[\w-]*(btn|button|link|item)-)disabled$/.test(name))) || is(el, "a[disabled]:not([disabled=false])") || (ignoresPointer(el) && !barrierOf(el));
    case "enabled": {
      const disabled = stateOf(el, "disabled");
      return disabled === null ? null : !disabled && !obstacle(el);
    }
    case "focused":
      return focused() === el;
    case "readonly":
      return isField(el) ? is(el, "[readonly]:not(select, [type=checkbox], [type=radio], [type=range], [type=file])") || aria("readonly") === true : null;
    case "editable":
      return isField(el) ? !stateOf(el, "readonly") && stateOf(el, "enabled") : null;
    case "required":
      return isField(el) ? input.required === true || aria("required") === true || /\*$/.test(nearbyLabel(el)) || labelsOf(el).some((label) => /^\*|(\*|(?<!not)[( ]required\)?) ?:?$/i.test(textOf(label)) || textOfNode(label.nextElementSibling) === "*") : null;
    case "invalid":
      return isField(el) || isBoxedField(el) || roleOf(el) === "radiogroup" ? isMarkedInvalid(el) : null;
    case "expanded": {
      const details = el.localName === "summary" ? el.parentElement : el;
      const panels = isField(el) ? [] : referredTo(el, "aria-controls");
      const isShut = (/** @type {Element} */ panel) => displayOf(panel) === "none" || (!linesOf(panel).trim() && Boolean(panel.textContent?.trim()));
      const isOpen = (/** @type {Element} */ panel) => textOf(panel) !== "" && panel.scrollHeight <= panel.clientHeight && closest(el, anyRole("heading")) !== null;
      if (panels.length && panels.every(aria("expanded") ? isShut : isOpen)) return null; // it only says so
      return details instanceof HTMLDetailsElement ? details.open : aria("expanded");
    }
    case "ascending":
    case "descending": {
      const header = closest(el, (a) => roleOf(a) === "columnheader");
      const marksOrder = header && (tableOf(header) ?? header).querySelector("[aria-sort]") !== null;
      return marksOrder ? attr(header, "aria-sort") === state : null;
    }
    case "pressed":
      return aria("pressed");
    case "empty":
      return isEmpty(el);
  }
  return null;
}

/** Whether el holds nothing, or null if it is yet to be filled or cannot be. @param {Element} el */
function isEmpty(el) {
  if (isStalled(el)) return null;
  if (el instanceof HTMLSelectElement && (el.value === "" || (el.selectedIndex === 0 && /^\W*(select|choose|pick|please)\b|^-+$/i.test(el.options[0].label)))) return true; // at its placeholder
  if (isTable(el)) return !rowsOf(el).some(([row]) => isBodyRow(row) && hasBox(row) && !isFiller(row));
  if (roleOf(el) === "list" && elementsIn(el).some((item) => hasBox(item) && !textOf(item) && (hasPicture(item) || isSkeleton(item)))) return elementsIn(el).some(hasPicture) ? false : null;
  if (!isField(el) && !showsMoreThan(el, 200) && descendants(el).some(anyRole("heading")) && SAYS_EMPTY.test(fold(visibleText(el, { skip: (d) => roleOf(d) === "heading" || isControl(d) })))) return true;
  if (roleOf(el) === "list" && textOf(el) && !hasOwnText(el)) return elementsIn(el).every((item) => !hasBox(item) || (isFiller(item) && !SAYS_LOADING.test(textOf(item))));
  if (roleOf(el) === "combobox" && el.localName !== "select") return chosenIn(el)?.length === 0;
  return isTickable(el) ? null : (valueOf(el) ?? textOf(el).replace(/^[-–—]+$/, "")) === "" && !descendants(el).some((d) => (roleOf(d) === "img" || (!isField(el) && is(d, ":is(li, dd) :is(svg, canvas, video):not(a *, button *)"))) && hasBox(d));
}

/** A control, and the list item that holds nothing else. @param {Element} el */
const withItem = (el) => (el.parentElement?.localName === "li" && el.parentElement.childElementCount === 1 ? [el, el.parentElement] : [el]);

/** Whether el is marked as the present one by its class. Of a row or a card, "active" may be its status. @param {Element} el */
function isMarkedCurrent(el) {
  const leads = anyRole("tab link button menuitem")(el) || isCalled(el, /\btab(s|links?)?\b/);
  const mark = leads ? /(^|is-|tab-|link-|item-|--|[a-z]_)(active|selected|current)($|__)|^(tab|link)Active$|^current[-_](menu|page)[-_]item$/ : /(^|is-|--)selected$/;
  return withItem(el).some((a) => [...a.classList].some((name) => mark.test(name)) || (leads && attr(a, "data-active") === "true"));
}

/** Whether one tab of el's row is so marked. @param {Element} el */
function rowMarksCurrent(el) {
  const row = closest(el, anyRole("tablist"));
  return descendants(row ?? parentOf(withItem(el).at(-1) ?? el) ?? el).filter((tab) => roleOf(tab) === roleOf(el) && isMarkedCurrent(tab)).length === 1;
}

/** Whether clicks go through a button or a link. A field may have a label or a wrapper that takes them. @param {Element} el */
const ignoresPointer = (el) => !isField(el) && styleOf(el).pointerEvents === "none";
