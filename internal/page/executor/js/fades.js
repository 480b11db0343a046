// Texts that are being faded out or folded up, which a page removes only at the end.

/** @type {Set<Animation>} The fades of whose end the page has yet to hear, which it does only with the next frame. */
const fades = new Set();

/** @type {Map<Element, {began: number, last: number, left: number, shrinks: boolean}>} The texts whose opacity or height a script has set, and how much of that is left. */
const scriptedFades = new Map();

function forgetFades() {
  fades.clear();
  scriptedFades.clear();
}

/** Whether an animation is a brief one that fades a text out or folds it up. @param {Animation} animation */
function takesTextAway({ effect }) {
  if (!(effect instanceof KeyframeEffect) || Number(effect.getComputedTiming().endTime) > REACTION_TIMER_MS || !effect.target?.textContent?.trim() || effect.pseudoElement) return false;
  const end = effect.getKeyframes().at(-1);
  return [end?.["opacity"], end?.["height"], end?.["maxHeight"]].some((value) => /^0(px)?$/.test(String(value)));
}

/** @param {Animation} animation */
function noteAnimation(animation) {
  if (fades.has(animation) || animation.playState !== "running" || !takesTextAway(animation)) return;
  fades.add(animation);
  const forget = () => nextFrame(() => fades.delete(animation)); // a frame's callbacks come after its events
  animation.finished.then(forget, forget);
}

/** @param {Node} el one whose style attribute was set */
function noteStyle(el) {
  if (!(el instanceof HTMLElement)) return;
  const [left, was] = [parseFloat(el.style.opacity || el.style.height), scriptedFades.get(el)];
  if (Number.isNaN(left) || (!was && (scriptedFades.size >= 50 || !el.textContent?.trim()))) return;
  scriptedFades.set(el, { began: was?.began ?? now(), last: now(), left, shrinks: !was || left <= was.left });
}

/** A fade may begin and end between two looks at the page. */
function watchFades() {
  afterEach(Element.prototype, "animate", noteAnimation);
  for (const name of ["animationstart", "transitionrun"]) {
    addEventListener(name, ({ target }) => target instanceof Element && target.getAnimations().forEach(noteAnimation), true);
  }
}

/** Whether a brief fade runs, or has ended and the page has not been told. @param {Animation[]} running */
function isFading(running) {
  running.forEach(noteAnimation);
  return (
    [...fades].some((fade) => fade.playState === "running" || fade.playState === "finished") ||
    [...scriptedFades.values()].some(({ began, last, shrinks }) => shrinks && last - began < REACTION_TIMER_MS && now() - began < SHORT_TIMER_MS && mayGoOnFrom(last))
  );
}
