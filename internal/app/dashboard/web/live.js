// The live page beside a spec: run to a line, run a step, pick an element.

/** @import { LiveAnswer, LiveElement } from "./types" */
/** @import { editor } from "./editor.js" */
import { call, livePageURL } from "./api.js";
import { action, attempt, card, empty, fill, glyph, h, notice, outlet, statusIcon } from "./dom.js";

/** How long after a step the picture is taken once more, for what the page shows late. */
const LATE_PICTURE_MS = 1000;

/** @type {Record<string, (target: string) => string>} The likeliest step for an element, by its role. */
const STEPS = {
  textbox: (target) => `Fill ${target} with ""`,
  searchbox: (target) => `Fill ${target} with ""`,
  spinbutton: (target) => `Fill ${target} with ""`,
  checkbox: (target) => `Check ${target}`,
  radio: (target) => `Check ${target}`,
  switch: (target) => `Check ${target}`,
  button: (target) => `Click ${target}`,
  link: (target) => `Click ${target}`,
  tab: (target) => `Click ${target}`,
  menuitem: (target) => `Click ${target}`,
  option: (target) => `Click ${target}`,
  combobox: (target) => `Select "" from ${target}`,
};

/**
 * @param {string} path
 * @param {ReturnType<typeof editor>} source
 * @param {AbortSignal} signal ends the session
 */
export function livePanel(path, source, signal) {
  let [open, timer] = [false, 0];
  const out = outlet();
  out.classList.add("pad");
  const address = h("p.path.clip.grow");
  const picture = h("img", { alt: "The live page. Click an element to name it." });
  const blocked = Object.assign(empty("image", "There is no picture", "If a dialog of the browser is open, answer it with a step."), { hidden: true });
  const step = h("input", { ariaLabel: "A step to try", placeholder: "Type a step, or click the page", spellcheck: false, autocomplete: "off", required: true });
  const idle = empty("play", "No page is open", "Put the cursor on a step, and run the test up to it. The spec is saved first.");
  let pageWidth = 0; // of the picture on show: naturalWidth is 0 while the next one loads
  picture.onload = picture.onerror = () => {
    pageWidth = picture.naturalWidth;
    picture.hidden = !(blocked.hidden = pageWidth > 0);
  };

  /** @param {boolean} now */
  function setOpen(now) {
    open = idle.hidden = now;
    page.hidden = runStep.hidden = close.hidden = !now;
    clearTimeout(timer);
  }

  /** @param {LiveAnswer} answer @param {Node} [next] what can be done about it */
  function show(answer, next) {
    if (signal.aborted) return;
    const draw = () => (picture.src = livePageURL());
    setOpen(true);
    draw();
    timer = setTimeout(draw, LATE_PICTURE_MS);
    address.textContent = answer.url ?? "";
    const passed = answer.status === "passed";
    fill(out, notice(passed ? "pass" : "fail",
      h("div.line", {}, statusIcon(passed ? "passed" : "failed"), h("p.strong.grow", {}, answer.step?.replace(/^- /, "") ?? answer.message), next),
      answer.plan && h("p.hint", {}, `Plan: ${answer.plan}`), answer.error && h("pre", {}, answer.error)),
    (answer.warnings ?? []).map((warning) => notice("warn", h("p", {}, warning))));
  }

  const runTo = action("small", [glyph("again"), "Run to this line"], out, async () => {
    await source.save();
    setOpen(false);
    /** @type {LiveAnswer} */
    const answer = await call("POST", "live", { path, line: source.cursor().line });
    if (answer.line) source.moveTo(answer.line);
    show(answer);
  });

  const runStep = action("small", [glyph("play"), "Run this step"], out, async () => {
    const { line, text } = source.cursor();
    if (!source.isStep(text)) throw new Error("Put the cursor on a step first.");
    /** @type {LiveAnswer} */
    const answer = await call("POST", "live/step", { step: text.trim().replace(/^(\*|And|But) /, "") });
    if (answer.status === "passed") source.moveTo(line + 1);
    show(answer);
  });

  const tryButton = h("button.primary", {}, "Try");
  const onsubmit = attempt(tryButton, out, async () => {
    /** @type {LiveAnswer} */
    const answer = await call("POST", "live/step", { step: step.value });
    const add = action("small", [glyph("plus"), "Add to the spec"], out, async () => source.addStep(path.endsWith(".feature") ? `* ${answer.step}` : `- ${answer.item}`));
    if (answer.status === "passed") step.value = "";
    show(answer, answer.status === "passed" ? add : undefined);
  });

  picture.onclick = (click) => attempt(picture, out, async () => {
    const scale = pageWidth / picture.clientWidth;
    /** @type {LiveElement} */
    const { target, role } = await call("POST", "live/pick", { x: click.offsetX * scale, y: click.offsetY * scale });
    const begun = step.value.endsWith(" ");
    step.value = begun ? step.value + target : (STEPS[role ?? ""]?.(target) ?? `Verify ${target} is visible`);
    const caret = step.value.indexOf('""') + 1 || step.value.length;
    step.focus();
    step.setSelectionRange(caret, caret);
  })(click);

  const end = async () => {
    if (open) await call("POST", "live/close");
    setOpen(false);
  };
  const close = action("small", [glyph("stop"), "Close"], out, end);
  signal.addEventListener("abort", () => void end().catch(() => {})); // it also ends when it has been idle

  const page = h("div", {}, h("div.toolbar", {}, address), picture, blocked, h("form.line.pad.tray", { onsubmit }, step, tryButton));
  setOpen(false);
  const node = card("Live page", h("div.actions", {}, runTo, runStep, close), idle, page, out);
  node.classList.add("live");
  return node;
}
