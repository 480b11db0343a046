// Whether a text reads as an error, and whether a page shows nothing else.

const ANNOUNCES_ERROR = /^\W*((an? |fatal |internal |server |network |unexpected |unknown |application )*(error|fehler)( \d+)?([:!.]|$| (has )?occurred| (while |when )?\w+ing \w)|oops\b|(invalid|incorrect|wrong) (\w+ ){0,3}(password|credentials|login|code)\b|(failed|unable) to |could( not|n't) (?!find\b(?! (the|that|this) )))|something went wrong|^request failed\b|^this page could not be found|^there (was|has been) an? (error|problem)\b|^(access denied|forbidden)\W*$|^\w*(error|exception): |^[\w ]{1,30} (failed|could not be \w+|(is|was|has been) (declined|invalid|incorrect))[.!]?$|^(sorry, )?we (could not|couldn't|were unable to) (?!find)|[.!] please try again\b/i;
const STOCK = /\b(in|of) stock\b/i;
const CAUTIONS = /\b(can ?not|can't) be (undone|reversed)\b|\b(is irreversible|no going back|not be able to (recover|restore|undo)|once you (delete|remove|close))\b|\b(deleting|removing) .*\bpermanently\b|\bfields marked\b.*\b(required|mandatory)/i;
const COMPLAINS = /\b(errors?|invalid|incorrect|wrong|required|must|missing|fail(ed|ure)?|denied|declined|expired|insufficient|unknown|taken|unable|cannot|not|already|too \w+|please (enter|select|choose|fill)|try again)\b|n't\b/i;
const REFUSES = /^[^.!?]{1,60} (is|are) (required|not valid|invalid|already taken|too (short|long))[.!]?$/i;
const REASSURES = /\b(success\w*|saved|thanks?|welcome|added|created|updated|changed|deleted|removed|sent|done|complete[d]?|copied|(signed|logged) (in|out))\b/i;
const DENIES_ERRORS = /^\W*(no|0|zero) (\w+ )?(errors?|problems?)\b|^(errors?|failed|failures):? 0$/i;

/** How sure it is that el is an error message: 2 for certain, 1 if it may be, 0 if it is none. */
const errorGrade = memo("errorGrade", (el) => {
  const marks = wordsOf([attr(el, "class"), attr(el, "id"), testIDOf(el), attr(el, "data-type"), attr(el, "data-variant")].join(" "));
  const isMarked = /\b(errors?|errorlist|err|invalid|danger|destructive|failure)\b(?! boundary)/.test(marks);
  const isAlert = roleOf(el) === "alert";
  if ((!isMarked && !isAlert && !hasOwnText(el)) || el === document.body || closest(el, (a) => isControl(a) || isEcho(a) || roleOf(a) === "columnheader")) return 0;
  const text = textOf(el);
  if (!hasWord(text) || text.length > 600 || DENIES_ERRORS.test(text) || (CAUTIONS.test(text) && !ANNOUNCES_ERROR.test(text)) || descendants(el).some(hasFieldRole)) return 0;
  const complains = COMPLAINS.test(text);
  const row = closest(el, isBodyRow);
  const laysOutForm = () => !columnHeaders(tableOf(el) ?? el).length && shownFieldsIn(tableOf(el) ?? el).length > 0;
  const isData = row !== null && !shownFieldsIn(closest(el, isCell) ?? el).length && !isFiller(row) && !laysOutForm() && !(/^error: /i.test(text) && hasAppeared(el));
  const isAtField = () => el.previousElementSibling !== null && [el.previousElementSibling, ...descendants(el.previousElementSibling)].some(isTypeable);
  const answers = text.length <= 200 && activity.acted > 0 && hasAppeared(el) && (isAtField() || (alphaOf(styleOf(el).backgroundColor) > 0 && !isPill(el))); // where a form answers
  if (/^\w+s$/.test(text) && FIGURE.test(textOfNode(el.nextElementSibling))) return 0; // the caption of a count
  if ((isData || closest(el, (a) => a.localName === "dd")) && !isAlert && isPill(el) && !hasAppeared(el)) return 0; // a status
  const colors = isAlert || complains || answers ? looksOf({ el, rank: 0 }) : [];
  const isLabel = is(el, "label, legend") && !/\berror\b/.test(marks) || /^\W*required( fields?)?$/i.test(text) && text.includes("*");
  if (isMarked && (isAlert || complains || (!isData && !isLabel && /\b(err\w*|invalid|alert|message|toast)\b/.test(marks)))) return isLabel ? 0 : /^all fields\b/i.test(text) && hasStood(el) ? 1 : 2;
  const isCaption = () => closest(el, (a) => is(a, "label, li")) !== null || [el.nextElementSibling, el.previousElementSibling].some((s) => s && FIGURE.test(textOf(s)));
  if (!isData && text.length <= 200 && !text.endsWith("?") && ANNOUNCES_ERROR.test(text) && (!isCaption() || closest(el, isNotice) || floatingNoteAround(el))) return 2;
  if (complains && !isData && floatingNoteAround(el) && hasAppeared(el) && /\b(errors?|invalid|fail\w*|denied|declined|unable|could)/i.test(text)) return 2;
  if (colors.includes("red") && !isLabel && (isAlert || !isData) && (!STOCK.test(text) || (complains && answers))) return isAlert || !hasStood(el) ? 2 : 1;
  if (!isData && (isLoneNews(el) || isAtField()) && /^\D+ \D+ \D+$/.test(text) && looksOf({ el, rank: 0 }).includes("red")) return 1;
  if (!isData && REFUSES.test(text) && isLoneNews(el)) return 1;
  const isCalm = (/\b(success|info|warning)\b/.test(marks) && !/\b(could not|couldn't|failed to)\b/i.test(text)) || colors.includes("green") || (REASSURES.test(text) && !complains);
  return isAlert && !isCalm ? (complains ? 2 : 1) : 0;
});

/** Whether the last action brought up el by itself, and not as a part of something larger. @param {Element} el */
const isLoneNews = (el) => activity.acted > 0 && hasAppeared(el) && !closest(el, (a) => past.changed.has(a) && textOf(a) !== textOf(el));

/** The surest error among el and what shows in it. @param {Element} el */
const errorGradeWithin = (el) => [el, ...descendants(el).slice(0, 50)].reduce((most, d) => (errorGrade(d) > most && isVisible(d) ? errorGrade(d) : most), 0);

/** What a page says when it has failed itself, and not when it only turns down what was asked. */
const CRASH = /^\W*(something went wrong|there (was|has been) an? (error|problem)\b(?! with)|(oops\W+)?(the|this) page\b.* (does not|doesn't) exist|(an? )?(fatal|internal|server|unexpected|application) (\w+ )?error\b|(access denied|forbidden|404|(404\W*)?(page )?not found)\W*$)|^[^{]{0,20}\{.*"errors?": ?["[{][^"\]}]/i;

/** Whether the page, or its main part, shows an error and next to nothing else, and whether that is of the page itself. */
function onlyError() {
  const main = mainIn(document.documentElement) ?? document.body ?? document.documentElement;
  const text = showsMoreThan(main, 5000) || shownFieldsIn(main).length ? "" : visibleText(main, { skip: (el) => el.localName === "pre" && textOf(el) !== textOf(main) && / at /.test(textOf(el)) });
  const lines = fold(text).length > 200 || descendants(main).some((el) => (isRow(el) || roleOf(el) === "listitem") && !isChrome(el) && CRASH.test(textOf(el))) ? [] : text.split("\n").map(fold);
  const heading = lines.length > 1 || lines[0] ? descendants(main).find((el) => roleOf(el) === "heading" && isVisible(el)) : undefined;
  const crashed = lines.some((line) => CRASH.test(line));
  return { ...emptiness(main), crashed, onlyError: crashed || (heading !== undefined && !hasStood(heading) && ANNOUNCES_ERROR.test(textOf(heading))) };
}

/** Whether all that main shows is its frame, such as headings and controls, and whether it says that it is loading. Only a table or a list can be bare. @param {Element} main */
function emptiness(main) {
  const isBusy = (/** @type {Element} */ el) => (isSkeleton(el) || (isSpinner(el) && (isBar(el) || isCalled(el, /spin|load/) || textOf(el) + nameOf(el) !== ""))) && !isCalled(el, /\blogo\b/) && !descendants(el).some(isControl);
  const isTitling = (/** @type {Element} */ el) => anyRole("heading columnheader")(el) && !SAYS_EMPTY.test(textOf(el)) && !closest(el, isControl);
  const isSubtitle = (/** @type {Element} */ el) => is(el, "h1 + p") && !/\d/.test(textOf(el));
  const isFrame = (/** @type {Element} */ el) => isChrome(el) || isTitling(el) || isSubtitle(el) || isBusy(el) || ((isControl(el) || is(el, "label")) && !el.closest(ROWS) && !el.querySelector("h2, h3, h4, img"));
  const bare = !showsMoreThan(main, 2000) && !hasLetterOrDigit(visibleText(main, { skip: isFrame }));
  const holdsData = () => descendants(main).some((el) => (isTable(el) || roleOf(el) === "list") && !isChrome(el) && isRendered(el));
  return { bare: bare && holdsData(), loading: bare && descendants(main).some((el) => isBusy(el) && isVisible(el) && !isChrome(el) && !closest(el, isControl)) };
}

KINDS["error"] = (el) => errorGrade(el) === 2;
KINDS["possible error"] = (el) => errorGrade(el) > 0 || (activity.acted > 0 && isField(el) && (attr(el, "aria-invalid") === "true" || hasRedRim(el)));
