// The two boards. Every number on them comes from /replay.
import { json } from "../api.js";
import { element } from "../dom.js";
import { network } from "../practice/network.js";
import { inlineText, shapeOf, valueElement } from "../practice/values.js";
import { say } from "./parts.js";

const MOST_CELLS_IN_A_BOX = 12;
const DIGITS = 5;
const names = new Intl.ListFormat("en");

const isSmall = (value) => [value].flat(Infinity).length <= MOST_CELLS_IN_A_BOX;
const shapeText = (value) => `a tensor of shape (${shapeOf(value).join(", ")})`;
const shown = (value) => (isSmall(value) ? valueElement(value, DIGITS) : shapeText(value));
const spoken = (value) => (isSmall(value) ? inlineText(value, DIGITS) : shapeText(value));

/** Contributions added in another order differ in their last bits. */
function same(one, other) {
  const others = [other].flat(Infinity);
  return [one].flat(Infinity).every((value, i) => value === others[i] || Math.abs(value - others[i]) <= 1e-9 * Math.max(1e-3, Math.abs(others[i])));
}

/** Draws the graph in a section, and calls show with the order after each click, undo or reset. */
function board(section, graph, { backward, isButton, onclick, show }) {
  const order = [];
  const boxes = new Map();
  const box = (node) => {
    const press = () => onclick(node, order) && changed(order.push(node.id));
    const kind = node.formula ? "box" : "box given";
    boxes.set(node.id, isButton(node) ? element("button", { type: "button", class: kind, "data-node": node.id, onclick: press }) : element("div", { class: kind, "data-node": node.id }));
    return boxes.get(node.id);
  };
  const { root, edges } = network(graph.nodes, box, { label: backward ? "Backward pass" : "Forward pass", backward });
  const view = {
    /** @param state "", "ready", "computed", "pushed" or "early" */
    paint(node, state, figure, word) {
      const painted = boxes.get(node.id);
      for (const name of ["ready", "computed", "pushed", "early"]) painted.classList.toggle(name, name === state);
      if (isButton(node)) painted.setAttribute("aria-disabled", state !== "" && state !== "ready");
      painted.replaceChildren(...[
        element("span", { class: "math" }, node.formula ? `${node.id} = ${node.formula}` : node.id), " ",
        ...figure.map((line) => element("span", { class: "figure" }, line, " ")),
        word && element("span", { class: "state" }, word),
      ].filter(Boolean));
      for (const edge of node.operands.flatMap((operand) => edges(operand, node.id))) edge.setAttribute("class", state);
    },
  };
  function changed() {
    section.querySelector("[data-order]").textContent = order.join(" → ") || "none yet";
    show([...order], view);
  }
  section.querySelector("[data-board]").replaceChildren(root);
  section.querySelector("[data-undo]").onclick = () => changed(order.pop());
  section.querySelector("[data-reset]").onclick = () => changed((order.length = 0));
  changed();
}

export function forwardPass(section, graph, ondone) {
  const operations = graph.nodes.filter((node) => node.formula);
  const missing = (node, order) => operations.filter(({ id }) => node.operands.includes(id) && !order.includes(id)).map(({ id }) => id);
  board(section, graph, {
    isButton: (node) => Boolean(node.formula),
    onclick(node, order) {
      const needed = missing(node, order);
      if (needed.length > 0) say(section, "warn", `${node.id} is not ready: it needs the ${needed.length > 1 ? "values" : "value"} of ${names.format(needed)}.`);
      return needed.length === 0 && !order.includes(node.id);
    },
    show(order, view) {
      for (const node of graph.nodes) {
        if (!node.formula) view.paint(node, "", [shown(node.value)]);
        else if (order.includes(node.id)) view.paint(node, "computed", [shown(node.value)], `step ${order.indexOf(node.id) + 1}`);
        else if (missing(node, order).length === 0) view.paint(node, "ready", ["?"], "ready");
        else view.paint(node, "", ["?"], "waiting");
      }
      if (order.length < operations.length) return say(section);
      say(section, "good", `${graph.output} = ${spoken(operations.at(-1).value)}. Every node came after its operands, so this is a topological order.`);
      ondone();
    },
  });
}

