// The situation graph. Nodes are a list that the browser lays out in layers, each below those it
// depends on; the edges are then drawn behind them.

import { el, fill, svg } from "./dom.js";

const MOST_NODES = 150;

const LOOKS = {
  stated: "stated",
  rule: "rule",
  assumed: "assumed",
  derived: "derived",
  open: "open",
  asked: "being asked",
  closed: "no longer open",
};

let redraw = () => {};
const resizes = new ResizeObserver(() => redraw());

export function showGraph(frame, { situationGraph, selectedQuestion }) {
  const nodes = situationGraph.nodes.slice(-MOST_NODES);
  const resolved = new Set(situationGraph.resolvedNodeIds);
  const earlier = new Set([...frame.querySelectorAll(".node")].map((box) => box.dataset.id));
  const edges = edgesOf(nodes);
  const labels = new Map(nodes.map((node) => [node.id, node.label]));
  const boxes = new Map();
  for (const node of nodes) {
    const look = lookOf(node, resolved, selectedQuestion?.nodeId);
    const sources = edges.filter(([, to]) => to === node.id).map(([from]) => labels.get(from));
    const told = `: ${LOOKS[look]}${sources.length ? `; follows from ${sources.join(", ")}` : ""}`;
    const attributes = {
      class: `node ${look} ${earlier.has(node.id) ? "" : "new"}`,
      title: node.label,
      "data-id": node.id,
      onpointerenter: () => light(node.id),
      onpointerleave: () => light(null),
    };
    boxes.set(node.id, el("li", attributes, el("span", { class: "name" }, node.label), el("span", { class: "unseen" }, told)));
  }
  const paths = edges.map(() => svg("path", {}));
  const omitted = situationGraph.nodes.length - nodes.length;
  fill(
    frame,
    svg("svg", { "aria-hidden": "true" }, paths),
    omitted && el("p", { class: "hint" }, `${omitted} earlier nodes are not drawn.`),
    layers(nodes, edges).map((ids) => el("ul", { class: "layer" }, ids.map((id) => boxes.get(id)))),
    !nodes.length && el("p", { class: "hint" }, "Nothing was read, so there is nothing to draw."),
  );

  function light(id) {
    edges.forEach((ends, at) => paths[at].classList.toggle("lit", ends.includes(id ?? selectedQuestion?.nodeId)));
  }

  redraw = () => edges.forEach(([from, to], at) => paths[at].setAttribute("d", curve(boxes.get(from), boxes.get(to))));
  light(null);
  redraw();
  resizes.observe(frame);
}

function lookOf({ id, kind, status }, resolved, askedId) {
  if (id === askedId) return "asked";
  if (kind === "unknown") return status === "resolved" || resolved.has(id) ? "closed" : "open";
  return { observation: "stated", relationship: "rule", assumption: "assumed" }[kind] ?? "derived";
}

/** Each link once, as [from, to], whichever end names it. */
function edgesOf(nodes) {
  const ids = new Set(nodes.map((node) => node.id));
  const links = nodes.flatMap(({ id, dependsOn = [], affects = [] }) => [
    ...dependsOn.map((from) => [from, id]),
    ...affects.map((to) => [id, to]),
  ]);
  const drawable = links.filter(([from, to]) => from !== to && ids.has(from) && ids.has(to));
  return [...new Map(drawable.map((link) => [JSON.stringify(link), link])).values()];
}

/** Ids by layer, each layer ordered to lie near what it depends on. */
function layers(nodes, edges) {
  const sources = (id) => edges.filter(([, to]) => to === id).map(([from]) => from);
  const depths = new Map();
  const depthOf = (id) => {
    if (!depths.has(id)) {
      depths.set(id, 0); // A cycle ends here.
      depths.set(id, Math.max(-1, ...sources(id).map(depthOf)) + 1);
    }
    return depths.get(id);
  };
  const rows = [];
  for (const { id } of nodes) (rows[depthOf(id)] ??= []).push(id);
  const places = new Map();
  const pull = (id) => sources(id).reduce((sum, from, _, all) => sum + (places.get(from) ?? 0.5) / all.length, 0);
  return rows.filter(Boolean).map((row) => {
    row.sort((one, other) => pull(one) - pull(other));
    row.forEach((id, at) => places.set(id, (at + 0.5) / row.length));
    return row;
  });
}

function curve(from, to) {
  const [x1, y1] = [from.offsetLeft + from.offsetWidth / 2, from.offsetTop + from.offsetHeight];
  const [x2, y2] = [to.offsetLeft + to.offsetWidth / 2, to.offsetTop];
  const middle = (y1 + y2) / 2;
  return `M${x1} ${y1}C${x1} ${middle} ${x2} ${middle} ${x2} ${y2}`;
}
