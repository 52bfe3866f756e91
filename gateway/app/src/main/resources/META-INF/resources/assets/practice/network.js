// Lays boxes out in layers and joins them with arrows. The boxes are the caller's own elements, so they may be buttons.
import { element } from "../dom.js";

const SVG = "http://www.w3.org/2000/svg";
const ARROW = 7;
const SWEEPS = 4;

/**
 * @param nodes [{id, operands}], each after its operands
 * @param box makes a node's element
 * @return {root, edges(operand, user)}; an edge is an SVG group, for the caller to give classes
 */
export function network(nodes, box, { label, backward = false }) {
  const { layers, routes } = arranged(nodes);
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("aria-hidden", "true");
  for (const slot of layers.flat()) slot.element = slot.node ? box(slot.node) : element("span", { class: "passage" });
  const board = element("div", { class: "layers" }, picture, layers.map((layer) => element("div", { class: "layer" }, layer.map((slot) => slot.element))));
  for (const route of routes) {
    route.group = picture.appendChild(document.createElementNS(SVG, "g"));
    route.group.append(document.createElementNS(SVG, "path"), document.createElementNS(SVG, "polygon"));
  }
  const sizes = new ResizeObserver(() => draw(board, routes, backward));
  for (const watched of [board, ...layers.flat().map((slot) => slot.element)]) sizes.observe(watched);
  return {
    root: element("div", { class: "network", role: "group", "aria-label": label, tabindex: 0 }, board),
    edges: (operand, user) => routes.filter((route) => route.from === operand && route.to === user).map((route) => route.group),
  };
}

/** An arrow that skips a layer gets a slot of its own there, so that it crosses no box. */
function arranged(nodes) {
  const depth = new Map();
  for (const { id, operands } of nodes) depth.set(id, Math.max(0, ...operands.map((operand) => depth.get(operand) + 1)));
  for (const { id } of nodes.filter((node) => node.operands.length === 0)) {
    const users = nodes.filter((node) => node.operands.includes(id));
    if (users.length > 0) depth.set(id, Math.min(...users.map((user) => depth.get(user.id))) - 1);
  }
  const layers = Array.from({ length: Math.max(...depth.values()) + 1 }, () => []);
  const place = (layer, node) => {
    layers[layer].push({ node, before: [], after: [] });
    return layers[layer].at(-1);
  };
  const slots = new Map(nodes.map((node) => [node.id, place(depth.get(node.id), node)]));
  const routes = nodes.flatMap(({ id, operands }) => operands.map((operand) => {
    const way = [slots.get(operand)];
    for (let layer = depth.get(operand) + 1; layer < depth.get(id); layer++) way.push(place(layer));
    way.push(slots.get(id));
    way.slice(1).forEach((slot, i) => {
      slot.before.push(way[i]);
      way[i].after.push(slot);
    });
    return { from: operand, to: id, way };
  }));
  untangle(layers);
  return { layers, routes };
}

/** Moves each slot towards the mean position of its neighbours. */
function untangle(layers) {
  const number = (layer) => layer.forEach((slot, i) => (slot.position = i - (layer.length - 1) / 2));
  layers.forEach(number);
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const side = sweep % 2 ? "after" : "before";
    const pull = (slot) => (slot[side].length ? slot[side].reduce((sum, other) => sum + other.position, 0) / slot[side].length : slot.position);
    for (const layer of sweep % 2 ? layers.toReversed() : layers) number(layer.sort((a, b) => pull(a) - pull(b)));
  }
}

function draw(board, routes, backward) {
  const down = getComputedStyle(board).flexDirection === "column";
  const origin = board.getBoundingClientRect();
  // Coordinates are [along the flow, across it].
  const extent = (node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    const [x, y] = [left - origin.left, top - origin.top];
    return down ? { start: y, end: y + height, middle: x + width / 2, breadth: width } : { start: x, end: x + width, middle: y + height / 2, breadth: height };
  };
  const point = (along, across) => (down ? `${across},${along}` : `${along},${across}`);
  const port = (slot, route, siblings, neighbour) => {
    const sorted = siblings.toSorted((a, b) => neighbour(a).position - neighbour(b).position);
    const { middle, breadth } = extent(slot.element);
    return middle + (sorted.indexOf(route) - (sorted.length - 1) / 2) * Math.min(14, (0.7 * breadth) / sorted.length);
  };
  for (const route of routes) {
    const { way } = route;
    const across = way.map((slot) => extent(slot.element).middle);
    across[0] = port(way[0], route, routes.filter((other) => other.from === route.from), (other) => other.way[1]);
    across[way.length - 1] = port(way.at(-1), route, routes.filter((other) => other.to === route.to), (other) => other.way.at(-2));
    const [first, last] = [extent(way[0].element).end, extent(way.at(-1).element).start];
    let path = `M${point(first + (backward ? ARROW : 0), across[0])}`;
    for (let i = 1; i < way.length; i++) {
      const from = extent(way[i - 1].element.parentElement).end + (backward && i === 1 ? ARROW : 0);
      const to = extent(way[i].element.parentElement).start - (!backward && i === way.length - 1 ? ARROW : 0);
      const half = (from + to) / 2;
      path += `L${point(from, across[i - 1])}C${point(half, across[i - 1])} ${point(half, across[i])} ${point(to, across[i])}`;
    }
    route.group.firstChild.setAttribute("d", `${path}L${point(last - (backward ? 0 : ARROW), across.at(-1))}`);
    const [tip, base, at] = backward ? [first, first + ARROW + 1, across[0]] : [last, last - ARROW - 1, across.at(-1)];
    route.group.lastChild.setAttribute("points", `${point(tip, at)} ${point(base, at - 4)} ${point(base, at + 4)}`);
  }
}
