// Roles, names and states: what an element is and what people call it.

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
  const explicit = attr(el, "role").trim().split(/\s+/)[0];
  if (explicit && !["none", "presentation", "generic"].includes(explicit)) return explicit === "image" ? "img" : explicit;
  if (el instanceof HTMLInputElement) return INPUT_ROLES[el.type] ?? (el.list ? "combobox" : "textbox");
  if (el instanceof HTMLSelectElement) return el.multiple || el.size > 1 ? "listbox" : "combobox";
  if (is(el, "[contenteditable]:not([contenteditable=false])")) return "textbox";
  if (is(el, "a[href], area[href]")) return "link";
  if (explicit) return "";
  if (el.localName === "th") return el.parentElement?.querySelector("td") && !el.closest("thead") ? "rowheader" : "columnheader";
  if (is(el, "header, footer") && !el.parentElement?.closest("article, aside, main, nav, section")) {
    return el.localName === "header" ? "banner" : "contentinfo";
  }
  return TAG_ROLES[el.localName] ?? "";
});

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
const isFileInput = (el) => is(el, "input[type=file]");
/** @param {Element} el */
const isField = (el) => hasFieldRole(el) || isTickable(el) || isFileInput(el);
/** @param {Element} el */
const isControl = (el) => hasControlRole(el) || isField(el) || isChoice(el);
/** @param {Element} el */
const isTypeable = (el) => hasFieldRole(el) && is(el, "input, textarea, [contenteditable]");

/** The words of an identifier: "basketBadge" and "basket-badge" give "basket badge". @param {string} id */
const wordsOf = (id) => id.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_.:[\]\s]+/g, " ").trim().toLowerCase();

/** Whether the class or id says what an element is. @param {Element} el @param {RegExp} words */
const isCalled = (el, words) => words.test(wordsOf(attr(el, "class") + " " + attr(el, "id")));

/** Whether an element without a role still looks as if it could be clicked. @param {Element} el */
function looksClickable(el) {
  if (is(el, "a, [onclick], [tabindex]:not([tabindex='-1'])")) return true;
  const parent = parentOf(el);
  return styleOf(el).cursor === "pointer" && parent !== null && styleOf(parent).cursor !== "pointer";
}

/** @param {Element} el */
const isDropdown = (el) =>
  ["combobox", "listbox"].includes(roleOf(el)) ||
  is(el, "[aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])") ||
  (!isField(el) && isCalled(el, /\b(dropdown|select|combobox)\b(?! (menu|item|option|list|label|icon))/));

/**
 * The text that el gives to a name, screen-reader text and alt included.
 * @param {Element} el @param {(el: Element) => boolean} skip
 * @returns {string}
 */
function spokenText(el, skip) {
  let text = "";
  for (const child of childrenOf(el)) {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || UNSEEN.has(child.localName) || skip(child)) continue;
    const style = styleOf(child);
    if (style.display === "none" || style.visibility !== "visible" || attr(child, "aria-hidden") === "true") continue;
    const said = attr(child, "aria-label") || attr(child, "alt");
    const gap = said ? " " : gapAround(child);
    text += gap + (said || spokenText(child, skip)) + gap;
  }
  return text;
}

/** A badge that holds just a number, as in "Issues 12". @param {Element} el */
const isCounter = (el) => /^\s*\d[\d.,]*[k+]?\s*$/.test(el.textContent ?? "");

/** @param {Element} el @param {(el: Element) => boolean} skip */
function accessibleName(el, skip) {
  const root = /** @type {Document} */ (el.getRootNode());
  /** @param {Iterable<Element | null>} sources */
  const from = (sources) => fold([...sources].map((s) => (s ? spokenText(s, (c) => hasFieldRole(c) || skip(c)) : "")).join(" "));
  const ids = attr(el, "aria-labelledby").split(/\s+/).filter(Boolean);
  return (
    from(ids.map((id) => root.getElementById?.(id))) ||
    fold(attr(el, "aria-label")) ||
    from(labelsOf(el)) ||
    (is(el, "input[type=submit], input[type=button], input[type=reset]") ? fold(attr(el, "value") || attr(el, "type")) : "") ||
    fold(attr(el, "alt")) ||
    (is(el, "fieldset, table, figure, svg") ? from([el.querySelector(":scope > :is(legend, caption, figcaption, title)")]) : "") ||
    (isNamedByText(el) ? from([el]) : "")
  );
}

const nameOf = memo("name", (el) => accessibleName(el, () => false));

/** Drops a counter in brackets. @param {string} name */
const uncounted = (name) => fold(name.replace(/[([]\s*\d[\d.,]*\+?\s*[)\]]/g, " "));

/** The name without its counters, so that "Cart (3)" is still "Cart (4)". */
const steadyName = memo("steady", (el) => {
  const name = nameOf(el);
  const steady = /\d/.test(name) ? uncounted(accessibleName(el, isCounter)) : name;
  return /\p{L}/u.test(steady) ? steady : name;
});

