// Fields that are made of several elements: a widget in place of a hidden
// control, a row of boxes, chips beside an input, an editor.

/** A field that a person can use, and not one that only carries a widget's value to its form. @param {Element} el */
const isOpenField = (el) => isField(el) && hasBox(el) && !is(el, "[aria-hidden=true][tabindex='-1']");

/** The elements around el that hold no other field, from the nearest. @param {Element} el @param {number} most */
function wrappersOf(el, most) {
  const isRival = (/** @type {Element} */ d) => isOpenField(d) && !holds(el, d) && !holds(d, el) && !closest(d, isPopup);
  const all = [];
  for (let a = parentOf(el); a && all.length < most && !is(a, "form, main, body, tr") && !descendants(a).some(isRival); a = parentOf(a)) all.push(a);
  return all;
}

/** The widget that a page shows in place of a control that it hides, or null. @type {(native: Element) => Element | null} */
const widgetFor = memo("widget", (native) => {
  const shows = Math.min(rectOf(native).width, rectOf(native).height) > 2 && hasBox(native);
  if (shows || !is(native, "select, textarea, input:is([type=text], [type=hidden], :not([type]))")) return null;
  const isFree = (/** @type {Element} */ el) => hasBox(el) && !is(el, "select, label") && !ownLabelsOf(el);
  const beside = [native.nextElementSibling, native.previousElementSibling].filter((el) => el !== null).filter(isFree);
  const parts = beside.flatMap((el) => [el, ...descendants(el)]).filter(isFree);
  if (!(native instanceof HTMLSelectElement)) {
    const typeable = parts.filter(isTypeable);
    return typeable.length === 1 ? typeable[0] : null;
  }
  const opens = (/** @type {Element} */ el) => is(el, "[role=combobox], [aria-haspopup], [aria-expanded]");
  const chosen = [...native.selectedOptions].map((o) => o.label).filter(Boolean);
  const mirrors = (/** @type {Element} */ el) => chosen.length > 0 && chosen.every((label) => mentions(textOf(el), label)) && textOf(el).length < chosen.join().length * 2 + 20;
  const looksLikeOne = (/** @type {Element} */ el) => mirrors(el) || isCalled(el, /\b(select\d?|dropdown)\b/);
  const around = wrappersOf(native, 2).find((el) => is(el, "[role=combobox]"));
  return parts.find(opens) ?? around ?? beside.find((el) => looksLikeOne(el) && [el, ...descendants(el)].some((d) => isControl(d) || looksClickable(d))) ?? null;
});

/** The widgets that stand in for a select. */
const selectWidgets = memo("selectWidgets", (html) => new Set(descendants(html).filter((el) => el.localName === "select").map(widgetFor)));

/** The labels that the browser ties to nothing that shows, by the element that a person takes them for. */
const looseLabels = memo("looseLabels", (html) => {
  /** @type {Map<Element, HTMLLabelElement[]>} */
  const labels = new Map();
  for (const label of descendants(html).filter((el) => el instanceof HTMLLabelElement)) {
    const named = label.control ?? referredTo(label, "for")[0];
    if (!named) continue;
    const inner = label.control || roleOf(named) ? [] : descendants(named).filter(isOpenField);
    const el = widgetFor(named) ?? (label.control ? null : inner.length === 1 ? inner[0] : named);
    if (el) labels.set(el, [...(labels.get(el) ?? []), label]);
  }
  return labels;
});

/** @param {Element} el */
const hasEdge = (el) => parseFloat(styleOf(el).borderBottomWidth) > 0 || styleOf(el).boxShadow !== "none";

/** Whether el takes typing and offers a list. @param {Element} el */
const searchesList = (el) => isTypeable(el) && is(el, "[role=combobox], [aria-autocomplete]:not([aria-autocomplete=none])");

/** The box that is drawn around an input that offers a list and has no edge of its own, or null. @type {(el: Element) => Element | null} */
const drawnBoxOf = memo("drawnBox", (el) => {
  const box = searchesList(el) && !hasEdge(el) ? wrappersOf(el, 4).find(hasEdge) : null;
  return box && rectOf(box).height <= 120 && !box.querySelector("label, legend, h1, h2, h3, h4") ? box : null;
});

