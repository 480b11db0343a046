// The value that a caption stands for: "$4" in "Tax (8%) $4", and "340" in a tile that also says "+12% since May".

/** A text that is one number or amount. */
const FIGURE = /^([A-Z]{3} ?)?[-+(]?[A-Z]{0,2}\p{Sc}? ?-?\d[\d.,' ]*(\p{L}{1,3}|%| ?\p{Sc})?\)?$/u;

/** What a caption adds in brackets before its value: "(2 items)", "(incl. VAT)". */
const CAPTION_NOTE = /^ ?\(([^)]*\d|inc\b|incl|excl|estimated)[^)]*\)/i;

/** A change that is shown beside a value. */
const TREND = /^[-+▲▼↑↓↗↘] ?\d[\d.,]* ?%|^[+▲▼↑↓↗↘] ?\p{Sc}?\d/u;

/** A rate or a period, which qualifies a value if there is another. */
const QUALIFIER = /^\d[\d.,]* ?%$|^((last|past|this) (\d+ )?(hour|day|week|month|quarter|year)s?|today)$/i;

/** Whether text is name and then its value or a note, as in "Total: $9", "Total $9" and "Total (2 items)". @param {string} text @param {string} name */
function isCaptionOf(text, name) {
  if (text.length > 200 || !text.toLowerCase().startsWith(name.toLowerCase())) return false;
  const rest = text.slice(name.length);
  return CAPTION_NOTE.test(rest) && !/^ \p{L}/u.test(rest.replace(CAPTION_NOTE, "")) || /^ ?[:=]|^( is| are| [–—-])? ([A-Z]{3} )?[(-]?\p{Sc}?-?\d[^:]*$/u.test(rest);
}

/** Whether el is someone's initials in place of their picture. @param {Element} el */
function isAvatar(el) {
  if (!/^\s*\p{Lu}{1,3}\s*$/u.test(el.textContent ?? "")) return false;
  const { width, height } = rectOf(el);
  return isCalled(el, /\b(avatar|initials)\b/) || (hasFill(el) && Math.abs(width - height) < 2 && parseFloat(styleOf(el).borderRadius) >= Math.min(width / 2, 50));
}

/** Whether el only stands beside a value: an old price, an avatar, small print, or a control to change it. @param {Element} el */
const isBesideValue = (el) => styleOf(el).textDecorationLine.includes("line-through") || isStepToCome(el) || roleOf(el) === "button" || isAvatar(el) || (el.localName === "small" && /^\(.*\)$/.test(textOf(el))) || isActionLink(el);

/** Whether el is a link that offers to do something. One of several words may be the value itself, unless it follows one. @param {Element} el */
function isActionLink(el) {
  const rest = roleOf(el) === "link" ? /^(?:edit|change|remove|manage|update|add|upgrade|renew|reorder|track|view|cancel|assign|download|verify|resend|reset|back to)( .*)?$/i.exec(textOf(el)) : null;
  const siblings = rest?.[1] ? childrenOf(parentOf(el) ?? el) : [];
  return rest !== null && (!rest[1] || /[^:]$/.test(siblings.slice(0, siblings.indexOf(el)).map(textOfNode).join("")));
}

/** Whether el is a stage that a tracker has not reached, and so no part of its value. @param {Element} el @returns {boolean} */
const isStepToCome = (el) => el.localName === "li" && is(el, ":is([aria-current=step], :has(> [aria-current=step])) ~ *");

/** @typedef {{text: string, size: number}} Piece A text that stands apart, and the size of its largest letters. */

/** @param {Element} el */
const fontSizeOf = (el) => parseFloat(styleOf(el).fontSize);

/** @param {Element} el @returns {Piece[]} */
function sizedPieces(el) {
  const text = visibleText(el, { skip: isBesideValue }).trim();
  if (!/[\p{L}\p{N}–—-]/u.test(text)) return [];
  if (!/[\n\t]/.test(text)) return [{ text: fold(text), size: Math.max(0, ...[el, ...descendants(el)].filter((d) => hasOwnText(d) && hasLetterOrDigit(textOf(d))).map(fontSizeOf)) }];
  return drawnChildrenOf(el).flatMap((node) => {
    if (node instanceof Element) return isBesideValue(node) ? [] : sizedPieces(node);
    return paintsText(el) && hasLetterOrDigit(textOfNode(node)) ? [{ text: textOfNode(node), size: fontSizeOf(el) }] : [];
  });
}

/** The line for one caption, with those that go on from it, in a paragraph that has several captions. @param {Element} el @param {string} name */
function captionedLine(el, name) {
  const mayHaveSeveral = () => el.querySelector(":scope > br") || /^(pre|break)/.test(styleOf(el).whiteSpace) || /: .*: /s.test(el.textContent ?? "");
  if (!name || el.childElementCount > 60 || isControl(el) || !mayHaveSeveral() || !elementsIn(el).every((part) => isInline(part) && !isField(part))) return undefined;
  let [text, from] = [visibleText(el, { breakAt: (d) => d.localName === "br", skip: isBesideValue }), 0];
  for (const caption of elementsIn(el).map(textOf).filter((words) => words.endsWith(":"))) {
    const at = text.indexOf(caption, from);
    if (at >= 0) [text, from] = [text.slice(0, at) + "\n" + text.slice(at), at + caption.length];
  }
  const lines = text.replace(/\s[|·•]\s/g, "\n|\n").split(/\n|[,;] (?=\p{Lu}[\p{L} ]{0,20}: )/u).map((line) => fold(line).replace(/[,;]$/, ""));
  const starts = lines.flatMap((line, i) => (/^\|$|^[^:]* .*[.?!]$|^([Tt]hank|[Pp]lease) |^\p{L}[^:]{0,40}:( |$)|^\p{L}[^\d]* (-?\p{Sc}-?\d[\d.,]*|-?[\d,]+\.\d\d)$/u.test(line) ? i : []));
  const own = starts.filter((i) => isCaptionOf(lines[i], name));
  const rest = lines.slice(own[0] + 1, starts[starts.indexOf(own[0]) + 1]).filter((line) => hasLetter(line));
  return own.length === 1 && starts.some((i) => i !== own[0] && /[:\d]/.test(lines[i])) ? [lines[own[0]], ...(FIGURE.test(lines[own[0]].replace(/.*[: ]/, "")) ? [] : rest)].join("\t") : undefined;
}

/** The cell under a header, if its table has just one row of values. @param {Element} header */
function onlyCellUnder(header) {
  const rows = rowsOf(tableOf(header) ?? header).filter(([row]) => isBodyRow(row));
  return (rows.length === 1 && rows[0].flatMap(cellsIn).find((cell) => headersOf(cell).includes(header))) || null;
}

/**
 * What some elements show under the caption name: their largest text that is no note,
 * whether only notes were there to take, and whether it is larger than the caption. Null if they are not that caption's.
 * @param {Element[]} parts @param {string} name
 */
function valueUnder(parts, name) {
  const line = parts.length === 1 ? captionedLine(parts[0], name) : undefined;
  if (!name || (!line && parts.some((el) => showsMoreThan(el, 200)))) return null;
  const pieces = line ? line.split("\t").map((text) => ({ text, size: 0 })) : parts.flatMap(sizedPieces);
  const at = pieces.findIndex(({ text }) => likeness(text, name) < Infinity || isCaptionOf(text, name));
  const isValue = (/** @type {Piece | undefined} */ p) => p !== undefined && FIGURE.test(p.text);
  const follows = at === 1 && isValue(pieces[0]) && (!isValue(pieces[2]) || TREND.test(pieces[2].text)); // the caption is below its number
  if ((at !== 0 && !follows) || (pieces.length > 6 && !line)) return null;
  const [caption] = pieces.splice(at, 1);
  const rest = isCaptionOf(caption.text, name) ? caption.text.slice(name.length) : "";
  const own = { ...caption, text: rest.replace(CAPTION_NOTE, "").replace(/^\s*([:=]|(is|are|[–—-]) )?\s*/, "") };
  const all = own.text ? [own, ...pieces] : pieces;
  const isNote = (/** @type {Piece} */ p) => {
    if (p.size > 1.2 * caption.size || (p === own && /^ ?[:=]/.test(rest))) return false;
    return TREND.test(p.text) || QUALIFIER.test(p.text) || /^\(.*\)$/.test(p.text) || (p.size < 0.9 * caption.size && /\p{L}{3}.* /u.test(p.text));
  };
  const plain = all.filter((p) => !isNote(p));
  const size = Math.max(...plain.map((p) => p.size));
  const largest = plain.filter((p) => p.size > size - 1 || p === own);
  const isExplained = isValue(largest[0]) && largest.slice(1).every((p) => /^\p{L}+ \S+ /u.test(p.text)); // "$45", "You save $5"
  const texts = !plain.length ? all : isExplained ? largest.slice(0, 1) : largest;
  return { text: texts.map((p) => p.text).join("\t") || (CAPTION_NOTE.exec(rest)?.[0].trim() ?? ""), isNote: !plain.length, standsOut: size > caption.size };
}

/** Whether el is the place of a value that is missing. @param {Element | null} el */
const isBlankValue = (el) => el !== null && is(el, "span, div, p, b, strong, output") && !el.firstElementChild && !el.textContent?.trim() && !isCalled(el, /icon|\bfa\b|spacer|grow|divider|dot/) && isInSight(el);

/** Whether the next line is of the same make, with a caption of its own. @param {Element} line */
function hasCaptionedTwin(line) {
  const next = line.nextElementSibling;
  const isBelow = next?.localName === line.localName && next.classList[0] === line.classList[0] && !areLevel(line, next);
  const hasColon = textOf(line).includes(":");
  return isBelow && (hasColon ? /^\p{L}[^\n\t:\d]*[\t:]/u : /^\p{L}[^\n\t]*\t/u).test(linesOf(next).trim());
}

/** The cell after a caption's, the large number over it, or the one under a row of bold captions. Among several figures it is the one sum of money, or else the whole row. @param {Element} caption */
function valueCell(caption) {
  const row = closest(caption, isRow);
  if (!row) return parentOf(caption)?.firstElementChild?.localName === "dd" ? caption.previousElementSibling : caption.nextElementSibling;
  const above = row.previousElementSibling?.children[cellsIn(row).indexOf(caption)];
  if (above && FIGURE.test(textOf(above)) && fontSizeOf(above) > 1.2 * fontSizeOf(caption)) return above;
  const isBold = (/** @type {Element} */ cell) => [cell, ...descendants(cell)].some((el) => hasOwnText(el) && Number(styleOf(el).fontWeight) >= 600);
  const below = row.previousElementSibling || !row.nextElementSibling ? [] : cellsIn(row.nextElementSibling);
  if (below.length > 1 && below.length === cellsIn(row).length && cellsIn(row).every((cell) => isBold(cell) && !/\d/.test(textOf(cell))) && !below.some(isBold)) return below[cellsIn(row).indexOf(caption)];
  const after = cellsIn(row).slice(cellsIn(row).indexOf(caption) + 1).filter((cell) => textOf(cell) !== ":");
  const said = after.filter((cell) => (textOf(cell) || cell.firstElementChild) && !descendants(cell).some(isActionLink));
  if (said.length === 2 && (/^\p{Sc}$/u.test(textOf(said[0])) || /^free$/i.test(textOf(said[1]))) && cellsIn(row).length === 3) return said[1];
  const isOfFigures = isInSummary(caption) || (CHARGES.test(textOf(caption)) && after.length === 2) || after.every((cell) => FIGURE.test(textOf(cell)) || (!textOf(cell) && !cell.firstElementChild));
  const figures = isOfFigures ? (isInSummary(caption) ? cellsIn(row) : after).filter((cell) => cell !== caption && /\d/.test(textOf(cell))) : [];
  const sums = figures.filter((cell) => hasCurrency(textOf(cell)));
  return sums.length === 1 ? sums[0] : figures.length > 1 ? row : (figures[0] ?? (after.length === 2 ? said[0] : null) ?? after[0] ?? null);
}

/** The value for a caption in a grid of several: below it in a row of captions, or beside it in a column of them. @param {Element} el */
function valueInGrid(el) {
  const grid = outerText(el);
  const items = grid && displayOf(grid) === "grid" ? elementsIn(grid) : [];
  const item = items.length > 3 ? items.find((d) => holds(d, el)) : null;
  if (!item) return null;
  const row = items.filter((d) => areLevel(d, item));
  const below = items[items.indexOf(item) + row.length];
  const isLike = (/** @type {Element} */ d) => d.localName === item.localName && attr(d, "class") === attr(item, "class");
  if (below && row.length > 1 && row.every(isLike) && !isLike(below)) return below;
  return row.length === 2 && row[0] === item ? row[1] : null;
}

/** @param {Element} cell */
const isInHeader = (cell) => roleOf(cell) === "columnheader" || isDrawnAsHeader(closest(cell, isRow) ?? cell);

/** The element that shows the value for which el is the caption. @param {Element} el @param {string} name */
function captioned(el, name) {
  const caption = closest(el, (a) => textOf(a) !== textOf(el) || is(a, "dt, th, td, label"));
  const whole = caption && textOf(caption) === textOf(el) ? caption : el;
  if (whole instanceof HTMLLabelElement && whole.control) return controlOf(whole);
  if (is(whole, "dt, th, td")) return isInHeader(whole) ? null : valueCell(whole);
  if (el.lastChild instanceof Element && textOf(el).endsWith(":") && isBlankValue(el.lastChild)) return el.lastChild;
  const after = whole.nextElementSibling;
  if (whole.localName === "label" && after && is(after, "p, div, span") && [whole.previousElementSibling?.previousElementSibling, after.nextElementSibling].some((s) => s?.localName === "label") && !descendants(after).some(isField)) return after;
  const paragraph = outerText(el);
  if (paragraph && captionedLine(paragraph, name)) return paragraph;
  const inGrid = valueInGrid(el);
  if (inGrid) return inGrid;
  let withNotes = valueUnder([el], name)?.text ? el : null;
  for (let at = el, around = outerText(el), up = 0; around && up < 2; at = around, around = outerText(around), up++) {
    const line = closest(at, (a) => parentOf(a) === around) ?? at;
    if (hasCaptionedTwin(line)) return withNotes ?? (line !== el && isBlankValue(el.nextElementSibling) ? el.nextElementSibling : null);
    if (elementsIn(around).length > 4 || showsMoreThan(around, 200) || textOf(around).length > 200) break;
    const value = valueUnder([around], name);
    if (value?.isNote && at === el && isBlankValue(line.nextElementSibling)) return line.nextElementSibling;
    if (value?.isNote) withNotes = around;
    else if (!withNotes && (value || textOf(around).startsWith(textOf(el)))) return around;
    else if (value && ((FIGURE.test(value.text) && value.standsOut) || areLevel(line, line.nextElementSibling ?? line))) return around;
    else break;
  }
  const next = el.nextElementSibling;
  return withNotes ?? (textOf(el).endsWith(":") || (isBlankValue(next) && !next?.nextElementSibling) ? next : null);
}

/** A value, and that without a mark before it, or a code or a period beside an amount: "● Online", "$5 USD", "$5/month". @param {string} text */
const undecorated = (text) => [text, text.replace(/\s(·|\( ?\))$/, "").replace(/^\p{So}+\s+(.*)/u, (whole, rest) => (mentions(whole, rest) ? rest : whole)).replace(hasCurrency(text) ? /^[A-Z]{3}\s+|\s+[A-Z]{3}$|(?<=\d)\s?(\/ ?|per )\p{L}+$/u : /$^/, "")];

/** The whole pieces of a value, also without a note in brackets or a date. @param {string} text */
const wholePieces = (text) => text.split(/[\n\t]/).flatMap((piece) => [piece, piece.replace(/(?<=\S) (\(.*\)|(on|at|since) .*\d.*)$/u, "")]);
