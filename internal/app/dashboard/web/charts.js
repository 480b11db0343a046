// Charts. Each gives its numbers as text too.

import { h, svg } from "./dom.js";
import { shares } from "./summary.js";

/**
 * Plots shares from 0 to 1, each a link. It is laid out in percent, so it fits any width.
 * @param {string} label
 * @param {{share: number, tone: string, text: string, href: string}[]} points
 * @param {string[]} ends the labels of the first and the last
 */
export function trendChart(label, points, ends) {
  const x = (/** @type {number} */ i) => `${points.length > 1 ? 1 + (98 * i) / (points.length - 1) : 50}%`;
  const y = (/** @type {number} */ share) => `${100 - share * 100}%`;
  return h("div.pad", {}, h("div.plot", {},
    h("div.scale", { ariaHidden: "true" }, ["100%", "50%", "0%"].map((text) => h("span", {}, text))),
    svg("svg", { role: "group", "aria-label": label },
      [0, 0.25, 0.5, 0.75, 1].map((share) => svg("line", { x1: 0, x2: "100%", y1: y(share), y2: y(share) })),
      points.slice(1).map((point, i) => svg("line", { class: "trend", x1: x(i), y1: y(points[i].share), x2: x(i + 1), y2: y(point.share) })),
      points.map((point, i) => svg("a", { href: point.href, "aria-label": point.text },
        svg("title", {}, point.text), svg("circle", { class: point.tone, cx: x(i), cy: y(point.share), r: 5.5 })))),
    h("div.ends", {}, ends.map((text) => h("span", {}, text)))));
}

/**
 * Makes labelled bars, of which the longest fills the width unless whole says what does.
 * @param {{label: string, text: string, size: number, tone: string}[]} bars
 */
export function barChart(bars, whole = Math.max(...bars.map((bar) => bar.size))) {
  return h("ul.bars.pad.stack", {}, bars.map(({ label, text, size, tone }) => {
    const part = whole ? (100 * size) / whole : 0;
    return h("li", {}, h("span.clip", { title: label }, label), h("span.aside", {}, text), shares([[tone, part], ["rest", 100 - part]]));
  }));
}
