// The page's storage, and its timers under Playwright's clock.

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

const worldCalls = {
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
