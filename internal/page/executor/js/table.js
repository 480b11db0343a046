// A table as a grid: which row and which columns each cell lies in.

/** @param {Element} el */
const isRow = (el) => roleOf(el) === "row";

/** The outermost elements in el that pass test, not those of a table within. @param {Element} el @param {(el: Element) => boolean} test @returns {Element[]} */
const partsIn = (el, test) => childrenOf(el).flatMap((c) => (!(c instanceof Element) || isTable(c) || displayOf(c) === "none" ? [] : test(c) ? [c] : partsIn(c, test)));

/** The cells that a row element holds. */
const cellsIn = memo("cells", (row) => partsIn(row, isCell));

/** @type {(el: Element) => Element | null} */
const tableOf = memo("table", (el) => {
  const parent = parentOf(el);
  return !parent || isTable(parent) ? parent : tableOf(parent);
});

/** A table's rows. Each lists its elements: one for each pane, if columns are pinned. */
const rowsOf = memo("rows", (table) => {
  /** @type {Map<unknown, Element[]>} */
  const rows = new Map();
  for (const row of partsIn(table, isRow)) {
    const box = row.localName === "tr" ? null : rectOf(row);
    const key = attr(row, "aria-rowindex") || (box?.height ? Math.round(box.top) : row);
    const panes = rows.get(key) ?? [];
    const sharesColumns = box && !row.hasAttribute("aria-rowindex") && panes.some((pane) => rectOf(pane).right > box.left + 1);
    rows.set(sharesColumns ? row : key, sharesColumns ? [row] : [...panes, row]);
  }
  return [...rows.values()];
});

const panesByRow = memo("panes", (table) => new Map(rowsOf(table).flatMap((panes) => panes.map((pane) => [pane, panes]))));

/** The elements that make up the row that el is, or is a pane of. @param {Element} el */
function panesOf(el) {
  const table = isRow(el) && (el.localName !== "tr" || el.hasAttribute("aria-rowindex")) ? tableOf(el) : null;
  return (table && panesByRow(table).get(el)) ?? [el];
}

/** @param {Element} cell @param {"col" | "row"} way */
const spanOf = (cell, way) => Number(attr(cell, `${way}span`) || attr(cell, `aria-${way}span`) || 1);

/** Each cell's columns, from first up to next; and for each row, the cells that reach down into it. */
const gridOf = memo("grid", (table) => {
  /** @type {Map<Element, {first: number, next: number}>} */
  const columns = new Map();
  /** @type {Map<Element, Element[]>} */
  const fromAbove = new Map();
  /** @type {{cell: Element, first: number, next: number, rowsLeft: number, group: Element | null}[]} */
  let tall = [];
  for (const panes of rowsOf(table)) {
    const group = parentOf(panes[0]);
    tall = tall.filter((t) => --t.rowsLeft > 0 && t.group === group);
    if (tall.length) fromAbove.set(panes[0], tall.map((t) => t.cell));
    let first = 0;
    for (const cell of panes.flatMap(cellsIn)) {
      for (let above; (above = tall.find((t) => t.first <= first && first < t.next)); ) first = above.next;
      first = Number(attr(cell, "aria-colindex") || first + 1) - 1;
      const next = first + (spanOf(cell, "col") || 1);
      columns.set(cell, { first, next });
      if (spanOf(cell, "row") !== 1) tall.push({ cell, first, next, rowsLeft: spanOf(cell, "row") || Infinity, group });
      first = next;
    }
  }
  return { columns, fromAbove };
});

const hasTallCells = memo("tall", (table) => table.querySelector("[rowspan], [aria-rowspan]") !== null);

/** All that shows in a row: the cells that span it from above, and its panes. @param {Element} row */
function rowParts(row) {
  const table = isRow(row) ? tableOf(row) : null;
  return [...((table && hasTallCells(table) && gridOf(table).fromAbove.get(row)) || []), ...panesOf(row)];
}

const isColumnHeader = anyRole("columnheader");

