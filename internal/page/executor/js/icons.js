// Controls that show only a picture, and have no name. An absence must not overlook them.

/** The words that icon sets have for one picture, and that people have for what it does. */
const ICON_WORDS = [
  "trash bin 🗑 delete remove", "pencil pen ✎ ✏ edit", "plus add new create", "x times xmark close dismiss remove", "download export", "upload import",
  "eye view show preview", "copy clone duplicate", "gear cog ⚙ settings", "magnifying search", "share", "printer print", "lock", "check tick approve", "star", "heart like",
].map((words) => words.split(" "));

/** The rows of ICON_WORDS that a control's picture goes by. @param {Element} el */
function iconMeanings(el) {
  const marks = descendants(el).flatMap((d) => [attr(d, "class").replace(/\S*-\d\S*/g, (name) => (/^(lucide|fa|bi|icon)-/.test(name) ? name : "")), attr(d, "data-icon"), testIDOf(d), attr(d, "href")]);
  const words = [...wordsOf(marks.join(" ").replaceAll("#", " ")).split(" "), ...textOf(el)];
  return ICON_WORDS.filter((row) => row.some((word) => words.includes(word)));
}

/**
 * The nameless controls that a name may mean: those with such a picture, and for an icon any that is not known to be another.
 * @param {Element[]} pool @param {string} name @param {string} role
 * @returns {Match[]}
 */
function namelessIcons(pool, name, role) {
  const icons = pool.filter((el) => KINDS.icon(el) && isVisible(el));
  const nameless = icons.filter((el) => !/\p{L}{2}/u.test(nameOf(el) + attr(el, "title") + iconTitle(el)));
  const anyMay = role === "icon" && nameless.length === icons.length;
  const mayBe = (/** @type {Element} */ el) => (iconMeanings(el).length ? iconMeanings(el).some((row) => row.includes(name.toLowerCase())) : anyMay && !isChrome(el));
  return nameless.filter(mayBe).map((el) => ({ el, rank: PLAIN }));
}
