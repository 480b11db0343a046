// What an element is: its role, and what it holds.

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
