// The server. This module's own address carries the token, and so do all that
// are made from it.

/** @import { Events, Project, Run, RunRequest } from "./types" */
import { inScreenTerms } from "./format.js";

const base = new URL("..", import.meta.url).pathname;
const POLL_MS = 400;

export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(inScreenTerms(message).replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()));
    this.status = status;
  }
}

/** @param {string} path */
export const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

/** @param {string} path from the report folder */
export const artifactURL = (path) => `${base}reports/${encodePath(path)}`;

/** @param {string} id */
export const reportURL = (id) => artifactURL(`runs/${id}/report.html`);

export const livePageURL = () => `${base}api/live/page?at=${Date.now()}`;

export const openAPIURL = `${base}api/openapi.json`;

/**
 * @template T
 * @param {"GET" | "POST" | "PUT"} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<T>}
 */
export async function call(method, path, body) {
  const response = await fetch(`${base}api/${path}`, { method, body: body && JSON.stringify(body) }).catch(() => {
    throw new ApiError("The dashboard is not answering. Start it again with `openqa serve`.", 0);
  });
  const value = await response.json().catch(() => ({}));
  if (!response.ok) throw new ApiError(value.error ?? response.statusText, response.status);
  return value;
}

/** @returns {Promise<Project>} */
export const getProject = () => call("GET", "project");

/**
 * Queues a run with a picture of every step, unless the project wants none, and shows it.
 * @param {RunRequest} request
 */
export async function start(request) {
  const { screenshots } = await getProject();
  /** @type {Run} */
  const run = await call("POST", "runs", { screenshots: screenshots === "none" ? "none" : "all", ...request });
  location.hash = request.scenario ? `#/lab/draft/${run.id}` : `#/run/${run.id}`;
}

/**
 * Passes on a run's events, from its first to its end. It asks again and again
 * rather than hold a stream open, since a browser has only six connections for
 * all its windows on one server.
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {{[Type in keyof Events]: (value: Events[Type]) => void}} handlers
 * @param {(connected: boolean) => void} onConnection is told of each change
 */
export async function follow(id, signal, handlers, onConnection) {
  let [seen, connected] = ["0", true];
  while (!signal.aborted) {
    const text = await fetch(`${base}api/runs/${encodeURIComponent(id)}/events?wait=false`, { signal, headers: { "Last-Event-ID": seen } })
      .then((response) => (response.ok ? response.text() : null))
      .catch(() => null);
    if (signal.aborted) return;
    if (connected !== (connected = text !== null)) onConnection(connected);
    for (const [, number, type, data] of (text ?? "").matchAll(/(?:id: (\d+)\n)?event: (\w+)\ndata: ([^\n]*)\n\n/g)) {
      seen = number ?? seen;
      handlers[/** @type {keyof Events} */ (type)](JSON.parse(data));
      if (type === "end") return;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