/** What is drawn where a field's own text would start: a placeholder or a chosen option. @type {(el: Element) => Element[]} */
const overlaidOn = memo("overlaid", (el) => {
  const place = rectOf(hasBox(el) ? el : (drawnBoxOf(el) ?? el));
  const around = wrappersOf(el, 3).findLast((a) => descendants(a).length <= 60);
  const labels = [...labelsOf(el), ...referredTo(el, "aria-labelledby")];
  const startsThere = (/** @type {Node} */ node) => {
    const { left, top, height } = placeOf(node);
    return Math.abs(left - place.left) <= 24 && top + height / 2 > place.top && top < Math.min(place.bottom, place.top + 40);
  };
  const isOwn = (/** @type {Element} */ d) => !holds(el, d) && !closest(d, (a) => labels.some((label) => label === a) || isPopup(a) || isChoice(a) || is(a, "label, legend"));
  const drawsThere = (/** @type {Element} */ d) => childrenOf(d).some((n) => n instanceof Text && n.data.trim() !== "" && startsThere(n));
  return around ? [around, ...descendants(around)].filter((d) => drawsThere(d) && isOwn(d) && textOf(d) !== "" && !isTransparent(d)) : [];
});

/** @param {Element} el */
const isPlaceholder = (el) => isCalled(el, /\bplaceholder\b/) || el.getAttributeNames().some((name) => /^data-.*placeholder$/.test(name) && /^(|true)$/.test(attr(el, name)));

/** The hint that an editor or a list draws for itself while it is empty. @param {Element} el */
function drawnPlaceholder(el) {
  if (searchesList(el)) return overlaidOn(el).filter(isPlaceholder).map(textOf).join(" ");
  if (!isEditor(el)) return "";
  const first = [el, ...descendants(el).slice(0, 4)];
  const declared = first.map((d) => attr(d, "data-placeholder") || attr(d, "placeholder")).find(Boolean);
  return declared ?? (typedValue(el) ? "" : textOf(el) || overlaidOn(el).map(textOf).join(" "));
}

/** What has been typed into a field. An empty editor may draw a placeholder as if it were text. @param {Element} el */
function typedValue(el) {
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
  const skip = (/** @type {Element} */ d) => isChoice(d) || (attr(d, "contenteditable") === "false" && (isPlaceholder(d) || positionOf(d) === "absolute"));
  return fold(el.textContent ?? "") && fold(visibleText(el, { skip }));
}

/** Whether el is a small field for one part of a code or a date. @param {Element} el */
function isBox(el) {
  if (!(el instanceof HTMLInputElement)) return roleOf(el) === "spinbutton";
  return isTypeable(el) && el.type !== "range" && ((el.maxLength > 0 && el.maxLength <= 4) || rectOf(el).width <= 80);
}

/** The boxes that el holds, if it has several and no other field. @type {(el: Element) => Element[]} */
const boxesIn = memo("boxes", (el) => {
  const fields = descendants(el).length <= 100 ? descendants(el).filter(isOpenField) : [];
  return fields.length > 1 && fields.every(isBox) ? fields : [];
});

/** Whether el is a named row of boxes, which a person takes for one field. @param {Element} el */
const isBoxedField = (el) => (isGroup(el) || (!roleOf(el) && (labelsOf(el).length > 0 || is(el, "[aria-label], [aria-labelledby]")))) && boxesIn(el).length > 0;

/** The row of boxes that el is, or that it starts as the box for a code's first character. @param {Element} el */
function boxedFieldAt(el) {
  if (!isTypeable(el)) return isBoxedField(el) ? el : null;
  const row = isBox(el) ? parentOf(wrappersOf(el, 3).at(-1) ?? el) : null;
  const boxes = row ? boxesIn(row) : [];
  return boxes[0] === el && boxes.length > 2 && boxes.slice(1).every((box) => is(box, "[maxlength='1'], [size='1']")) ? row : null;
}

/** What a row of boxes holds, with the marks that stand between them. @param {Element} el */
function boxesValue(el) {
  const boxes = boxesIn(el);
  const values = boxes.map(typedValue);
  if (boxes[0] instanceof HTMLInputElement) return values.join(values.every((value) => value.length <= 1) ? "" : " ").trim();
  const filled = values.filter((value) => /\d|^[ap]\.?m\.?$/i.test(value));
  const line = closest(boxes[0], (a) => holds(a, boxes[boxes.length - 1])) ?? el;
  return filled.length === values.length ? fold(line.textContent ?? "") : filled.join(" ");
}

