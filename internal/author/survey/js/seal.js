// Runs before a page's own scripts. Once the page is sealed, it holds back what
// no network route sees: the messages of sockets and workers, and requests
// that outlive the page.

(() => {
  const key = Symbol.for("openqa.seal");
  if (key in globalThis) return;

  /** What the page's timers are to do. @type {Map<number, () => void>} */
  const timers = new Map();
  const seal = {
    on: false,
    held: "", // the first thing that the page tried to send

    /** Does at once what the page has put off until later, or until it is left. */
    hurry() {
      for (let round = 0; round < 3; round++) {
        for (const run of [...timers.values()]) {
          try {
            run();
          } catch {
            // Only what it sends matters.
          }
        }
      }
      Object.defineProperty(document, "visibilityState", { value: "hidden", configurable: true });
      document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      for (const name of ["beforeunload", "pagehide", "unload"]) dispatchEvent(new Event(name));
    },
  };
  Object.defineProperty(globalThis, key, { value: seal });

  /**
   * Puts instead in the place of a function or a constructor while the page is sealed.
   * @param {object | undefined} owner @param {string} name @param {string} what @param {() => unknown} [instead]
   */
  function hold(owner, name, what, instead = () => undefined) {
    const real = owner && Reflect.get(owner, name);
    if (!owner || !real) return;
    const refuse = () => {
      seal.held ||= what;
      return instead();
    };
    Reflect.set(owner, name, new Proxy(real, {
      apply: (target, self, args) => (seal.on ? refuse() : Reflect.apply(target, self, args)),
      construct: (target, args, subclass) => (seal.on ? Object(refuse()) : Reflect.construct(target, args, subclass)),
    }));
  }

  /** @param {string} name @returns {object | undefined} */
  const prototypeOf = (name) => Reflect.get(globalThis, name)?.prototype;

  // A shared worker's port is told from the channels that a page has with itself.
  if (globalThis.SharedWorker) {
    globalThis.SharedWorker = new Proxy(SharedWorker, {
      construct(target, args, subclass) {
        const worker = Reflect.construct(target, args, subclass);
        hold(worker.port, "postMessage", "a message to a shared worker");
        return worker;
      },
    });
  }
  for (const name of ["WebSocket", "RTCDataChannel"]) hold(prototypeOf(name), "send", `a ${name} message`);
  for (const name of ["Worker", "BroadcastChannel"]) hold(prototypeOf(name), "postMessage", `a ${name} message`);
  for (const name of ["WebSocket", "WebSocketStream", "WebTransport", "RTCPeerConnection", "Worker", "SharedWorker"]) {
    hold(globalThis, name, `a new ${name}`);
  }
  hold(prototypeOf("WritableStreamDefaultWriter"), "write", "a write to a stream", () => new Promise(() => {}));
  hold(prototypeOf("Navigator"), "sendBeacon", "a beacon", () => true);
  for (const name of ["fetch", "fetchLater"]) hold(globalThis, name, "a fetch", () => new Promise(() => {}));
  hold(globalThis, "open", "a new window", () => null);

  // A service worker would answer and send requests out of any route's sight.
  if (globalThis.ServiceWorkerContainer) ServiceWorkerContainer.prototype.register = () => new Promise(() => {});

  for (const name of /** @type {const} */ (["setTimeout", "setInterval"])) {
    globalThis[name] = new Proxy(globalThis[name], {
      apply(target, self, [task, delay, ...args]) {
        const id = Reflect.apply(target, self, [task, delay, ...args]);
        const mayCarryThePress = seal.on || name === "setInterval";
        if (mayCarryThePress && typeof task === "function") timers.set(id, () => task(...args));
        return id;
      },
    });
  }
})();
