/** The addresses that the page links to or shows as pictures, through open shadow roots. */
function links() {
  /** @type {{url: string, text: string, image: boolean, broken: boolean}[]} */
  const found = [];
  /** @param {ParentNode} root */
  const visit = (root) => {
    for (const el of root.querySelectorAll("*")) {
      if (el instanceof HTMLAnchorElement || el instanceof HTMLAreaElement) {
        if (el.href) found.push({ url: el.href, text: (el.ariaLabel ?? el.textContent ?? "").trim().slice(0, 60), image: false, broken: false });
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