const CLOSES = /^(close|remove|delete|dismiss|clear|deselect|unselect)\b|^[×✕✖✗⨯x]$/i;

/** The part of a chip, a toast or a dialog that takes it away, or null. @type {(el: Element) => Element | null} */
const closerOf = memo("closer", (el) => {
  const parts = descendants(el).filter((d) => hasBox(d) && !isField(d));
  const isMark = (/** @type {Element} */ d) => !hasLetterOrDigit(textOf(d));
  const isSaid = (/** @type {Element} */ d) => [attr(d, "aria-label"), attr(d, "title"), hasControlRole(d) || textOf(d).length === 1 ? textOf(d) : ""].some((name) => CLOSES.test(name));
  return parts.find((d) => isSaid(d) || (isMark(d) && isCalled(d, /\b(close|remove|delete|dismiss|times|xmark)\b/))) ?? null;
});

/** A chip's words. @param {Element} chip */
const chipText = (chip) => fold(visibleText(chip, { skip: (d) => d === closerOf(chip) }).replace(/^[×✕✖]|[×✕✖]\s*$/g, ""));

/** Whether el is one small thing with words on it, and not a row of things. @param {Element} el */
const isChipSized = (el) =>
  (el.textContent ?? "").length <= 80 && descendants(el).length <= 12 && hasBox(el) && rectOf(el).height <= 56 && !isField(el) && !descendants(el).some(isOpenField) && chipText(el) !== "";

/** Whether el is a chip or a tag: it is called so, or it is small and has its own cross. @type {(el: Element) => boolean} */
const isChip = memo("chip", (el) => {
  if (!isChipSized(el) || descendants(el).some(isChip)) return false;
  const closer = closerOf(el);
  return [...el.classList].some((name) => /\b(chip|tag|token|pill)( root)?$/.test(wordsOf(name))) || (closer !== null && textOf(closer).length <= 1 && !isRow(el));
});

/** The chips that show what a field has been given. Those after an input may be mere suggestions, unless they can be removed. @type {(el: Element) => Element[]} */
const chipsOf = memo("chips", (el) => {
  const around = isTypeable(el) ? (drawnBoxOf(el) ?? wrappersOf(el, 3).findLast((a) => descendants(a).length <= 300)) : el;
  const belongs = (/** @type {Element} */ d) => {
    const leads = around === el || el.compareDocumentPosition(d) === Node.DOCUMENT_POSITION_PRECEDING;
    const standsAsOne = leads && searchesList(el) && is(d, ":not(button, a)[role=button]") && isChipSized(d);
    return (isChip(d) && (leads || closerOf(d) !== null)) || standsAsOne;
  };
  const isApart = (/** @type {Element} */ d) => closest(d, (a) => a === around || isPopup(a) || isNotice(a)) !== around;
  return around ? innermost(descendants(around).filter((d) => belongs(d) && !isApart(d))) : [];
});

/** What a list shows to be chosen, leaving aside what is being typed into it. @param {Element} el */
function chosenTexts(el) {
  if (chipsOf(el).length) return chipsOf(el).map(chipText);
  if (isTypeable(el)) return searchesList(el) ? overlaidOn(el).filter((d) => !isPlaceholder(d)).map(textOf) : [];
  const text = isPlaceholder(el) ? "" : fold(visibleText(el, { skip: (d) => isChoice(d) || isPlaceholder(d) || d === closerOf(el) }).replace(/[▲-▿⌄]/g, ""));
  return !text ? [] : isOneOption(el, text) ? [text] : text.split(/, /);
}

/** @type {WeakMap<Element, Set<string>>} The options that each list has been seen to offer. */
const offered = new WeakMap();

/** Whether a text that has commas is known to be one option's, as "Smith, Jo" may be. @param {Element} el @param {string} text */
function isOneOption(el, text) {
  if (!text.includes(", ") || offered.get(el)?.has(text)) return true;
  const carriers = wrappersOf(el, 1).flatMap(descendants).filter((d) => d instanceof HTMLInputElement && d.value !== "" && !isOpenField(d));
  if (carriers.some((input) => !/,\S/.test(typedValue(input)))) return true;
  return descendants(document.documentElement).some((d) => roleOf(d) === "option" && fold(d.textContent ?? "") === text);
}

