// The situation graph. Its boxes are lists that the browser places; edges are drawn behind them.

import { el, fill, svg } from "./dom.js";
import { layOut } from "./layout.js";

const MOST_BOXES = 150;

const LOOKS = {
  stated: "Stated",
  rule: "Rule",
  assumed: "Assumed",
  derived: "Derived",
  open: "Open",
  closed: "No longer needed",
  asked: "Being asked",
};

let redraw = () => {};
const resizes = new ResizeObserver(() => redraw());

export function showGraph(frame, snapshot) {
  const { layers, omitted } = layOut(snapshot, MOST_BOXES);
  const boxes = layers.flat();
  const earlier = new Set([...frame.querySelectorAll(".node")].map((item) => item.title));
  const items = new Map(boxes.map((box) => [box, item(box, !earlier.has(box.label), light)]));
  const edges = boxes.flatMap((to) => to.sources.map((from) => ({ from, to, path: svg("path", {}) })));
  const looks = Object.keys(LOOKS).filter((look) => boxes.some((box) => box.look === look));
  fill(
    frame,
    el(
      "div",
      { class: "graph" },
      svg("svg", { "aria-hidden": "true" }, edges.map((edge) => edge.path)),
      layers.map((layer) => el("ul", { class: "layer" }, layer.map((box) => items.get(box)))),
      !boxes.length && el("p", { class: "hint" }, "Nothing was read, so there is nothing to draw."),
    ),
    el("ul", { class: "legend", "aria-hidden": "true" }, looks.map((look) => el("li", { class: look }, LOOKS[look]))),
    omitted && el("p", { class: "hint" }, `${omitted} more are not drawn.`),
  );

  /** Light the ways from this box to the goals; with none, from the one being asked. */
  function light(box) {
    const reached = new Set([box ?? boxes.find(({ look }) => look === "asked")]);
    for (const each of reached) each?.targets.forEach((target) => reached.add(target));
    for (const { from, path } of edges) path.classList.toggle("lit", reached.has(from));
  }

  redraw = () => {
    const curves = edges.map(({ from, to }) => curve(items.get(from), items.get(to)));
    edges.forEach(({ path }, at) => path.setAttribute("d", curves[at]));
  };
  light(null);
  redraw();
  resizes.observe(frame);
}

function item(box, isNew, light) {
  const sources = box.sources.map((source) => source.label).join("; ");
  return el(
    "li",
    {
      class: `node ${box.look}${isNew ? " new" : ""}`,
      title: box.label,
      onpointerenter: () => light(box),
      onpointerleave: () => light(null),
    },
    el("span", { class: "name" }, box.label),
    el("span", { class: "unseen" }, ` (${LOOKS[box.look]}${sources && `, from: ${sources}`})`),
  );
}

function curve(from, to) {
  const [x1, y1] = [from.offsetLeft + from.offsetWidth / 2, from.offsetTop + from.offsetHeight];
  const [x2, y2] = [to.offsetLeft + to.offsetWidth / 2, to.offsetTop];
  const middle = (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}
