// Stands in for the Playwright driver's cli.js, two folders below it. It starts
// the driver sooner, leaves nothing behind when its parent goes away, and lets
// the test binaries of a run share one driver and browser.
"use strict";

const childProcess = require("node:child_process");
const diagnostics = require("node:diagnostics_channel");
const fs = require("node:fs");
const Module = require("node:module");
const net = require("node:net");
const os = require("node:os");
const path = require("node:path");
const vm = require("node:vm");

const driver = path.join(__dirname, "..", "..", "package");

/** @type {Array<() => void>} */
const unsavedCaches = [];

/**
 * Has the scripts that the driver runs in a page use the browser's own Map, eval and
 * the like, which openqa's page library keeps. A page may have others by those names.
 * @param {string} bundle
 */
function shielded(bundle) {
  const names = "Array, ArrayBuffer, BigInt, Document, Error, Map, Node, Object, Promise, RegExp, Set, Symbol, URL, Window";
  return bundle
    .replace('this._noUtilityWorld ? mainWorldGlobalsSnapshotSource : ""', `"const { ${names} } = globalThis.__openqa?.natives ?? globalThis;"`)
    .replaceAll("this.global.eval(expression)", "(globalThis.__openqa?.natives.eval ?? this.global.eval)(expression)");
}

/**
 * Over WebDriver BiDi, has the driver insert a text as the page library does, leave
 * what is in view unscrolled, and keep a download that no navigation began, such as a blob's.
 * @param {string} bundle
 */
function mendedForBiDi(bundle) {
  return bundle
    .replace("window.__pw_bidiInsertText(text3)", "(window.__openqa?.insertText ?? window.__pw_bidiInsertText)(text3)")
    .replace(/block: "center",\n\s+inline: "center",/, 'block: "nearest", inline: "nearest",')
    .replaceAll("if (!event.download && !event.navigation)", "if (!(event.download ??= event.navigation ?? event.url))");
}

/**
 * In Chromium, has the driver call a function that Go's PlainCall marks as it is.
 * @param {string} bundle
 */
function withPlainCalls(bundle) {
  const start = "async function evaluateExpression(context, expression2, options, ...args) {";
  const shortcut = `if (context.delegate.uniqueId && expression2.startsWith("/*json*/")) {
    const { exceptionDetails, result } = await context.raceAgainstContextDestroyed(context.delegate._client.send("Runtime.callFunctionOn", {
      functionDeclaration: expression2, uniqueContextId: context.delegate.uniqueId, arguments: [{ value: args[0] }],
      returnByValue: true, awaitPromise: true, userGesture: true,
    }).catch(rewriteError));
    if (exceptionDetails) throw new JavaScriptErrorInEvaluate(getExceptionMessage(exceptionDetails));
    return result.value;
  }`;
  return bundle.replace("this._contextId = contextPayload.id;", "$& this.uniqueId = contextPayload.uniqueId;").replace(start, start + shortcut);
}

/**
 * Loads one of the driver's bundles through V8's code cache.
 * @param {string} name
 */
