// Words that a person sees and that are no text of the page. They satisfy no check, but they fail an absence of those very words.

/** @type {WeakMap<object, Set<string>>} What has been written on each canvas since it was last wiped. */
const canvasTexts = new WeakMap();

/** @type {WeakMap<Element, ShadowRoot>} */
const closedRoots = new WeakMap();

/** Starts with the first canvas that is drawn on, since most pages have none. */
function watchCanvases() {
  const watchPens = () => {
    const pen = window.CanvasRenderingContext2D.prototype;
    /** @param {"fillText" | "clearRect" | "fillRect" | "rect" | "drawImage"} name @param {(canvas: HTMLCanvasElement, args: unknown[]) => unknown} note */
    const before = (name, note) =>
      Object.assign(pen, { [name]: new Proxy(pen[name], { apply: (native, self, args) => (note(self.canvas, args), Reflect.apply(native, self, args)) }) });
    before("fillText", (canvas, [text]) => (canvasTexts.get(canvas)?.size ?? 0) < 500 && canvasTexts.set(canvas, (canvasTexts.get(canvas) ?? new Set()).add(String(text))));
    for (const name of /** @type {const} */ (["clearRect", "drawImage"])) before(name, (canvas) => canvasTexts.delete(canvas));
    for (const name of /** @type {const} */ (["fillRect", "rect"])) before(name, (canvas, [x, y, , height]) => Number(x) <= 0 && Number(y) <= 0 && 3 * Number(height) >= canvas.height && canvasTexts.delete(canvas));
    for (const side of ["width", "height"]) {
      const { set, ...rest } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, side) ?? {};
      if (set) Object.defineProperty(HTMLCanvasElement.prototype, side, { ...rest, set: new Proxy(set, { apply: (native, self, args) => (canvasTexts.delete(self), Reflect.apply(native, self, args)) }) });
    }
  };
  let watching = false;
  afterEach(HTMLCanvasElement.prototype, "getContext", () => {
    if (!watching) watchPens();
    watching = true;
  });
}

/** What the browser draws for a field besides what was typed: a placeholder, its files' names, or an open list. @param {Element} el */
function drawnByBrowser(el) {
  if (el instanceof HTMLSelectElement) return [...optionsOnShow(el), ...(el.size > 1 || el.multiple ? [...el.querySelectorAll("optgroup")].map((group) => group.label) : [])];
  if (el instanceof HTMLInputElement && el.type === "file") return hasBox(el) && !isFadedOut(el) ? [...(el.files ?? [])].map((file) => file.name) : [];
  const hint = isTypeable(el) && !typedValue(el) && placeholderOf(el) ? getComputedStyle(el, "::placeholder") : null;
  return hint && hint.opacity !== "0" && alphaOf(hint.color) > 0 ? [placeholderOf(el)] : [];
}

/** Such words of el: a broken picture's, a reading aid's, a field's, a canvas's, a closed shadow root's, and a phrase that is set in two blocks. @param {Element} el @returns {string[]} */
function unreadIn(el) {
  if (el.localName === "img") return lacksPicture(el) && isVisible(el) && el.hasAttribute("src") && /** @type {HTMLImageElement} */ (el).complete && rectOf(el).width > 40 ? [fold(attr(el, "alt"))] : [];
  if (el.localName === "rt") return isVisible(el) ? [fold(el.textContent ?? "")] : [];
  const closed = closedRoots.get(el);
  const isPhrase = el.childElementCount > 0 && (roleOf(el) === "heading" || (el.childElementCount === 2 && isCounter(el.children[0])));
  if (!(closed || isPhrase || isField(el) || canvasTexts.has(el)) || !isVisible(el)) return [];
  if (closed) return [...closed.querySelectorAll(":not(style, script)")].filter((part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && hasOwnText(part)).map((part) => fold(part.textContent ?? ""));
  if (isPhrase) return [fold(visibleText(el, { hides: isUnderCover }))];
  return isField(el) ? drawnByBrowser(el) : [...(canvasTexts.get(el) ?? [])].map(fold);
}
