/**
 * Shows why a test failed, and resolves when the person resumes the run.
 * @param {string} failure
 * @returns {Promise<void>}
 */
(failure) => {
  const bar = document.createElement("div");
  bar.popover = "manual";
  bar.style.cssText =
    "inset:auto 12px 12px auto;max-width:60ch;padding:12px;border:2px solid #c62828;border-radius:8px;" +
    "background:#fff;color:#111;font:13px/1.4 monospace;white-space:pre-wrap";
  const button = document.createElement("button");
  button.textContent = "Resume the run";
  button.style.cssText = "all:revert;display:block;margin-top:8px";
  bar.append(failure, button);
  // All that lies outside a modal dialog is inert.
  (document.querySelector("dialog:modal") ?? document.documentElement).append(bar);
  bar.showPopover();
  return new Promise((resolve) => {
    button.addEventListener("click", () => {
      bar.remove();
      resolve();
    });
  });
};
