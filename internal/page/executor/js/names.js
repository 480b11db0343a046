// What people call an element.

/**
 * The text that el gives to a name, screen-reader text and alt included.
 * @param {Element} el @param {(el: Element) => boolean} skip
 * @returns {string}
 */
function spokenText(el, skip) {
  let text = "";
  const shown = displayOf(el) !== "none" && styleOf(el).visibility === "visible"; // a hidden label is read whole
  for (const child of childrenOf(el)) {
    if (child instanceof Text) text += child.data;
    if (!(child instanceof Element) || UNSEEN.has(child.localName) || skip(child)) continue;
    const hidden = displayOf(child) === "none" || styleOf(child).visibility !== "visible" || attr(child, "aria-hidden") === "true";
    if (hidden && shown) continue;
    const label = labelledBy(child, skip) || attr(child, "aria-label").trim() || attr(child, "alt") || buttonValue(child);
    const gap = label || child instanceof SVGElement ? " " : gapAround(child);
    text += gap + (label || spokenText(child, skip)) + gap;
  }
  const [before, after] = [generatedRun(el, "::before"), generatedRun(el, "::after")];
  return (before ? before.text + before.gap : "") + text + (after ? after.gap + after.text : "");
}

/** @param {Element} el */
const buttonValue = (el) => (el instanceof HTMLInputElement && /^(submit|button|reset)$/.test(el.type) ? (el.getAttribute("value") ?? (el.type === "button" ? "" : el.type)) : "");

/** The name that other elements give to el. They are not asked for theirs in turn. @param {Element} el @param {(el: Element) => boolean} skip */
function labelledBy(el, skip) {
  if (!el.hasAttribute("aria-labelledby")) return "";
  const says = (/** @type {Element} */ s) => attr(s, "aria-label") || attr(s, "alt") || spokenText(s, (c) => c.hasAttribute("aria-labelledby") || skip(c));
  const isOwnValue = (/** @type {Element} */ s) => roleOf(el) === "combobox" && holds(el, s);
  return fold(referredTo(el, "aria-labelledby").filter((s) => !isOwnValue(s)).map(says).join(" "));
}

/** A badge that holds just a number, as in "Issues 12". @param {Element} el */
const isCounter = (el) => /^\s*\(?\d[\d.,]*[k+]?\)?\s*$/.test(el.textContent ?? "");

/** @param {Element} el @param {(el: Element) => boolean} also what else to leave out */
function accessibleName(el, also) {
  const skip = (/** @type {Element} */ c) => c === el || hasFieldRole(c) || also(c);
  /** @param {(Element | null)[]} sources */
  const from = (sources) => fold(sources.map((s) => (s ? spokenText(s, skip) : "")).join(" "));
  return (
    labelledBy(el, skip) ||
    fold(attr(el, "aria-label")) ||
    from(labelsOf(el)) ||
    fold(buttonValue(el) || attr(el, "alt")) ||
    (/^(fieldset|table|figure|svg)$/.test(el.localName) ? from([el.querySelector(":scope > :is(legend, caption, figcaption, title)")]) : "") ||
    (isNamedByText(el) ? from([el]) : "")
  );
}

const nameOf = memo("name", (el) => accessibleName(el, () => false));

/** The name without its counters, so that "Cart (3)" is still "Cart (4)". */
const steadyName = memo("steady", (el) => {
  const name = nameOf(el);
  const steady = /\d/.test(name) && !isCell(el) ? uncounted(accessibleName(el, isCounter)) : name;
  return hasLetter(steady) ? steady : name;
});

/** Whether the words after a checkbox are not its own: they are on the next line or only give its state, or its row of boxes begins with words and ends without. @param {Element} el */
function isLabelledBefore(el) {
  const isBox = (/** @type {Node | undefined} */ node) => node instanceof Element && isTickable(node);
  const siblings = childrenOf(parentOf(el) ?? el).filter((node) => isBox(node) || textOfNode(node));
  const [before, after] = [-1, 1].map((step) => siblings[siblings.indexOf(el) + step]);
  const isOnLine = (/** @type {Node} */ node) => placeOf(node).top < rectOf(el).bottom && placeOf(node).bottom > rectOf(el).top;
  const afterLast = siblings[siblings.findLastIndex(isBox) + 1];
  const endsBare = !isBox(siblings[0]) && (!afterLast || (afterLast instanceof Element && (roleOf(afterLast) === "button" || is(afterLast, "small"))) || /^\d+ results?$/.test(textOfNode(afterLast)));
  return Boolean(before && after) && hasBox(el) && isOnLine(before) && (!isOnLine(after) || endsBare || /^(on|off|enabled|disabled)$/i.test(textOfNode(after)));
}

