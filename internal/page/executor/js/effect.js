// Tells whether an action took effect: what a field holds, and whether the browser refused a form.

/** @type {{el: Element, before: string, mark: string} | null} The control that the action in hand is made on. */
let touched = null;

/** @type {{el: Element, before: string, value: string, acted: number} | null} The control that was last given a value. */
let entered = null;

/** @type {"" | "reset" | "changed"} What the page has done to that entry, which Go has yet to be told. */
let undone = "";

/** @type {Element | null} The target of the last action. */
let actedOn = null;

/** @type {Element | null} What had the focus before the last action. */
let focusedBefore = null;

/** What the last action typed, as the field's own events gave it. */
let typed = "";

/** Whether the page has handled a typed character itself since the last action, as a mask does. */
let keysTaken = false;

/** @type {Element | null} The field that the focus was taken from since the last action, so that the page would see its value. */
let leftField = null;

/** @type {{field: string, message: string} | null} The field for which the browser refused a form since the last action. */
let refusedField = null;

/** @param {Element} el */
const holding = (el) => (isTypeable(el) ? typedValue(el) : boxesIn(el).length ? boxesValue(el) : (valueOf(el) ?? String(stateOf(el, "checked"))));

/** What tells a control from the others of a page that is otherwise as it was. @param {Element} el */
const markOf = (el) =>
  [document.getElementsByTagName(el.localName).length, roleOf(el), steadyID(el), attr(el, "name"), calledBy(el), el.closest(ROWS)?.textContent?.slice(0, 300)].join("\n");

/** The element with that number, or the control that the page has drawn in its place since the last action touched it. @param {number} id */
function elementOrRedrawn(id) {
  const was = touched;
  if (elementOf(id) || !was || ids.get(was.el) !== id) return elementOf(id);
  const likes = descendants(document.documentElement).filter((el) => el.localName === was.el.localName && markOf(el) === was.mark);
  return likes.length === 1 ? likes[0] : null;
}

/** Notes what an action's target holds before it. @param {Element | null} el */
function noteTouch(el) {
  touched = el && (isTypeable(el) || isTickable(el) || el.localName === "select") ? { el, before: holding(el), mark: markOf(el) } : null;
  [actedOn, typed, keysTaken, leftField] = [el, "", false, null];
  focusedBefore = focused();
}

/** Whether the page has newly come to show a text, as a field for tags does with what it is given. @param {string} text */
function isNewlyShown(text) {
  const first = squeeze(text.split(/[,;]/)[0]);
  return first !== "" && freshElements().some((el) => squeeze(linesOf(el)).includes(first) && !closest(el, isNotice));
}

/** The values of el and of the fields beside it, if the focus has moved on to one, as in the boxes of a code. @param {Element} el */
function spreadValue(el) {
  const next = focused();
  const group = next && next !== el && isTypeable(next) ? closest(el, (a) => holds(a, next)) : null;
  return group ? descendants(group).filter(isTypeable).map(valueOf).join("") : "";
}

/** Reads a control back after an action on it, and starts to watch it. @param {{id: number}} q */
function entry(q) {
  const el = elementOrRedrawn(q.id);
  if (!el || (!isReachable(el) && el.localName !== "select")) return null;
  const [value, before] = [holding(el), touched && ids.get(touched.el) === q.id ? touched.before : ""];
  const standsForRow = isTickable(el) && rowOf(el) !== null; // some frameworks hand it on to the next row
  entered = value && value !== before && !standsForRow ? { el, before, value, acted: activity.acted } : null;
  return {
    value,
    before,
    spread: spreadValue(el),
    shown: value === "" && isNewlyShown(typed),
    keysTaken,
    private: is(el, "[type=password]"),
    limit: /** @type {HTMLInputElement} */ (el).maxLength ?? -1,
  };
}

