// Lists what a page shows and offers. Go wraps this file in a function, and calls inventory.

const MAX_LINKS = 400;
const MAX_LINES = 400;
const CHROME = "nav, aside, [role=navigation], [role=banner], [role=contentinfo], [role=menu], :is(header, footer):not(main *, article *)";
const ITEM = "tr, li, article, [role=row], [role=listitem]";
const FIELD = "input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea";
const BUTTON = "button, summary, input[type=submit], input[type=button], input[type=image], [role=button], [role=tab], [role=menuitem]";
const HEADING = "h1, h2, h3, h4, [role=heading]";

/** @param {string | null | undefined} text */
const fold = (text) => (text ?? "").replace(/\s+/g, " ").trim();

/** @param {Element} el @param {string} name */
const attr = (el, name) => fold(el.getAttribute(name));

/** @param {Element} el */
const textOf = (el) => fold(el instanceof HTMLElement ? el.innerText : el.textContent);

/** @param {Element} el */
function shows(el) {
  const box = el.getBoundingClientRect();
  return box.width > 1 && box.height > 1 && box.right > 0 && el.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** Every element below root, through open shadow roots. @param {ParentNode} root @returns {Element[]} */
const everything = (root) => [...root.querySelectorAll("*")].flatMap((el) => (el.shadowRoot ? [el, ...everything(el.shadowRoot)] : [el]));

/** The text of el without its fields, and without counters such as a basket's badge. @param {Element} el @returns {string} */
function ownWords(el) {
  let text = "";
  for (const child of el.childNodes) {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || child.matches(`${FIELD}, script, style, svg, [aria-hidden=true]`)) continue;
    const { display } = getComputedStyle(child);
    if (display === "none" || /^[\d.,k+()]+$/.test(fold(child.textContent))) continue;
    const words = attr(child, "aria-label") || attr(child, "alt") || ownWords(child);
    text += display === "inline" && child.localName !== "img" ? words : ` ${words} `;
  }
  return text;
}

/** @param {Element} el */
function labelOf(el) {
  const root = /** @type {Document} */ (el.getRootNode());
  const by = attr(el, "aria-labelledby").split(" ").flatMap((id) => (id && root.getElementById(id)) || []);
  return fold(by.map(ownWords).join(" ")) || attr(el, "aria-label");
}

/** @param {Element} el */
const nameOf = (el) => labelOf(el) || (el instanceof HTMLInputElement ? el.value || el.alt : fold(ownWords(el))) || attr(el, "title");

/** The tags and first classes from the body down to el. @param {Element | null} el @returns {string} */
const shapeOf = (el) => (!el || el === document.body ? "" : `${shapeOf(el.parentElement)}>${el.localName}.${(el.classList[0] ?? "").replace(/\d+/g, "")}`);

/** The row, item or card that el is in. @param {Element} el */
function itemOf(el) {
  const marked = el.closest(ITEM);
  if (marked) return marked;
  for (let at = el.parentElement, depth = 0; at && depth < 5; at = at.parentElement, depth++) {
    const like = at;
    const twins = [...(at.parentElement?.children ?? [])].filter((o) => o.localName === like.localName && o.className === like.className);
    if (at.className && (twins.length > 2 || /(^|[-_])(item|card|tile)$/.test(at.classList[0] ?? ""))) return at;
  }
  return null;
}

/** @param {Element} el */
function rowName(el) {
  const item = el.closest(CHROME) ? null : el.closest(ITEM);
  const title = item?.querySelector(`${HEADING}, a, th, td`);
  return title && !title.contains(el) ? textOf(title) : "";
}

/** @param {Element} el */
function fieldOf(el) {
  const input = /** @type {HTMLInputElement} */ (el);
  const caption = el.previousElementSibling?.matches("label") ? fold(ownWords(el.previousElementSibling)) : "";
  return {
    label: (labelOf(el) || fold([...(input.labels ?? [])].map(ownWords).join(" ")) || attr(el, "placeholder") || caption).replace(/[\s:*]+$/, ""),
    name: attr(el, "name"),
    id: el.id,
    type: el instanceof HTMLInputElement ? el.type : el.localName,
    autocomplete: attr(el, "autocomplete"),
    required: input.required || attr(el, "aria-required") === "true",
    focused: el.matches(":focus"),
    options: el instanceof HTMLSelectElement ? [...el.options].filter((o) => o.value).slice(0, 8).map((o) => fold(o.label)) : undefined,
  };
}