/** Each thing that is chosen in a list, a group or a field for tags; or null if el is none of those. @param {Element} el @returns {string[] | null} */
function chosenIn(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((o) => fold(o.label));
  const onlySearches = () => searchesList(el) && saysOpen(el) === true && namedPopups(el).some((popup) => !mentions(textOf(popup), typedValue(el)));
  if (isTypeable(el)) return chipsOf(el).length || !typedValue(el) || onlySearches() ? chosenTexts(el) : [typedValue(el)];
  if (roleOf(el) === "listbox") return descendants(el).filter((d) => isChoice(d) && stateOf(d, "selected")).map(textOf);
  if (isDropdown(el)) return chosenTexts(el);
  const ticks = descendants(el).filter(isTickable);
  return ticks.length ? ticks.filter((d) => stateOf(d, "checked")).map((d) => nameOf(d) || nearbyLabel(d)) : null;
}

/**
 * All that what is chosen in a list is called: itself, and its name without a caption, a price or a note, unless that is another option's.
 * @param {Element} list @param {string} member
 */
function memberNames(list, member) {
  const others = list instanceof HTMLSelectElement ? [...list.options].map((o) => fold(o.label)) : [...(offered.get(list) ?? [])];
  const short = [...optionNames(member), ...[/^[^:]+: (.+)$/, /^(.+?) \(.*\)$/].flatMap((form) => form.exec(member)?.[1] ?? [])];
  return [member, ...short.filter((name) => !others.includes(member) || !others.includes(name))];
}

/** The ways in which a browser shows the value of a field for a date or a time. @param {Element} el */
function shownMoments(el) {
  const { type, value } = /** @type {HTMLInputElement} */ (el);
  const iso = { date: `${value}T00:00Z`, time: `2000-01-01T${value}Z`, "datetime-local": `${value}Z` }[type];
  if (!iso || !value) return [];
  return /** @type {const} */ (["2-digit", "numeric"]).flatMap((digits) => {
    const day = type === "time" ? {} : { day: digits, month: digits, year: /** @type {const} */ ("numeric") };
    const hour = type === "date" ? {} : { hour: digits, minute: /** @type {const} */ ("2-digit") };
    const text = fold(new Date(iso).toLocaleString(navigator.language, { ...day, ...hour, timeZone: "UTC" }));
    return [text, text.replace(/ (?=[AP]M$)/i, ""), text.replace(",", "")];
  });
}

/** What a field holds, and then the other ways in which it shows that. @param {Element} el */
function valueReadings(el) {
  const value = valueOf(el);
  if (value === null) return [];
  const chips = isTypeable(el) && !searchesList(el) ? chipsOf(el).map(chipText).join(", ") : "";
  const chosen = isDropdown(el) && !(isTypeable(el) && typedValue(el)) ? chosenIn(el) : null;
  const others = [...(chosen?.length === 1 ? memberNames(el, chosen[0]) : []), attr(el, "aria-valuetext"), chips, isBoxedField(el) ? value.replaceAll(" ", "") : "", ...shownMoments(el)];
  return [value, ...others.filter(Boolean)];
}

/** The fields in el that show and take a text. @param {Element} el */
const shownFieldsIn = (el) => descendants(el).filter((d) => isTypeable(d) && isVisible(d));

/** What Go needs to know to give el a value. @param {Element} el */
function entryFacts(el) {
  const row = boxedFieldAt(el);
  const parts = is(el, "input[type^=date]") ? new Intl.DateTimeFormat(navigator.language).formatToParts(0).filter((part) => part.type !== "literal") : [];
  return {
    heedsKeys: heedsKeys(el),
    onlyPicks: searchesList(el) && el.hasAttribute("readonly") && attr(el, "aria-haspopup") !== "dialog",
    row: row ? idOf(row) : 0,
    boxes: row ? boxesIn(row).map((box) => ({ id: idOf(box), name: calledBy(box), filled: box instanceof HTMLInputElement && box.value !== "" })) : [],
    dateOrder: parts.map((part) => part.type[0]).join(""),
  };
}
