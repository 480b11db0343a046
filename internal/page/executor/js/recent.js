// Keeps what has showed since the last action, so that a check can be judged
// on things that came and went between two of its looks.

/** A page with more elements than this is read by the browser, which is quicker and less exact. */
const SMALL_PAGE = 1500;

/** The longest text of a changed element that is kept. */
const LONGEST_GLIMPSE = 2000;

/** How long a new document gets to hide parts of itself before it counts as shown. */
const STARTUP_MS = 100;

/** @typedef {{text: string, role: string, firstHTML: boolean, afterFailure: boolean, inRow?: boolean, asks?: boolean, unconfirmed?: boolean, awaited?: boolean, error?: number, around: Element[]}} Glimpse */

const past = {
  /** The page's text when the last action began. */
  before: "",
  /** That text, squeezed. */
  squeezed: "",
  /** @type {string | undefined} That of the first action. */
  first: undefined,
  /** @type {string[]} What its text areas held, squeezed. */
  entries: [],
  /** @type {Set<string>} The lines that showed at each later press of a key or a button. */
  since: new Set(),
  /** When the page's text was last read for those. */
  read: 0,
  /** @type {Set<Element>} Elements added or changed since then. */
  changed: new Set(),
  /** @type {WeakSet<Element>} Those that were added. */
  added: new WeakSet(),
  /** @type {Map<Element, boolean>} Those yet to be looked at, and whether a request had failed by then. */
  unread: new Map(),
  /** @type {Map<string, Glimpse>} */
  glimpses: new Map(),
};

/** @param {string} text */
const squeeze = (text) => fold(text).replace(/\s/g, "").toLowerCase();

function pageText() {
  const { body } = document;
  return !body ? "" : body.getElementsByTagName("*").length > SMALL_PAGE ? body.innerText : linesOf(body);
}

function forgetPast() {
  past.before = pageText();
  past.squeezed = squeeze(past.before);
  past.entries = [...document.getElementsByTagName("textarea")].map((area) => squeeze(area.value));
  past.first ??= past.squeezed;
  past.added = new WeakSet();
  past.read = now();
  for (const list of [past.since, past.changed, past.unread, past.glimpses]) list.clear();
}

/** What shows when a key or a button goes down is not its doing. Typing presses many, and a test's own code may too. */
function noteInput() {
  if (activity.mutated < past.read) return;
  memos.clear();
  for (const line of pageText().split("\n")) past.since.add(line);
  past.read = now();
}

/** For each piece of el's text, whether the page lacked it before the last action. @param {Element} el */
const novelties = (el) => linesOf(el).split(/[\n\t]/).map(squeeze).filter(Boolean).map((piece) => !past.squeezed.includes(piece));

/** Whether el is new, and not an old thing that was restyled or drawn again. Its first words tell. @param {Element} el */
function hasAppeared(el) {
  const holder = [el, ...descendants(el)].find((part) => hasOwnText(part) && isVisible(part));
  const words = holder && childrenOf(holder).find((node) => node instanceof Text && node.data.trim() !== "");
  if (!words) return closest(el, (a) => past.added.has(a)) !== null;
  return !past.squeezed.includes(squeeze(words.textContent ?? "")) && closest(holder, (a) => past.changed.has(a)) !== null;
}

/** Whether el's text was on the page before the test had touched it, and was not put up again. @param {Element} el */
const hasStood = (el) => past.first?.includes(squeeze(textOf(el))) === true && !closest(el, (a) => past.added.has(a)) && !past.changed.has(el);

/** The small things that the last action brought up. */
const freshElements = () => freshIn(document.documentElement);

const freshIn = memo("fresh", () =>
  [...past.changed].filter((el) => {
    if (!el.isConnected || (el.textContent ?? "").length > 300) return false;
    const pieces = novelties(el);
    return pieces.length ? pieces.includes(true) : past.added.has(el);
  }),
);

/** What kind of message el is or lies in, if any. @param {Element} el */
function messageRole(el) {
  const notice = closest(el, isNotice);
  if (notice) return roleOf(notice) === "alert" || isCalled(notice, /\b(error|danger|toast|snackbar)\b/) ? "alert" : "status";
  if (past.added.has(el) && floatingNoteAround(el)) return "toast";
  return isDialog(el) && hasAppeared(el) ? "dialog" : "";
}

const ROWS = "tr, li, [role=row], [role=listitem]";
const MESSAGES = "[role=alert], [role=status], [role$=dialog], dialog, [aria-live], [class*=toast], [class*=flash], [class*=alert]";

/** @param {Element} el @param {Node} node */
const isUnderCover = (el, node) => coverOf(el, { node, popups: false }) !== null;

/** Whether el came as a part of a whole view, which has the page's heading. @param {Element} el */
const isOfView = (el) => el.querySelector("h1") !== null || elementsIn(parentOf(el) ?? el).some((d) => d.localName === "h1" && past.changed.has(d));

