// Roles and states: what an element is, and how it stands.

/** @type {Record<string, string>} */
const TAG_ROLES = {
  article: "article", aside: "complementary", button: "button", details: "group", dialog: "dialog",
  fieldset: "group", figure: "figure", form: "form", h1: "heading", h2: "heading", h3: "heading",
  h4: "heading", h5: "heading", h6: "heading", hr: "separator", iframe: "iframe", frame: "iframe",
  img: "img", li: "listitem", main: "main", menu: "list", meter: "meter", nav: "navigation", ol: "list",
  option: "option", output: "status", p: "paragraph", progress: "progressbar", search: "search",
  section: "region", summary: "button", table: "table", td: "cell", textarea: "textbox", tr: "row", ul: "list",
};

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  button: "button", checkbox: "checkbox", file: "button", hidden: "", image: "button", number: "spinbutton",
  radio: "radio", range: "slider", reset: "button", search: "searchbox", submit: "button",
};

const roleOf = memo("role", (el) => {
  const explicit = el.hasAttribute("role") ? attr(el, "role").trim().split(/\s+/)[0] : "";
  if (explicit && !["none", "presentation", "generic"].includes(explicit)) return explicit === "image" ? "img" : explicit;
  if (el instanceof HTMLInputElement) return INPUT_ROLES[el.type] ?? (el.list ? "combobox" : "textbox");
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? "listbox" : "combobox";
  if (el.hasAttribute("contenteditable") && !is(el, "[contenteditable=false]")) return "textbox";
  if ((el.localName === "a" || el.localName === "area") && el.hasAttribute("href")) return "link";
  if (el.localName === "button") return "button"; // what takes the focus cannot be mere presentation
  if (explicit) return "";
  if (el.localName === "th") return headsColumn(el) ? "columnheader" : "rowheader";
  if ((el.localName === "header" || el.localName === "footer") && !el.parentElement?.closest("article, aside, main, nav, section")) {
    return el.localName === "header" ? "banner" : "contentinfo";
  }
  return TAG_ROLES[el.localName] ?? "";
});

/** Whether a th heads a column. A row of headers may start with an empty corner. @param {Element} th */
function headsColumn(th) {
  if (/^(row|col)/.test(attr(th, "scope"))) return attr(th, "scope").startsWith("col");
  const row = th.parentElement;
  if (!row || th.closest("thead") || !row.querySelector(":scope > td")) return true;
  return !row.previousElementSibling && elementsIn(row).every((cell, i) => cell.localName === "th" || (i === 0 && !cell.textContent?.trim()));
}

/** Makes a test for any of some roles. @param {string} roles */
function anyRole(roles) {
  const set = new Set(roles.split(" "));
  return (/** @type {Element} */ el) => set.has(roleOf(el));
}

const isTickable = anyRole("checkbox radio switch menuitemcheckbox menuitemradio");
const isChoice = anyRole("option menuitem menuitemradio menuitemcheckbox treeitem radio tab");
const isCell = anyRole("cell gridcell rowheader columnheader");
const isTable = anyRole("table grid treegrid");
const isDialog = anyRole("dialog alertdialog");
const hasFieldRole = anyRole("textbox searchbox spinbutton combobox listbox slider");
const hasControlRole = anyRole("button link");
const isNamedByText = anyRole(
  "button link heading cell gridcell rowheader columnheader checkbox radio switch option menuitem menuitemradio menuitemcheckbox treeitem tab tooltip",
);

/** @param {Element} el */
const isFileInput = (el) => el.localName === "input" && is(el, "[type=file]");
/** @param {Element} el */
const isField = (el) => hasFieldRole(el) || isTickable(el) || isFileInput(el);
/** @param {Element} el */
const isControl = (el) => hasControlRole(el) || isField(el) || isChoice(el);
/** @param {Element} el */
const isTypeable = (el) => hasFieldRole(el) && is(el, "input, textarea, [contenteditable]");

/** Whether an element without a role still looks as if it could be clicked. @param {Element} el */
function looksClickable(el) {
  if (is(el, "a, [tabindex]:not([tabindex='-1'])") || /** @type {HTMLElement} */ (el).onclick) return (el.textContent ?? "").length < 1000 && !isAppRoot(el);
  const parent = parentOf(el);
  return styleOf(el).cursor === "pointer" && parent !== null && styleOf(parent).cursor !== "pointer";
}

/** @param {Element} el */
const isDropdown = (el) =>
  ["combobox", "listbox"].includes(roleOf(el)) ||
  selectWidgets(document.documentElement).has(el) ||
  is(el, "[aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])") ||
  (!isField(el) && isCalled(el, /\b(dropdown|select|combobox)\b(?! (menu|item|option|list|label|icon))/));

