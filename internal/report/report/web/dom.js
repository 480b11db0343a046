// The run, and the small parts that every view is made of. html.go joins the
// modules into one script, so keep each import on one line and names distinct.

/** @typedef {Node | string | false | 0 | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {import("./types").Run} */
export const run = JSON.parse(byId("run").textContent ?? "");

/**
 * Makes an element. Strings become text nodes, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Child | Child[])} children
 */
export function el(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children.flat()) if (child) node.append(child);
  return node;
}

/**
 * @param {string} className
 * @param {Child | Child[]} label
 * @param {(button: HTMLButtonElement) => void} onClick
 */
export function button(className, label, onClick) {
  const node = el("button", className, label);
  node.type = "button";
  node.addEventListener("click", () => onClick(node));
  return node;
}

/**
 * Makes a disclosure whose body is drawn when it first opens.
 * @param {string} className
 * @param {Child[]} summary
 * @param {() => Child[]} body
 */
export function disclosure(className, summary, body, open = false) {
  const node = el("details", className, el("summary", "", summary));
  const draw = () => {
    if (node.open && node.children.length === 1) node.append(el("div", "body", body()));
  };
  node.addEventListener("toggle", draw);
  node.open = open;
  draw();
  return node;
}

/**
 * @param {number} n
 * @param {string} noun
 */
export const count = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${ms}ms`;
  if (ms < 60000) return `${(ms / 1000).toFixed(1)}s`;
  return `${Math.floor(ms / 60000)}m ${String(Math.floor(ms / 1000) % 60).padStart(2, "0")}s`;
}

/** @param {import("./types").Status} status */
export function statusIcon(status) {
  const node = el("span", `icon ${status}`);
  node.role = "img";
  node.ariaLabel = node.title = status.replace("_", " ");
  return node;
}

/** @type {Record<string, [tone: string, meaning: string]>} */
const MARKS = {
  healed: ["accent", "A recorded element was lost and found again"],
  "model-judged": ["model", "A model, not a check in the browser, decided this"],
  interpreted: ["model", "A model chose what the words mean; confirm the Plan"],
  unverified: ["fail", "This could not be verified"],
  "no checks": ["warn", "This test checks nothing, so it fails only if an action does"],
  warning: ["warn", "Open it to read the warning"],
  "page problem": ["warn", "The page threw an error, or the server answered with one"],
};

/** @param {string[]} [names] */
export function markPills(names = []) {
  return names.map((name) => Object.assign(el("span", `pill ${MARKS[name][0]}`, name), { title: MARKS[name][1] }));
}

/**
 * Returns the address of an artifact. It stays inside the report folder, whatever path holds.
 * @param {string} path
 */
export function artifact(path) {
  const parts = path.split("/").filter((part) => part && part !== "..");
  return (document.documentElement.dataset.base || "./") + parts.map(encodeURIComponent).join("/");
}

/**
 * Makes a thumbnail that opens at full size.
 * @param {string} path
 * @param {string} alt
 */
export function picture(path, alt) {
  const src = Object.hasOwn(run.pictures, path) ? run.pictures[path] : artifact(path);
  const image = () => Object.assign(el("img", ""), { loading: "lazy", alt, src });
  const thumbnail = image();
  const node = button("picture", thumbnail, () => {
    const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));
    viewer.replaceChildren(button("", "Close", () => viewer.close()), image());
    viewer.showModal();
  });
  thumbnail.addEventListener("error", () => node.replaceWith(el("p", "muted", `The picture is not beside this report: ${path}`)));
  return node;
}

/**
 * Makes a block of code with a button that copies it. Comment lines are dimmed.
 * @param {string} text
 */
export function copyable(text) {
  // A flag must not wrap at its hyphens.
  const words = (/** @type {string} */ line) => line.split(/(--[a-z-]+)/).map((word, i) => (i % 2 ? el("span", "flag", word) : word));
  const lines = text.split(/^/m).flatMap((line) => (line.startsWith("# ") ? el("span", "muted", line) : words(line)));
  const code = el("pre", "", lines);
  const copy = button("copy", "Copy", async (self) => {
    try {
      await navigator.clipboard.writeText(text);
      self.textContent = "Copied";
    } catch {
      // Pages served over plain HTTP have no clipboard.
      getSelection()?.selectAllChildren(code);
      self.textContent = "Selected";
    }
    setTimeout(() => (self.textContent = "Copy"), 2000);
  });
  return el("div", "copyable", code, copy);
}