/** Keeps the text that el and the messages in it show. @param {Element} el @param {{firstHTML: boolean, afterFailure: boolean}} when */
function glimpse(el, when) {
  for (const part of [el, ...[...el.querySelectorAll(MESSAGES)].slice(0, 10)]) {
    const readable = part.isConnected && (part.textContent ?? "").length <= LONGEST_GLIMPSE && !closest(part, isEcho);
    if (!readable || !isVisible(part) || !(novelties(part).includes(true) || past.added.has(part))) continue;
    const [text, role] = [visibleText(part, { skip: isEcho, hides: isUnderCover }).trim(), messageRole(part)];
    const key = role + when.afterFailure + text;
    if (!text || past.glimpses.has(key)) continue;
    const around = [];
    for (let a = /** @type {Element | null} */ (part); a; a = parentOf(a)) around.push(a);
    const inRow = part.closest(ROWS) !== null || part.querySelector(ROWS) !== null || rowOf(part) !== null || past.entries.includes(squeeze(text)) || isOfView(part);
    past.glimpses.set(key, { text, role: novelties(part).includes(true) ? role : "", inRow, asks: role === "dialog" && descendants(part).some(isControl), unconfirmed: isAsking() || (isCounting() && counts.size > 0 && /\d/.test(text)), error: errorGradeWithin(part), around, ...when });
  }
}

/** What the element of a glimpse shows now, squeezed. @param {Element} el */
const stillShows = (el) => (el.isConnected && isVisible(el) ? squeeze(linesOf(el)) : "");

/** Marks the plain texts that have stayed until an answer, and so did not go by themselves. */
function noteAnswer() {
  memos.clear();
  for (const g of past.glimpses.values()) if (g.unconfirmed && !g.role && !g.inRow) g.awaited ||= stillShows(g.around[0]) !== "";
}

/** Reads what has changed, as the frame is about to be drawn. Only the first changes of a busy page are kept. */
function readChanges() {
  memos.clear();
  for (const [el, afterFailure] of past.unread) if (past.glimpses.size < 300) glimpse(el, { firstHTML: false, afterFailure });
  past.unread.clear();
}

/** @param {Node} node @param {boolean} added */
function noteChange(node, added) {
  const el = node instanceof Element ? node : node.parentElement;
  if (!el || UNSEEN.has(el.localName)) return;
  if (added && el === node) past.added.add(el);
  if (past.changed.size < 200) past.changed.add(el);
  if (past.unread.size >= 50 || past.glimpses.size >= 300) return;
  if (!past.unread.size) nextFrame(readChanges);
  past.unread.set(el, activity.failed);
}

function readFirstHTML() {
  if (activity.acted || !document.body) return;
  memos.clear();
  const when = { firstHTML: true, afterFailure: false };
  past.glimpses.set("", { text: pageText(), role: "", around: [document.body], ...when });
  for (const el of [...document.querySelectorAll(MESSAGES)].slice(0, 10)) glimpse(el, when);
}

/** Of a document that is arriving, only what a script has written over is a change. @param {MutationRecord[]} records */
function noteEarlyNumbers(records) {
  for (const record of records) if (record.removedNodes.length) record.addedNodes.forEach(noteNumber);
}

function watchMutations() {
  const observer = new MutationObserver((records) => {
    activity.mutated = now();
    if (document.readyState === "loading") return noteEarlyNumbers(records);
    for (const record of records) {
      const added = record.type === "childList";
      if (record.attributeName === "style") noteStyle(record.target);
      for (const node of added ? record.addedNodes : [record.target]) {
        noteChange(node, added);
        noteNumber(node);
      }
    }
  });
  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "style", "hidden", "open", "data-state"] };
  observer.observe(document, watched);
  document.addEventListener("readystatechange", () => document.readyState === "interactive" && noteEarlyNumbers(observer.takeRecords())); // the parser's last
  const native = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function attachShadow(/** @type {ShadowRootInit} */ init) {
    const root = native.call(this, init);
    if (init.mode === "open") observer.observe(root, watched);
    else closedRoots.set(this, root);
    return root;
  };
  // What fades or slides in does not show in the frame in which it changes.
  for (const name of ["transitionend", "animationend"]) {
    addEventListener(name, ({ target }) => target instanceof Element && closest(target, (a) => past.changed.has(a)) && noteChange(target, false), true);
  }
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, (event) => event.isTrusted && noteInput(), true);
  for (const name of ["keydown", "pointerup", "beforeinput"]) addEventListener(name, (event) => event.isTrusted && (activity.pressed = now()), true);
  addEventListener("DOMContentLoaded", () => nativeTimeout(readFirstHTML, STARTUP_MS));
  addEventListener("beforeunload", () => (activity.leaving = now()));
}

/** What has happened since the last action, and how it stands to one element. @param {{id: number}} q */
function recent(q) {
  const subject = elementOf(q.id);
  return {
    before: [past.before, ...past.since].join("\n"),
    changed: [...past.changed].filter((el) => el.isConnected && isVisible(el)).map(linesOf).concat(refusedField?.message ?? []),
    ...onlyError(),
    appeared: subject !== null && hasAppeared(subject),
    glimpses: [...past.glimpses.values()].map(({ around, ...rest }, i, all) => {
      const shows = stillShows(around[0]);
      const gone = !shows.includes(squeeze(rest.text));
      // Go judges only the app's own requests, and a frame may be another site's.
      const isRefused = (window !== top && activity.failed && !rest.afterFailure) || (!rest.error && all.slice(i + 1).some((later) => later.error === 2));
      const isUndone = rest.awaited === true && all.every((other) => other.unconfirmed || other.firstHTML); // the answer brought nothing
      return { ...rest, within: subject !== null && around.includes(subject), gone, replaced: gone && (shows !== "" || isRefused || isUndone) };
    }),
  };
}
