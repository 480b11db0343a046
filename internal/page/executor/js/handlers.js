// What the page does with the mouse: which elements listen, and whether a click was taken.

/** @type {WeakMap<object, Set<string>>} The kinds of listener that each element has been given. */
const listeners = new WeakMap();

/** @type {Record<string, string>} */
const LISTENER_KINDS = {
  click: "mouse", dblclick: "mouse", contextmenu: "mouse", mousedown: "mouse", mouseup: "mouse", pointerdown: "mouse", pointerup: "mouse",
  mouseenter: "mouse", mouseover: "mouse", pointerenter: "mouse", wheel: "wheel", mousewheel: "wheel",
  keydown: "key", keypress: "key", keyup: "key", drop: "drop",
};

function watchListeners() {
  const native = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function addEventListener(/** @type {string} */ type) {
    const kind = LISTENER_KINDS[type];
    if (kind) listeners.set(this ?? window, (listeners.get(this ?? window) ?? new Set()).add(kind));
    return Reflect.apply(native, this, arguments);
  };
}

/** Whether el has a listener of its own. @param {Element} el @param {"mouse" | "wheel" | "drop"} kind */
function listensTo(el, kind) {
  const { onclick, ondrop } = /** @type {HTMLElement} */ (el);
  const listens = (kind === "mouse" && onclick) || (kind === "drop" && ondrop) || (listeners.get(el)?.has(kind) && el !== document.body);
  return Boolean(listens) && !isAppRoot(el);
}

/** The root of an app listens for all that is in it, to everything, which tells nothing. @param {Element} el */
function isAppRoot(el) {
  const kinds = listeners.get(el);
  return kinds !== undefined && kinds.has("mouse") && kinds.has("wheel") && (parentOf(el) === document.body || kinds.size === 4);
}

/** Whether the listeners were watched from the document's start. */
const sawAllListeners = document.readyState === "loading";

/** Whether anything may listen to the keys that are pressed in el. @param {Element} el */
function heedsKeys(el) {
  const listens = (/** @type {GlobalEventHandlers} */ at) => listeners.get(at)?.has("key") === true || Boolean(at.onkeydown ?? at.onkeypress ?? at.onkeyup);
  return !sawAllListeners || listens(window) || listens(document) || closest(el, (a) => listens(/** @type {HTMLElement} */ (a))) !== null;
}

/** Whether it is plain from the page that a click on el does something. @param {Element} el */
function takesClicks(el) {
  if (styleOf(el).cursor === "pointer" || closest(el, (a) => isControl(a) || is(a, "label, [draggable=true]"))) return true;
  const listener = closest(el, (a) => listensTo(a, "mouse"));
  return listener !== null && (isRow(listener) || isCard(listener) || (!showsMoreThan(listener, textOf(el).length) && textOf(listener) === textOf(el)));
}

/** @type {{taken: () => boolean, end: () => void} | null} */
let clickWatch = null;

/** Starts to watch whether the page does anything about the next click. What leaving a field sets off does not count. */
function watchClick() {
  clickWatch?.end();
  const all = descendants(document.documentElement);
  const state = () => [location.href, ...all.map((el) => (el instanceof HTMLInputElement ? el.checked + el.value : valueIn(el) + (el.scrollTop || "")))].join();
  const valueIn = (/** @type {Element} */ el) => (el instanceof HTMLTextAreaElement || el instanceof HTMLSelectElement ? el.value : "");
  /** @type {{events: Event[], time: number, state: string} | null} */
  let click = null;
  let changed = false;
  const observer = new MutationObserver((records) => {
    const cause = window.event?.type ?? "";
    const notesInputDevice = (/** @type {MutationRecord} */ r) => cause.endsWith("down") && r.type === "attributes" && /^(HTML|BODY)$/.test(r.target.nodeName);
    changed ||= click !== null && !/^(blur|focus|change)/.test(cause) && !records.every(notesInputDevice);
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
  const stop = new AbortController();
  /** @param {Event} event */
  const note = (event) => void (click ??= { events: [], time: now(), state: state() }).events.push(event);
  for (const name of POINTER_EVENTS) addEventListener(name, note, { capture: true, signal: stop.signal });
  const requested = (/** @type {number} */ since) => timingEntries("resource").some((entry) => entry.startTime >= since);
  const movedFocus = () => isField(focused() ?? document.documentElement);
  clickWatch = {
    taken: () => !click || [changed, click.events.some((e) => e.defaultPrevented), click.state !== state(), requested(click.time), movedFocus()].includes(true),
    end: () => (observer.disconnect(), stop.abort()),
  };
  return null;
}

/** Whether the page has done anything about the watched click. A new document has. */
function clickTaken() {
  if (clickWatch && !clickWatch.taken()) return false;
  clickWatch?.end();
  return true;
}
