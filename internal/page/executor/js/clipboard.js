// Notes what the page copies. A browser has one clipboard for all its tests, so Go keeps each test's own.

/** @type {string | null} What has been copied since Go last asked. */
let copied = null;

function takeCopied() {
  const text = copied;
  copied = null;
  return text;
}

/** The selected text, also within a field. */
function selectedText() {
  const el = focused();
  const isPlain = (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) && el.selectionStart !== el.selectionEnd;
  return isPlain ? el.value.slice(el.selectionStart ?? 0, el.selectionEnd ?? 0) : String(getSelection());
}

function watchClipboard() {
  for (const name of /** @type {const} */ (["copy", "cut"])) {
    addEventListener(name, (event) => {
      if (!event.isTrusted) return;
      const earlier = copied;
      copied = selectedText() || earlier;
      const readOwn = () => event.defaultPrevented && (copied = event.clipboardData?.getData("text/plain") || earlier);
      addEventListener(name, readOwn, { once: true }); // after the page's own listeners
    }, true);
  }
  if (!window.Clipboard || !navigator.clipboard) return; // only a secure page has one
  /** @param {Promise<void>} writing @param {() => string | Promise<string>} text */
  const noted = (writing, text) => {
    activity.timers.set(-1, { set: now(), delay: 0 }); // the page is reacting until the browser has answered
    return writing.then(text).then((written) => void (copied = written)).finally(() => activity.timers.delete(-1));
  };
  const { write, writeText } = Clipboard.prototype;
  Clipboard.prototype.writeText = function (/** @type {string} */ text) {
    return noted(writeText.call(this, text), () => String(text));
  };
  Clipboard.prototype.write = function (/** @type {ClipboardItems} */ items) {
    return noted(write.call(this, items), async () => (items[0]?.types.includes("text/plain") ? (await items[0].getType("text/plain")).text() : ""));
  };
}

const clipboardCalls = {
  /** Puts text back if another test has copied since. A page that may not ask keeps what is there. @param {{text: string}} q */
  async restoreClipboard(q) {
    try {
      if ((await navigator.clipboard.readText()) !== q.text) await navigator.clipboard.writeText(q.text);
    } catch {
      return false;
    }
    return true;
  },
};