/** Looks whether the watched control has been wiped or reset. */
function lookAtEntry() {
  if (!entered?.el.isConnected || !isReachable(entered.el)) return;
  const value = holding(entered.el);
  if (value !== "" && value !== entered.before) return;
  undone = !isTypeable(entered.el) || !isNewlyShown(entered.value) ? "reset" : "";
  entered = null;
}

/** How the last entry has been undone, if it has. It says so once. */
function takeUndone() {
  if (entered?.acted === activity.acted) lookAtEntry();
  const was = undone;
  undone = "";
  return was;
}

/** Whether a number or a date has become another, and was not just rounded or given its point. @param {string} was @param {string} kept */
function isOtherNumber(was, kept) {
  if (/^\d+(,\d+)+(\.\d\d)?$/.test(was) && /^\d+(\.00)?$/.test(kept)) return parseInt(kept) === parseInt(was) && /,\d*[1-9]|,\d{3}/.test(was); // it was cut at its comma
  if (/^\d{4}-\d\d-\d\d$/.test(was) && /^[a-z]{3,9} \d\d?, \d{4}$|^\d\d? [a-z]{3,9} \d{4}$/i.test(kept)) return Math.abs(Date.parse(was) - Date.parse(kept + " UTC")) > 0;
  if (/^\d+([-/.])\d+\1\d+$/.test(was)) return was !== kept && was.replace(/\d/g, "0") === kept.replace(/\d/g, "0");
  return [was, kept].every((text) => /^-?\d+(\.\d\d?)?$/.test(text)) && Math.abs(Number(was) - Number(kept)) >= 1 && Number(was) !== Number(kept.replace(".", ""));
}

/** A field may drop or change its value as it is left, which the next action does. One that searches a list is meant to. */
function watchLeaving() {
  addEventListener("focusin", ({ target }) => {
    if (!entered || !(target instanceof Element) || target === entered.el) return;
    memos.clear();
    const searches = closest(entered.el, (a) => is(a, "[role=combobox], [aria-autocomplete], [type=search]") || isDropdown(a)) !== null;
    const goesOn = isTypeable(target) || is(target, "form :is(button:not([type]), [type=submit])");
    const { el, value } = entered;
    if (goesOn && !searches && !squeeze(pageText()).includes(squeeze(value)) && isTypeable(el)) lookAtEntry();
    if (isTypeable(el) && isOtherNumber(value, holding(el))) undone ||= "changed";
    entered = null;
  }, true);
  addEventListener("keydown", () => (entered = null), true);
  for (const name of /** @type {const} */ (["keydown", "keypress"])) {
    addEventListener(name, (event) => addEventListener("keyup", () => (keysTaken ||= event.defaultPrevented), { once: true, capture: true }), true);
  }
  addEventListener("beforeinput", (event) => (typed += event.data ?? ""), true);
}

/** Scripts make fields fire "invalid" too, by asking. A refusal follows a click or a key, or a request to send or to report. */
function watchRefusals() {
  /** @type {Event | null} */
  let cause = null;
  let caused = 0; // not its timeStamp, which the test's clock changes
  let asked = false;
  for (const [{ prototype }, method] of /** @type {const} */ ([[HTMLFormElement, "requestSubmit"], [HTMLFormElement, "reportValidity"], [HTMLInputElement, "reportValidity"]])) {
    const native = Reflect.get(prototype, method);
    /** @this {Element} @param {unknown[]} args */
    const wrapped = function (...args) {
      asked = true;
      try {
        return Reflect.apply(native, this, args);
      } finally {
        asked = false;
      }
    };
    Object.assign(prototype, { [method]: wrapped });
  }
  addEventListener("click", (event) => ([cause, caused] = [event, now()]), true);
  addEventListener("keypress", (event) => ([cause, caused] = [event.key === "Enter" ? event : null, now()]), true);
  addEventListener("submit", () => (cause = null), true);
  addEventListener("invalid", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    const source = /** @type {Element | undefined} */ (cause?.target);
    const sender = /** @type {HTMLButtonElement | null | undefined} */ (source?.closest?.(cause?.type === "click" ? "button, input" : "input"));
    const sends = sender?.form === field.form && (cause?.type !== "click" || /^(submit|image)$/.test(sender.type));
    const byBrowser = sends && cause?.eventPhase === Event.NONE && !cause.defaultPrevented && caused >= activity.acted;
    if ((!asked && !byBrowser) || (!byBrowser && caused < activity.acted && focused() === field)) return; // one that reports as it is typed into has not been sent
    memos.clear();
    refusedField ??= { field: nameOf(field) || nearbyLabel(field) || field.name, message: field.validationMessage };
  }, true);
}

