// What the browser keeps for the user: unsaved text, and what was typed into forms.

/** @import { Project, SpecFile } from "./types" */

/**
 * Gives a project's unsaved texts, each under the Test Lab's address of its editor.
 * They outlive the tab and the server.
 * @param {Project} project
 */
export function unsavedTexts(project) {
  const prefix = `unsaved ${project.id} `;
  return {
    places: () => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)).sort(),
    /** @type {(place: string) => SpecFile | null} */
    get: (place) => JSON.parse(localStorage.getItem(prefix + place) ?? "null"),
    /** @type {(place: string, file: SpecFile) => void} */
    put: (place, file) => localStorage.setItem(prefix + place, JSON.stringify(file)),
    /** @type {(place: string) => void} */
    drop: (place) => localStorage.removeItem(prefix + place),
  };
}

/** @typedef {ReturnType<typeof unsavedTexts>} UnsavedTexts */

/**
 * Has a form keep its named controls for as long as the tab lasts, and no
 * longer, since an address may hold a password.
 * @param {string} key
 * @param {HTMLFormElement} form
 */
export function remembered(key, form) {
  const controls = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
  const property = (/** @type {HTMLInputElement} */ control) => (control.type === "checkbox" ? "checked" : "value");
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  for (const control of controls.filter(({ name }) => name in kept)) {
    Object.assign(control, { [property(control)]: kept[control.name] });
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
  const keep = () => sessionStorage.setItem(key, JSON.stringify(Object.fromEntries(controls.map((control) => [control.name, control[property(control)]]))));
  form.addEventListener("input", keep);
  form.addEventListener("change", keep);
  return form;
}
