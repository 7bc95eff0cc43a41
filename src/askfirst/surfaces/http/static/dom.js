// Building elements. Strings only ever become text nodes, so markup in them stays text.

export const byId = (id) => document.getElementById(id);

/** An HTML element. Attributes named `on...` are listeners; empty attributes and children are dropped. */
export const el = (tag, attributes, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter(Boolean));
  return node;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

/** A name such as `user_overloaded`, as words. */
export const words = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
