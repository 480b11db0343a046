// Controls that show only a picture, and have no name. An absence must not overlook them.

/** The words that icon sets have for one picture, and that people have for what it does. */
const ICON_WORDS = [
  "trash bin 🗑 delete remove", "pencil pen ✎ ✏ edit", "plus add", "x times xmark close dismiss", "download export", "upload import",
  "eye view", "copy clone duplicate", "gear cog ⚙ settings", "search", "share", "printer print", "lock", "check", "star", "heart like",
].map((words) => words.split(" "));

/** Finds the word in an icon's name, as "trash" in "fa-trash-can" and "TrashIcon". */
const ICON_NAME = /^(?:\w+ )?(\w+?)(?: (?:\d|alt|can|circle|fill|icon|lg|o|outlined?|square))*$/;

/** The rows of ICON_WORDS that a control's picture goes by. @param {Element} el */
function iconMeanings(el) {
  const names = descendants(el).flatMap((d) => [...d.classList, attr(d, "data-icon"), testIDOf(d), attr(d, "href").replace(/.*#/, "")]).map(wordsOf);
  const words = [...names.flatMap((name) => [ICON_NAME.exec(name)?.[1], ICON_NAME.exec("_ " + name)?.[1]]), ...textOf(el)];
  return ICON_WORDS.filter((row) => row.some((word) => words.includes(word)));
}

/**
 * The nameless controls that a name may mean: those with such a picture, and for an icon any that is not known to be another.
 * @param {Element[]} pool @param {string} name @param {string} role
 * @returns {Match[]}
 */
function namelessIcons(pool, name, role) {
  const adornsField = (/** @type {Element} */ el) => !rowOf(el) && [el.previousElementSibling, el.nextElementSibling].some((s) => s && [s, ...descendants(s)].some(isTypeable));
  const icons = pool.filter((el) => KINDS.icon(el) && isVisible(el) && !adornsField(el));
  const nameless = icons.filter((el) => !hasWord(nameOf(el) + attr(el, "title") + iconTitle(el)));
  const anyMay = role === "icon" && nameless.length === icons.length;
  const mayBe = (/** @type {Element} */ el) => (iconMeanings(el).length ? iconMeanings(el).some((row) => row.includes(name.toLowerCase())) : anyMay && !isChrome(el));
  return nameless.filter(mayBe).map((el) => ({ el, rank: PLAIN }));
}
