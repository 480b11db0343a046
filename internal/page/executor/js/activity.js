// Watches what the page is up to, so that Go can tell when it is at rest.

const now = performance.now.bind(performance);
const timingEntries = performance.getEntriesByType.bind(performance); // the test's clock gives none
const nativeTimeout = setTimeout.bind(window);

/** Timers longer than this are schedules, not the page at work. */
const SHORT_TIMER_MS = 3000;

/** Timers up to this long are the page's reaction to an action: a debounce, a transition. */
const REACTION_TIMER_MS = 500;

/** A timer set this many timers deep, each within the last, is polling. */
const POLLING_DEPTH = 4;

const activity = {
  /** When the last action began. */
  acted: 0,
  /** When the last key or click came. An action takes a while, and a page reacts to its end. */
  pressed: 0,
  mutated: 0,
  /** When the page began to leave for another. */
  leaving: -Infinity,
  /** @type {{at: number, isOff: () => boolean}} When it last asked for a new tab, and whether that has been called off. */
  opening: { at: -Infinity, isOff: () => true },
  /** @type {Map<number, {set: number, delay: number}>} */
  timers: new Map(),
  /** @type {Set<{began: number}>} The requests that scripts have made and that have no answer. */
  requests: new Set(),
  /** Whether one has failed since the last action. */
  failed: false,
  /** @type {Set<string>} The addresses of shared workers' scripts. */
  workers: new Set(),
};

const TIMER_FUNCTIONS = /** @type {const} */ (["setTimeout", "setInterval", "clearTimeout", "clearInterval"]);

/** @typedef {Pick<Window, (typeof TIMER_FUNCTIONS)[number]>} TimerSource */

const browserTimers = /** @type {TimerSource} */ (Object.fromEntries(TIMER_FUNCTIONS.map((name) => [name, window[name].bind(window)])));

/** What runs the page's timers: the browser, or the test's clock. */
let timerSource = browserTimers;

/** @type {Map<number, {run: () => void, due: number, every?: number, moved?: number}>} The timers that are to fire, by the page's id for them. */
const pendingTimers = new Map();

function watchTimers() {
  let depth = 0;
  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    /** @param {TimerHandler} handler @param {number} [delay] @param {unknown[]} args */
    const wrapped = (handler, delay, ...args) => {
      if (typeof handler !== "function") return timerSource[name](handler, delay, ...args);
      const ms = Number(delay) || 0;
      const [level, short, repeats] = [depth + 1, ms <= SHORT_TIMER_MS, name === "setInterval"];
      const run = () => {
        activity.timers.delete(id); // an interval counts only until its first tick
        if (repeats) timer.due = now() + ms;
        else pendingTimers.delete(id);
        depth = !short ? 0 : repeats ? POLLING_DEPTH : level;
        try {
          handler.apply(window, args);
        } catch (error) {
          if (timerSource === browserTimers) throw error;
          reportError(error); // the clock would only log it
        } finally {
          depth = 0;
        }
      };
      const timer = { run, due: now() + ms, every: repeats ? ms : undefined };
      const id = timerSource[name](run, delay);
      pendingTimers.set(id, timer);
      if (short && level < POLLING_DEPTH) activity.timers.set(id, { set: now(), delay: ms });
      return id;
    };
    Object.assign(window, { [name]: wrapped });
  }
  for (const name of /** @type {const} */ (["clearTimeout", "clearInterval"])) {
    const clear = (/** @type {number} */ id) => {
      timerSource[name](pendingTimers.get(id)?.moved ?? id);
      browserTimers[name](id);
      for (const timers of [pendingTimers, activity.timers]) timers.delete(id);
    };
    Object.assign(window, { [name]: clear });
  }
}

/** Has clock run the page's timers from now on, also those that are set already. @param {TimerSource} clock */
function moveTimers(clock) {
  timerSource = clock;
  for (const [id, timer] of pendingTimers) {
    browserTimers.clearTimeout(id);
    timer.moved = clock.setTimeout(() => {
      if (timer.every !== undefined) timer.moved = clock.setInterval(timer.run, timer.every);
      timer.run();
    }, timer.due - now());
  }
}

let lastWork = -1;

/** Counts some work that an action has set going as a timer of that length, until it is said to be done. @param {number} delay */
function beginWork(delay) {
  const id = --lastWork;
  if (activity.acted > 0 && now() - Math.max(activity.acted, activity.pressed) < 1000) activity.timers.set(id, { set: now(), delay });
  return () => void activity.timers.delete(id);
}

/** Has watch see the result of each call of a method. @template T @param {object | undefined} prototype @param {string} name @param {(result: T, self: EventTarget) => void} watch */
function afterEach(prototype, name, watch) {
  /** @type {ProxyHandler<() => T>} */
  const handler = {
    apply(native, self, args) {
      const result = Reflect.apply(native, self, args);
      watch(result, self);
      return result;
    },
  };
  if (prototype) Reflect.set(prototype, name, new Proxy(Reflect.get(prototype, name), handler));
}