/**
 * Whether the field that was just typed into has opened a picker, of which el is no part.
 * Such a field takes its value a moment after it is left, and no person clicks faster than that.
 * @param {Element} el
 */
function isOutsidePicker(el) {
  const field = touched?.el;
  if (!field || field !== focused() || !isTypeable(field) || !heedsKeys(field) || holds(wrappersOf(field, 2).at(-1) ?? field, el)) return false;
  const isNew = (/** @type {Element} */ box) => closest(box, (a) => past.changed.has(a)) !== null && !holds(box, field) && rectOf(box).height > 60;
  const pickers = floatingBoxes(document.documentElement).filter(isNew);
  return pickers.length > 0 && !pickers.some((picker) => holds(picker, el));
}

/** The button with which a person would send a form. @param {HTMLFormElement} form */
function submitterOf(form) {
  const own = descendants(document.documentElement).filter((el) => isControl(el) && hasBox(el) && (holds(form, el) || Reflect.get(el, "form") === form));
  const isMain = (/** @type {Element} */ b) => !b.hasAttribute("formnovalidate") && !/^(back|previous|cancel|delete|remove|reset|clear|show|hide)\b|\b(draft|code|coupon)$/i.test(nameOf(b));
  const submits = own.filter((el) => /^(submit|image)$/.test(Reflect.get(el, "type")));
  // Enter sends a form with no such button only if it has one field. Otherwise a script does, from a button at its end.
  const closing = own.filter(isField).length > 1 ? own.slice(own.findLastIndex(isField) + 1).filter((el) => roleOf(el) === "button" && hasLetter(textOf(el))) : [];
  const saves = own.find((el) => roleOf(el) === "button" && isMain(el) && /^(save|submit|send)\b/i.test(nameOf(el)));
  return submits.find(isMain) ?? submits[0] ?? saves ?? closing.findLast(isMain) ?? form.querySelector(":is(button:not([type]), [type=submit]):disabled") ?? undefined; // that stops Enter too
}