/** What a field holds; for a list of options, the chosen ones' labels. @param {Element} el @returns {string | null} */
function valueOf(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((o) => o.label).join(", ");
  if (el instanceof HTMLInputElement && el.type === "file") return [...(el.files ?? [])].map((f) => f.name).join(", ");
  if (isTickable(el)) return null;
  if (searchesList(el)) return typedValue(el) || chosenTexts(el).join(", ");
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement || isEditor(el)) return typedValue(el);
  if (el instanceof HTMLProgressElement || el instanceof HTMLMeterElement) return String(el.value);
  if (roleOf(el) === "progressbar" && /^\d+ ?%$/.test(textOf(el)) && /^(100|)$/.test(attr(el, "aria-valuemax")) && !(Math.abs(parseFloat(textOf(el)) - Number(attr(el, "aria-valuenow"))) < 1)) return String(parseFloat(textOf(el)));
  if (el.hasAttribute("aria-valuenow")) return attr(el, "aria-valuenow");
  if (isBoxedField(el)) return boxesValue(el);
  const radios = descendants(el).filter((d) => roleOf(d) === "radio");
  if (radios.length) return radios.filter((r) => stateOf(r, "checked")).map((r) => nameOf(r) || nearbyLabel(r)).join(", ");
  if (roleOf(el) === "listbox" || (isGroup(el) && descendants(el).some(isTickable))) return chosenIn(el)?.join(", ") ?? null;
  if (isDropdown(el)) return chosenTexts(el).join(", ") || fold(visibleText(el, { skip: isChoice }));
  return hasFieldRole(el) || el.localName === "output" ? textOf(el) : null;
}

/** The focused element, through shadow roots. */
function focused() {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  return el;
}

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
      if (isStalled(el)) return null;
      if (el instanceof HTMLSelectElement && (el.value === "" || (el.selectedIndex === 0 && /^\W*(select|choose|pick|please)\b|^-+$/i.test(el.options[0].label)))) return true; // at its placeholder
      if (isTable(el)) return !rowsOf(el).some(([row]) => isBodyRow(row) && hasBox(row) && !isFiller(row));
      if (roleOf(el) === "list" && elementsIn(el).some((item) => hasBox(item) && !textOf(item) && (hasPicture(item) || isCalled(item, /skeleton|shimmer/)))) return elementsIn(el).some(hasPicture) ? false : null;
      if (!isField(el) && !showsMoreThan(el, 200) && descendants(el).some(anyRole("heading")) && SAYS_EMPTY.test(fold(visibleText(el, { skip: (d) => roleOf(d) === "heading" || isControl(d) })))) return true;
      if (roleOf(el) === "list" && textOf(el) && !hasOwnText(el)) return elementsIn(el).every((item) => !hasBox(item) || (isFiller(item) && !SAYS_LOADING.test(textOf(item))));
      if (roleOf(el) === "combobox" && el.localName !== "select") return chosenIn(el)?.length === 0;
      return isTickable(el) ? null : (valueOf(el) ?? textOf(el).replace(/^[-–—]+$/, "")) === "" && !descendants(el).some((d) => (roleOf(d) === "img" || (!isField(el) && is(d, ":is(li, dd) :is(svg, canvas, video):not(a *, button *)"))) && hasBox(d));
  }
  return null;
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

/** @type {WeakSet<EventTarget>} The fields that the browser has refused. */
const refusedFields = new WeakSet();

function watchValidation() {
  let asking = false; // a script that only asks sets off the same event, and shows nothing
  for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    const native = prototype.checkValidity;
    prototype.checkValidity = function checkValidity() {
      asking = true;
      try {
        return native.call(this);
      } finally {
        asking = false;
      }
    };
  }
  addEventListener("invalid", (event) => !asking && event.target && refusedFields.add(event.target), true);
}

/** A field, and the wrappers that hold no other. @param {Element} el */
function withWrappers(el) {
  const all = [el];
  const isOwn = (/** @type {Element} */ a) => !is(a, "form, main, body") && !descendants(a).some((d) => d !== el && isField(d));
  for (let a = parentOf(el); a && all.length < 4 && isOwn(a); a = parentOf(a)) all.push(a);
  return all;
}

/** Whether a field, or the box that is drawn for it, has a strong red edge that is neither the page's style nor the mark of the focus. @param {Element} el */
function hasRedRim(el) {
  const isRed = (/** @type {string} */ color) => namesOfColor(color).includes("red") && mixed(color)[0] - mixed(color)[1] > 80;
  const edgesOf = (/** @type {CSSStyleDeclaration} */ style) => [
    ...(parseFloat(style.borderBottomWidth) > 0 ? [style.borderBottomColor] : []),
    ...(style.outlineStyle === "solid" ? [style.outlineColor] : []),
    ...[...style.boxShadow.matchAll(/(\w+\([^)]*\)) 0px 0px 0px [1-4]px/g)].map((ring) => ring[1]),
  ];
  const boxOf = (/** @type {Element} */ field) => withWrappers(field).find((a) => rectOf(a).height < rectOf(field).height + 32 && hasEdge(a));
  const isRimmed = (/** @type {Element} */ field) => [boxOf(field)].some((box) => box && edgesOf(styleOf(box)).some(isRed));
  if (!hasFieldRole(el) || !isRimmed(el)) return false;
  const wasRestyled = past.changed.has(boxOf(el) ?? el) && !(el === focused() && el === actedOn);
  return wasRestyled || (el !== focused() && descendants(el.closest("form") ?? document.body).some((other) => isTypeable(other) && boxOf(other) && !isRimmed(other)));
}

