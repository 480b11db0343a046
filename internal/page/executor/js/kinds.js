// What each of the nouns of a step takes an element to be.

/** @type {Record<string, (el: Element) => boolean>} What a role means, where that is more than the role itself. */
const KINDS = {
  field: isField,
  dropdown: anyRole("combobox listbox"),
  textbox: isTypeable,
  dialog: isDialog,
  table: isTable,
  row: (el) => isRow(el) && panesOf(el)[0] === el && !isHeaderRow(el),
  cell: anyRole("cell gridcell rowheader"),
  section: anyRole("region group form tabpanel complementary navigation article dialog alertdialog radiogroup"),
  card: (el) => roleOf(el) === "article" || [...el.classList].some((c) => /(^|[-_])(card|tile)$/i.test(c)),
  icon: (el) => (isControl(el) || looksClickable(el)) && textOf(el).length <= 2 && !isField(el),
  menuitem: anyRole("menuitem menuitemradio menuitemcheckbox"),
  editor: (el) => isEditor(el) && !isBox(el),
  "text area": (el) => is(el, "textarea:not([role]), textarea[role=textbox]"),
  toast: (el) => toastsIn(document.documentElement).includes(el),
  spinner: isSpinner,
  chip: isChip,
  "close button": (el) => closest(parentOf(el), (a) => closerOf(a) === el) !== null,
  "drop zone": (el) => listensTo(el, "drop") || [...el.classList, attr(el, "id")].some((name) => /\bdrop ?(zone|area)$/.test(wordsOf(name))),
};

/** @type {Record<string, (el: Element, named: boolean) => boolean>} What people also take for each role. A name makes up for a weak likeness. */
const LOOKALIKES = {
  button: (el) => !isField(el) && (isControl(el) || looksClickable(el)),
  link: (el) => !isField(el) && (isControl(el) || looksClickable(el)),
  tab: (el) => hasControlRole(el) || looksClickable(el) || (el.localName === "li" && isCalled(parentOf(el) ?? el, /\btabs\b/) && !descendants(el).some(isControl)),
  columnheader: (el) => isCell(el) && isHeaderRow(closest(el, isRow) ?? el),
  tooltip: (el) => /absolute|fixed/.test(positionOf(el)) && (isCalled(el, /\btool ?tip\b/) || (hasFill(el) && isRemark(el) && activity.acted > 0 && !hasStood(el) && !isNotice(el) && !descendants(el).some(isControl))),
  menuitem: (el) => hasControlRole(el) || isChoice(el) || looksClickable(el),
  option: (el) => isChoice(el) || isTickable(el) || roleOf(el) === "listitem" || looksClickable(el),
  checkbox: anyRole("switch menuitemcheckbox"),
  switch: (el) => isTickable(el) || el.hasAttribute("aria-pressed"),
  radio: anyRole("menuitemradio"),
  field: (el) => isDropdown(el) || isBoxedField(el),
  dropdown: isDropdown,
  combobox: isDropdown,
  listbox: isDropdown,
  searchbox: (el) => isTypeable(el) && /search/i.test([nameOf(el), placeholderOf(el), attr(el, "name"), attr(el, "id")].join(" ")),
  spinbutton: isTypeable,
  row: (el, named) => !isRow(el) && (isCard(el) ? Boolean(roleOf(el)) || isRepeated(el) || !isPartOfItem(el) : named && isDrawnAsRow(el)),
  listitem: (el) => KINDS.row(el) || isCard(el) || roleOf(el) === "option" || isCalledList(parentOf(el) ?? el),
  card: (el, named) => isCard(el) || (named && isDrawnAsCard(el)),
  list: (el, named) => anyRole("listbox menu tree table grid feed")(el) || (named && isCalledList(el)),
  menu: (el) => ["menubar", "navigation", "listbox"].includes(roleOf(el)) || isCalled(el, /\bmenu\b(?! (item|button))/),
  icon: (el) => isControl(el) || is(el, "img, svg, i"),
  img: (el) => is(el, "svg, canvas"),
  dialog: (el) => (isCalled(el, /\b(modal|dialog|popup)\b(?! (open|backdrop|overlay|button|trigger|header|title|body|footer|actions))/) && !isControl(el) && el !== document.body) || isDrawnAsDialog(el),
  alert: (el) => isNotice(el) || (isBoxed(el) && errorGradeWithin(el) === 2 && isRemark(el)),
  status: (el) => isNotice(el),
  banner: (el) => el.localName === "header" || isCalled(el, /\b(banner|header)\b/),
  contentinfo: (el) => el.localName === "footer" || isCalled(el, /\bfooter\b/),
  complementary: (el) => isCalled(el, /\bside ?bar\b/) || isSideColumn(el),
  navigation: (el) => isCalled(el, /\b(nav|navbar|navigation)\b(?! (item|link))/),
  form: anyRole("search"),
  editor: (el) => isTypeable(el) && is(el, "textarea, [aria-multiline=true]"),
  "text area": (el) => KINDS.editor(el) || is(el, "[aria-multiline=true]"),
  toast: mayBeToast,
  chip: (el) => !isField(el) && (isPill(el) || (hasControlRole(el) && el.localName !== "a") || roleOf(el) === "listitem") && isChipSized(el) && !descendants(el).some(isChip),
  "drop zone": (el) => hasOwnText(el) && /\bdrop\b/i.test(textOf(el)),
  region: (el) => KINDS.section(el),
  group: (el) => KINDS.section(el),
};

/** @param {Element} el */
const isCalledList = (el) => !roleOf(el) && [...el.classList].some((name) => /^list( group)?$/.test(wordsOf(name)));

/** A message that the page puts up, and may take down again. @param {Element} el */
const isNotice = (el) =>
  is(el, "[role=alert], [role=status], [aria-live=polite], [aria-live=assertive]") ||
  isCalled(el, /\b(toast|snackbar|notification|flash|alert)\b/);