/** The text beside a field that a person takes for its label, though the markup does not say so. */
const nearbyLabel = memo("nearby", (el) => {
  if (!isField(el) && !isDropdown(el)) return "";
  const sides = isTickable(el) ? ["nextSibling", "previousSibling"] : ["previousSibling"];
  /** @type {Element | null} */
  let at = el;
  for (let depth = 0; at && depth < 3; depth++) {
    for (const side of /** @type {"nextSibling"[]} */ (sides)) {
      for (let n = at[side]; n; n = n[side]) {
        if (n instanceof Element && [n, ...descendants(n)].some((d) => (isField(d) || roleOf(d) === "button") && hasBox(d))) break;
        const owner = n instanceof HTMLLabelElement ? n.control : null;
        if (owner && owner !== el && hasBox(owner) && !holds(el, owner)) break;
        const text = n instanceof Element ? textOf(n) : n instanceof Text ? fold(n.data) : "";
        if (/[\p{L}\p{N}]/u.test(text)) return text.length <= 120 ? text : "";
      }
    }
    at = parentOf(at);
    if (at && descendants(at).some((d) => !holds(el, d) && isField(d) && hasBox(d))) break;
  }
  return "";
});

/** @param {Element} el */
const testIDOf = (el) => ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"].map((a) => attr(el, a)).find(Boolean) ?? "";

/** @param {Element} el */
const placeholderOf = (el) => fold(attr(el, "placeholder") || attr(el, "aria-placeholder"));

/** What a field holds; for a list of options, the chosen ones' labels. @param {Element} el @returns {string | null} */
function valueOf(el) {
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((o) => o.label).join(", ");
  if (el instanceof HTMLInputElement && el.type === "file") return [...(el.files ?? [])].map((f) => f.name).join(", ");
  if (isTickable(el)) return null;
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value;
  if (el instanceof HTMLProgressElement || el instanceof HTMLMeterElement) return String(el.value);
  if (el.hasAttribute("aria-valuenow")) return attr(el, "aria-valuenow");
  const radios = descendants(el).filter((d) => roleOf(d) === "radio");
  if (radios.length) return radios.filter((r) => stateOf(r, "checked")).map((r) => nameOf(r) || nearbyLabel(r)).join(", ");
  if (roleOf(el) === "listbox") return descendants(el).filter((d) => isChoice(d) && stateOf(d, "selected")).map(textOf).join(", ");
  return hasFieldRole(el) || isDropdown(el) || el.localName === "output" ? fold(visibleText(el, { skip: isChoice })) : null;
}

/** The focused element, through shadow roots. */
function focused() {
  let el = document.activeElement;
  while (el?.shadowRoot?.activeElement) el = el.shadowRoot.activeElement;
  return el;
}

/** Whether el only shows what is being typed: the field itself, or a suggestion that repeats it. @param {Element} el */
function isEcho(el) {
  const field = focused();
  if (!field || !isTypeable(field)) return false;
  return el === field || (roleOf(el) === "option" && textOf(el) === fold(valueOf(field) ?? ""));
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
  const aria = (name) => (el.hasAttribute("aria-" + name) ? !["false", ""].includes(attr(el, "aria-" + name)) : null);
  switch (state) {
    case "checked": {
      if (is(el, "input[type=checkbox], input[type=radio]")) return input.checked;
      if (el.hasAttribute("aria-checked") || isTickable(el)) return attr(el, "aria-checked") === "true";
      const inner = descendants(el).filter(isTickable);
      return inner.length === 1 ? stateOf(inner[0], state) : aria("pressed");
    }
    case "selected":
      if (el instanceof HTMLOptionElement) return el.selected;
      return aria("selected") ?? aria("current") ?? stateOf(el, "checked") ?? (isChoice(el) ? false : null);
    case "disabled":
      if (closest(el, (a) => attr(a, "aria-disabled") === "true") || is(el, ":disabled")) return true;
      return isControl(el) || is(el, "fieldset") || looksClickable(el) ? el.classList.contains("disabled") : null;
    case "enabled": {
      const disabled = stateOf(el, "disabled");
      return disabled === null ? null : !disabled;
    }
    case "focused":
      return focused() === el;
    case "readonly":
      return isField(el) ? el.hasAttribute("readonly") || aria("readonly") === true : null;
    case "editable":
      return isField(el) ? !stateOf(el, "readonly") && !stateOf(el, "disabled") : null;
    case "required":
      return isField(el) ? input.required === true || aria("required") === true : null;
    case "invalid":
      return isField(el) ? aria("invalid") === true || is(el, ":invalid") : null;
    case "expanded": {
      const details = el.localName === "summary" ? el.parentElement : el;
      return details instanceof HTMLDetailsElement ? details.open : aria("expanded");
    }
    case "pressed":
      return aria("pressed");
    case "empty":
      if (isTable(el)) return !descendants(el).some((d) => isBodyRow(d) && hasBox(d));
      return isTickable(el) ? null : (valueOf(el) ?? textOf(el)) === "" && !descendants(el).some((d) => roleOf(d) === "img" && hasBox(d));
  }
  return null;
}