/** The form of a field or, if it has none, the nearest element that also holds a button. @param {Element} el */
function formOf(el) {
  const { form } = /** @type {HTMLInputElement} */ (el);
  if (form) return form;
  for (let at = el.parentElement, depth = 0; at && at !== document.body && depth < 4; at = at.parentElement, depth++) {
    if (at.querySelector(BUTTON)) return at;
  }
  return el;
}

/** @param {Element} el */
const submits = (el) => Boolean(/** @type {HTMLButtonElement} */ (el).form) && /^(submit|image)$/.test(/** @type {HTMLButtonElement} */ (el).type);

/** @param {Element} form @param {Element[]} fields */
function describeForm(form, fields) {
  const buttons = [...form.querySelectorAll(BUTTON)].filter(shows);
  const submit = buttons.find(submits) ?? buttons.at(-1);
  return {
    name: labelOf(form),
    action: form.localName === "form" ? (URL.parse(attr(form, "action"), document.baseURI)?.href ?? "") : "",
    method: attr(form, "method").toUpperCase(),
    landmark: form.closest("search, [role=search]") !== null,
    submit: submit ? nameOf(submit) : "",
    fields: fields.map(fieldOf),
  };
}

/** @param {string} commands a selector for the links that act */
function inventory(commands) {
  const body = document.body ?? document.documentElement;
  const all = everything(body);
  /** @param {string} selector */
  const visible = (selector) => all.filter((el) => el.matches(selector) && shows(el));
  const shadows = all.flatMap((el) => [...(el.shadowRoot?.children ?? [])]).filter(shows);
  const lines = [body, ...shadows].flatMap((el) => (el instanceof HTMLElement ? el.innerText.split(/[\n\t]/) : [])).map(fold);
  const dialog = visible("dialog, [role=dialog], [role=alertdialog]").at(-1);
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return {
    url: location.href,
    title: fold(document.title),
    status: navigation?.responseStatus ?? 0,
    html: /html/.test(document.contentType),
    headings: visible(HEADING)
      .filter((el) => !el.closest(CHROME))
      .map((el) => ({ text: fold(ownWords(el)), level: Number(attr(el, "aria-level") || el.localName[1]) || 2 }))
      .filter((h) => h.text)
      .sort((a, b) => a.level - b.level)
      .map((h) => h.text),
    lines: [...new Set(lines)].filter((line) => line && line.length <= 200).slice(0, MAX_LINES),
    notices: visible("[role=alert], [role=status], [class*=error], [class*=toast], [class*=flash], [class*=alert]")
      .filter((el) => el instanceof HTMLElement && !el.querySelector(FIELD))
      .flatMap((el) => /** @type {HTMLElement} */ (el).innerText.split("\n").map(fold))
      .filter(Boolean),
    dialog: dialog !== undefined,
    links: all
      .filter((el) => el instanceof HTMLAnchorElement)
      .filter((a) => /^https?:/.test(a.href))
      .slice(0, MAX_LINKS)
      .map((a) => ({
        name: nameOf(a),
        url: a.href,
        visible: shows(a),
        list: !a.closest(CHROME) && itemOf(a) ? shapeOf(a) : "",
        download: a.hasAttribute("download"),
        newTab: a.target === "_blank",
        acts: a.matches(commands),
      })),
    buttons: visible(BUTTON)
      .filter((el) => !el.matches("a[href], :disabled, [aria-disabled=true]"))
      .map((el) => ({ name: nameOf(el), row: rowName(el), inForm: el.closest("form") !== null }))
      .filter((b) => b.name),
    forms: [...Map.groupBy(visible(FIELD).filter((el) => !el.matches(":disabled")), formOf)].map(([form, fields]) => describeForm(form, fields)),
    skeleton: [...new Set(all.filter((el) => !el.closest("svg, p, script")).map(shapeOf))],
  };
}
