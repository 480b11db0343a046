// What to tell of a miss: the near names, and why something cannot be seen or used.

/** The share of their pairs of letters that two texts have in common, from 0 to 1. @param {string} a @param {string} b */
function resemblance(a, b) {
  const [left, right] = [a, b].map((s) => new Set([...s.toLowerCase()].map((_, i, all) => all.slice(i, i + 2).join(""))));
  return (2 * [...left].filter((pair) => right.has(pair)).length) / (left.size + right.size || 1);
}

/** The names, likeliest first, with which t would find something where its own finds nothing. @param {Target} t @param {Purpose} purpose */
function nearNames(t, purpose) {
  const name = fold(t.name ?? "");
  const scope = t.in ? find(t.in, "scope").matches.flatMap((m) => m.parts ?? [m.el]) : [document.documentElement];
  const reads = purpose === "scope" || purpose === "subject";
  const role = reads && ["section", "region", "group"].includes(t.role ?? "") ? "heading" : (t.role ?? "");
  const kin = name ? selected(t, scope, Boolean(t.in)).filter((el) => rankByKind(el, { ...t, role }, purpose) < Infinity && (role || isControl(el) || hasOwnText(el))) : [];
  const holding = kin.filter((el) => mayShow(el, name.toLowerCase()));
  const all = [...new Set([...holding.slice(0, 200), ...kin.slice(0, 500)])].flatMap((el) => Object.values(namesOf(el, role)).flat());
  const texts = all.map((text) => (reads ? text.replace(/:.*/, "") : text)).filter((text) => text && text.length <= 80);
  const scored = [...new Set(texts)].map((text) => ({ text, score: resemblance(text, name) + Number(mentions(text, name)) }));
  const likely = scored.filter((s) => s.score >= 0.45).sort((a, b) => b.score - a.score).slice(0, 6);
  const taken = new Set();
  return likely.map((s) => s.text).filter((text) => {
    const el = find({ ...t, name: text }, purpose).matches[0]?.el;
    return el && !(ACTS.has(purpose) && isShutOut(el)) && !taken.has(el) && taken.add(el);
  }).slice(0, 3);
}

/** Elements that a person might have meant by name, likeliest first. @param {Target} t */
function nearest(t) {
  const scored = landmarks().filter((el) => !isShutOut(el)).map((el) => {
    const fits = t.role && rankByKind(el, t, "click") === 0 ? 0.3 : isControl(el) ? 0.05 : 0;
    return { el, score: resemblance(calledBy(el) || textOf(el).slice(0, 80), t.name ?? t.text ?? "") + fits };
  });
  return scored.filter((s) => s.score >= 0.3).sort((a, b) => b.score - a.score).slice(0, 4).map((s) => s.el);
}

/** Why a person cannot see el, or "" if they can. @param {Element} el */
function whyUnseen(el) {
  if (!el.checkVisibility({ visibilityProperty: true })) return "it is hidden";
  if (isTransparent(el)) return "it is transparent";
  if (!hasBox(el)) return "it is clipped, or lies where scrolling does not reach";
  if (hasOwnText(el) && blendsIn(el)) return "it has the colour of its background";
  if (lacksPicture(el)) return "its picture did not load";
  const cover = coverOf(el);
  return cover ? "it is " + under(cover) : "";
}

const FIRST_REVEAL = "; a step before this one has to bring it into sight";

/** Tells of an element that has t's name but cannot be seen. @param {Target} t @param {Purpose} purpose */
function unseenNamesake(t, purpose) {
  const name = fold(t.name ?? "");
  const isNamesake = (/** @type {Element} */ el) =>
    [hasOwnText(el) ? fold(el.textContent ?? "") : "", attr(el, "alt"), attr(el, "aria-label")].some((text) => likeness(text, name) < Infinity);
  const el = name && descendants(document.documentElement).find((d) => isNamesake(d) && rankByKind(d, t, purpose) < Infinity && whyUnseen(d));
  return el ? `the page has it, but ${whyUnseen(el)}` : "";
}

/** The last element whose markup holds a text. @param {string} text */
const holderOf = (text) => descendants(document.documentElement).findLast((d) => hasOwnText(d) && mayShow(d, fold(text).toLowerCase()) && mentions(d.textContent ?? "", text));

/** Tells of a text that is in the markup but does not show. @param {string} text */
function unseenText(text) {
  const el = holderOf(text);
  if (el && closest(el, (a) => isEditor(a) || a.localName === "textarea")) return 'it is only in a field; to check that, write: The "..." field contains "..."';
  return el && whyUnseen(el) ? `the page has that text, but ${whyUnseen(el)}${FIRST_REVEAL}` : "";
}

/** Why el is not in a state, where that is not plain. @param {Element} el @param {string} state */
function whyNot(el, state) {
  if (state === "enabled" || state === "editable") return obstacle(el) || (ignoresPointer(el) ? "clicks go through it" : "");
  const untold = state === "invalid" && is(el, ":invalid") && !isMarkedInvalid(el);
  return untold ? "its value breaks a rule, but neither the app nor the browser has said so; submit the form first" : "";
}
