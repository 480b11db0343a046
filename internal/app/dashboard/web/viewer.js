// The picture of the page under test: the latest, or one that the user chose.

/** @import { Step } from "./types" */
import { artifactURL } from "./api.js";
import { empty, fill, h, statusIcon } from "./dom.js";

/** @typedef {ReturnType<typeof viewer>} Viewer */

export function viewer() {
  const address = h("span.address");
  const image = h("img");
  const link = h("a", { target: "_blank", title: "Open at full size" }, image);
  const frame = h("div.frame", {}, empty("image", "No picture yet", "Once a test runs, the page appears here after each step."));
  const caption = h("figcaption", { hidden: true });
  const resume = h("button.small", { hidden: true }, "Follow the run");
  const node = h("figure.card.viewer", {}, h("div.chrome", {}, h("span.dots"), address, resume), frame, caption);

  /** @type {{step: Step, test: string} | undefined} */
  let latest;
  let [pinned, over, scheduled] = [false, false, false];

  /** @param {{step: Step, test: string}} shot */
  function draw({ step, test }) {
    link.href = image.src = artifactURL(step.screenshot ?? "");
    image.alt = `The page after: ${step.text}`;
    address.textContent = step.url ?? "";
    if (!link.isConnected) fill(frame, link);
    fill(caption, statusIcon(step.status), h("span.grow", {}, h("span.strong", {}, step.text), h("span.hint", {}, test))).hidden = false;
    resume.hidden = over || !pinned;
  }
  image.onerror = () => fill(frame, empty("image", "No picture", "This one is no longer on disk."));
  resume.onclick = () => {
    pinned = false;
    if (latest) draw(latest);
  };

  return {
    node,
    /**
     * Shows a step's picture, unless the user has chosen one.
     * @param {Step} step
     * @param {string} test
     */
    offer(step, test) {
      if (!step.screenshot) return;
      latest = { step, test };
      if (scheduled) return;
      scheduled = true; // a replay offers hundreds at once
      requestAnimationFrame(() => {
        scheduled = false;
        if (latest && !pinned) draw(latest);
      });
    },
    /**
     * @param {Step} step
     * @param {string} test
     */
    pin(step, test) {
      pinned = true;
      draw({ step, test });
      node.scrollIntoView({ block: "nearest" });
    },
    end() {
      over = resume.hidden = true;
      node.hidden = !latest;
    },
  };
}