/** The label of a field as the screen has it: its own, or the text beside it that a person takes for one. @returns {Node | null} */
const labelBeside = memo("labelBeside", (el) => {
  if (!isField(el) && !isDropdown(el) && !(isGroup(el) && (roleOf(el) === "radiogroup" || boxesIn(el).length))) return null;
  const sides = !isTickable(el) ? ["previousSibling"] : isLabelledBefore(el) ? ["previousSibling", "nextSibling"] : ["nextSibling", "previousSibling"];
  /** @type {Element | null} */
  let at = drawnBoxOf(el) ?? el;
  for (let depth = 0; at && depth < 3; depth++) {
    for (const side of /** @type {"nextSibling"[]} */ (sides)) {
      for (let n = at[side]; n; n = n[side]) {
        if (n instanceof Element && [n, ...descendants(n)].some((d) => (isField(d) || isDropdown(d) || roleOf(d) === "button") && hasBox(d))) break;
        const owner = n instanceof HTMLLabelElement ? n.control : null;
        if (owner && owner !== el && hasBox(owner) && !holds(el, owner)) break;
        if (hasLetterOrDigit(textOfNode(n))) return textOfNode(n).length <= 120 ? n : null;
      }
    }
    at = parentOf(at);
    if (at && descendants(at).some((d) => !holds(el, d) && isField(d) && hasBox(d))) break;
  }
  const below = el.nextElementSibling;
  return below instanceof HTMLLabelElement && !below.control && !below.nextElementSibling && !el.previousElementSibling ? below : null;
});

/** @param {Node | null} node */
const textOfNode = (node) => (node instanceof Element ? textOf(node) : node instanceof Text ? fold(node.data) : "");

/** @param {Element} el */
const nearbyLabel = (el) => textOfNode(labelBeside(el));

/** @param {Element} el */
const testIDOf = (el) => ["data-testid", "data-test-id", "data-test", "data-qa", "data-cy"].map((a) => attr(el, a)).find(Boolean) ?? "";

/** @param {Element} el */
const placeholderOf = (el) => fold(attr(el, "placeholder") || attr(el, "aria-placeholder") || drawnPlaceholder(el));

/** Whether el adorns a name and is no part of it: a badge, a shortcut, an address in a cell, or a counter or hint of owner. @param {Element} el @param {Element} owner */
function isDecoration(el, owner) {
  if (is(el, "kbd, sup") || isPill(el) || (isCell(owner) && hasOwnText(owner) && /^\s*\S+@\S+\s*$/.test(el.textContent ?? ""))) return true;
  if (owner.localName === "label" && el.localName === "small") return true;
  return isCounter(el) && !is(el, "b, strong") && (isControl(owner) || roleOf(owner) === "heading" || owner.localName === "label");
}

/** Cuts a text into its lines and what stands apart in them, but not where a phrase goes on in lower case. @param {string} text */
const splitPieces = (text) => foldWithin(text).split(/\n|\t(?!\p{Ll}+(?:\s|$))/u).map(fold).filter((piece) => hasLetterOrDigit(piece));

/**
 * The whole pieces of an element's text, each of which names it: its lines, less
 * their decoration and the controls in them. The blocks in a mere container name only themselves.
 */
const piecesOf = memo("pieces", (el) => {
  const composite = isNamedByText(el) || el.localName === "label" || looksClickable(el);
  const phrase = hasControlRole(el) || roleOf(el) === "heading";
  /** @param {Element} c */
  const breakAt = (c) => (isControl(c) && !(phrase && roleOf(c) === "link")) || (!composite && !isInline(c));
  return splitPieces(visibleText(el, { breakAt, skip: (c) => isDecoration(c, el) }));
});