const effectCalls = {
  entry,
  /** The button that submits the form at or around id, or else the form. @param {{id: number}} q */
  submitter(q) {
    const el = elementOf(q.id);
    const form = el && (closest(el, (a) => a.localName === "form") ?? el.querySelector("form"));
    const button = form instanceof HTMLFormElement ? submitterOf(form) : undefined;
    return form && { id: idOf(button ?? form), button: button !== undefined };
  },
  /** Leaves a field that still has the focus, unless that would close its suggestions. @param {{id: number}} q */
  leave(q) {
    const el = elementOf(q.id);
    if (!(el instanceof HTMLElement) || el !== focused() || searchesList(el) || saysOpen(el)) return false;
    leftField = el;
    el.blur();
    return true;
  },
  /** @param {{id: number}} q */
  focusOn: (q) => (/** @type {HTMLElement | null} */ (elementOf(q.id))?.focus(), null),
  /** A control may hand the focus on as it gets it. @param {{id: number}} q */
  tookFocus: (q) => closest(focused(), (a) => a === elementOf(q.id)) !== null || focused() !== focusedBefore,
  /** Whether the page has changed, set a timer or asked for something since the last action. */
  hasReacted: () =>
    activity.mutated >= activity.acted || isAsking() || [...activity.timers.values()].some((timer) => timer.set >= activity.acted) || performance.getEntriesByType("resource").some((entry) => entry.startTime >= activity.acted),
  /** Whether the page shows just what it did before the last action, and its target is as it was. */
  ignored() {
    if (!actedOn?.isConnected || squeeze(pageText()) !== past.squeezed || timingEntries("resource").some((entry) => entry.startTime >= activity.acted)) return false;
    if (actedOn.hasAttribute("aria-pressed")) return attr(actedOn, "aria-pressed") === "false" && activity.mutated < activity.acted;
    if (roleOf(actedOn) === "tab") return stateOf(actedOn, "selected") === false && (attr(actedOn, "aria-selected") === "false" || rowMarksCurrent(actedOn));
    if (actedOn instanceof HTMLInputElement && actedOn.type === "file") return !actedOn.files?.length && activity.mutated < activity.acted;
    return touched !== null && isTypeable(actedOn) && holding(actedOn) === touched.before && activity.mutated < activity.acted;
  },
  /** Why a person could not open the chooser of a hidden file input, if the buttons by it tell. @param {{id: number}} q */
  whyNoChooser(q) {
    const el = elementOf(q.id);
    const around = el && !isReachable(el) && !el.closest("label") ? parentOf(el) : null;
    const near = around ? descendants(around).filter((d) => hasBox(d) && (isControl(d) || looksClickable(d) || listensTo(d, "mouse") || listensTo(d, "drop"))) : [];
    if (!around || near.length !== 1 || !is(near[0], "button, [role=button], label") || !/\b(attach|choose|browse|select|pick)\b/i.test(textOf(near[0])) || is(near[0], "form :is(button:not([type]), [type=submit])")) return "";
    if (closest(around, (a) => looksClickable(a) || listensTo(a, "drop"))) return "";
    const isHeard = !sawAllListeners || [window, document].some((at) => listeners.get(at)?.has("mouse")) || closest(near[0], (a) => listeners.get(a)?.has("mouse") === true || Boolean(/** @type {HTMLElement} */ (a).onclick));
    return isBarred(near[0]) ? `its button "${textOf(near[0])}" is disabled` : isHeard ? "" : `nothing listens to its button "${textOf(near[0])}"`;
  },
  /** All that a drag may change, or "" if that cannot be known. */
  arrangement() {
    const all = descendants(document.documentElement);
    const places = all.map(rectOf).map((box) => [box.x + scrollX, box.y + scrollY, box.width].map(Math.round));
    return all.some((el) => is(el, "canvas, iframe")) ? "" : JSON.stringify([pageText(), all.filter(isField).map(valueOf), all.map((el) => styleOf(el).backgroundColor), places]);
  },
  outcome: async () => ({ refusal: refusedField, lost: await takeLostClick() }),
  /** Whether the page lets one go on only by signing in. A form in its frame may be on every page. @param {{isAtSignIn: boolean}} q whether its address says so */
  asksToSignIn(q) {
    const offers = (/** @type {Element} */ el) => is(el, "h1, h2, form :is(button, [type=submit])") && !el.closest("nav, aside, footer, body > header form") && /^(sign|log) ?(in|on)\b/i.test(nameOf(el));
    const demands = (/** @type {Element} */ el) => (is(el, "h1, h2") || isNotice(el)) && /\bsession (has )?(expired|timed out)|\b(need to|must) (be )?(sign|log)(ed|ged)? ?in\b/i.test(textOf(el));
    const has = (/** @type {(el: Element) => boolean} */ test) => descendants(document.documentElement).some((el) => test(el) && hasBox(el));
    const isGoods = (/** @type {Element} */ el) => anyRole("row listitem")(el) && !isChrome(el) && hasCurrency(textOf(el));
    return (q.isAtSignIn || (has(offers) && !has(isGoods)) || has(demands)) && !has((el) => isControl(el) && /\bas (a )?guest\b|\bguest checkout\b/i.test(nameOf(el)));
  },
  hasForm: () => descendants(document.documentElement).some((el) => (el.localName === "form" || isTypeable(el)) && hasBox(el)),
};
