// The text that an element shows. A line end parts one block from the next, and
// a tab parts things that stand in one row.

/** Marks a place that may or may not part two words. It is invisible, so folding drops it. */
const SEAM = "\u2063";

/** @param {Element} el */
const hasFill = (el) => el.localName !== "mark" && (alphaOf(styleOf(el).backgroundColor) > 0 || parseFloat(styleOf(el).borderLeftWidth) > 0);

/** Whether el is drawn as a small thing of its own within a line: a badge, a tag or a chip. */
const isPill = memo("pill", (el) => {
  if (is(el, "code, input, select") || (el.textContent ?? "").trim().length > 24) return false;
  return isCalled(el, /\b(badge|pill|chip|counter)\b/) || (hasFill(el) && parseFloat(styleOf(el).paddingLeft) >= 3);
});

/** What parts an element's text from its neighbours'. */
const gapAround = memo("gap", (el) => {
  if (el.localName === "br") return "\t";
  if (!isInline(el)) return "\n";
  if (/^(contents|ruby)/.test(displayOf(el))) return "";
  if (isPill(el) || (el.localName === "small" && /\S\s+\S|•/.test(el.textContent ?? ""))) return "\t";
  if (displayOf(el) !== "inline") return " ";
  const style = styleOf(el);
  return [style.marginLeft, style.marginRight, style.paddingLeft, style.paddingRight].some((side) => parseFloat(side) >= 3) ? " " : "";
});

/** @typedef {{node: Node | null, text: string, gap: string}} Run The text of a child; a pseudo-element has no node. */

/** Whether two blocks read as one row: cells, a term and its value, or single lines side by side. @param {Run} a @param {Run} b */
function inOneRow(a, b) {
  if (!a.node || !b.node) return false;
  if (a.node instanceof Element && b.node instanceof Element) {
    if (displayOf(a.node) === "table-cell" || isCell(a.node)) return isCell(b.node) || displayOf(b.node) === "table-cell";
    if (a.node.localName === "dt" && b.node.localName === "dd") return true;
  }
  if (a.text.includes("\n") || b.text.includes("\n")) return false;
  const [left, right] = [placeOf(a.node), placeOf(b.node)];
  return Math.min(left.bottom, right.bottom) - Math.max(left.top, right.top) > Math.min(left.height, right.height) / 2;
}

/** Whether two inline siblings are different things, as a name and its price are. @param {Element} a @param {Element} b */
function areSeparateThings(a, b) {
  const parent = parentOf(a);
  if (!parent || attr(a, "class") === attr(b, "class") || hasOwnText(parent)) return false;
  return !closest(parent, (p) => isNamedByText(p) || p.localName === "label");
}

/** What stands between two neighbours' texts. @param {Run} a @param {string} between @param {Run} b */
function joint(a, between, b) {
  const gap = a.gap + between + b.gap;
  const edge = a.text.slice(-1) + b.text.charAt(0);
  if (gap.includes("\n")) {
    if (!inOneRow(a, b)) return "\n";
    return /^\p{Sc}\d|^\d[.,%]/u.test(edge) && a.node instanceof Element && !isCell(a.node) ? SEAM : "\t"; // the parts of a price
  }
  const [first, second] = [a.node, b.node].map((node) => (node instanceof Element ? node : null));
  if (second?.localName === "sup" && /^\d\d$/.test(b.text) && /\p{Sc}\s?[\d,]+\s?\d\d\D*$/u.test(parentOf(second)?.textContent ?? "") && /\d$/.test(a.text)) return "."; // raised cents
  if (gap) {
    const twoNumbers = /^\d\d$/.test(edge) && (first || second);
    return gap.includes("\t") || twoNumbers || (first && second && areSeparateThings(first, second)) ? "\t" : " ";
  }
  if (a.node instanceof Text && b.node instanceof Text) return "";
  if (first && second && hasFill(first) !== hasFill(second) && /^[\p{L}\p{N}]+$/u.test(edge)) return "\t";
  return /^(\p{Ll}\p{Lu}|\p{L}\d|\d\p{L})$/u.test(edge) ? SEAM : "";
}

