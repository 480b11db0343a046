// Numbers that count up or down to their value, and are not to be read on the way.

/** The longest pause in a count. */
const COUNT_PAUSE_MS = 200;

/** What runs for longer is a clock. */
const LONGEST_COUNT_MS = 3000;

/** @type {Map<Node, {began: number, last: number}>} When each element's number was first and last written in a row. */
const counts = new Map();

/** When a script asked for the frame that is yet to come, and when one first did so since the last action. */
const framing = { awaited: NaN, first: -1 };

function watchFrames() {
  window.requestAnimationFrame = new Proxy(requestAnimationFrame, {
    apply(native, self, args) {
      if (!awaitsFrame()) {
        framing.awaited = now();
        nextFrame(() => (framing.awaited = NaN));
        if (framing.first < activity.acted) framing.first = framing.awaited;
      }
      return Reflect.apply(native, self, args);
    },
  });
}

/** @param {Node} node one that was added or changed */
function noteNumber(node) {
  if (!(node instanceof Text) || !node.parentNode || node.length > 40 || !/\d/.test(node.data)) return;
  for (const [el, count] of counts) if (now() - count.last > COUNT_PAUSE_MS) counts.delete(el);
  if (counts.size < 50 || counts.has(node.parentNode)) counts.set(node.parentNode, { began: counts.get(node.parentNode)?.began ?? now(), last: now() });
}

const awaitsFrame = () => !Number.isNaN(framing.awaited);

/** Whether a script awaits a frame that it asked for before a change, however long before, or just after it. @param {number} changed when */
const mayGoOnFrom = (changed) => framing.awaited < changed + 50;

/** Whether a number has just been written again, or a script awaits a frame in which it may write one. */
function isCounting() {
  const goesOn = (/** @type {{began: number, last: number}} */ { began, last }) =>
    now() - began < LONGEST_COUNT_MS && ((now() - last < COUNT_PAUSE_MS && last - began > 5) || mayGoOnFrom(last));
  return (framing.awaited === framing.first && now() - framing.first < 1000) || [...counts.values()].some(goesOn);
}
