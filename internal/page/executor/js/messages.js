// What a page says in answer: toasts, and the errors of one field.

/** Whether el has some words to read, and is no part of a control. @param {Element} el */
const isRemark = (el) =>
  (el.textContent ?? "").length <= 600 && hasWord(textOf(el)) && !closest(el, (a) => isControl(a) || a.localName === "legend") && !is(el, "label:not([class*=error i])") && !descendants(el).some(isOpenField);

/** The texts that belong to a field: those that it refers to, and those up to the next field or label. @param {Element} field */
function notesOf(field) {
  const whole = (roleOf(field) === "radio" && closest(field, isGroup)) || field;
  const outer = wrappersOf(whole, 8).at(-1) ?? whole;
  const near = [outer];
  const startsNext = (/** @type {Element} */ el) => [el, ...descendants(el)].some((d) => (isControl(d) && hasBox(d)) || is(d, "h1, h2, h3, h4, label:not([class*=error i])"));
  const isFlat = outer === whole || outer.localName === "label" || !outer.querySelector("label");
  for (let next = outer.nextElementSibling; isFlat && next && near.length < 4 && !startsNext(next); next = next.nextElementSibling) near.push(next);
  const above = outer.previousElementSibling;
  if (above && roleOf(above) === "list" && attr(field, "aria-invalid") === "true" && !above.previousElementSibling?.querySelector("[aria-invalid=true]")) near.push(above);
  const holdsLabel = (/** @type {Element} */ el) => labelsOf(field).some((label) => !isCalled(label, /\berror\b/) && holds(el, label));
  const referred = [field, whole].flatMap((el) => [...referredTo(el, "aria-errormessage"), ...referredTo(el, "aria-describedby")]);
  return [...referred, ...near].flatMap((el) => [el, ...descendants(el)]).filter((el) => isRemark(el) && !holdsLabel(el));
}

/**
 * A field's own errors. A plain note is one if the last action brought it
 * up; and for an absence any note is, since its look may be unknown.
 * @param {Element} field @param {boolean} anyNote
 */
function errorsOf(field, anyNote) {
  const declared = isMarkedInvalid(field) ? referredTo(field, field.hasAttribute("aria-errormessage") ? "aria-errormessage" : "aria-describedby") : [];
  const looksSo = (/** @type {Element} */ el) => errorGrade(el) > 0 || declared.some((note) => note === el) || looksOf({ el, rank: 0 }).includes("red");
  const notes = notesOf(field).filter(isVisible);
  return innermost(notes.filter((el) => anyNote || hasAppeared(el) || notes.some((note) => holds(note, el) && looksSo(note))));
}

/** The small fixed box that el lies in, if that is no dialog, menu or bar. @param {Element} el */
function floatingNoteAround(el) {
  const box = closest(el, (a) => positionOf(a) === "fixed");
  if (!box || (box.textContent ?? "").length > 600) return null;
  const isOther = (/** @type {Element} */ d) => isPopup(d) || isField(d) || is(d, "nav, header, footer, aside, [role=tooltip], [role=navigation]");
  return [box, ...descendants(box)].some(isOther) || rectOf(el).height > innerHeight / 3 ? null : box;
}

const isLive = (/** @type {Element} */ el) => is(el, "[role=alert], [role=status]");

/** The toasts that show, one element for each. */
const toastsIn = memo("toasts", (html) => {
  const all = descendants(html);
  const isCalledSo = (/** @type {Element} */ el) => [...el.classList].some((name) => /\b(toast|snackbar|snack bar|notification|flash)( root| message)?$/.test(wordsOf(name)));
  const announced = all.filter((el) => isNotice(el) && !hasBox(el)).map((el) => squeeze(el.textContent ?? ""));
  const isNews = (/** @type {Element} */ el) =>
    closest(el, (a) => a.hasAttribute("aria-live") || past.added.has(a)) !== null || hasAppeared(el) || announced.some((text) => text.includes(squeeze(textOf(el))));
  const kinds = [
    (/** @type {Element} */ el) => isLive(el) && (closest(el, (a) => positionOf(a) === "fixed" || isDialog(a) || isCalledSo(a))?.matches(":not(dialog, [role$=dialog])") ?? false),
    isCalledSo,
    (/** @type {Element} */ el) => (el.localName === "li" || positionOf(el) === "fixed") && floatingNoteAround(el) !== null && isRemark(el) && isNews(el),
  ];
  /** @type {Element[]} */
  const toasts = [];
  for (const isOfKind of kinds) {
    const found = all.filter((el) => isOfKind(el) && isRemark(el) && isVisible(el) && !toasts.some((other) => holds(other, el) || holds(el, other)));
    const parts = innermost(found);
    const wholeOf = (/** @type {Element} */ el) => found.find((box) => box === parentOf(el) && parts.every((part) => part === el || !holds(box, part))) ?? el;
    toasts.push(...(isOfKind === isCalledSo ? parts.map(wholeOf) : parts)); // a "toast-message" may stand beside its toast's button
  }
  return toasts;
});

/** A message in the flow of the page that a person may still call a toast. @param {Element} el */
const mayBeToast = (el) => isRemark(el) && ((roleOf(el) === "alert" && !hasStood(el)) || (isNotice(el) && hasAppeared(el)));

/** What never stops moving, or has such a pseudo-element. */
const endlesslyMoved = memo("endless", () => new Set(document.getAnimations().filter((a) => a.playState === "running" && a.effect?.getComputedTiming().iterations === Infinity).map((a) => /** @type {KeyframeEffect} */ (a.effect).target)));

/** Whether el shows that the page is busy: it says so, or it has no words and never stops moving. @param {Element} el */
function isSpinner(el) {
  if (roleOf(el) === "progressbar") return !is(el, "[value], [aria-valuenow]");
  if (isControl(el) || (el.textContent ?? "").trim().length > 40) return false;
  const isCalledSo = isCalled(el, /\b(spinner|spin|loader|preloader|loading (indicator|icon))\b(?! (container|wrapper|wrap|nested))/);
  return isCalledSo || SAYS_LOADING.test(nameOf(el) || (hasOwnText(el) ? textOf(el) : "")) || ((endlesslyMoved(document.documentElement).has(el) || is(el, "svg:has([repeatCount=indefinite])")) && !textOf(el));
}
