// A copy of the page that can be looked at after the page has moved on.

/** The document as HTML that needs no script and no network to look the same. */
function copyPage() {
  /** @param {DocumentOrShadowRoot} root */
  const styles = (root) => {
    const style = document.createElement("style");
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) {
      try {
        style.append([...sheet.cssRules].map((rule) => rule.cssText).join("\n").replaceAll("</", "<\\/"));
      } catch {
        // Another origin's sheet cannot be read; its rules are left out.
      }
    }
    return style;
  };
  const inert = document.implementation.createHTMLDocument();
  /** @param {Node} node @returns {Node[]} */
  const copy = (node) => {
    if (!(node instanceof Element)) return [inert.importNode(node)];
    if (is(node, "script, link, style, iframe, meta")) return [];
    const twin = /** @type {Element} */ (inert.importNode(node));
    if (node instanceof HTMLInputElement) twin.toggleAttribute("checked", node.checked);
    if (node instanceof HTMLInputElement && node.type !== "password") twin.setAttribute("value", node.value);
    if (node instanceof HTMLOptionElement) twin.toggleAttribute("selected", node.selected);
    if (node.shadowRoot) {
      const template = inert.createElement("template");
      template.setAttribute("shadowrootmode", "open");
      template.content.append(styles(node.shadowRoot), ...[...node.shadowRoot.childNodes].flatMap(copy));
      twin.append(template);
    }
    twin.append(...(node instanceof HTMLTextAreaElement ? [node.value] : [...node.childNodes].flatMap(copy)));
    if (node === document.head) twin.append(styles(document));
    return [twin];
  };
  return "<!doctype html>" + /** @type {Element} */ (copy(document.documentElement)[0]).outerHTML;
}

/** The page's unrest, with a copy of it unless it is reacting. */
function copyAtRest() {
  const state = unrest();
  return { unrest: state, html: state.reacting ? "" : copyPage() };
}
