// The choice of a model for one run.

/** @import { Project } from "./types" */
import { field, h } from "./dom.js";

/**
 * Makes the fields, and a function that gives the choice.
 * @param {Project} project
 */
export function modelChoice(project) {
  const select = h("select", {},
    project.model && new Option(project.model),
    new Option("No model", "none"),
    new Option("Another model…", ""));
  const name = h("input", { placeholder: "provider/name", spellcheck: false });
  const other = Object.assign(field("Model name", name), { hidden: true });
  select.onchange = () => {
    name.required = !select.value;
    other.hidden = !name.required;
  };
  return { fields: [field("Model", select), other], value: () => select.value || name.value.trim() };
}