/** Whether el's text is a name in its own right, and not some words of a longer phrase. */
const standsAlone = memo("alone", (el) => {
  const text = textOf(el);
  const outer = outerText(el);
  if (!outer || text.endsWith(":")) return true;
  const whole = /** @type {Element} */ (closest(el, (a) => parentOf(a) === outer));
  const marksItself = (/** @type {Element} */ a) => isControl(a) || looksClickable(a) || is(a, "abbr, label, [title], [draggable=true]") || listensTo(a, "mouse");
  if (closest(el, (a) => a === outer || marksItself(a)) !== outer) return true;
  const control = closest(outer, isControl);
  if (!isInline(whole) && !control) return true;
  const line = closest(outer, (a) => !isInline(a) || a === control) ?? outer;
  const pieces = [...piecesOf(line), ...splitPieces(linesOf(line))];
  const clauses = control ? pieces : pieces.flatMap((piece) => [piece, ...piece.split(/\s[–—·|•-]\s|[:,;]\s|\s(?=\p{Sc}|\(\d)/u)]);
  return clauses.some((clause) => likeness(clause, text) < Infinity);
});

/** The texts of a row, an item or a card that could name it, headings first. */
const rowTexts = memo("rowTexts", (row) => {
  const inButton = (/** @type {Element} */ d) => roleOf(closest(d, (a) => roleOf(a) === "button" || isRow(a) || a === row) ?? row) === "button";
  const isPiece = (/** @type {Element} */ d) => !isInline(d) || d === row || roleOf(d) === "link" || d.localName === "label" || isPill(d);
  const parts = panesOf(row)
    .flatMap((pane) => [pane, ...descendants(pane)])
    .filter((d) => !/^(option|textarea|select)$/.test(d.localName) && displayOf(d) !== "none" && isPiece(d) && isVisible(d) && (d === row || !inButton(d)));
  const inHeading = (/** @type {Element} */ d) => Number(closest(d, (a) => a === row || roleOf(a) === "heading") !== row);
  /** @type {Map<string, Element>} The innermost element for each text. */
  const texts = new Map();
  for (const el of parts.sort((a, b) => inHeading(b) - inHeading(a))) {
    const marked = childrenOf(el).filter((c) => c instanceof Element && isInline(c) && !isControl(c) && textOf(c) && standsAlone(c));
    for (const text of piecesOf(el)) texts.set(text, el);
    for (const c of marked) texts.set(textOfNode(c), /** @type {Element} */ (c));
  }
  return [...texts].map(([text, el]) => ({ el, text })).filter((p) => hasLetterOrDigit(p.text) && p.text.length <= 120);
});

const NAMED_BY_CONTENT = new Set(["row", "listitem", "card", "article", "dialog", "alertdialog", "alert", "status", "toast", "error", "chip"]);
const NAMED_BY_HEADING = new Set([...NAMED_BY_CONTENT, "section", "region", "group", "form", "table", "list", "navigation", "complementary", "tabpanel"]);

/**
 * All that el may be called when it is taken for role, the surest kind of name first.
 * @param {Element} el @param {string} role
 * @param {string[]} [words] those of the wanted name, so that texts without them need not be read
 * @returns {Record<"label" | "hint" | "text" | "piece" | "title", string[]>}
 */
function namesOf(el, role, words = []) {
  const shows = mayShow(el, words[0] ?? "");
  const drawnOr = (/** @type {string} */ name) => (name && hasControlRole(el) && saysOpposite(el.textContent ?? "", name) && saysOpposite(textOf(el), name) ? "" : name);
  const own = shows || !isCell(el) || el.hasAttribute("aria-label") ? drawnOr(nameOf(el)) : "";
  const beside = own ? null : labelBeside(el);
  const labels = [...labelsOf(el), ...referredTo(el, "aria-labelledby"), ...(beside instanceof Element ? [beside] : [])];
  const heading = NAMED_BY_HEADING.has(role) ? headingOf(el) : null;
  const headsPart = heading && ["section", "region", "group"].includes(role) && holds(el, heading) && headedBy(heading).length > 1 && !isDialog(el); // another of its level follows
  const headed = heading && !headsPart && (holds(el, heading) || !NAMED_BY_CONTENT.has(role));
  const title = beside instanceof Element ? splitPieces(linesOf(beside)).slice(0, 1) : []; // a description may stand below it
  const mayBeText = shows && mayShowAll(el, words.slice(1)) && (NAMED_BY_CONTENT.has(role) || !NAMED_BY_HEADING.has(role));
  const byText = mayBeText && !isTypeable(el);
  const brief = byText && !(words.length && showsMoreThan(el, 2000 + 2 * words.join().length)); // no name is a whole page
  const pieces = () => (NAMED_BY_CONTENT.has(role) ? [...rowTexts(el).map((p) => p.text), ...panesOf(el).flatMap(cellsIn).map(textOf)] : piecesOf(el));
  const styled = () => (styleOf(el).textTransform === "uppercase" ? textOf(el).toUpperCase() : "");
  return {
    label: [own, own && steadyName(el), textOfNode(beside)],
    hint: [placeholderOf(el), ...(headed ? [textOf(heading), ...piecesOf(heading)] : [])],
    text: brief ? [textOf(el), styled()] : [],
    piece: [...(byText ? pieces() : []), ...title, ...(isTickable(el) ? labels.flatMap(boldTitleOf) : []), ...(el instanceof HTMLOptionElement ? optionNames(fold(el.label)) : []), ...(own && roleOf(el) === "button" && hasCurrency(own) ? optionNames(own) : []), ...labels.filter((label) => label !== el).flatMap((label) => [textOf(label), asFilled(label, el), ...piecesOf(label)])],
    title: [attr(el, "title"), attr(el, "data-tooltip-content") || attr(el, "data-tooltip"), iconTitle(el), ...(byText && role === "row" ? spreadNames(el) : [])].map(fold).map(drawnOr),
  };
}

/** The names that a row spreads over two cells: its first two of words, or those for a first and a last name. @param {Element} row */
function spreadNames(row) {
  const cells = panesOf(row).flatMap(cellsIn).filter((cell) => hasLetter(textOf(cell)) && !/\d/.test(textOf(cell)));
  const under = (/** @type {RegExp} */ header) => cells.find((cell) => headersOf(cell).some((h) => header.test(bare(textOf(h)))));
  const pairs = [[cells[0], cells[1]], [under(/^(first|given|fore) ?(name)?$/), under(/^(last|family|sur) ?(name)?$/)]];
  return pairs.flatMap(([first, last]) => (first && last ? textOf(first) + " " + textOf(last) : []));
}

/** Whether the words that are drawn on a button, or beside a field, are others than its aria-label's. A menu's button shows what is chosen. @param {Element} el */
function beliesItsLabel(el) {
  const label = attr(el, "aria-label");
  const drawn = !label ? "" : isTypeable(el) ? labelsOf(el).map(textOf).join(" ") : roleOf(el) === "button" && label.includes(" ") ? textOf(el) : "";
  if (/^\w+(\.\w+)+$/.test(textOf(el)) && roleOf(el) === "button") return label !== "" && !label.includes(textOf(el)) && /^[a-z]+\.[a-z]+[_.A-Z]/.test(textOf(el)); // a translation's key
  if (isTypeable(el)) return hasLetter(drawn) && !wordsIn(drawn).some((word) => label.toLowerCase().includes(word));
  return /^\p{L}+( \p{L}+){1,2}$/u.test(drawn) && !is(el, "[aria-haspopup], :has(img)") && !/\bmenu\b/i.test(label) && !wordsIn(drawn).every((word) => mentions(label, word)) && !mentions(drawn, label);
}

/** The bold words that a label starts with, if a description and more follow them. @param {Element} label */
function boldTitleOf(label) {
  const parts = hasOwnText(label) ? [] : elementsIn(label).filter(textOf);
  return parts.length > 1 && isBold(parts[0]) && !parts.slice(1).every(isBold) && textOf(parts[1]).includes(" ") ? [textOf(parts[0])] : [];
}

/** The label of el with the values of the other fields in it: "Remind me in 3 days". @param {Element} label @param {Element} el */
function asFilled(label, el) {
  const isOtherField = (/** @type {Node} */ n) => n !== el && n instanceof Element && isTypeable(n);
  const parts = childrenOf(label);
  return parts.some(isOtherField) ? fold(parts.map((n) => (isOtherField(n) ? valueOf(/** @type {Element} */ (n)) : textOfNode(n))).join(" ")) : "";
}

/** The tooltip of the picture on a control that has no text. @param {Element} el */
const iconTitle = (el) => (hasControlRole(el) && !nameOf(el) ? (el.querySelector("[title]")?.getAttribute("title") ?? "") : "");

/** What people call el, without counters. @param {Element} el */
const calledBy = (el) => steadyName(el) || nearbyLabel(el) || (isField(el) ? placeholderOf(el) : "");
