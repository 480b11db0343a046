// Which of several things that go by one name holds "the" value, and when that is not clear.

/** Whether el lies in one of several rows or cards, which have values of their own. @param {Element} el */
const liesInData = (el) => !isInSummary(el) && closest(el, (a) => (isBodyRow(a) && columnHeaders(tableOf(a) ?? a).length > 0) || ((anyRole("listitem article")(a) || KINDS.card(a)) && hasLike(a))) !== null;

/** Whether a match has its name only from an id or a class. @param {Match} m */
const isNamedUnseen = (m) => m.rank % LOOSE >= SOURCES.length * SOURCE;

/**
 * Lets a value that shows under its caption beat a field, which may hold what was never saved, and an element elsewhere that only a class or an id names.
 * @param {Match[]} found @param {string} name
 */
function captionsFirst(found, name) {
  const holdsField = (/** @type {Element} */ el) => [el, ...descendants(el)].some(isField);
  const isCaptioned = (/** @type {Match} */ m) => !isNamedUnseen(m) && !isControl(m.el) && !holdsField(m.el) && !isChrome(m.el) && !liesInData(m.el) && !isShutOut(m.el) && (is(m.el, "dd, td") || !m.el.querySelector("h1, h2, h3, h4") && Boolean(valueUnder([m.el], name)?.text));
  const shown = found.length > 1 ? found.filter((m) => !m.parts && isCaptioned(m)) : [];
  const isPlain = (/** @type {Match} */ m) => m.el.localName === "dd" || textOf(m.el).toLowerCase().startsWith(name.toLowerCase() + ": ");
  const isStranger = (/** @type {Match} */ m) => isNamedUnseen(m) && !isField(m.el) && !testIDOf(m.el) && !shown.some((s) => holds(s.el, m.el) || holds(m.el, s.el));
  const isOtherwiseCaptioned = (/** @type {Match} */ m) => isNamedUnseen(m) && textOf(outerText(m.el) ?? m.el).toLowerCase().startsWith("sub" + name.toLowerCase());
  return found.filter((m) => !(hasFieldRole(m.el) && shown.some(isPlain)) && !(shown.length && isStranger(m)) && !isOtherwiseCaptioned(m));
}

/** Adds to the best match those that show another sum of money under the same caption, however that is marked up. @param {Match[]} chosen @param {Match[]} all @param {Target} t */
function withOtherSums(chosen, all, t) {
  const sumOf = (/** @type {Match} */ m) => {
    const text = isControl(m.el) || m.caption ? "" : textsOf(m, fold(t.name ?? ""), false)[0];
    return /\p{Sc}|\b[A-Z]{3}\b/u.test(text) && FIGURE.test(text) ? text.replace(/[.,]00\b|[.,](?=\d{3})|[^\d.,-]/g, "") : "";
  };
  const sum = chosen.length === 1 && t.name ? sumOf(chosen[0]) : "";
  if (!sum) return chosen;
  const isOfCard = !t.in && /^price$/i.test(t.name ?? "") && closest(chosen[0].el, (a) => KINDS.card(a) && headingOf(a) !== null && !a.querySelector("h1"));
  const isPagesOwn = (/** @type {Element} */ el) => hasOwnText(el) && !isInline(el) && FIGURE.test(textOf(el)) && !closest(el, (a) => isCard(a) || isRow(a) || isControl(a)) && !isChrome(el);
  const uncaptioned = isOfCard ? descendants(document.body).filter(isPagesOwn).map((el) => ({ el, rank: PLAIN })) : []; // the card may be another product's
  return [...chosen, ...[...all, ...uncaptioned].filter((m) => !isNamedUnseen(m) && !["", sum].includes(sumOf(m)) && !isShutOut(m.el) && !liesInData(m.el))];
}
