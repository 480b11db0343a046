// The value that a caption stands for: "$4" in "Tax (8%) $4", and "340" in a tile that also says "+12% since May".

/** A text that is one number or amount. */
const FIGURE = /^([A-Z]{3} ?)?[-+(]?[A-Z]{0,2}\p{Sc}? ?-?\d[\d.,' ]*(\p{L}{1,3}|%| ?\p{Sc})?\)?$/u;

/** What a caption adds in brackets before its value: "(2 items)", "(incl. VAT)". */
const CAPTION_NOTE = /^ ?\(([^)]*\d|inc\b|incl|excl|estimated)[^)]*\)/i;

/** A name with its count: "Open (4)", "Closed 2". */
const COUNTED = /^\p{L}[\p{L} ]*[ \t](\(\d[\d,]*\)|\d[\d,]*)$/u;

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
  if (!line && COUNTED.test(caption.text) && COUNTED.test(pieces[0]?.text ?? "") && pieces[0].size === caption.size) return null; // one of a row of tabs
  const rest = isCaptionOf(caption.text, name) ? caption.text.slice(name.length) : "";
  const own = { ...caption, text: rest.replace(CAPTION_NOTE, "").replace(/^\s*([:=]|(is|are|[–—-]) )?\s*/, "") };
  const all = own.text ? [own, ...pieces] : pieces;
  const isPhrase = (/** @type {Piece} */ p) => /\p{L}{3}.* /u.test(p.text);
  const isOneOfLines = (/** @type {Piece} */ p) => all.some((word, i) => word.size === p.size && /^\p{L}+$/u.test(word.text) && i > 0 && all[i - 1].size === p.size && isPhrase(all[i - 1])); // of an address
  const isNote = (/** @type {Piece} */ p) => {
    if (p.size > 1.2 * caption.size || (p === own && /^ ?[:=]/.test(rest))) return false;
    return TREND.test(p.text) || QUALIFIER.test(p.text) || /^\(.*\)$/.test(p.text) || (p.size < 0.9 * caption.size && isPhrase(p) && !isOneOfLines(p));
  };
  const plain = all.filter((p) => !isNote(p));
  const size = Math.max(...plain.map((p) => p.size));
  const largest = plain.filter((p) => p.size > size - 1 || p === own);
  const isExplained = isValue(largest[0]) && largest.slice(1).every((p) => /^\p{L}+ \S+ /u.test(p.text)); // "$45", "You save $5"
  const texts = !plain.length ? all : isExplained ? largest.slice(0, 1) : largest;
  return { text: texts.map((p) => p.text).join("\t") || (CAPTION_NOTE.exec(rest)?.[0].trim() ?? ""), isNote: !plain.length, standsOut: size > caption.size };
}

/** A value, and that without a mark before it, or a code or a period beside an amount: "● Online", "$5 USD", "$5/month". @param {string} text */
const undecorated = (text) => [text, text.replace(/\s(·|\( ?\))$/, "").replace(/^\p{So}+\s+(.*)/u, (whole, rest) => (mentions(whole, rest) ? rest : whole)).replace(hasCurrency(text) ? /^[A-Z]{3}\s+|\s+[A-Z]{3}$|(?<=\d)\s?(\/ ?|per )\p{L}+$/u : /$^/, "")];

/** The whole pieces of a value, also without a note in brackets or a date. @param {string} text */
const wholePieces = (text) => text.split(/[\n\t]/).flatMap((piece) => [piece, piece.replace(/(?<=\S) (\(.*\)|(on|at|since) .*\d.*)$/u, "")]);
