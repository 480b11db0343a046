// Tells Go what a person does. Each element is named before the page reacts,
// since it may be gone afterwards.

/** How far the pointer may move in a click. */
const CLICK_SLACK = 8;

/** How soon the page must answer a click on plain text, or the pointer's arrival, for that to count as handled. */
const ANSWER_MS = 300;

/** @typedef {{op: string, name?: string, not?: boolean, match?: string, value?: string, values?: string[]}} Op A plan.Op, less its targets. */
/** @typedef {{el: Element, ways: Naming[], x: number, y: number, checked: boolean, chooses: boolean}} Press */

/**
 * Starts to record. The console carries the events, since it keeps them in
 * order with the browser's own.
 * @param {string} token marks them
 */
function recordPerson(token) {
  const log = console.debug.bind(console);
  /** @param {Op} op @param {object} [more] the other fields of an inspect.Event */
  const tell = (op, more) => log(token + stringify({ op, frame: topFrameIndex(), ...more }));

  /** @template {keyof WindowEventMap} K @param {K} type @param {(event: WindowEventMap[K], el: Element) => void} handle */
  function on(type, handle) {
    addEventListener(type, (event) => {
      const el = event.composedPath()[0];
      memos.clear();
      const picked = type === "input" && el instanceof Element && (isFileInput(el) || (el.localName === "select" && el === focused()));
      if ((event.isTrusted || picked) && el instanceof Element) handle(event, el);
    }, true);
  }

  const isPointing = recordPointing(on, tell);
  const chooserPress = recordPointer(on, tell, isPointing);
  recordEntries(on, tell, chooserPress);
  recordKeys(on, tell);
  recordDialogs(tell);
  if (window === top) recordJourney(tell);
}

/** @typedef {<K extends keyof WindowEventMap>(type: K, handle: (event: WindowEventMap[K], el: Element) => void) => void} On */
/** @typedef {(op: Op, more?: object) => void} Tell */

