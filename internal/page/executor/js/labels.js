// Which label belongs to which control. Where ids are used twice, the screen decides.

/** The labels in a tree, by their control. The browser's own `labels` searches the whole tree for each control. */
const labelsIn = memo("labels", (host) => {
  const labels = [...(host.shadowRoot ?? document).querySelectorAll("label")];
  const wired = Map.groupBy(labels, (label) => label.control);
  const isShared = (/** @type {HTMLLabelElement} */ label) => label.control !== null && wired.get(label.control)?.length !== 1;
  return labels.some(isShared) ? Map.groupBy(labels, (label) => (isShared(label) && unlabelledBeside(label, wired)) || label.control) : wired;
});

/**
 * The field with no label that stands right by a label of another, as when markup was copied with its id.
 * @param {HTMLLabelElement} label @param {Map<Element | null, unknown>} wired
 */
function unlabelledBeside(label, wired) {
  const fieldsIn = (/** @type {Element | null} */ el) => (el ? [el, ...descendants(el)].filter((d) => is(d, "input, select, textarea") && d.checkVisibility()) : []);
  const around = fieldsIn(closest(label, (a) => fieldsIn(a).length > 0));
  const beside = around.length === 1 ? around : [...fieldsIn(label.nextElementSibling), ...fieldsIn(label.previousElementSibling).filter(isTickable)];
  const isFree = (/** @type {Element} */ el) => el.localName === label.control?.localName && !wired.has(el) && !is(el, "[aria-label], [aria-labelledby]");
  return label.control?.checkVisibility() && !beside.includes(label.control) ? beside.find(isFree) : undefined;
}

/** The labels that are tied to a control. @param {Element} el */
const ownLabelsOf = (el) => labelsIn(styleHostOf(el)).get(/** @type {HTMLElement} */ (el));

/** The control of a label that has one. @param {HTMLLabelElement} label */
const controlOf = (label) => /** @type {Element} */ ([...labelsIn(styleHostOf(label))].find(([, labels]) => labels.includes(label))?.[0]);

/** Whether el only offers a value for a cell: it labels one of several radios that is not chosen, or an empty checkbox that every row has. @param {Element} el @param {Element} cell */
function isUnchosenLabel(el, cell) {
  if (!(el instanceof HTMLLabelElement) || !el.control || !is(el.control, ":is([type=radio], [type=checkbox]):not(:checked)") || !isCell(cell)) return false;
  if (is(el.control, "[type=radio]")) return cell.querySelectorAll("[type=radio]").length > 1;
  const row = closest(cell, isRow);
  return [row?.previousElementSibling, row?.nextElementSibling].some((other) => [...(other?.querySelectorAll("label") ?? [])].some((label) => textOf(label) === textOf(el)));
}

/** A control's labels. @param {Element} el */
const labelsOf = (el) => ownLabelsOf(el) ?? looseLabels(document.documentElement).get(el) ?? [];

/** The elements that an attribute of el lists by id. Of several with one id, it is the nearest. @param {Element} el @param {string} name */
function referredTo(el, name) {
  const root = /** @type {Document} */ (el.getRootNode());
  const nearest = (/** @type {string} */ id) => {
    const all = [...root.querySelectorAll("#" + CSS.escape(id))];
    const around = all.length > 1 ? closest(el, (a) => all.some((other) => holds(a, other))) : null;
    return around ? (all.findLast((other) => holds(around, other) && other.compareDocumentPosition(el) & Node.DOCUMENT_POSITION_FOLLOWING) ?? all.find((other) => holds(around, other))) : all[0];
  };
  return attr(el, name).split(/\s+/).flatMap((id) => (id && nearest(id)) || []);
}
