import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import { bug, countries, root, search } from "./shared.js";

select2(window, $);

function add(label, names, settings) {
  const select = $("<select>", { id: label, multiple: Boolean(settings.multiple) }).append(names.map((name) => new Option(name, name)));
  const said = $("<p>");
  $(root).append($("<div>").append($("<label>", { for: label, text: label }), " ", select), said);
  select.select2({ width: "300px", ...settings });
  return select.on("change", () => said.text(`${label} is now ${[select.val()].flat().join(" + ") || "unset"}`));
}

const transport = ({ data }, done) => {
  search(bug("search-empty") ? [] : countries, data.term ?? "").then((names) => done({ results: names.map((id) => ({ id, text: id })) }));
  return {};
};

add("Pot", ["Clay", "Tin", "Glass"], { minimumResultsForSearch: Infinity }).on("select2:selecting", () => !bug("choice-refused"));
add("Origin", ["", ...countries], { placeholder: "Pick a country", allowClear: true });
add("Destination", [], { minimumInputLength: 2, ajax: { delay: 250, transport } });
add("Colours", ["Red", "Green", "Blue"], { multiple: true, maximumSelectionLength: bug("two-at-most") ? 2 : 0 }).val(["Red"]).trigger("change");
add("Keywords", [], { multiple: true, tags: true });
