/**
 * The addresses that the page links to or shows as pictures, through open shadow roots.
 * @param {string} commands a selector for the links that act
 */
function links(commands) {
  /** @type {{url: string, text: string, image: boolean, broken: boolean, acts?: boolean}[]} */
  const found = [];
  /** @param {ParentNode} root */
  const visit = (root) => {
    for (const el of root.querySelectorAll("*")) {
      if (el instanceof HTMLAnchorElement || el instanceof HTMLAreaElement) {
        const text = el.ariaLabel || el.textContent?.trim() || el.querySelector("img")?.alt || el.title;
        if (el.href) found.push({ url: el.href, text: text.trim(), image: false, broken: false, acts: el.matches(commands) });
      } else if (el instanceof HTMLImageElement && (el.currentSrc || el.src)) {
        const url = el.currentSrc || el.src;
        found.push({ url, text: el.alt, image: true, broken: el.complete && el.naturalWidth === 0 && !/\.svg|image\/svg/.test(url) });
      }
      if (el.shadowRoot) visit(el.shadowRoot);
    }
  };
  visit(document);
  return found;
}
