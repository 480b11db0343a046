import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { bug, plants, root } from "./shared.js";

ModuleRegistry.registerModules([AllCommunityModule]);

root.innerHTML = '<input placeholder="Search orders"><div style="height: 400px; width: 900px"></div><p></p>';
const [filter, holder, said] = root.children;

const rowData = Array.from({ length: 300 }, (_, i) => ({ order: `Order ${i + 1}`, plant: plants[i % 4].name, amount: 10 + ((i * 37) % 300) }));
if (bug("row-missing")) rowData.splice(249, 1);
if (bug("wrong-amount")) rowData[2].amount++;

const grid = createGrid(holder, {
  rowData,
  rowSelection: { mode: "multiRow" },
  columnDefs: [
    { field: "order", pinned: "left" },
    { field: "plant", filter: true, floatingFilter: true },
    { field: "amount", editable: true, getQuickFilterText: () => "", sortable: !bug("unsortable") },
  ],
  onSelectionChanged: () => (said.textContent = `Picked ${grid.getSelectedRows().map((row) => row.order).join(" + ")}`),
  onCellValueChanged: ({ data, oldValue }) => (said.textContent = `${data.order} now costs ${bug("edit-lost") ? oldValue : data.amount}`),
});
filter.oninput = () => bug("search-dead") || grid.setGridOption("quickFilterText", filter.value);
