// Paints over the secrets that a document shows. The page is never told a
// secret: it hands over what it shows, and Go answers with the places.

/**
 * @typedef {object} Shown What a document shows that is not yet painted over.
 * @property {string} text its text nodes, with a space after each
 * @property {string[]} labels the texts that can be hidden only with their element, such as a field's value
 *
 * @typedef {object} Places Where the secrets are in a Shown.
 * @property {[number, number][]} spans of its text
 * @property {number[]} labels by index
 *
 * @typedef {{shown: Shown, paint: (places: Places) => void}} Look
 */

/** @param {(root: Document | ShadowRoot) => void} [onRoot] is told of each tree that is read */
function blotter(onRoot) {
  const name = `openqa-${Math.random().toString(36).slice(2)}`;
  const highlight = typeof Highlight === "function" ? new Highlight() : null;
  const sheet = new CSSStyleSheet();
  /** @type {Set<Document | ShadowRoot>} */
  const styled = new Set();
  /** @type {Map<Element, {blot: Animation, label: string}>} */
  const covered = new Map();
  /** @type {(HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[]} */
  let fields = [];
  let shade = 0x88;

  /** Draws the blots again in a shade that the eye cannot tell from the last, so that the browser makes a new picture. */
  function redraw() {
    const grey = `rgb(${shade} ${shade} ${shade})`;
    sheet.replaceSync(`::highlight(${name}) { color: ${grey}; background-color: ${grey}; text-shadow: none; }`);
    for (const { blot } of covered.values()) blot.currentTime = shade;
    shade ^= 1;
  }

  /** @param {Element} el @param {string} label */
  function cover(el, label) {
    const look = el instanceof SVGElement ? { filter: "opacity(0)" } : { filter: "contrast(0)", boxShadow: "inset 0 0 0 100vmax #888" };
    const blot = covered.get(el)?.blot ?? el.animate([look, { ...look, filter: `${look.filter} brightness(0.9)` }], 1e4);
    blot.pause();
    covered.set(el, { blot, label });
  }

  /** The element to cover whole, if a highlight would not show on node. @param {Text} node */
  function holderOf({ parentNode, parentElement }) {
    if (parentNode instanceof ShadowRoot) return parentNode.host;
    return !highlight || parentElement instanceof SVGElement ? parentElement : null;
  }

  /** @param {Text} node @param {number} start @param {number} end */
  function mark(node, start, end) {
    const root = /** @type {Document | ShadowRoot} */ (node.getRootNode());
    const holder = holderOf(node);
    if (holder) cover(holder, labelOf(holder));
    if (holder || !highlight) return;
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    highlight.add(range);
    CSS.highlights.set(name, highlight);
    if (root.adoptedStyleSheets && !root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    styled.add(root);
  }

  /** The text that el shows by other means than a text node. @param {Element} el */
  function labelOf(el) {
    if (el instanceof HTMLSelectElement) return el.textContent ?? "";
    if (el instanceof HTMLInputElement && /^(password|hidden|checkbox|radio)$/.test(el.type)) return "";
    if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) return el.value || el.placeholder;
    if (el instanceof HTMLImageElement) return el.naturalWidth ? "" : el.alt;
    if (onRoot && !el.hasAttributes()) return ""; // asking for styles is too slow for every element of every frame
    const generated = ["::before", "::after"].map((part) => getComputedStyle(el, part).content).join(" ");
    const resolved = generated.replace(/attr\(([\w-]+)\)/g, (_, name) => `"${el.getAttribute(name)}"`); // Firefox leaves it so
    return resolved.includes('"') ? resolved : "";
  }

  /** A text node's text, with noughts for what is painted over. @param {Text} node */
  function unpainted(node) {
    const holder = holderOf(node);
    if (holder) return covered.has(holder) ? "" : node.data;
    let text = node.data;
    for (const r of highlight ?? []) {
      if (r.startContainer === node && r.endContainer === node) text = text.slice(0, r.startOffset) + "\0".repeat(r.endOffset - r.startOffset) + text.slice(r.endOffset);
    }
    return text;
  }

  /** @returns {Look} */
  function look() {
    /** @type {{node: Text, at: number, data: string}[]} */
    const nodes = [];
    /** @type {Element[]} */
    const labelled = [];
    /** @type {Shown} */
    const shown = { text: "", labels: [] };
    fields = [];
    for (const range of highlight ?? []) if (range.collapsed) highlight?.delete(range);

    /** @param {Node} node */
    const visit = (node) => {
      if (node instanceof Text && node.data.trim()) {
        nodes.push({ node, at: shown.text.length, data: node.data });
        shown.text += `${unpainted(node)} `;
      } else if (node instanceof Element) {
        if (/^(head|script|style|noscript)$/.test(node.localName)) return;
        const label = labelOf(node);
        const was = covered.get(node);
        if (was && !label.startsWith(was.label)) { // a secret that is being typed only grows
          was.blot.cancel();
          covered.delete(node);
        }
        if (label && !covered.has(node)) {
          labelled.push(node);
          shown.labels.push(label);
        }
        if (node instanceof HTMLInputElement || node instanceof HTMLTextAreaElement || node instanceof HTMLSelectElement) return void fields.push(node);
        if (node.shadowRoot) visit(node.shadowRoot);
      } else if (node instanceof Document || node instanceof ShadowRoot) {
        onRoot?.(node);
      }
      for (let child = node.firstChild; child; child = child.nextSibling) visit(child);
    };
    visit(document);

    /** @param {Places} places */
    const paint = (places) => {
      for (const i of places.labels) cover(labelled[i], shown.labels[i]);
      for (const [start, end] of places.spans) {
        for (const { node, at, data } of nodes) {
          const within = at < end && start < at + data.length;
          if (within && node.data === data) mark(node, Math.max(start - at, 0), Math.min(end - at, data.length));
        }
      }
      redraw();
    };
    return { shown, paint };
  }

  function clear() {
    for (const { blot } of covered.values()) blot.cancel();
    if (highlight) CSS.highlights.delete(name);
    for (const root of styled) root.adoptedStyleSheets = root.adoptedStyleSheets?.filter((s) => s !== sheet);
  }

  return { look, redraw, clear, fields: () => fields };
}
