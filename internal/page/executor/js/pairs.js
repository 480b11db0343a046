// Where the value of a caption stands: in the next cell, in a grid, or beside it. captions.js reads it.

/** The cell under a header, if its table has just one row of values. @param {Element} header */
function onlyCellUnder(header) {
  const rows = rowsOf(tableOf(header) ?? header).filter(([row]) => isBodyRow(row));
  return (rows.length === 1 && rows[0].flatMap(cellsIn).find((cell) => headersOf(cell).includes(header))) || null;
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
  const hasBold = (/** @type {Element} */ cell) => [cell, ...descendants(cell)].some((el) => hasOwnText(el) && isBold(el));
  const below = row.previousElementSibling || !row.nextElementSibling ? [] : cellsIn(row.nextElementSibling);
  if (below.length > 1 && below.length === cellsIn(row).length && cellsIn(row).every((cell) => hasBold(cell) && !/\d/.test(textOf(cell))) && !below.some(hasBold)) return below[cellsIn(row).indexOf(caption)];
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