export function backwardPass(section, graph, program, ondone) {
  board(section, graph, {
    backward: true,
    isButton: (node) => graph.remaining.includes(node.id),
    onclick: (node, order) => !order.includes(node.id),
    async show(order, view) {
      // A slow reply must not overwrite a later one, even for another graph.
      const turn = (section.turn = Symbol());
      try {
        const replay = order.length === 0 ? graph : await json("/replay", { body: { ...program, order } });
        if (turn !== section.turn) return;
        paintAdjoints(replay, order, view);
        section.querySelector("[data-pushes]").replaceChildren(...replay.pushes.map(pushLine));
        section.querySelector("[data-gradients]").replaceChildren(gradientTable(replay));
        if (conclude(section, replay)) ondone();
      } catch (error) {
        if (turn === section.turn) say(section, "bad", error.message);
      }
    },
  });
}

function paintAdjoints(replay, order, view) {
  for (const node of replay.nodes) {
    const labelled = (label, value) => [element("span", { class: "label" }, `${label} `), shown(value)];
    const figure = [labelled("value", node.value), node.adjoint == null ? element("span", { class: "label" }, "no gradient") : labelled("adjoint", node.adjoint)];
    const held = replay.pushes[order.indexOf(node.id)]?.adjoint;
    if (replay.tooEarly.includes(node.id)) view.paint(node, "early", [...figure, labelled("pushed", held)], "too early");
    else if (order.includes(node.id)) view.paint(node, "pushed", figure, `push ${order.indexOf(node.id) + 1}`);
    else view.paint(node, "", figure, replay.remaining.includes(node.id) && "not pushed");
  }
}

function pushLine({ node, adjoint, waitingFor, sent }) {
  const early = waitingFor.length > 0;
  const sendings = names.format(sent.map(({ target, contribution }) => `${spoken(contribution)} to ${target}`));
  return element("li", { class: early ? "early" : null },
    element("strong", {}, node), ` held ${spoken(adjoint)} and sent ${sendings}${early ? `, before hearing from ${names.format(waitingFor)}` : ""}.`);
}

function gradientTable({ gradients, correctGradients, objective, remaining }) {
  const finished = remaining.length === 0;
  const row = ([name, value]) => {
    const right = same(value, correctGradients[name]);
    return element("tr", {},
      element("th", { scope: "row", class: "math" }, `∂${objective}/∂${name}`),
      element("td", { class: "number" }, shown(value), finished && [" ", element("span", { class: right ? "badge good" : "badge bad" }, right ? "✓ right" : "✗ wrong")]),
      element("td", { class: "number" }, finished ? shown(correctGradients[name]) : "?"));
  };
  return element("table", {},
    element("thead", {}, element("tr", {}, element("th", {}, "Gradient"), element("th", { class: "number" }, finished ? "Your order" : "So far"), element("th", { class: "number" }, "Correct"))),
    element("tbody", {}, Object.entries(gradients).map(row)));
}

/** Says how the order stands, and returns whether it is complete and valid. */
function conclude(section, { pushes, remaining, tooEarly, gradients, correctGradients }) {
  const last = pushes.at(-1);
  const who = names.format(tooEarly);
  if (remaining.length > 0 && last?.waitingFor.length) {
    say(section, "bad", `${last.node} went too early: ${names.format(last.waitingFor)} had not pushed yet. Carry on, and see what it does to the gradients.`);
  } else if (remaining.length > 0) {
    say(section);
  } else if (tooEarly.length === 0) {
    say(section, "good", "Every node waited for all its users, and the gradients are right.");
    return true;
  } else if (Object.keys(gradients).every((name) => same(gradients[name], correctGradients[name]))) {
    say(section, "warn", `${who} went too early. The gradients are right only by luck, as what was lost comes to nothing at these values. Start again.`);
  } else {
    say(section, "bad", `${who} went too early. What arrived afterwards was never passed on, so the gradients are wrong. Start again, and let each node wait for its users.`);
  }
  return false;
}
