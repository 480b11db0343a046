// Stands in for the Playwright driver's cli.js, two folders below it. It starts
// the driver sooner, and leaves nothing behind when its parent goes away.
"use strict";

const fs = require("node:fs");
const Module = require("node:module");
const os = require("node:os");
const path = require("node:path");
const vm = require("node:vm");

const driver = path.join(__dirname, "..", "..", "package");

/** @type {Array<() => void>} */
const unsavedCaches = [];

/**
 * Loads one of the driver's bundles through V8's code cache.
 * @param {string} name
 */
function loadCached(name) {
  const file = require.resolve(path.join(driver, "lib", name));
  const cache = path.join(__dirname, `${name}-${process.version}-${process.arch}-${fs.statSync(file).mtimeMs}.cache`);
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const source = `(function (exports, require, module, __filename, __dirname) {${fs.readFileSync(file, "utf8")}\n})`;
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

/** Loads the driver, with a temporary folder that goes when this process does. */
function loadDriver() {
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), `openqa-pw${process.pid}-`));
  process.env.TMPDIR = process.env.TEMP = process.env.TMP = scratch;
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

  require(path.join(driver, "lib", "bootstrap.js"));
  loadCached("utilsBundle.js");
  return loadCached("coreBundle.js");
}

if (process.argv[2] === "--version") {
  console.log(`Version ${require(path.join(driver, "package.json")).version}`);
} else {
  loadDriver();
  require(path.join(driver, "cli.js"));
}
