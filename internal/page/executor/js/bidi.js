// What the mouse and the keyboard cannot do over WebDriver BiDi.

/**
 * Gives the focused field a text as an edit of the browser's own.
 * Playwright would assign the value, which ignores maxlength and fires no "change".
 * @param {string} data
 * @returns {Element | undefined} the frame to go on in, if one has the focus
 */
function insertText(data) {
  const el = focused();
  if (el && is(el, "iframe, frame")) return el;
  const intent = new InputEvent("beforeinput", { inputType: "insertText", data, bubbles: true, cancelable: true, composed: true });
  activity.pressed = now();
  if (el?.dispatchEvent(intent)) document.execCommand("insertText", false, data);
  return undefined;
}

/**
 * Sends the events of an HTML drag, which Firefox's mouse begins and never ends.
 * @param {Element} el @param {Element} to
 * @returns {boolean} false if the page leaves the drag to the pointer
 */
function dragByEvents(el, to) {
  const source = el.closest("[draggable=true]");
  const dataTransfer = new DataTransfer();
  /** Reports whether the page cancelled the event. @param {Element} target @param {string} type */
  const cancels = (target, type) => {
    const { x, y, width, height } = (target === source ? source : to).getBoundingClientRect();
    const place = { clientX: x + width / 2, clientY: y + height / 2 };
    return !target.dispatchEvent(new DragEvent(type, { ...place, dataTransfer, bubbles: true, cancelable: true, composed: true }));
  };
  if (!source || cancels(source, "dragstart")) return false;
  to.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = to.getBoundingClientRect();
  const under = elementAt(box.x + box.width / 2, box.y + box.height / 2) ?? to;
  cancels(under, "dragenter");
  cancels(under, cancels(under, "dragover") ? "drop" : "dragleave");
  cancels(source, "dragend");
  return true;
}
