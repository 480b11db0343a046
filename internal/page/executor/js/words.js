// Compares texts as Go's textmatch does, with its patterns, and names as wholes.

const INVISIBLE = new RegExp(PATTERNS.invisible, "gu");
const [WORD, UNSPACED, SPLITS_AT_START, SPLITS_AT_END, SPLITS_ADDRESS, DENIAL, ANSWERED_NO] = [
  PATTERNS.word, PATTERNS.unspaced, PATTERNS.numberStart, PATTERNS.numberEnd, PATTERNS.addressSplit, PATTERNS.denial, PATTERNS.answeredNo,
].map((pattern) => new RegExp(pattern, "u"));

// Each \p in a literal costs every new page a search of Unicode's tables, so the common ones stand once.

/** @param {string} text */
const hasLetter = (text) => /[a-z]/i.test(text) || /\p{L}/u.test(text);

/** @param {string} text */
const hasLetterOrDigit = (text) => /\d/.test(text) || hasLetter(text) || /\p{N}/u.test(text);

/** Whether text has two letters in a row. @param {string} text */
const hasWord = (text) => /[a-z]{2}/i.test(text) || /\p{L}{2}/u.test(text);

/** @param {string} text */
const hasCurrency = (text) => /\p{Sc}/u.test(text);

/** @param {string} text */
function evened(text) {
  if (!/[^\t\n -~]/.test(text)) return text;
  return text.replace(INVISIBLE, "").normalize("NFC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replaceAll("…", "...").replace(/[−\u2010\u2011]/g, "-");
}

/** Folds white space and typographic variants. @param {string} text */
const fold = (text) => text && evened(text).replace(/\s+/g, " ").trim();

/** Folds, but keeps the line ends between blocks and the tabs within rows. @param {string} text */
const foldWithin = (text) => evened(text).replace(/\s+/g, (gap) => (gap.includes("\n") ? "\n" : gap.includes("\t") ? "\t" : " ")).trim();

/** @param {string} character */
const isWordCharacter = (character) => WORD.test(character) && !UNSPACED.test(character);

/**
 * Whether text shows part, in any case: within one block, on word and number
 * boundaries, and not denied there.
 * @param {string} text @param {string} part
 */
function mentions(text, part) {
  [text, part] = [foldWithin(text).toLowerCase(), fold(part).toLowerCase()];
  const along = text.replaceAll("\t", " ");
  /** @param {number} at */
  const around = (at) => text.slice(Math.max(0, at - 64), at) + "\0" + text.slice(at, at + 64);
  /** @param {number} at */
  const splitsWord = (at) => (isWordCharacter(text.charAt(at - 1)) && isWordCharacter(text.charAt(at))) || SPLITS_ADDRESS.test(around(at));
  for (let at = along.indexOf(part); at >= 0 && part; at = along.indexOf(part, at + 1)) {
    const end = at + part.length;
    const splitsNumber = SPLITS_AT_START.test(around(at)) || SPLITS_AT_END.test(around(end));
    if (!splitsWord(at) && !splitsWord(end) && !splitsNumber && !DENIAL.test(around(at)) && !ANSWERED_NO.test(around(end))) return true;
  }
  return false;
}

/** Drops a counter in brackets. A year is none. @param {string} name */
const uncounted = (name) => fold(name.replace(/[([]\s*(?!(19|20)\d\d\b)\d[\d.,]*[k+]?\s*[)\]]/g, " "));

const SHORTCUT = /\s*[([]?(\b(ctrl|control|cmd|alt|option|shift|meta) ?[+-] ?|[⌘⌥⇧⌃] ?\+? ?)+\w+[)\]]?$| (\[\w\]|\((esc|enter|f\d\d?)\))$/i;
const FIELD_NOTE = / ?\((required|optional|you|\p{Sc}|%|usd|eur|gbp|kg|cm|mm|km)\)/giu;
const OUTER_MARKS = /^[^\p{L}\p{N}\p{Sc}#@(-]+|^- |^#(?=\d)|[^\p{L}\p{N}\p{M}\p{Sc}%+#)]+$| [+#]$/gu;

/** A name without its decoration, in lower case: "Email:*", "+ Email" and "Email (3)" give "email". @param {string} name */
const bare = (name) => uncounted(name).replace(SHORTCUT, "").replace(FIELD_NOTE, "").replace(OUTER_MARKS, "").trim().toLowerCase();

/**
 * How well a folded text is the whole of a name: 0 exactly, 1 in another case,
 * 2 with decoration, or else Infinity.
 * @param {string} text @param {string} name
 */
function likeness(text, name) {
  if (!text) return Infinity;
  if (text === name) return 0;
  const [lower, wanted] = [text.toLowerCase(), name.toLowerCase()];
  if (lower === wanted) return 1;
  const unmarked = wanted.replace(/^[\p{Co}\s]+|([:*\s\p{Co}]|\.\.\.)+$/gu, ""); // \p{Co} is an icon of a font
  if (!unmarked || !lower.includes(unmarked)) return Infinity;
  // The step may spell out some of the decoration, such as a counter, which then has to be there.
  return bare(text) === bare(name) && (bare(name) !== "" || lower === unmarked) && keepsNumber(lower, unmarked) ? 2 : Infinity;
}

/** Whether a name's leading digits are not the decimals of text, nor a grade's sign left out: ".5" is not "5", nor "A-" "A". @param {string} text @param {string} name */
const keepsNumber = (text, name) => (!/^\d/.test(name) || !/[.<>≤≥~]\s?$/.test(text.slice(0, text.indexOf(name)))) && !(name.length <= 3 && text === name + "-");

/** What else an option or a button is called: its label without decoration, or a price after it. @param {string} label */
function optionNames(label) {
  const unpriced = label.replace(/ (?:[–—·|-] |\()?[+-]? ?(?:\p{Sc} ?\d[\d.,]*|\d[\d.,]* ?\p{Sc})\)?$/u, "");
  const start = unpriced.toLowerCase().indexOf(bare(unpriced));
  const name = start < 0 ? bare(unpriced) : unpriced.slice(start, start + bare(unpriced).length);
  return name && keepsNumber(label, name) ? [name] : [];
}

const OPPOSITES = ["play pause", "show hide", "expand collapse", "open close", "enable disable", "start stop", "add remove", "activate deactivate", "connect disconnect"];

/** Whether a control's words undo what its name says, as when a toggle has kept its first label. @param {string} text @param {string} name */
function saysOpposite(text, name) {
  const [a, b] = [text, name].map((words) => /^\W*([a-z]*)/.exec(words.slice(0, 40).toLowerCase())?.[1]);
  return a !== b && (a === "un" + b || b === "un" + a || OPPOSITES.includes(`${a} ${b}`) || OPPOSITES.includes(`${b} ${a}`));
}