function loadCached(name) {
  const file = require.resolve(path.join(driver, "lib", name));
  const cache = path.join(__dirname, `${name}-${process.version}-${process.arch}-${fs.statSync(file).mtimeMs}.cache`);
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${withPlainCalls(mendedForBiDi(shielded(fs.readFileSync(file, "utf8"))))}\n})`;
  const script = new vm.Script(source, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    unsavedCaches.push(() => {
      const partial = `${cache}.${process.pid}`;
      try {
        fs.writeFileSync(partial, script.createCachedData());
        fs.renameSync(partial, cache);
      } catch {
        fs.rmSync(partial, { force: true }); // A read-only or full disk only costs time.
      }
    });
  }
  const loaded = new Module(file);
  require.cache[file] = loaded;
  script.runInThisContext()(loaded.exports, Module.createRequire(file), loaded, file, path.dirname(file));
  loaded.loaded = true;
  return loaded.exports;
}

/**
 * Keeps a file named for each living child in scratch. If this process is
 * killed, its parent ends them before it removes the folder that they write to.
 * @param {string} scratch
 */
function listChildren(scratch) {
  diagnostics.subscribe("child_process", (message) => {
    const child = /** @type {{process: import("node:child_process").ChildProcess}} */ (message).process;
    const file = () => path.join(scratch, `child-${child.pid}`);
    child.on("spawn", () => fs.writeFile(file(), "", () => {})).on("exit", () => fs.rm(file(), () => {}));
  });
}

/** Gives this process a temporary folder, and ends both when the parent goes. */
function tieToParent() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), `openqa-pw${process.pid}-`));
  process.env.TMPDIR = process.env.TEMP = process.env.TMP = scratch;
  listChildren(scratch);
  const clean = () => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  process.on("exit", clean);
  const quit = () => {
    // Playwright's own exit handler kills the browsers, and must come first.
    process.off("exit", clean).on("exit", clean);
    process.on("exit", () => unsavedCaches.forEach((save) => save()));
    process.exit(0);
  };
  process.stdin.on("end", quit).on("close", quit);
  process.stdout.on("error", quit);
  process.on("SIGTERM", quit).on("SIGHUP", quit);
  return scratch;
}

/**
 * Has Chromium keep a tab's frame from one document to the next, and use the network from its
 * main process. Both make a page cheaper to load. A second such switch would replace the driver's own list.
 */
function chooseFeatures() {
  const extend = (/** @type {string} */ arg) =>
    String(arg).replace(/^--disable-features=.*/, "$&,RenderDocument").replace(/^--enable-features=.*/, "$&,NetworkServiceInProcess2");
  childProcess.spawn = new Proxy(childProcess.spawn, {
    apply: (spawn, self, [program, args, ...rest]) => Reflect.apply(spawn, self, [program, Array.isArray(args) ? args.map(extend) : args, ...rest]),
  });
}

/** Loads the driver, and returns its exports. */
function loadDriver() {
  chooseFeatures();
  Error.stackTraceLimit = 0; // It makes an error in advance for every message, and nobody is shown its stacks.
  require(path.join(driver, "lib", "bootstrap.js"));
  loadCached("utilsBundle.js");
  return loadCached("coreBundle.js");
}

function runDriver() {
  tieToParent();
  loadDriver();
  require(path.join(driver, "cli.js"));
}

/**
 * Passes the parent's messages to a shared driver, or runs one of its own if
 * that does not greet it.
 * @param {string} address
 */
function relay(address) {
  const socket = net.connect(address);
  socket.on("error", () => {}).on("close", runDriver);
  socket.once("data", () => {
    socket.off("close", runDriver).on("close", () => process.exit(0));
    process.stdin.on("end", () => process.exit(0)).pipe(socket);
    socket.pipe(process.stdout.on("error", () => process.exit(0)));
  });
}

/**
 * Serves one browser to many relays, at the address that it prints. Each sees
 * only its own contexts, and they close when it goes.
 * @param {string} name
 * @param {Record<string, unknown>} options for its launch, in which null means unset
 */
async function share(name, options) {
  const scratch = tieToParent();
  process.stdin.resume();
  const address = process.platform === "win32" ? `\\\\.\\pipe\\${path.basename(scratch)}` : path.join(scratch, "s");
  const listener = net.createServer();
  await new Promise((resolve) => listener.listen(address, () => process.stdout.write(`${address}\n`, resolve)));

  const { server } = loadDriver();
  const playwright = server.createPlaywright({ sdkLanguage: "javascript", isClientCollocatedWithServer: true });
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
  const launch = () => playwright[name].launch(server.nullProgress, given).catch(() => null);
  let launched = launch();

  listener.on("connection", async (socket) => {
    socket.on("error", () => {});
    launched = launched.then((/** @type {{isConnected(): boolean} | null} */ old) => (old?.isConnected() ? old : launch()));
    const browser = await launched;
    if (!browser) return void socket.destroy(); // The relay's own launch will say why.

    const connection = new server.DispatcherConnection();
    const root = new server.RootDispatcher(connection, async (/** @type {object} */ scope) => {
      const dispatcher = new server.PlaywrightDispatcher(scope, playwright, { preLaunchedBrowser: browser });
      const own = dispatcher._browserDispatcher;
      const crashed = () => own._didClose();
      own.parentScope().launch = async () => ({ browser: own });
      browser.setMaxListeners(0).once("disconnected", crashed);
      socket.on("close", async () => {
        browser.off("disconnected", crashed);
        await root.stopPendingOperations(new Error("Disconnected")).catch(() => {});
        root._dispose();
        await dispatcher.cleanup().catch(() => {});
      });
      return dispatcher;
    });
    onMessages(socket, (message) => connection.dispatch(message));
    connection.onmessage = (/** @type {object} */ message) => {
      const body = Buffer.from(JSON.stringify(message));
      const length = Buffer.alloc(4);
      length.writeUInt32LE(body.length);
      socket.write(Buffer.concat([length, body]));
    };
    socket.write("!");
  });
}

/**
 * Reads the driver's protocol: JSON values, each after its length.
 * @param {net.Socket} socket
 * @param {(message: object) => void} handle
 */
function onMessages(socket, handle) {
  let pending = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    pending = Buffer.concat([pending, /** @type {Buffer} */ (chunk)]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readUInt32LE()) {
      const end = 4 + pending.readUInt32LE();
      const message = JSON.parse(pending.toString("utf8", 4, end));
      pending = pending.subarray(end);
      setImmediate(handle, message);
    }
  });
}

const [command, name, options] = process.argv.slice(2);
if (command === "--version") {
  console.log(`Version ${require(path.join(driver, "package.json")).version}`);
} else if (command === "share") {
  void share(name, JSON.parse(options));
} else if (process.env.OPENQA_RELAY_TO) {
  relay(process.env.OPENQA_RELAY_TO);
} else {
  runDriver();
}
