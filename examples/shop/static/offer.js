const ENDS_AT_HOUR = 10;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

function showCountdown() {
  const minutes = Math.ceil((new Date().setHours(ENDS_AT_HOUR, 0, 0, 0) - Date.now()) / 60000);
  byId("countdown").textContent = minutes > 0 ? `${minutes} ${minutes === 1 ? "minute" : "minutes"} left` : "The offer has ended";
}

async function showPlants() {
  const response = await fetch("/api/plants").catch(() => null);
  if (!response?.ok) {
    byId("loading").textContent = "The offer could not be loaded";
    return;
  }
  /** @type {{name: string, light: string}[]} */
  const plants = await response.json();
  const items = plants.filter((p) => p.light === "Shade").map((p) => Object.assign(document.createElement("li"), { textContent: p.name }));
  byId("offered").replaceChildren(...items);
  byId("loading").textContent = items.length ? "" : "Nothing is on offer today";
}

showCountdown();
window.setInterval(showCountdown, 1000);
void showPlants();

for (const event of ["online", "offline"]) window.addEventListener(event, () => (byId("offline").hidden = navigator.onLine));

const remind = /** @type {HTMLInputElement} */ (byId("remind"));
remind.checked = localStorage.getItem("remind") === "yes";
remind.addEventListener("change", () => localStorage.setItem("remind", remind.checked ? "yes" : "no"));

const nursery = byId("nursery");
nursery.textContent = sessionStorage.getItem("nursery");
byId("locate").addEventListener("click", () =>
  navigator.geolocation.getCurrentPosition(
    ({ coords }) => sessionStorage.setItem("nursery", (nursery.textContent = coords.longitude < 5 ? "London" : "Berlin")),
    () => (nursery.textContent = "We may not know where you are"),
  ),
);
