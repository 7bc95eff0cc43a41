// From a snapshot to boxes in layers, each below those it depends on.

/** These nodes are stages of one named thing, and are drawn as one box: the latest stage there is. */
const STAGES = ["rule", "fact", "goal", "given", "result"];

/** `layers` holds boxes `{ id, label, look, sources, targets }`, which refer to one another. */
export function layOut({ situationGraph: { nodes }, selectedQuestion }, mostBoxes) {
  const all = [...merged(nodes, selectedQuestion?.nodeId).values()];
  const boxes = new Map(all.slice(-mostBoxes).map((box) => [box.id, box]));
  for (const { id, dependsOn, affects } of nodes) {
    for (const from of dependsOn) link(boxes.get(boxId(from)), boxes.get(boxId(id)));
    for (const to of affects) link(boxes.get(boxId(id)), boxes.get(boxId(to)));
  }
  return { layers: ordered(layered([...boxes.values()])), omitted: all.length - boxes.size };
}

const stageOf = (id) => STAGES.indexOf(id.split(":")[0]);
const boxId = (id) => (stageOf(id) < 0 ? id : id.slice(id.indexOf(":")));

function merged(nodes, askedId) {
  const boxes = new Map();
  for (const node of nodes.toSorted((one, other) => stageOf(one.id) - stageOf(other.id))) {
    const id = boxId(node.id);
    boxes.set(id, { id, label: node.label, look: lookOf(node, askedId), sources: [], targets: [] });
  }
  return boxes;
}

function lookOf({ id, kind, status }, askedId) {
  if (id === askedId) return "asked";
  if (kind === "unknown") return status === "resolved" ? "closed" : "open";
  return { observation: "stated", relationship: "rule", assumption: "assumed" }[kind] ?? "derived";
}

function link(from, to) {
  if (!from || !to || from === to || from.targets.includes(to)) return;
  from.targets.push(to);
  to.sources.push(from);
}

function layered(boxes) {
  const depths = new Map();
  const depthOf = (box) => {
    if (!depths.has(box)) {
      depths.set(box, 0); // A cycle ends here.
      depths.set(box, Math.max(-1, ...box.sources.map(depthOf)) + 1);
    }
    return depths.get(box);
  };
  const layers = [];
  for (const box of boxes) {
    // A fact sits just above its first use, which keeps its edges short.
    const isFact = !box.sources.length && box.targets.length;
    const depth = isFact ? Math.min(...box.targets.map(depthOf)) - 1 : depthOf(box);
    (layers[depth] ??= []).push(box);
  }
  return layers.filter(Boolean);
}

/** Sweep up and then down, moving each box towards its neighbours so that fewer edges cross. */
function ordered(layers) {
  const places = new Map();
  const number = (layer) => layer.forEach((box, at) => places.set(box, (at + 0.5) / layer.length));
  const sweep = (rows, side) => {
    const pull = (box) => mean((box[side].length ? box[side] : [box]).map((other) => places.get(other)));
    for (const layer of rows) number(layer.sort((one, other) => pull(one) - pull(other)));
  };
  layers.forEach(number);
  sweep(layers.toReversed(), "targets");
  sweep(layers, "sources");
  sweep(layers.toReversed(), "targets");
  return layers;
}

const mean = (numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