/** Whether a table with no headers starts with bold captions, one of them above a figure. Bold alone may mean "unread". @param {Element} row */
function isDrawnAsHeader(row) {
  const next = row.nextElementSibling;
  if (row.previousElementSibling || !next || row.closest("table")?.querySelector("tr") !== row) return false;
  const isCaption = (/** @type {Element} */ cell) => !/\d/.test(textOf(cell)) && [cell, ...descendants(cell)].filter(hasOwnText).every(isBold);
  const captions = cellsIn(row);
  return captions.length > 1 && captions.every(isCaption) && cellsIn(next).some((cell, i) => /^\p{Sc}?[\d.,]+$/u.test(textOf(cell)) && textOf(captions[i] ?? cell) !== "");
}

/** Its markup is asked first, which is cheaper than which cells show. */
const isHeaderRow = memo("headerRow", (row) => row.closest("thead") !== null || isDrawnAsHeader(row) || panesOf(row).some((pane) => descendants(pane).some(isColumnHeader) && cellsIn(pane).some(isColumnHeader)));

/** A table row, or a pane of one, that is neither its head nor its foot. @param {Element} el */
const isBodyRow = (el) => isRow(el) && !el.closest("tfoot") && !isHeaderRow(el);

/** The header cells in the rows that a table starts with. */
const ownHeaders = memo("ownHeaders", (table) => {
  const rows = rowsOf(table);
  const body = rows.findIndex((panes) => !isHeaderRow(panes[0]));
  const head = rows.slice(0, body < 0 ? undefined : body).map((panes) => panes.flatMap(cellsIn));
  const isGroupTitle = (/** @type {Element[]} */ cells, /** @type {number} */ i) => i > 0 && cells.length === 1 && !cells[0].closest("thead") && spanOf(cells[0], "col") > 1;
  return head.filter((cells, i) => !isGroupTitle(cells, i)).flat();
});

/** A table's headers. Ones that stay put while it scrolls may be in a table of their own, just above. */
const columnHeaders = memo("headers", (table) => {
  if (ownHeaders(table).some((h) => textOf(h))) return ownHeaders(table);
  const wrapper = closest(table, (a) => a.previousElementSibling !== null);
  const before = wrapper?.previousElementSibling;
  const head = before && [before, ...descendants(before)].find(isTable);
  return head && rowsOf(head).every((panes) => isHeaderRow(panes[0])) ? ownHeaders(head) : ownHeaders(table);
});

/** @param {Element} cell */
function columnsOf(cell) {
  const table = tableOf(cell);
  return (table && gridOf(table).columns.get(cell)) ?? { first: 0, next: 0 };
}

/** The headers above the cell that el lies in, from the top. @param {Element} el */
function headersOf(el) {
  const cell = closest(el, isCell);
  const [row, table] = cell ? [closest(cell, isRow), tableOf(cell)] : [];
  if (!cell || !row || !table || isHeaderRow(row) || isFiller(row)) return [];
  const { first, next } = columnsOf(cell);
  return columnHeaders(table).filter((h) => columnsOf(h).first < next && first < columnsOf(h).next);
}

/** Whether el lies in the column of that name: one header's, or those of several rows together. @param {Element} el @param {string} name */
function liesInColumn(el, name) {
  const headers = headersOf(el);
  return headers.some((h) => isHeaderCalled(h, name)) || likeness(headers.map(textOf).join(" "), name) < Infinity;
}

/** @param {Element} header @param {string} name */
const isHeaderCalled = (header, name) => headerNames(header).some((text) => likeness(text, name) < Infinity);

const headerNames = memo("headerNames", (h) => [nameOf(h), textOf(h), ...piecesOf(h), ...descendants(h).filter(hasControlRole).map(textOf)]);

