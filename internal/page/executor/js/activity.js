// Watches what the page is up to, so that Go can tell when it is at rest.

const now = performance.now.bind(performance);

/** Timers longer than this are schedules, not the page at work. */
const SHORT_TIMER_MS = 3000;

/** Timers up to this long are the page's reaction to an action: a debounce, a transition. */
const REACTION_TIMER_MS = 500;

/** A timer set this many timers deep, each within the last, is polling. */
const POLLING_DEPTH = 4;

const activity = {
  /** When the last action began. */
  acted: 0,
  mutated: 0,
  /** When the page began to leave for another. */
  leaving: -Infinity,
  /** @type {Map<number, {set: number, delay: number}>} */
  timers: new Map(),
  /** @type {Set<Element>} Elements added or changed since the last action. */
  changed: new Set(),
  /** @type {Map<Element, string>} Notices that showed since the last action, with their text. */
  notices: new Map(),
  /** @type {Set<string>} The addresses of shared workers' scripts. */
  workers: new Set(),
};

function watchTimers() {
  let depth = 0;
  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    const native = window[name];
    /** @param {TimerHandler} handler @param {number} [delay] @param {unknown[]} args */
    const wrapped = (handler, delay, ...args) => {
      const ms = Number(delay) || 0;
      if (typeof handler !== "function" || ms > SHORT_TIMER_MS) return native(handler, delay, ...args);
      const level = depth + 1;
      const id = native(() => {
        activity.timers.delete(id); // an interval counts only until its first tick
        depth = name === "setInterval" ? POLLING_DEPTH : level;
        try {
          handler.apply(window, args);
        } finally {
          depth = 0;
        }
      }, delay);
      if (level < POLLING_DEPTH) activity.timers.set(id, { set: now(), delay: ms });
      return id;
    };
    Object.assign(window, { [name]: wrapped });
  }
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    const native = window[name];
    Object.assign(window, { [name]: (/** @type {number} */ id) => (activity.timers.delete(id), native(id)) });
  }
}

function watchSharedWorkers() {
  if (!window.SharedWorker) return;
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(native, args, target) {
      const worker = Reflect.construct(native, args, target);
      activity.workers.add(new URL(String(args[0]), document.baseURI).href.split("#")[0]);
      return worker;
    },
  });
}

/** @param {Element} el */
function noteNotice(el) {
  const notice = closest(el, isNotice) ?? el.querySelector("[role=alert], [role=status]");
  if (!notice || (notice.textContent ?? "").length > 500) return;
  const look = () => {
    memos.clear();
    if (notice.isConnected && isVisible(notice) && textOf(notice)) activity.notices.set(notice, textOf(notice));
  };
  requestAnimationFrame(look);
  notice.addEventListener("transitionend", look, { once: true });
  notice.addEventListener("animationend", look, { once: true });
}

function watchMutations() {
  new MutationObserver((records) => {
    activity.mutated = now();
    if (document.readyState === "loading") return;
    for (const record of records) {
      for (const node of record.type === "childList" ? record.addedNodes : [record.target]) {
        const el = node instanceof Element ? node : node.parentElement;
        if (!el || activity.changed.size >= 200) continue;
        activity.changed.add(el);
        noteNotice(el);
      }
    }
  }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["class", "style", "hidden", "open"] });
  addEventListener("beforeunload", () => (activity.leaving = now()));
}

/** Marks the start of an action. */
function markAction() {
  endAttempt();
  activity.acted = now();
  activity.changed.clear();
  activity.notices.clear();
}

/** The small things that changed since the last action, and so are its result. */
const freshElements = () => [...activity.changed].filter((el) => el.isConnected && (el.textContent ?? "").length <= 300);

/** What keeps the page from being at rest. */
function unrest() {
  const timers = [...activity.timers.values()].filter((t) => now() < t.set + t.delay + 2000); // a fake clock never fires them
  const loading = document.readyState !== "complete" || now() - activity.leaving < 200;
  const animated = document.getAnimations().some((a) => a.playState === "running" && Number(a.effect?.getComputedTiming().endTime) <= SHORT_TIMER_MS);
  return {
    workers: [...activity.workers],
    parsing: document.readyState === "loading",
    reacting: loading || timers.some((t) => t.set >= activity.acted && t.delay <= REACTION_TIMER_MS),
    working: loading || timers.length > 0,
    moving: animated || now() - Math.max(activity.mutated, activity.acted) < 50,
  };
}
