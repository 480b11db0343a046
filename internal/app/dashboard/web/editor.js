// The editor of one spec. What has not been saved is kept in the browser.

/** @import { Outline, Problem, SpecFile } from "./types" */
/** @import { UnsavedTexts } from "./memory.js" */
import { ApiError, call, encodePath } from "./api.js";
import { action, field, fill, h, notice, outlet, pill, statusIcon } from "./dom.js";
import { plural } from "./format.js";
import { copyButton, lines, listing } from "./listing.js";

const CHECK_AFTER_MS = 250;

/**
 * @param {SpecFile} file with no version if it is not on disk yet
 * @param {UnsavedTexts} texts
 * @param {string} place names its unsaved text
 * @param {string} [draftOf] the run that wrote it, whose recordings are saved with it
 */
export function editor(file, texts, place, draftOf) {
  const unsaved = texts.get(place) ?? file;
  let version = file.version && unsaved.version; // that the text was edited from
  let timer = 0;
  const isNew = !file.version;
  const name = h("input", { value: isNew ? unsaved.path : file.path, spellcheck: false });
  const input = h("textarea", { value: unsaved.text, ariaLabel: "Spec source", spellcheck: false, autocapitalize: "off" });
  const mirror = h("div.listing", { ariaHidden: "true" });
  const [state, problems, out] = [h("span.grow"), h("div.problems", { role: "status", ariaLabel: "Problems" }), outlet()];
  out.classList.add("pad");
  const address = () => `specs/${encodePath(name.value.trim())}`;
  const dirty = () => !file.version || input.value !== file.text;

  function changed() {
    fill(mirror, lines(input.value, "spec"));
    markCursor();
    fill(state, dirty() ? pill("warn", "Not saved") : h("span.hint", {}, "Saved"));
    discard.hidden = input.value === file.text;
    if (discard.hidden) {
      texts.drop(place);
      version = file.version;
    } else {
      texts.put(place, { path: name.value, text: input.value, version });
    }
    clearTimeout(timer);
    timer = setTimeout(() => check().catch(() => fill(problems, h("p.muted", {}, "The spec could not be checked."))), CHECK_AFTER_MS);
  }

  async function check() {
    const text = input.value;
    /** @type {Outline} */
    const outline = await call("POST", "check", { path: name.value.trim(), text });
    if (text !== input.value) return;
    fill(mirror, lines(text, "spec", outline.problems));
    markCursor();
    fill(problems, outline.problems.length ? h("ul.rows", {}, outline.problems.map(problemRow)) : h("p", {}, statusIcon("passed"), `No problems in ${plural(outline.tests, "test")}`));
  }

  /** @param {Problem} problem */
  function problemRow({ line, column, message, warning, fix }) {
    const select = () => {
      input.focus({ preventScroll: true });
      input.setSelectionRange(startOf(line), startOf(line + 1) - 1);
      mirror.children[line - 1]?.scrollIntoView({ block: "center" });
    };
    const mend = () => {
      select();
      type(fix ?? "");
    };
    return h("li", {}, pill(warning ? "warn" : "fail", warning ? "warning" : "error"), h("span.grow", {}, message),
      line && fix && h("button.small", { onclick: mend, title: fix }, "Fix"),
      line && h("button.small", { onclick: select }, column ? `Line ${line}:${column}` : `Line ${line}`));
  }

  const startOf = (/** @type {number} */ line) => input.value.split("\n").slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const isStep = (/** @type {string} */ text) => /^\s*(- (?!name:)|(\*|Given|When|Then|And|But) )/.test(text);

  function cursor() {
    const line = input.value.slice(0, input.selectionStart).split("\n").length;
    return { line, text: input.value.split("\n")[line - 1] };
  }

  /** Shows the cursor's line even while the focus is elsewhere. */
  function markCursor() {
    mirror.querySelector(".here")?.classList.remove("here");
    mirror.children[cursor().line - 1]?.classList.add("here");
  }

  /** @param {number} line */
  function moveTo(line) {
    input.setSelectionRange(startOf(line), startOf(line));
    markCursor();
  }

  /** Writes a step before the one at the cursor, or else after the last one above it. @param {string} step */
  function addStep(step) {
    const { line, text } = cursor();
    const above = input.value.split("\n").slice(0, line);
    const indent = above.findLast(isStep)?.match(/^\s*/)?.[0] ?? "";
    const last = isStep(text) ? line - 1 : above.findLastIndex((other) => other.startsWith(indent) && other.trim() !== "") + 1;
    input.focus({ preventScroll: true });
    input.setSelectionRange(startOf(last + 1) - 1, startOf(last + 1) - 1);
    type(`\n${indent}${step}${last === input.value.split("\n").length ? "\n" : ""}`);
    moveTo(last + 2);
  }

  /** Replaces the selection in a way that the user can undo. */
  const type = (/** @type {string} */ text) => document.execCommand("insertText", false, text);

  /** Returns once the file on disk holds the text on the screen. */
  async function save() {
    try {
      if (!dirty()) {
        /** @type {SpecFile} */
        const onDisk = await call("GET", address());
        if (onDisk.version !== version) throw new ApiError(`${file.path} has changed on disk since it was opened`, 409);
      }
      for (let sent; dirty() && sent !== input.value; changed()) { // more may be typed meanwhile
        sent = input.value;
        file = await call("PUT", address(), { text: sent, version, draftOf: version ? undefined : draftOf });
        version = file.version;
        texts.drop(place);
        place = `spec/${file.path}`;
      }
    } catch (error) {
      if (!isNew && error instanceof ApiError && [404, 409].includes(error.status)) throw await conflict(error);
      throw error;
    }
    if (!isNew) return;
    const own = `#/lab/spec/${encodePath(file.path)}`;
    if (location.hash === own) dispatchEvent(new HashChangeEvent("hashchange")); // a file that had gone is back
    location.hash = own;
  }

  const resolution = h("div.outlet.pad");

  /** @param {ApiError} error */
  async function conflict(error) {
    /** @type {SpecFile | undefined} */
    const theirs = await call("GET", address()).catch(() => undefined);
    const settle = (/** @type {() => Promise<void>} */ then) => async () => {
      file = theirs ?? { ...file, text: "", version: "" };
      version = file.version;
      fill(resolution);
      await then();
      changed();
    };
    fill(resolution, notice("warn", theirs && [h("p.strong", {}, "The file on disk now reads:"), listing(theirs.text, "spec")],
      h("div.actions", {},
        theirs && action("small", "Discard my edits", out, settle(async () => void (input.value = file.text))),
        action("small", theirs ? "Replace it with mine" : "Save it again", out, settle(save)))));
    return error;
  }

  const discard = action("small", "Discard", out, async () => {
    input.focus({ preventScroll: true });
    input.select();
    type(file.text);
    fill(resolution);
  });
  const saveButton = action("small.primary", "Save", out, save);
  input.oninput = name.oninput = changed;
  input.onselectionchange = input.onclick = input.onkeyup = markCursor;
  input.onkeydown = (event) => {
    if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      saveButton.click();
    } else if (event.key === "Enter" && !event.isComposing) {
      event.preventDefault();
      const line = input.value.slice(0, input.selectionStart).split("\n").at(-1) ?? "";
      type(`\n${line.match(/^ */)?.[0]}`);
    }
  };
  input.setSelectionRange(input.value.length, input.value.length);
  changed();
  return {
    save,
    dirty,
    cursor,
    moveTo,
    isStep,
    addStep,
    node: h("div", {},
      isNew && h("div.pad", {}, field("Save as", name)),
      h("div.toolbar", {}, state, copyButton(() => input.value, out), discard, saveButton),
      out, resolution, h("div.source", {}, mirror, input), problems),
  };
}