/** @param {string} text @param {string} transform */
function transformed(text, transform) {
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  return transform === "capitalize" ? text.replace(/(^|\s)\p{L}/gu, (s) => s.toUpperCase()) : text;
}

/** Whether a word is drawn as a picture, by a font of icons. @param {string} text @param {CSSStyleDeclaration} style */
const isLigature = (text, style) => /^\s*[a-z][a-z\d_]+\s*$/.test(text) && /^[^,]*(icons?|symbols)\b/i.test(style.fontFamily);

/** A selector for the elements that ::before or ::after may give text to. Asking for each element's would be slow. */
const generatorsIn = memo("generators", (host) => {
  const rules = styleRulesOf(host)?.filter((rule) => /(attr|var)\(|^(?!url).*"[^"]*[\p{L}\p{N}\p{Sc}%:*]|^"[-−()]"$/u.test(rule.style.content));
  if (!rules || rules.some((rule) => /&|:host|::(slotted|part)/.test(rule.selectorText))) return "*";
  const selectors = rules.map((rule) => rule.selectorText.replace(/(^|[\s>+~])(?=::?(before|after))/g, "$1*").replace(/::?(before|after)/g, ""));
  return selectors.length ? `:is(${selectors.join(", ")})` : "";
});

/** The text that a pseudo-element of el draws. @param {Element} el @param {"::before" | "::after"} pseudo @returns {Run | null} */
function generatedRun(el, pseudo) {
  const selector = generatorsIn(styleHostOf(el));
  if (!selector || !is(el, selector)) return null;
  const style = getComputedStyle(el, pseudo);
  const parts = [...style.content.matchAll(/url\("[^"]*"\)|"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)\)|\/.*/g)];
  const text = parts
    .map(([, quoted, name]) => (name ? attr(el, name) : (quoted ?? "").replace(/\\[\da-f]{1,6} ?/gi, " ").replace(/\\(.)/g, "$1")))
    .join("")
    .replace(/\p{Co}/gu, "");
  const hidden = style.display === "none" || style.visibility !== "visible" || Number(style.opacity) === 0;
  if (!text.trim() || hidden || isLigature(text, style) || !isInSight(el)) return null;
  const padded = parseFloat(style.marginLeft) + parseFloat(style.marginRight) + parseFloat(style.paddingLeft) >= 3;
  return { node: null, text, gap: style.display !== "inline" ? "\t" : padded ? " " : "" };
}

/** Whether the text in el's children can be a part of its own. A reading aid over a word is none. @param {Element} el */
const showsChildren = (el) =>
  !UNSEEN.has(el.localName) && !/^(select|textarea|iframe|canvas|video|audio|object|rt)$/.test(el.localName) && displayOf(el) !== "none" && !isFadedOut(el);

/**
 * @typedef {object} TextOptions
 * @property {(el: Element) => boolean} [skip] leaves an element out
 * @property {(el: Element) => boolean} [breakAt] leaves it out, and ends the block there
 * @property {(el: Element, node: Node) => boolean} [hides] leaves a text of el out
 * @property {boolean} [styled] applies text-transform
 */

/**
 * The text that shows in el. What was typed into a field is not the page's text.
 * @param {Element} el @param {TextOptions} [options]
 * @returns {string}
 */
