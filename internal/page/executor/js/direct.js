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

/** @type {{el: Element, was: string, left: boolean} | null} The control that is pressed, until it gets its click; left is set once a field has been left for it. */
let unclicked = null;

/** @param {Element} el */
const standingOf = (el) => stringify([el.getBoundingClientRect(), isBarred(el)]);

function watchPresses() {
  addEventListener("pointerdown", (event) => {
    const [target] = event.composedPath();
    const leavesField = event.isTrusted && event.button === 0 && is(focused() ?? document.documentElement, "input, textarea, [contenteditable]");
    const el = leavesField && target instanceof Element ? target.closest("button, a, input, label, [role=button]") : null;
    unclicked = el && { el, was: standingOf(el), left: false };
  }, true);
  // What the press itself has done comes before the field is left, and is not to be done again.
  const leave = () => unclicked && !unclicked.left && (unclicked = standingOf(unclicked.el) === unclicked.was ? { ...unclicked, left: true } : null);
  for (const name of ["change", "blur"]) addEventListener(name, leave, true);
  addEventListener("click", (event) => unclicked && event.composedPath().includes(unclicked.el) && (unclicked = null), true);
}

/** Whether the last click was lost, and can be made again: leaving a field moved the control, or disabled it for a moment. It says so once. */
async function takeLostClick() {
  const press = unclicked;
  unclicked = null;
  if (!press?.left || is(press.el, DISCLOSURE) || standingOf(press.el) === press.was) return false;
  for (const began = now(); isBarred(press.el) && now() - began < REACTION_TIMER_MS; ) await new Promise((resolve) => nativeTimeout(resolve, 20));
  return press.el.isConnected && press.el.checkVisibility() && !isBarred(press.el);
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
async function landed() {
  const own = attempt; // a new document has none
  endAttempt();
  return own && { missed: (await takeLostClick()) || own.missed, refusal: refusedField, leaving: activity.leaving >= activity.acted || own.submits.some((leaves) => leaves()) };
}
