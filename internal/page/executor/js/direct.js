// Readies an element for the mouse or the keyboard, and tells what came of it.
// Whatever is not plainly ready is refused, and left to Playwright's own waits.

const nextFrame = requestAnimationFrame.bind(window);

const POINTER_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];

/** What an input has done. Ending it removes its listeners. */
const newAttempt = () => ({ end: new AbortController(), missed: false, submits: /** @type {(() => boolean)[]} */ ([]) });

/** @type {ReturnType<typeof newAttempt> | null} */
let attempt = null;

function endAttempt() {
  attempt?.end.abort();
  attempt = null;
}

/** Whether submitting form replaces this document. @param {HTMLFormElement} form */
const leavesBy = (form) => attr(form, "method").toLowerCase() !== "dialog" && /^(|_self|_top|_parent)$/.test(attr(form, "target"));

/** A form is sent a moment after it is submitted, and form.submit() has no event. */
function watchSubmits() {
  const native = HTMLFormElement.prototype.submit;
  HTMLFormElement.prototype.submit = function submit() {
    attempt?.submits.push(() => leavesBy(this));
    native.call(this);
  };
}

/** Marks the start of an action on el, and watches for the forms that it submits. @param {Element} el */
function beginAttempt(el) {
  markAction(el);
  const own = (attempt = newAttempt());
  /** @param {Event} event */
  const note = (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    own.submits.push(() => event.isTrusted && !event.defaultPrevented && leavesBy(form));
  };
  for (const root of [window, el.getRootNode()]) root.addEventListener("submit", note, { capture: true, signal: own.end.signal });
  return own;
}

/** Begins an attempt whose click is swallowed if something else has got under the pointer. @param {Element} el */
function beginClick(el) {
  const own = beginAttempt(el);
  let decided = false;
  /** @param {Event} event */
  const guard = (event) => {
    if (!event.isTrusted) return;
    if (!decided) own.missed = !event.composedPath().includes(el);
    decided = true;
    if (!own.missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const name of POINTER_EVENTS) addEventListener(name, guard, { capture: true, signal: own.end.signal });
}

/** @type {{el: Element, place: string} | null} The control that was pressed as a field was left, until it gets its click. */
let unclicked = null;

function watchPresses() {
  addEventListener("pointerdown", (event) => {
    const [target] = event.composedPath();
    const el = event.isTrusted && event.button === 0 && target instanceof Element && is(focused() ?? target, "input, textarea, [contenteditable]") ? target.closest("button, a, input, label, [role=button]") : null;
    unclicked = el && { el, place: stringify(el.getBoundingClientRect()) };
  }, true);
  addEventListener("click", (event) => unclicked && event.composedPath().includes(unclicked.el) && (unclicked = null), true);
}

/** Whether the last click was lost: leaving a field moved or disabled the control before the button came up. It says so once. */
function takeLostClick() {
  const was = unclicked;
  unclicked = null;
  return was !== null && was.el.isConnected && was.el.checkVisibility() && !is(was.el, DISCLOSURE) && (isBarred(was.el) || was.place !== stringify(was.el.getBoundingClientRect()));
}

/** Whether el, what it lies in or what that labels, is disabled. @param {Element} el */
const isBarred = (el) =>
  closest(el, (a) => [a, a instanceof HTMLLabelElement ? a.control : null].some((c) => c !== null && is(c, ":disabled, [aria-disabled=true i]"))) !== null;

/** The innermost element at a point, through open shadow roots. @param {number} x @param {number} y */
function elementAt(x, y) {
  let el = document.elementFromPoint(x, y);
  for (let inner; (inner = el?.shadowRoot?.elementFromPoint(x, y)) && inner !== el; ) el = inner;
  return el;
}

/** Where el is in the next frame. @param {Element} el @returns {Promise<{box: string, time: number}>} */
const nextPlace = (el) => new Promise((resolve) => nextFrame((time) => resolve({ box: stringify(el.getBoundingClientRect()), time })));

/** Whether el is in one place in two frames. On a busy machine an animation starts late, and two frames can show the same moment. @param {Element} el */
async function standsStill(el) {
  await Promise.allSettled(document.getAnimations().filter((a) => a.pending).map((a) => a.ready));
  const first = await nextPlace(el);
  let second = await nextPlace(el);
  if (second.time === first.time) second = await nextPlace(el);
  return first.box === second.box;
}

/** The box of a label's own first words, if it also holds a link, which would take the click. @param {Element} el */
function wordsOfLabel(el) {
  if (!(el instanceof HTMLLabelElement) || !el.querySelector("a[href], button")) return null;
  const walker = document.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let text; (text = walker.nextNode()); ) {
    range.selectNodeContents(text);
    const box = range.getClientRects()[0];
    if (box && text.textContent?.trim() && !text.parentElement?.closest("a[href], button")) return box;
  }
  return null;
}

/** Where in an element's surface Playwright should click, if not in the middle. @param {{id: number}} q */
function clickPosition(q) {
  const wanted = elementOf(q.id);
  const el = wanted && surfaceOf(wanted);
  const words = el && wordsOfLabel(el);
  if (!words) return null;
  const whole = el.getBoundingClientRect();
  return { x: words.x - whole.x + words.width / 2, y: words.y - whole.y + words.height / 2 };
}

/**
 * Where to click for an element, if it stands still for two frames, is enabled
 * and has nothing over it.
 * @param {{id: number}} q
 */
async function aim(q) {
  const wanted = elementOf(q.id);
  if (!wanted || visualViewport?.scale !== 1) return null;
  const el = surfaceOf(wanted);
  const began = activity.acted;
  /** @type {{scrollIntoViewIfNeeded?: () => void}} */ (el).scrollIntoViewIfNeeded?.();
  if (!(await standsStill(el)) || activity.acted !== began) return null; // or Go has given up and gone on
  memos.clear();
  const box = wordsOfLabel(el) ?? el.getClientRects()[0];
  if (!box || box.width * box.height < 1 || isBarred(el) || isBarred(wanted)) return null;
  const point = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const hit = elementAt(point.x, point.y);
  if (!hit || !holds(el, hit)) return null;
  beginClick(el);
  noteTouch(wanted);
  return point;
}

/** Focuses a plain text field with its text selected, if it can be edited. @param {{id: number, numeric: boolean}} q */
function selectField(q) {
  const el = elementOf(q.id);
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return false;
  const plain = /^(text|textarea|search|email|password|tel|url)$/.test(el.type) || (el.type === "number" && q.numeric);
  if (!plain || el.readOnly || is(el, "[aria-readonly=true i]") || isBarred(el) || !hasBox(el)) return false;
  markAction(el);
  el.select();
  el.focus();
  return focused() === el; // a modal dialog may keep the focus
}

/** Whether a key would go to the element. @param {{id: number}} q */
function holdFocus(q) {
  const el = elementOf(q.id);
  if (!el || el !== focused()) return false;
  beginAttempt(el);
  return true;
}

/** Ends the attempt: did its click miss, was a form refused, and is the page on its way to another? */
function landed() {
  const own = attempt; // a new document has none
  endAttempt();
  return own && { missed: takeLostClick() || own.missed, refusal: refusedField, leaving: activity.leaving >= activity.acted || own.submits.some((leaves) => leaves()) };
}
