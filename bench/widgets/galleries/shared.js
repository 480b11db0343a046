// What the galleries have in common.

/** Whether the server has switched a bug on. bugs.yaml lists them. */
export const bug = (name) => document.documentElement.dataset.bug === name;

export const countries = ["Austria", "Belgium", "Brazil", "Canada", "Denmark", "France", "Germany", "Guinea", "Guinea-Bissau", "Norway", "Portugal", "Spain"];

export const plants = [
  { name: "Fern", height: 30, price: "$12.00" },
  { name: "Aloe", height: 15, price: "$8.00" },
  { name: "Palm", height: 120, price: "$45.00" },
  { name: "Moss", height: 2, price: "$3.50" },
];

/** The names that hold a text, after the time that a server would take. */
export const search = (names, text) =>
  new Promise((resolve) => setTimeout(() => resolve(names.filter((name) => name.toLowerCase().includes(text.toLowerCase()))), 200));

export const root = document.getElementById("root");
