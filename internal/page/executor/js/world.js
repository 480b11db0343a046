// The page's storage, its last requests, and its timers under Playwright's clock.

/** @typedef {{area: "localStorage" | "sessionStorage", key: string, value: string | null}} Item */

/** The page's own timer functions, while the clock is being put in place. */
let lentTimers = /** @type {Record<string, unknown> | null} */ (null);

/**
 * The clock yields after each timer that it runs, by a timeout with no delay.
 * Browsers hold those back for 4 ms, which would make an hour of ticks take a quarter of a minute.
 * @param {() => void} task @param {number} [delay]
 */
function promptTimeout(task, delay) {
  if (delay !== undefined) return nativeTimeout(task, delay);
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (port1.close(), task());
  port2.postMessage(null);
  return 0;
}

/** @type {{method: string, url: string, body: string | null, at: number}[]} What pages sent as they were left, and Go has yet to hear of. */
const partingRequests = [];

/**
 * The browser does not report what a page sends as it is left. So that is
 * handed on in session storage, where the next page never sees it.
 */
function watchParting() {
  if (window !== top) return;
  const [key, born] = ["openqa.parting", performance.timeOrigin];
  /** @param {(storage: Storage) => void} use */
  const stored = (use) => {
    try {
      use(sessionStorage);
    } catch {
      // A page with no origin has no storage.
    }
  };
  const takeOver = () => stored((s) => (partingRequests.push(...parse(s.getItem(key) ?? "[]")), s.removeItem(key)));
  const handOn = () => partingRequests.length && stored((s) => s.setItem(key, stringify([...parse(s.getItem(key) ?? "[]"), ...partingRequests.splice(0)])));
  let parting = false;
  /** @param {string} method @param {unknown} url @param {unknown} body */
  const note = (method, url, body) => {
    if (!parting || !URL.canParse(String(url), document.baseURI)) return;
    const text = typeof body === "string" || body instanceof URLSearchParams ? String(body) : body ? null : "";
    partingRequests.push({ method, url: new URL(String(url), document.baseURI).href, body: text, at: born + now() });
    handOn();
  };
  takeOver();
  addEventListener("pagehide", () => ((parting = true), handOn()), true);
  addEventListener("visibilitychange", () => (parting = document.hidden) || takeOver(), true);
  addEventListener("pageshow", () => ((parting = false), takeOver()), true);
  Navigator.prototype.sendBeacon = new Proxy(Navigator.prototype.sendBeacon, {
    apply: (native, self, args) => (note("POST", args[0], args[1]), Reflect.apply(native, self, args)),
  });
  window.fetch = new Proxy(fetch, {
    apply(native, self, args) {
      if (args[1]?.keepalive) note(String(args[1].method ?? "GET").toUpperCase(), args[0]?.url ?? args[0], args[1].body);
      return Reflect.apply(native, self, args);
    },
  });
}

const worldCalls = {
  takeParting: () => partingRequests.splice(0),

  /** A page learns of a new time at its next tick, which is then its reaction. */
  awaitTicks() {
    for (const [id, timer] of pendingTimers) {
      if (timer.due - now() <= SHORT_TIMER_MS) activity.timers.set(id, { set: now(), delay: REACTION_TIMER_MS });
    }
    return null;
  },

  /** @param {Item} item */
  readItem: (item) => window[item.area].getItem(item.key),

  /** @param {Item} item */
  writeItem(item) {
    if (item.value === null) window[item.area].removeItem(item.key);
    else window[item.area].setItem(item.key, item.value);
    return null;
  },

  /** An email's links are followed in its own tab, so that the next step is on the page that they lead to. */
  keepLinksInTab() {
    for (const el of document.querySelectorAll("[target]")) el.removeAttribute("target");
    return null;
  },

  /** Gives the clock the browser's timers to run on, since its own ticking is not the page at work. */
  beforeClock() {
    if (lentTimers || timerSource !== browserTimers) return null;
    lentTimers = Object.fromEntries(TIMER_FUNCTIONS.map((name) => [name, window[name]]));
    Object.assign(window, browserTimers, { setTimeout: promptTimeout });
    return null;
  },

  /** Watches the page's timers again, and moves those that are pending to the clock. */
  afterClock() {
    if (!lentTimers) return null;
    const clock = Object.fromEntries(TIMER_FUNCTIONS.map((name) => [name, window[name]]));
    Object.assign(window, lentTimers);
    lentTimers = null;
    moveTimers(/** @type {TimerSource} */ (clock));
    return null;
  },
};