function visibleText(el, options) {
  if (el instanceof HTMLInputElement || el instanceof HTMLSelectElement) return !isFadedOut(el) && hasBox(el) && !options?.hides?.(el, el) ? faceOf(el) : "";
  if (!showsChildren(el)) return "";
  let text = "";
  let between = "";
  /** @type {Run | undefined} */
  let last;
  /** @param {Run | null} run */
  const add = (run) => {
    if (!run) return;
    if (!run.text.trim()) return void (between += run.gap + run.text);
    if (run.gap === "\n") run.text = run.text.trim();
    text += (last ? joint(last, between, run) : between + run.gap) + run.text;
    [last, between] = [run, ""];
  };
  /** @param {Run | null} run */
  const addOwn = (run) => {
    if (run && !options?.hides?.(el, run.node ?? el)) add(options?.styled ? { ...run, text: transformed(run.text, styleOf(el).textTransform) } : run);
  };
  addOwn(generatedRun(el, "::before"));
  for (const node of drawnChildrenOf(el)) {
    if (node instanceof Text) {
      if (!node.data.trim()) between += node.data && " ";
      else if (paintsText(el) && !isLigature(node.data, styleOf(el))) addOwn({ node, text: partInSight(node, el).replace(/\s+/g, (space) => (space.includes("\n") && /^(pre|break)/.test(styleOf(el).whiteSpace) ? "\n" : " ")), gap: "" });
    } else if (node instanceof Element && displayOf(node) !== "none") {
      if (options?.breakAt?.(node)) [text, last, between] = [text + "\n", undefined, ""];
      else if (options?.skip?.(node)) between += gapAround(node);
      else add({ node, text: options ? visibleText(node, options) : linesOf(node), gap: gapAround(node) });
    }
  }
  addOwn(generatedRun(el, "::after"));
  return text + (last?.gap ?? "") + between;
}

/** The text on a button or a select. @param {HTMLInputElement | HTMLSelectElement} el */
function faceOf(el) {
  if (el instanceof HTMLInputElement) return /^(submit|button|reset)$/.test(el.type) ? el.value : "";
  return [...(el.multiple || el.size > 1 ? el.options : el.selectedOptions)].map((o) => o.label).join("\n");
}

/** @type {(el: Element) => string} */
const linesOf = memo("lines", (el) => visibleText(el));
const textOf = memo("text", (el) => fold(linesOf(el)));

/** @param {Element} el */
const isEditor = (el) => el.hasAttribute("contenteditable") && /** @type {HTMLElement} */ (el).isContentEditable;

/** The editors that draw their own text, and take the keys in a text area that cannot be seen. */
const drawnEditors = memo("drawnEditors", (html) => {
  const takesKeys = (/** @type {Element} */ area) => area.checkVisibility() && (!isVisible(area) || rectOf(area).width < 12);
  const wrappers = [...html.querySelectorAll("textarea:not([readonly])")].filter(takesKeys).map((area) => closest(parentOf(area), (a) => textOf(a) !== ""));
  return wrappers.filter((el) => el !== null && isCalled(el, /\b(editor|code)\b/) && !descendants(el).some(hasControlRole));
});

/** Whether el only shows what is being typed: an editor, or a suggestion that repeats the focused field. @param {Element} el */
function isEcho(el) {
  if (isEditor(el) || drawnEditors(document.documentElement).includes(el)) return true;
  const field = roleOf(el) === "option" ? focused() : null;
  return field !== null && isTypeable(field) && textOf(el) === fold(valueOf(field) ?? "");
}

/**
 * The ways to read a match's text: as written, as styled, and without what stands beside its value.
 * The value under its own caption comes first. A denial is also about each piece.
 * @param {Match} m @param {string} name @param {boolean} absence a popup over a text is no proof that it is gone
 * @param {TextOptions["breakAt"]} [breakAt]
 */
