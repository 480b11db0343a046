// Texts on their way out: they fade, fold up or slide off, and a page removes them only at the end.

/** What takes longer is not the page's reaction to an action. */
const LONGEST_EXIT_MS = 1000;

/** A slide of this many pixels, or percent, takes a thing away. Shorter ones place or nudge it. */
const SLIDE_OFF = 100;

/** @type {Set<Animation>} The exits of whose end the page has yet to hear, which it does only with the next frame. */
const exits = new Set();

/** @type {Map<Element, {began: number, last: number, left: number, shrinks: boolean}>} The texts that a script restyles frame by frame, and how much is left of each. */
const drawnExits = new Map();

/** How far a style's transform moves a thing. @param {{transform?: unknown, translate?: unknown}} style */
function slideOf({ transform, translate }) {
  const moves = [translate, ...(String(transform).match(/(?<=translate\w*\()[^)]*/g) ?? [])].join(" ");
  return Math.max(0, ...(moves.match(/[\d.]+/g) ?? []).map(Number));
}

/** @param {Animation} animation */
function takesTextAway({ effect }) {
  if (!(effect instanceof KeyframeEffect) || Number(effect.getComputedTiming().endTime) > LONGEST_EXIT_MS || !effect.target?.textContent?.trim() || effect.pseudoElement) return false;
  /** @type {Record<string, unknown>} */
  const end = effect.getKeyframes().at(-1) ?? {};
  const vanishes = ["opacity", "height", "maxHeight", "width", "scale"].some((name) => /^0(px)?$/.test(String(end[name])));
  return vanishes || /scale[XY]?\(0[,)]/.test(String(end["transform"])) || slideOf(end) >= SLIDE_OFF;
}

/** @param {Animation} animation */
function noteAnimation(animation) {
  if (exits.has(animation) || animation.playState !== "running" || !takesTextAway(animation)) return;
  exits.add(animation);
  const forget = () => nextFrame(() => exits.delete(animation)); // a frame's callbacks come after its events
  animation.finished.then(forget, forget);
}

/** Where a script's animation ends is not known, so any that goes the way out counts. @param {Node} el one whose style attribute was set */
function noteStyle(el) {
  if (!(el instanceof HTMLElement)) return;
  const { opacity, height, transform } = el.style;
  if (!opacity && !height && !transform) return;
  for (const [other, { last }] of drawnExits) if (now() - last > LONGEST_EXIT_MS / 2) drawnExits.delete(other);
  const [left, was] = [(parseFloat(opacity || height) || 0) - slideOf(el.style), drawnExits.get(el)];
  if (!was && (drawnExits.size >= 50 || !el.textContent?.trim())) return;
  const shrinks = !was || (left === was.left ? was.shrinks : left < was.left);
  drawnExits.set(el, { began: was?.shrinks === shrinks ? was.began : now(), last: now(), left, shrinks });
}

/** An exit may begin and end between two looks at the page. */
function watchExits() {
  afterEach(Element.prototype, "animate", noteAnimation);
  for (const name of ["animationstart", "transitionrun"]) {
    addEventListener(name, ({ target }) => target instanceof Element && target.getAnimations().forEach(noteAnimation), true);
  }
}

/** Whether an exit runs, or has ended and the page has not been told. @param {Animation[]} running */
function isExiting(running) {
  running.forEach(noteAnimation);
  return (
    [...exits].some((exit) => exit.playState === "running" || exit.playState === "finished") ||
    [...drawnExits.values()].some(({ began, last, shrinks }) => shrinks && last - began < LONGEST_EXIT_MS && now() - began < SHORT_TIMER_MS && mayGoOnFrom(last))
  );
}
