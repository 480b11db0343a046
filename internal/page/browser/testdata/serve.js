// Serves a real browser on loopback until standard input ends, as a Playwright
// server or as a CDP endpoint, and prints its address.
"use strict";

const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const [driver, program, kind] = process.argv.slice(2);
const { chromium } = require(driver);
const executablePath = program || undefined;

async function serve() {
  if (kind === "server") {
    const server = await chromium.launchServer({ executablePath, host: "127.0.0.1" });
    console.log(server.wsEndpoint());
    return server;
  }
  const profile = path.join(os.tmpdir(), "profile");
  const options = { executablePath, args: ["--remote-debugging-port=0"] };
  const context = await chromium.launchPersistentContext(profile, options);
  const [port, route] = fs.readFileSync(path.join(profile, "DevToolsActivePort"), "utf8").split("\n");
  console.log(`ws://127.0.0.1:${port}${route}`);
  return context;
}

void serve().then((server) => process.stdin.on("end", () => server.close().then(() => process.exit(0))).resume());