function textsOf(m, name, absence, breakAt) {
  const holdsValue = m.el !== document.body && (hasFieldRole(m.el) || isBoxedField(m.el));
  if (holdsValue && valueOf(m.el) !== null) return valueReadings(m.el);
  const inCell = isCell(m.el) ? shownFieldsIn(m.el) : [];
  const unit = inCell.length === 1 && !is(inCell[0], "[type=password]") ? fold(visibleText(m.el, { skip: hasControlRole })) : null;
  if (unit !== null && /^\D{0,3}$/.test(unit)) return [...valueReadings(inCell[0]).flatMap((value) => (unit ? [value, unit + value, value + unit, `${value} ${unit}`] : value)), ...[textOf(m.el)].filter(Boolean)];
  if (isCell(m.el) && textOf(m.el) === "" && descendants(m.el).some(isBar)) return [figureOf(m.el)];
  const parts = m.parts ?? [m.el];
  const line = m.parts || m.el === document.body ? undefined : captionedLine(m.el, name);
  if (line && !coverOf(m.el, { popups: !absence })) return [...new Set([valueUnder(parts, name)?.text ?? "", line].flatMap((text) => (absence ? [text, ...wholePieces(text)] : text)).flatMap(undecorated))];
  const isOutdated = (/** @type {Element} */ d) => !absence && name !== "" && styleOf(d).textDecorationLine.includes("line-through") && isCaptionOf(textOf(m.el), name) && Boolean(valueUnder(parts, name)?.text);
  let transforms = false;
  /** @type {TextOptions["hides"]} */
  const hides = (el, node) => {
    transforms ||= styleOf(el).textTransform !== "none";
    return coverOf(el, { node, popups: !absence }) !== null || (!absence && (isBlurred(el) || isDotted(el)));
  };
  /** @param {TextOptions} options */
  const read = (options) =>
    parts.map((el) => (isEditor(el) ? "" : visibleText(el, { skip: (d) => isEcho(d) || isOutdated(d) || (name !== "" && isStepToCome(d)) || (!absence && isUnchosenLabel(d, m.el)), hides, breakAt, ...options }).trim())).join(roleOf(m.el) === "row" ? "\t" : "\n");
  const texts = [read({})];
  if (transforms) texts.push(read({ styled: true }));
  if (isDialog(m.el) || isNotice(m.el) || floatingNoteAround(m.el)) texts.push(read({ skip: (el) => isEcho(el) || roleOf(el) === "button" || (isDialog(m.el) && roleOf(el) === "heading") }));
  const isBrief = m.el !== document.body && texts[0].length <= 200;
  if (isBrief && parts.flatMap(descendants).some(isBesideValue)) texts.push(read({ skip: (el) => isEcho(el) || isBesideValue(el) }) || texts[0]);
  const readings = texts.flatMap((text) => (text.includes(SEAM) ? [text, text.replaceAll(SEAM, "\t")] : [text])).map(foldWithin);
  if (name && readings[0].toLowerCase().startsWith(name.toLowerCase())) readings.push(readings[0].slice(name.length).replace(/^[\s:]+/, ""));
  const value = isBrief ? valueUnder(parts, name)?.text : "";
  if (value && value.split("\t").every((piece) => fold(readings[0]).includes(piece))) readings.unshift(value); // no cover hides it
  if (absence && !isCell(m.el)) readings.push(...parts.flatMap(typedInRows));
  if (!isBrief) return [...new Set(readings)];
  return [...new Set([...readings, ...(absence ? readings.flatMap(wholePieces) : [])].flatMap(undecorated))];
}

/** The part that is marked as the main one. @param {Element} root */
const mainIn = (root) => descendants(root).find((el) => roleOf(el) === "main" && isVisible(el));

/** Where the order of some texts is meant, likeliest first: each column, table and list, and then the page less its frame and its messages. @param {Element} root */
function contentTexts(root) {
  const isAside = (/** @type {Element} */ el) => anyRole("banner navigation contentinfo complementary")(el) || isLive(el);
  const read = (/** @type {Element} */ el) => textsOf({ el, rank: 0 }, "", false, isAside)[0];
  const within = (/** @type {Element} */ part) => {
    const lists = descendants(part).filter((el) => (isTable(el) || roleOf(el) === "list") && !closest(el, isAside) && isVisible(el)).slice(0, 20);
    return [...lists.filter(isTable).flatMap(columnTexts), ...[...lists, part].map(read)];
  };
  const main = mainIn(root);
  return [...(main ? within(main) : []), ...within(root)];
}
