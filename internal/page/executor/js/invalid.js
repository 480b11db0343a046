// Whether the user has been told that a field is invalid.

/** @type {WeakSet<EventTarget>} The fields that the browser has refused. */
const refusedFields = new WeakSet();

function watchValidation() {
  let asking = false; // a script that only asks sets off the same event, and shows nothing
  for (const { prototype } of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    const native = prototype.checkValidity;
    prototype.checkValidity = function checkValidity() {
      asking = true;
      try {
        return native.call(this);
      } finally {
        asking = false;
      }
    };
  }
  addEventListener("invalid", (event) => !asking && event.target && refusedFields.add(event.target), true);
}

/** A field, and the wrappers that hold no other. @param {Element} el */
function withWrappers(el) {
  const all = [el];
  const isOwn = (/** @type {Element} */ a) => !is(a, "form, main, body") && !descendants(a).some((d) => d !== el && isField(d));
  for (let a = parentOf(el); a && all.length < 4 && isOwn(a); a = parentOf(a)) all.push(a);
  return all;
}

/** Whether a field, or the box that is drawn for it, has a strong red edge that is neither the page's style nor the mark of the focus. @param {Element} el */
function hasRedRim(el) {
  const isRed = (/** @type {string} */ color) => namesOfColor(color).includes("red") && mixed(color)[0] - mixed(color)[1] > 80;
  const edgesOf = (/** @type {CSSStyleDeclaration} */ style) => [
    ...(parseFloat(style.borderBottomWidth) > 0 ? [style.borderBottomColor] : []),
    ...(style.outlineStyle === "solid" ? [style.outlineColor] : []),
    ...[...style.boxShadow.matchAll(/(\w+\([^)]*\)) 0px 0px 0px [1-4]px/g)].map((ring) => ring[1]),
  ];
  const boxOf = (/** @type {Element} */ field) => withWrappers(field).find((a) => rectOf(a).height < rectOf(field).height + 32 && hasEdge(a));
  const isRimmed = (/** @type {Element} */ field) => [boxOf(field)].some((box) => box && edgesOf(styleOf(box)).some(isRed));
  if (!hasFieldRole(el) || !isRimmed(el)) return false;
  const wasRestyled = past.changed.has(boxOf(el) ?? el) && !(el === focused() && el === actedOn);
  return wasRestyled || (el !== focused() && descendants(el.closest("form") ?? document.body).some((other) => isTypeable(other) && boxOf(other) && !isRimmed(other)));
}

/** Whether a note that lies beside a field is about another: it names that one, or stands just before it and that is marked. @param {Element} note @param {Element} field */
function isOfAnother(note, field) {
  const names = (/** @type {Element} */ el) => bare(calledBy(el)) !== "" && mentions(textOf(note), bare(calledBy(el)));
  const others = descendants(closest(field, (a) => is(a, "form, body")) ?? field).filter((el) => el !== field && isField(el));
  const next = note.nextElementSibling;
  const leadsTo = (/** @type {Element} */ el) => next !== null && holds(next, el) && attr(el, "aria-invalid") === "true";
  return !holds(withWrappers(field).at(-1) ?? field, note) && !names(field) && others.some((el) => names(el) || leadsTo(el));
}

/**
 * Whether the app or the browser has told the user that a field is invalid.
 * It is null for a wrong value of which nothing has been said: that is not valid either.
 * @param {Element} el
 */
function isMarkedInvalid(el) {
  if (!["", "false"].includes(attr(el, "aria-invalid"))) return true;
  const isError = (/** @type {Element} */ note) => {
    if (isControl(note) || !hasLetter(textOf(note)) || isCalled(note, /\b(valid|success)\b(?! (error|feedback))/) || /^(network|server) error\b|\bsession\b/i.test(textOf(note))) return false;
    const objects = COMPLAINS.test(textOf(note)) || /\b(enter|choose|select|valid|please)\b/i.test(textOf(note)) || hasAppeared(note) || (activity.acted === 0 && !/\bwill\b/.test(textOf(note)));
    return (isCalled(note, /\b(error|errorlist|invalid)\b/) || (objects && (isCalled(note, /\bdanger\b/) || errorGradeWithin(note) > 0))) && !isOfAnother(note, el);
  };
  const own = withWrappers(el);
  const below = own.flatMap((a) => a.nextElementSibling ?? []).filter((next) => !isField(next) && !descendants(next).some(isField) && !/\btry again\b/i.test(textOf(next)));
  const notes = [...[...referredTo(el, "aria-describedby"), ...below, ...(isField(el) ? notesOf(el) : [])].filter(isError), ...referredTo(el, "aria-errormessage")];
  if (notes.some((note) => isVisible(note) && textOf(note))) return true;
  const marks = own.flatMap((a) => [...a.classList]).filter((c) => /(^|[-_])(invalid|errors?)$/.test(c) && !/:|(^|[-_])(no|hide)[-_]/.test(c));
  if (marks.length && !isCalled(el, /\b(untouched|pristine)\b/)) return true;
  if (hasRedRim(el)) return true;
  const above = own[own.length - 1].previousElementSibling;
  const isFirst = () => descendants(closest(el, (a) => is(a, "form, body")) ?? el).find(isOpenField) === el;
  if (above && roleOf(above) === "list" && isError(above) && isVisible(above) && isFirst()) return null; // it may be about the whole form
  const longerNames = () => descendants(document.body).filter(isField).map((other) => bare(calledBy(other))).filter((name) => name.length > bare(calledBy(el)).length);
  const isNamedIn = (/** @type {Element} */ summary) =>
    errorGrade(summary) === 2 && isVisible(summary) && mentions(longerNames().reduce((text, name) => text.replaceAll(name, ""), textOf(summary).toLowerCase()), bare(calledBy(el)));
  if (descendants(document.body).some((a) => roleOf(a) === "list" && isNotice(parentOf(a) ?? a) && isNamedIn(parentOf(a) ?? a))) return true;
  if (!is(el, ":invalid")) return false;
  // A reset only takes the browser's own mark away.
  const draws = (/** @type {CSSStyleDeclaration} */ style) => [...style].some((name) => !/^(none|initial|0(px)?)$/.test(style.getPropertyValue(name)));
  const styles = (/** @type {CSSStyleRule} */ rule) =>
    /:(user-)?invalid/.test(rule.selectorText) && !rule.selectorText.includes("&") && draws(rule.style) && is(el, `:is(${rule.selectorText})`);
  if (refusedFields.has(el) || styleRulesOf(styleHostOf(el))?.some(styles)) return true;
  return valueOf(el) ? null : false;
}
