// What the agent may learn of the page beyond its accessibility tree.

/** The classes or the sprite by which an icon in el is drawn. @param {Element} el */
function iconOf(el) {
  const drawn = descendants(el).filter((part) => is(part, "i, svg, use, img, span"));
  const names = drawn.map((part) => attr(part, "class") || attr(part, "href") || attr(part, "src").replace(/^data:.*|.*\//s, ""));
  return cut(names.find(Boolean) ?? "", 60);
}

const inspectCalls = {
  /** The visible things that take a click and have neither name nor text. @param {{step: string, most: number}} q */
  unnamed(q) {
    const clickable = (/** @type {Element} */ el) => hasControlRole(el) || looksClickable(el) || listensTo(el, "mouse");
    const blank = (/** @type {Element} */ el) => !el.textContent?.trim() && !isField(el) && !is(el, "label");
    const inControl = (/** @type {Element} */ el) => closest(parentOf(el), isControl) !== null;
    return descendants(document.documentElement)
      .filter((el) => blank(el) && clickable(el) && isVisible(el) && !steadyName(el) && !inControl(el))
      .slice(0, q.most)
      .map((el) => ({ id: idOf(el), was: fingerprint(el, q.step), icon: iconOf(el) }));
  },

  /** @param {{id: number, states: string[], styles: string[]}} q */
  inspect(q) {
    const el = elementOf(q.id);
    if (!el) return null;
    const attributes = [...el.attributes].filter((a) => a.name !== "value"); // a field's may be a password
    return {
      tag: el.localName,
      text: isField(el) ? "" : cut(textOf(el), 300),
      visible: isVisible(el),
      attributes: Object.fromEntries(attributes.map((a) => [a.name, cut(a.value, 200)])),
      states: Object.fromEntries(q.states.map((state) => [state, stateOf(el, state)]).filter(([, holds]) => holds !== null)),
      styles: Object.fromEntries(q.styles.map((style) => [style, cut(styleOf(el).getPropertyValue(style), 200)])),
    };
  },
};
