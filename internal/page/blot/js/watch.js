// Keeps a document's secrets painted over while it is filmed. Painting waits
// for Go, so each report says since when the document may have looked so, and
// Go leaves out the pictures in between.

/**
 * @param {string} binding gives the Places, as JSON, of a report: what is
 * shown, the times of the look before and of this one, and the passwords typed
 */
function watch(binding) {
  const SWEEP_MS = 250; // between looks that nothing prompted, since a new shadow root gives no sign
  const REDRAW_MS = 150; // longer than Go's lag
  const { parse } = JSON;
  // A test may replace the page's clock later.
  const [nextFrame, later, elapsed] = [requestAnimationFrame.bind(window), setTimeout.bind(window), performance.now.bind(performance)];
  const born = Date.now() - elapsed();
  const now = () => born + elapsed();

  let changed = true;
  const observer = new MutationObserver(() => (changed = true));
  const page = blotter((root) => observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true }));
  const last = { look: born, values: "", shown: "", exposed: false };
  const passwords = () => page.fields().filter((f) => f.type === "password").map((f) => f.value);

  /** @param {boolean} withPasswords */
  async function report(withPasswords) {
    const since = last.look; // what it finds may have come with no sign, before the change that prompted it
    const { shown, paint } = page.look();
    const at = (last.look = now());
    const texts = [shown.text, ...shown.labels];
    if (`${texts.length} ${texts}` === last.shown && !withPasswords) return;
    last.shown = `${texts.length} ${texts}`;
    /** @type {Places} */
    const places = parse(await Reflect.get(window, binding)(texts, String(since), String(at), withPasswords ? passwords() : []));
    const exposed = places.spans.length + places.labels.length > 0;
    if (exposed) {
      paint(places);
      last.shown = "";
      changed = true;
    } else if (last.exposed) {
      later(page.redraw, REDRAW_MS);
    }
    last.exposed = exposed;
  }

  function onFrame() {
    nextFrame(onFrame);
    const values = page.fields().map((f) => f.type + f.value).join();
    const prompted = changed || values !== last.values;
    last.values = values;
    changed = false;
    if (prompted || now() - last.look > SWEEP_MS) report(false).catch(() => {}); // the page is closing
  }
  nextFrame(onFrame);

  addEventListener("change", (event) => {
    if (/** @type {HTMLInputElement} */ (event.composedPath()[0]).type === "password") report(true).catch(() => {});
  }, true);

  /** Resolves when Go knows all that was shown, and there has been time for a picture with the blots. */
  async function rest() {
    await report(true);
    await new Promise((done) => later(done, 2 * REDRAW_MS));
    page.redraw();
    await new Promise((done) => later(done, REDRAW_MS));
  }
  Object.defineProperty(window, `${binding}Rest`, { value: rest });
}