/** A worker is at work until it answers, and so are the browser's database and its ciphers. */
function watchWorkers() {
  /** @param {EventTarget} target @param {string[]} endings @param {number} delay */
  const until = (target, endings, delay) => {
    const end = beginWork(delay);
    for (const name of endings) target.addEventListener(name, end, { once: true });
  };
  afterEach(Worker.prototype, "postMessage", (_, worker) => until(worker, ["message"], 1000));
  afterEach(IDBFactory.prototype, "open", (/** @type {EventTarget} */ request) => until(request, ["success", "error", "blocked"], REACTION_TIMER_MS));
  afterEach(IDBDatabase.prototype, "transaction", (/** @type {EventTarget} */ transaction) => until(transaction, ["complete", "abort"], REACTION_TIMER_MS));
  for (const name of ["deriveBits", "deriveKey", "generateKey", "importKey", "decrypt"]) {
    afterEach(window.SubtleCrypto?.prototype, name, (/** @type {Promise<unknown>} */ answer) => {
      const end = beginWork(1000);
      answer.then(end, end);
    });
  }
  if (!window.SharedWorker) return;
  window.SharedWorker = new Proxy(SharedWorker, {
    construct(native, args, target) {
      const worker = Reflect.construct(native, args, target);
      activity.workers.add(new URL(String(args[0]), document.baseURI).href.split("#")[0]);
      return worker;
    },
  });
}

/** Go hears of a request a moment after it is made, and of its failure after the page has reacted. */
function watchRequests() {
  const begin = () => {
    const request = { began: now() };
    activity.requests.add(request);
    return (/** @type {number} */ status) => {
      noteAnswer();
      if (activity.requests.delete(request) && (status === 0 || status >= 400)) activity.failed = true;
    };
  };
  window.fetch = new Proxy(fetch, {
    apply(native, self, args) {
      const answer = Reflect.apply(native, self, args);
      const end = begin();
      return answer.then(
        (/** @type {Response} */ response) => (end(response.status || 200), response),
        (/** @type {unknown} */ error) => (end(0), Promise.reject(error)),
      );
    },
  });
  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    apply(native, /** @type {XMLHttpRequest} */ xhr, args) {
      const end = begin();
      xhr.addEventListener("readystatechange", () => xhr.readyState >= xhr.HEADERS_RECEIVED && end(xhr.status));
      try {
        return Reflect.apply(native, xhr, args);
      } finally {
        if (xhr.readyState !== xhr.OPENED) end(xhr.status);
      }
    },
  });
}

/** Go hears of a new tab only once the browser has started it. */
function watchOpening() {
  afterEach(window, "open", (/** @type {Window | null} */ tab) => void (tab && tab !== window && (activity.opening = { at: now(), isOff: () => tab.closed })));
  /** @param {Event} event @param {string | null | undefined} target */
  const follow = (event, target) => {
    const name = target || document.querySelector("base[target]")?.getAttribute("target");
    if (name?.toLowerCase() === "_blank") activity.opening = { at: now(), isOff: () => event.defaultPrevented };
  };
  addEventListener("click", (event) => {
    const link = event.composedPath().find((el) => el instanceof HTMLAnchorElement);
    if (link?.protocol.startsWith("http")) follow(event, link.target);
  }, true);
  addEventListener("submit", (event) => {
    if (event.target instanceof Element) follow(event, event.submitter?.getAttribute("formtarget") ?? event.target.getAttribute("target"));
  }, true);
}

/** Whether a request that a script has made since the last action has no answer. */
const isAsking = () => [...activity.requests].some((r) => r.began >= activity.acted);

/** Marks the start of an action. @param {Element | null} [el] its target */
function markAction(el = null) {
  endAttempt();
  unclicked = null;
  forgetPast();
  noteTouch(el);
  refusedField = null;
  activity.failed = false;
  activity.acted = now();
}

/** What keeps the page from being at rest. */
function unrest() {
  const timers = [...activity.timers.values()].filter((t) => now() < t.set + t.delay + 2000); // a fake clock never fires them
  const loading = document.readyState !== "complete" || now() - activity.leaving < 200;
  const refresh = /^\s*([0-3])\s*[;,]\s*\S/.exec(document.querySelector("meta[http-equiv=refresh i]:not(noscript *)")?.getAttribute("content") ?? ""); // to another address
  const animations = document.getAnimations().filter((a) => a.playState === "running" && Number(a.effect?.getComputedTiming().endTime) <= SHORT_TIMER_MS);
  const ended = Math.max(activity.acted, activity.pressed);
  const isUnheard = (/** @type {{began: number}} */ r) => r.began >= activity.acted && now() - Math.max(r.began, ended) < REACTION_TIMER_MS;
  const justAsked = [...activity.requests].some((r) => isUnheard(r) && r.began - ended < 2 * REACTION_TIMER_MS); // as late as a debounce makes it
  const brief = timers.filter((t) => t.set >= activity.acted && t.delay <= REACTION_TIMER_MS);
  const counting = isCounting();
  const quiet = now() - Math.max(activity.mutated, activity.acted);
  return {
    undone: takeUndone(),
    copied: takeCopied(),
    asking: justAsked || brief.some((t) => t.set - ended < REACTION_TIMER_MS), // a request may be debounced
    workers: [...activity.workers],
    opening: activity.opening.at >= activity.acted && now() - activity.opening.at < SHORT_TIMER_MS && !activity.opening.isOff(),
    parsing: document.readyState === "loading",
    reacting: isExiting(animations) || loading || justAsked || brief.length > 0,
    counting,
    working: loading || justAsked || timers.length > 0 || refresh !== null || counting,
    moving: animations.length > 0 || mayGoOnFrom(activity.mutated) || quiet < 50 || (quiet < REACTION_TIMER_MS && awaitsFrame()), // a script's animation may have a delay
  };
}