/** Whether a note that lies beside a field is about another: it names that one, or stands just before it and that is marked. @param {Element} note @param {Element} field */
function isOfAnother(note, field) {
  const names = (/** @type {Element} */ el) => bare(calledBy(el)) !== "" && mentions(textOf(note), bare(calledBy(el)));
  const others = descendants(closest(field, (a) => is(a, "form, body")) ?? field).filter((el) => el !== field && isField(el));
  const next = note.nextElementSibling;
  const leadsTo = (/** @type {Element} */ el) => next !== null && holds(next, el) && attr(el, "aria-invalid") === "true";
  return !holds(withWrappers(field).at(-1) ?? field, note) && !names(field) && others.some((el) => names(el) || leadsTo(el));
}

/**
 * Whether the app or the browser has told the user that a field is invalid.
 * It is null for a wrong value of which nothing has been said: that is not valid either.
 * @param {Element} el
 */
function isMarkedInvalid(el) {
  if (!["", "false"].includes(attr(el, "aria-invalid"))) return true;
  const isError = (/** @type {Element} */ note) => {
    if (isControl(note) || !hasLetter(textOf(note)) || isCalled(note, /\b(valid|success)\b(?! (error|feedback))/) || /^(network|server) error\b|\bsession\b/i.test(textOf(note))) return false;
    const objects = COMPLAINS.test(textOf(note)) || /\b(enter|choose|select|valid|please)\b/i.test(textOf(note)) || hasAppeared(note) || (activity.acted === 0 && !/\bwill\b/.test(textOf(note)));
    return (isCalled(note, /\b(error|errorlist|invalid)\b/) || (objects && (isCalled(note, /\bdanger\b/) || errorGradeWithin(note) > 0))) && !isOfAnother(note, el);
  };
  const own = withWrappers(el);
  const below = own.flatMap((a) => a.nextElementSibling ?? []).filter((next) => !isField(next) && !descendants(next).some(isField) && !/\btry again\b/i.test(textOf(next)));
  const notes = [...[...referredTo(el, "aria-describedby"), ...below, ...(isField(el) ? notesOf(el) : [])].filter(isError), ...referredTo(el, "aria-errormessage")];
  if (notes.some((note) => isVisible(note) && textOf(note))) return true;
  const marks = own.flatMap((a) => [...a.classList]).filter((c) => /(^|[-_])(invalid|errors?)$/.test(c) && !/:|(^|[-_])(no|hide)[-_]/.test(c));
  if (marks.length && !isCalled(el, /\b(untouched|pristine)\b/)) return true;
  if (hasRedRim(el)) return true;
  const above = own[own.length - 1].previousElementSibling;
  const isFirst = () => descendants(closest(el, (a) => is(a, "form, body")) ?? el).find(isOpenField) === el;
  if (above && roleOf(above) === "list" && isError(above) && isVisible(above) && isFirst()) return null; // it may be about the whole form
  const longerNames = () => descendants(document.body).filter(isField).map((other) => bare(calledBy(other))).filter((name) => name.length > bare(calledBy(el)).length);
  const isNamedIn = (/** @type {Element} */ summary) =>
    errorGrade(summary) === 2 && isVisible(summary) && mentions(longerNames().reduce((text, name) => text.replaceAll(name, ""), textOf(summary).toLowerCase()), bare(calledBy(el)));
  if (descendants(document.body).some((a) => roleOf(a) === "list" && isNotice(parentOf(a) ?? a) && isNamedIn(parentOf(a) ?? a))) return true;
  if (!is(el, ":invalid")) return false;
  // A reset only takes the browser's own mark away.
  const draws = (/** @type {CSSStyleDeclaration} */ style) => [...style].some((name) => !/^(none|initial|0(px)?)$/.test(style.getPropertyValue(name)));
  const styles = (/** @type {CSSStyleRule} */ rule) =>
    /:(user-)?invalid/.test(rule.selectorText) && !rule.selectorText.includes("&") && draws(rule.style) && is(el, `:is(${rule.selectorText})`);
  if (refusedFields.has(el) || styleRulesOf(styleHostOf(el))?.some(styles)) return true;
  return valueOf(el) ? null : false;
}
