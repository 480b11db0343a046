// How a text looks to a person: its colour and its style.

/** The hues that people call by each name, in degrees. Neighbours overlap, as opinions do. */
const HUES = { red: [-22, 17], orange: [14, 44], yellow: [40, 68], green: [68, 175], blue: [178, 255], purple: [250, 310], pink: [305, 345] };

/** What a person would call a CSS colour. @param {string} color */
function namesOfColor(color) {
  const [r, g, b] = mixed(color);
  const [most, least] = [Math.max(r, g, b), Math.min(r, g, b)];
  const chroma = most - least;
  const isGrey = chroma < (least >= 225 ? 11 : least >= 190 ? 24 : 40);
  const hue = (60 * (most === r ? (g - b) / chroma : most === g ? 2 + (b - r) / chroma : 4 + (r - g) / chroma) + 360) % 360;
  const hues = Object.entries(HUES).filter(([, [from, to]]) => (hue >= from && hue <= to) || hue - 360 >= from).map(([name]) => name);
  return isGrey ? [most < 70 ? "black" : least > 250 ? "white" : "grey"] : hues.includes("red") && least > 170 ? [...hues, "pink"] : hues;
}

/** The looks of the text directly in el, with the fill that it has within top. @param {Element} el @param {Element} top */
function looksOfText(el, top) {
  const style = styleOf(el);
  const fillOf = (/** @type {Element} */ a) => /^(rgb\(.*\)) 0px 0px 0px \d{3,}px inset$/.exec(styleOf(a).boxShadow)?.[1] ?? styleOf(a).backgroundColor; // a wide inner shadow fills a cell
  const isFilled = (/** @type {Element} */ a) => alphaOf(fillOf(a)) > 0;
  const filled = closest(el, (a) => a === top || isFilled(a));
  const fill = filled && isFilled(filled) ? namesOfColor(fillOf(filled)).filter((name) => name !== "white") : [];
  const lined = (/** @type {string} */ line) => closest(el, (a) => styleOf(a).textDecorationLine.includes(line)) !== null;
  const styles = { bold: isBold(el), italic: style.fontStyle !== "normal", underlined: lined("underline"), "struck through": lined("line-through") };
  const isGreyed = closest(el, (a) => /grayscale\(1\)|saturate\(0\)/.test(styleOf(a).filter)) !== null;
  return new Set([...[...namesOfColor(style.color), ...fill].map((name) => (isGreyed && name in HUES ? "grey" : name)), ...Object.entries(styles).filter(([, has]) => has).map(([name]) => name)]);
}

/** The looks that most of a match's text has. The controls in it have looks of their own. @param {Match} m */
function looksOf(m) {
  const roots = m.parts ?? (isTickable(m.el) && labelsOf(m.el).length ? labelsOf(m.el) : [m.el]);
  const all = roots.flatMap((root) => {
    const top = closest(root, (a) => textOf(parentOf(a) ?? a) !== textOf(root) || parentOf(a) === document.body || a === document.body) ?? root;
    return [root, ...descendants(root)].filter((el) => (hasOwnText(el) || (el === root && !textOf(root))) && isVisible(el)).map((el) => ({ el, top }));
  });
  const plain = all.filter(({ el }) => roots.includes(closest(el, (a) => roots.includes(a) || isControl(a)) ?? el));
  const texts = (plain.length ? plain : all).map(({ el, top }) => ({
    size: childrenOf(el).reduce((sum, node) => sum + (node instanceof Text ? node.data.trim().length : 0), 0) || 1,
    looks: looksOfText(el, top),
  }));
  const sizeOf = (/** @type {typeof texts} */ some) => some.reduce((sum, text) => sum + text.size, 0);
  return [...new Set(texts.flatMap((text) => [...text.looks]))].filter((look) => 2 * sizeOf(texts.filter((text) => text.looks.has(look))) > sizeOf(texts));
}
