const TOAST_MS = 4000;

const toast = /** @type {HTMLElement} */ (document.querySelector(".toast"));
const badge = /** @type {HTMLElement} */ (document.querySelector(".badge"));
let toastTimer = 0;

/** @param {string} text */
function showToast(text) {
  toast.textContent = text;
  window.clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => toast.replaceChildren(), TOAST_MS);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function field(form, name) {
  return /** @type {HTMLInputElement} */ (form.elements.namedItem(name)).value;
}

/** @param {HTMLFormElement} form */
async function addToBasket(form) {
  const response = await fetch("/api/basket", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ slug: field(form, "slug"), quantity: Number(field(form, "quantity")) }),
    keepalive: true,
  });
  const answer = await response.json();
  if (response.ok) badge.textContent = String(answer.count);
  showToast(response.ok ? answer.message : `Sorry, ${answer.error}`);
}

if (toast.textContent) showToast(toast.textContent);

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.dataset.confirm && !window.confirm(form.dataset.confirm)) event.preventDefault();
  if (form.id === "buy") {
    event.preventDefault();
    void addToBasket(form);
  }
});

for (const button of document.querySelectorAll("[data-opens]")) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById(button.getAttribute("data-opens") ?? ""));
  button.addEventListener("click", () => dialog.showModal());
}