/** Makes a check of what is clicked with Alt held, or after Go has asked for a click. @param {On} on @param {Tell} tell */
function recordPointing(on, tell) {
  let armed = false;
  let swallowing = false;
  /** @type {Animation | undefined} */
  let outline;
  Object.assign(calls, { armPointing: (/** @type {boolean} */ wanted) => (armed = wanted) });
  on("pointermove", (event, part) => {
    const look = { outline: "2px solid #2563eb", outlineOffset: "2px" };
    outline?.cancel();
    outline = armed || event.altKey ? meantBy(part).animate([look, look], 2000) : undefined;
  });
  on("pointerdown", (event, part) => {
    if (!(swallowing = armed || event.altKey)) return;
    const el = meantBy(part);
    const text = writable(splitPieces(linesOf(el)))[0] ?? textOf(el).split(" ").slice(0, 10).join(" ");
    if (isTickable(el)) tell({ op: "check_state", name: "checked", not: !stateOf(el, "checked") }, { ways: waysToName(el, "control") });
    else if (isField(el) && !holdsPassword(el)) tell({ op: "check_value", value: valueOf(el) ?? "" }, { ways: waysToName(el, "field") });
    else if (isControl(el) && stateOf(el, "disabled")) tell({ op: "check_state", name: "disabled" }, { ways: waysToName(el, "control") });
    else if (isControl(el) || roleOf(el) === "heading" || !text) tell({ op: "check_visible" }, { ways: waysToName(el, "presence") });
    else tell({ op: "check_text", match: "shows", value: text }, { ways: [...rowScopes(el)].slice(0, 1).map((target) => ({ target })) });
  });
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"])) {
    on(type, (event) => {
      if (!swallowing || (type === "click" && !event.detail)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
  }
  return () => swallowing;
}

/**
 * Records clicks and drags, and the hover that brought their element up.
 * @param {On} on @param {Tell} tell @param {() => boolean} isPointing
 * @returns {() => Press | null} the latest press, if it opened a file chooser
 */
function recordPointer(on, tell, isPointing) {
  /** @type {Press | null} */
  let press = null;
  let unanswered = 0;
  const revealerOf = watchHovers(on);

  on("pointerdown", (event, part) => {
    clearTimeout(unanswered);
    const onScrollbar = part.clientWidth > 0 && !isInline(part) && event.offsetX > part.clientWidth + part.clientLeft;
    const el = meantBy(part);
    if (isPointing() || onScrollbar || el.closest("select") || is(el, "input:is([type=range], [type=color]), :disabled")) return void (press = null);
    const revealer = revealerOf(el);
    if (revealer) tell({ op: "hover" }, { ways: waysToName(revealer, "point") });
    const ways = waysToName(el, isTickable(el) && !event.button ? "tick" : "click");
    press = { el, ways, x: event.clientX, y: event.clientY, checked: stateOf(el, "checked") === true, chooses: false };
  });

  /** @param {Press} from @param {MouseEvent} event */
  function drop(from, event) {
    const under = document.elementsFromPoint(event.clientX, event.clientY).find((el) => !holds(from.el, el) && textOf(el) !== textOf(from.el));
    const onto = under && closest(under, (el) => waysToName(el, "point").some((way) => !way.target.text));
    if (onto) tell({ op: "drag" }, { ways: from.ways, to: waysToName(onto, "point") });
  }
  on("drop", (event) => press && drop(press, event));

  on("pointerup", (event, part) => {
    if (!press) return;
    const { el, ways, x, y, checked } = press;
    const moved = Math.hypot(event.clientX - x, event.clientY - y) > CLICK_SLACK;
    const held = ["Shift", "Control", "Meta"].filter((key) => event.getModifierState(key) || (key === "Control" && event.button === 1));
    if (roleOf(el) === "slider") nextFrame(() => (memos.clear(), tell({ op: "fill", value: valueOf(el) ?? "" }, { ways })));
    else if (moved && !(isControl(el) && holds(el, part))) void (isTypeable(el) || getSelection()?.toString() || drop(press, event));
    else if (event.button === 2) tell({ op: "right_click" }, { ways });
    else if (isTickable(el) && !held.length) tell({ op: "tick", not: checked && !roleOf(el).endsWith("radio") }, { ways });
    else if (takesClicks(el)) tell({ op: "click", values: held }, { ways, incidental: isTypeable(el) });
    else {
      const at = now();
      unanswered = nativeTimeout(() => activity.mutated > at && tell({ op: "click", values: held }, { ways }), ANSWER_MS);
    }
  });

  on("dblclick", () => {
    clearTimeout(unanswered);
    if (press && !isField(press.el) && (takesClicks(press.el) || !getSelection()?.toString())) tell({ op: "double_click" }, { ways: press.ways });
  });
  addEventListener("click", (event) => press && event.target instanceof Element && isFileInput(event.target) && (press.chooses = true), true);
  return () => (press?.chooses ? press : null);
}

/** Returns a function that finds what the pointer had to rest on for an element to show. @param {On} on */
function watchHovers(on) {
  /** @type {{el: Element, at: number} | null} */
  let hovered = null;
  let acted = 0;
  /** @type {Map<Element, Element | null>} What changed as the pointer arrived, and on what; null if the last action changed it. */
  const revealed = new Map();
  on("pointerover", (_, el) => (hovered = { el, at: now() }));
  for (const type of /** @type {const} */ (["pointerup", "keydown"])) on(type, () => ((acted = now()), revealed.clear()));
  new MutationObserver((records) => {
    const changed = records.flatMap((r) => (r.type === "childList" ? [...r.addedNodes] : [r.target])).filter((node) => node instanceof Element);
    const cause = now() - acted > ANSWER_MS && hovered && hovered.at > acted && now() - hovered.at < ANSWER_MS ? hovered.el : null;
    for (const el of changed) {
      if (now() - acted <= ANSWER_MS) revealed.set(el, null);
      else if (cause && !el.contains(cause) && !revealed.has(el)) revealed.set(el, cause);
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["class", "style", "hidden"] });

  /** @param {Element} el */
  function byStyle(el) {
    for (const selector of hoverSelectors()) {
      const shown = closest(el, (a) => is(a, selector));
      const host = shown && [...document.querySelectorAll(selector.slice(0, selector.lastIndexOf(":hover")) + ":hover")].at(-1);
      const face = host && host !== shown && [host, ...descendants(host)].find((d) => !holds(shown, d) && hasOwnText(d) && isVisible(d));
      if (face) return face;
    }
    return null;
  }

  return (/** @type {Element} */ el) => {
    const shown = closest(el, (a) => revealed.has(a) && ["absolute", "fixed"].includes(positionOf(a)));
    const revealer = (shown && revealed.get(shown)) || byStyle(el);
    const meant = revealer?.isConnected ? meantBy(revealer) : null;
    return meant && (isControl(meant) || hasOwnText(meant) || looksClickable(meant)) ? meant : null;
  };
}

/** The selectors of the rules that show one element while another is hovered. */
function hoverSelectors() {
  /** @param {CSSRule} rule @returns {string[]} */
  const within = (rule) => {
    const shows = rule instanceof CSSStyleRule && ((rule.style.display && rule.style.display !== "none") || rule.style.visibility === "visible");
    const own = shows ? rule.selectorText.split(/,\s(?![^(]*\))/).filter((selector) => /^[^(&]*:hover\s[^:]*$/.test(selector)) : [];
    return [...own, ...[...(/** @type {CSSGroupingRule} */ (rule).cssRules ?? [])].flatMap(within)];
  };
  const readable = [...document.styleSheets].filter((sheet) => !sheet.href || sheet.href.startsWith(location.origin + "/"));
  return readable.flatMap((sheet) => [...sheet.cssRules].flatMap(within));
}

/** The largest upload whose content is kept for the test. */
const LARGEST_UPLOAD = 5 << 20;

/** Records what fields are given. @param {On} on @param {Tell} tell @param {() => Press | null} chooserPress */
function recordEntries(on, tell, chooserPress) {
  /** @type {{el: Element, ways: Naming[]} | null} Named once, before it holds the text. */
  let field = null;
  /** @param {Element} el */
  const waysOf = (el) => (field?.el === el ? field : (field = { el, ways: waysToName(el, usualUse(el)[1] === "click" ? "fill" : usualUse(el)[1]) })).ways;
  /** @param {Element} el */
  const typed = (el) => {
    const value = isEditor(el) ? /** @type {HTMLElement} */ (el).innerText.trim() : (valueOf(el) ?? "");
    tell({ op: "fill", value }, { ways: waysOf(el), password: holdsPassword(el) });
  };
  on("pointerdown", (_, part) => {
    field = null;
    if (isTypeable(meantBy(part))) waysOf(meantBy(part)); // the list that it opens may share its name
  });
  on("beforeinput", (event, el) => {
    waysOf(el);
    // An editor may make the change itself, and then sends no input event.
    nativeTimeout(() => event.defaultPrevented && isEditor(el) && !event.inputType.startsWith("insertParagraph") && (memos.clear(), typed(el)));
  });
  on("input", (_, el) => {
    if (el instanceof HTMLSelectElement) return tell({ op: "select", values: [...el.selectedOptions].map((o) => fold(o.label)) }, { ways: waysOf(el) });
    if (isTickable(el)) return tell({ op: "tick", not: !stateOf(el, "checked") }, { ways: waysToName(el, "tick") });
    if (!(el instanceof HTMLInputElement) || !el.files) return typed(el);
    const press = chooserPress();
    const own = waysToName(el, "file").filter((way) => way.target.name);
    if (el.files.length) tell({ op: "upload", values: [...el.files].map((f) => f.name) }, { ways: [...own, ...(press?.ways ?? [])], chosen: press !== null });
    for (const file of [...el.files].filter((f) => f.size <= LARGEST_UPLOAD)) {
      const reader = new FileReader();
      reader.onload = () => tell({ op: "" }, { file: file.name, content: String(reader.result).replace(/^[^,]*,?/, "") });
      reader.readAsDataURL(file);
    }
  });
}

/** Records the keys that do more than edit a field. @param {On} on @param {Tell} tell */
function recordKeys(on, tell) {
  on("keydown", (event, el) => {
    const key = event.key === " " ? "Space" : (event.key ?? "");
    const held = ["Control", "Meta", "Alt"].filter((name) => event.getModifierState(name) && !event.getModifierState("AltGraph"));
    const isCharacter = [...key].length === 1;
    const isKnown = isCharacter || /^(Enter|Tab|Escape|Space|Backspace|Delete|Home|End|Page\w+|Arrow\w+|F\d+)$/.test(key);
    if (!isKnown || event.isComposing) return;
    if (event.shiftKey && (!isCharacter || held.length)) held.push("Shift");
    const press = () => tell({ op: "press", value: [...held, held.length && isCharacter ? key.toLowerCase() : key].join("+") }, { incidental: key === "Tab" });
    const isShortcut = held.some((name) => name !== "Shift") && (key === "Enter" || (isCharacter && !/[acvxyz]/i.test(key)));
    const changesValue = el.localName === "select" || is(el, "input:is([type=range], [type=number], [type=radio], [type^=date], [type=time], [type=color])");

    if (key === "Tab" || key === "Escape" || isShortcut) press();
    else if (key === "Enter" && is(el, "textarea")) nativeTimeout(() => event.defaultPrevented && press());
    else if (isEditor(el) || is(el, "textarea, select") || (changesValue && key !== "Enter")) return;
    else if (isTypeable(el)) void (/^(Enter|ArrowUp|ArrowDown)$/.test(key) && press());
    else if (key === "Space" && isTickable(el)) tell({ op: "tick", not: stateOf(el, "checked") === true }, { ways: waysToName(el, "tick") });
    else if (!held.length && ((key === "Enter" && hasControlRole(el)) || (key === "Space" && roleOf(el) === "button"))) tell({ op: "click" }, { ways: waysToName(el, "click") });
    else press();
  });
}

/** Records the answers to the browser's own dialogs. @param {Tell} tell */
function recordDialogs(tell) {
  const native = { alert: alert.bind(window), confirm: confirm.bind(window), prompt: prompt.bind(window) };
  window.alert = (message = "") => {
    native.alert(message);
    tell({ op: "check_dialog", value: fold(String(message)) });
  };
  window.confirm = (message) => {
    const accepted = native.confirm(message);
    tell({ op: accepted ? "accept_dialog" : "dismiss_dialog" });
    return accepted;
  };
  window.prompt = (message, otherwise) => {
    const answer = native.prompt(message, otherwise);
    tell({ op: answer === null ? "dismiss_dialog" : "accept_dialog", value: answer ?? "" });
    return answer;
  };
}

/** Records the use of the browser's own bar, which is whatever the page did not set off itself. @param {Tell} tell */
function recordJourney(tell) {
  const { navigation } = /** @type {{navigation?: EventTarget & {currentEntry: {index: number}}}} */ (/** @type {unknown} */ (window));
  const close = window.close.bind(window);
  window.close = () => (tell({ op: "" }, { leaving: true }), close());
  if (!navigation || location.protocol === "about:") return;
  navigation.addEventListener("navigate", (event) => {
    const { navigationType, userInitiated, destination } = /** @type {Event & {navigationType: string, userInitiated: boolean, destination: {index: number, sameDocument: boolean}}} */ (event);
    if (navigationType === "traverse" && userInitiated) tell({ op: destination.index < navigation.currentEntry.index ? "back" : "forward" });
    if (!destination.sameDocument) tell({ op: "" }, { leaving: true });
  });
  const type = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0])?.type;
  tell({ op: type === "reload" ? "reload" : "navigate", value: type === "reload" ? "" : location.href }, { arriving: true });
}
