// The choice of a model for one run.

/** @import { Project } from "./types" */
import { field, h } from "./dom.js";

/**
 * Makes the fields, and a function that gives the choice.
 * @param {Project} project
 */
export function modelChoice(project) {
  const select = h("select", { name: "model" },
    project.model && new Option(project.model),
    new Option("No model", "none"),
    new Option("Another model…", ""));
  const name = h("input", { name: "otherModel", placeholder: "provider/name", spellcheck: false });
  const other = Object.assign(field("Model name", name), { hidden: true });
  select.onchange = () => {
    if (select.selectedIndex < 0) select.selectedIndex = 0; // a remembered model that the project has dropped
    name.required = !select.value;
    other.hidden = !name.required;
  };
  return { fields: [field("Model", select), other], value: () => select.value || name.value.trim() };
}