const SAYS_EMPTY = /^(there (are|is) |you have )?(no|nothing)\b(.*\b(data|results?|match\w*|found|yet|available|here|to (show|display))\b|( \w+)? \w+s\.?$)|\bis empty\b|^(sorry, )?(you|we|your search)\b.*(n't| not) (find|match|have any|\w+ any\b.*\byet)|^0 (results|matches)\b/i;
const SAYS_LOADING = /^(loading( \w+)?(\.{3}|[,.]+ please wait\W*)|loading|please wait\W*)$/i;

/** Whether el is a grey shape in the place of what is loading. @param {Element} el */
const isSkeleton = (el) => isCalled(el, /skeleton|shimmer/);

/** Whether a row or an item only stands in for data: a skeleton, a spacer, or a note across the table such as "No results". */
const isFiller = memo("filler", (el) => {
  const panes = panesOf(el);
  const cells = isRow(el) ? panes.flatMap(cellsIn) : [];
  const table = cells.length === 1 ? tableOf(el) : null;
  if (cells.length === 2 && !cells[0].hasChildNodes() && spanOf(cells[1], "col") > 1) return true;
  if (table && rowParts(panes[0]).length === 1 && (spanOf(cells[0], "col") > 1 || columnHeaders(table).length > 1)) return true;
  if (attr(el, "aria-hidden") === "true" || isSkeleton(el)) return true;
  if (el.localName === "li" && isCalled(el, /\b(sub)?(header|heading)\b/) && el.nextElementSibling && shapeOf(el.nextElementSibling) !== shapeOf(el)) return true; // the title of a group
  const texts = (cells.length ? cells : panes).map((part) => fold(part.textContent ?? "")).filter(Boolean);
  if (texts.length === 1 && /^\+? ?add( \w+)?$/i.test(texts[0]) && cells.length && shownFieldsIn(el).length && !shownFieldsIn(el).some(typedValue)) return true; // the form for a new row
  if (texts.length === 1 && !el.nextElementSibling && /^(load|show|see) more\W*$/i.test(texts[0])) return true;
  const fields = texts.length ? [] : panes.flatMap(descendants).filter(isTypeable);
  if (fields.length && fields.every((field) => /\b(filter|search)\b/i.test(calledBy(field)))) return true; // the columns' filters
  const isAlone = () => ![el.previousElementSibling, el.nextElementSibling].some((s) => s && !(isRow(s) && isHeaderRow(s)) && displayOf(s) !== "none");
  const saysEmpty = texts.length === 1 && texts[0].length < 80 && (SAYS_EMPTY.test(texts[0]) || isCalled(el, /\b(empty|no results)\b/)) && isAlone() && !descendants(el).some(isTickable);
  if (texts.length) return saysEmpty || texts.every((text) => SAYS_LOADING.test(text));
  return !panes.some((pane) => textOf(pane) || [pane, ...descendants(pane)].some((d) => isControl(d) || is(d, "img, svg, canvas, video, iframe")));
});

/** Whether a table shows, in place of its rows, that it is loading or could not load. @param {Element} el */
function isStalled(el) {
  const rows = isTable(el) && isVisible(el) ? rowsOf(el).map(([row]) => row).filter((row) => isBodyRow(row) && hasBox(row)) : [];
  const isBusy = (/** @type {Element} */ row) => isFiller(row) && !textOf(row) && [row, ...descendants(row)].some((d) => isSkeleton(d) || (hasBox(d) && isSpinner(d)));
  if (rows.length && rows.every(isBusy)) return true;
  return rows.length === 1 && isFiller(rows[0]) && (SAYS_LOADING.test(textOf(rows[0])) || (ANNOUNCES_ERROR.test(textOf(rows[0])) && !SAYS_EMPTY.test(textOf(rows[0]))));
}

/** What the fields hold that stand for cells of the rows in el. One that was just typed into may be a filter. @param {Element} el */
function typedInRows(el) {
  const isData = (/** @type {Element} */ row) => isBodyRow(row) && !isFiller(row);
  const fields = [...el.querySelectorAll(":is(td, [role$=cell]) :is(input:not([type=password]), textarea)")];
  return fields.filter((field) => isTypeable(field) && field !== actedOn && typedValue(field) && closest(field, isData) && isVisible(field)).map((field) => fold(typedValue(field)));
}

/** The notes that run across the table just above and below a row. @param {Element} row */
const notesAround = (row) => [row.previousElementSibling, row.nextElementSibling].filter((el) => el !== null).filter((el) => isBodyRow(el) && isFiller(el));

/** The text of each column of a table, from the left. @param {Element} table */
function columnTexts(table) {
  const rows = inScreenOrder(rowsOf(table).map((panes) => ({ el: panes[0], panes }))).filter(({ el }) => isBodyRow(el) && !isFiller(el) && isVisible(el));
  const columns = Map.groupBy(rows.flatMap(({ panes }) => panes.flatMap(cellsIn)), (cell) => columnsOf(cell).first);
  return [...columns.values()].map((cells) => foldWithin(cells.map(linesOf).join("\n")));
}
