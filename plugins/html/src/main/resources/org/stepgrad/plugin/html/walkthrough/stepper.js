// Steps through the trace and lights the same step in the graph.

const byId = (id) => document.getElementById(id);
const [stage, trace, slider, found] = ["stage", "trace", "slider", "found"].map(byId);
const stepsOf = (element) => element.dataset.steps.split(" ").filter(Boolean).map(Number);
const entries = [...trace.children];
const nodes = [...stage.querySelectorAll(".node")];

/** What one press of Next reveals: an entry, and the bare headings that lead to it. */
const stops = [];
const stopOfEntry = new Map();
const stopOfStep = new Map();
for (const entry of entries) {
  const leading = (kind) => kind === "section" || kind === "incoming";
  if (stops.length === 0 || !leading(stops.at(-1).entries.at(-1).dataset.kind)) stops.push({ entries: [], shapes: [] });
  stops.at(-1).entries.push(entry);
  stopOfEntry.set(entry, stops.length - 1);
  for (const step of stepsOf(entry)) stopOfStep.set(step, stops.length - 1);
}

/** The stops of each node and edge, first to last. What has no step is there from the start. */
const stopsOfShape = new Map();
for (const shape of stage.querySelectorAll(".node, .edge")) {
  const own = [...new Set(stepsOf(shape).map((step) => stopOfStep.get(step)))];
  stopsOfShape.set(shape, own.length > 0 ? own : [0]);
  for (const stop of stopsOfShape.get(shape)) stops[stop].shapes.push(shape);
}
const gradients = stops.find((stop) => stop.entries.at(-1).dataset.kind === "gradients");
const inputs = new Set(nodes.filter((node) => node.matches(".input")).map((node) => node.dataset.quantity));
gradients?.shapes.push(...nodes.filter((node) => node.matches(".adjoint") && inputs.has(node.dataset.quantity)));

const titleOf = (stop) => plainText(stop.entries.at(-1)).title;
const entriesOf = (from, to) => stops.slice(Math.max(0, from), to + 1).flatMap((stop) => stop.entries);

// The trace lists this many stops on either side of the current one, so that a step costs the same in a trace of any length.
const REACH = 120;
const camera = createCamera(stage);
const last = stops.length - 1;
let position = 0;
let listed = entries;

function listNearEntries() {
  for (const entry of listed) if (Math.abs(stopOfEntry.get(entry) - position) > REACH) entry.classList.add("far");
  listed = entriesOf(position - REACH, position + REACH);
  for (const entry of listed) {
    plainText(entry);
    entry.classList.toggle("far", false);
    entry.classList.toggle("ahead", stopOfEntry.get(entry) > position);
  }
  trace.classList.toggle("more-before", position > REACH);
  trace.classList.toggle("more-after", position + REACH < last);
  entriesOf(position - 6, position + 6).forEach(typeset);
  typesetGradually([...listed], () => (trace.dataset.typeset = "done"));
}

function go(wanted, glide = true) {
  const before = position;
  position = Math.max(0, Math.min(last, wanted));
  const stop = stops[position];
  listNearEntries();
  stops[before].entries.at(-1).removeAttribute("aria-current");
  stop.entries.at(-1).setAttribute("aria-current", "step");
  for (const [shape, [first]] of stopsOfShape) {
    shape.classList.toggle("ahead", first > position);
    shape.classList.toggle("lit", stop.shapes.includes(shape));
  }

  slider.value = position;
  slider.setAttribute("aria-valuetext", `${position + 1} of ${last + 1}: ${titleOf(stop)}`);
  byId("count").textContent = `${position + 1} / ${last + 1}`;
  if (glide) byId("spoken").textContent = stop.entries.map((entry) => plainText(entry).words).join(" ");
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", position === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", position === last);
  for (const link of found.children) link.setAttribute("aria-current", link.value === String(position) && "step");
  bringIntoView(glide);
}

function bringIntoView(glide) {
  // The inputs lie all over the graph, so the camera waits at the first operation and its operands.
  const { shapes } = stops[Math.min(last, position || 1)];
  const quantities = new Set(shapes.map(({ dataset }) => dataset.quantity ?? (position === 0 && dataset.from)));
  // The end shows the whole. Before it, the camera frames a step with the rest of its quantity.
  const framed = position === last ? [] : nodes.filter((node) => quantities.has(node.dataset.quantity));
  // A step that a reduced graph leaves out has nothing to frame but the mark of what is missing.
  camera.follow(framed.length > 0 || position === last ? framed : nodes.filter((node) => node.matches(".omitted-values")).slice(0, 1), glide);
  entriesOf(position - 3, position).forEach(fitWidth);
  // Not scrollIntoView, which would also scroll a page that embeds this one.
  const { offsetTop, offsetHeight } = stops[position].entries.at(-1);
  trace.scrollTop = Math.min(offsetTop - 8, offsetTop + offsetHeight - trace.clientHeight * 0.82);
}

/** Goes to a node's own step, and lists every step that concerns its quantity. */
function select(node) {
  for (const old of document.querySelectorAll(".selected, .found")) old.classList.remove("selected", "found");
  found.replaceChildren();
  found.hidden = !node;
  if (!node) return;
  const { quantity } = node.dataset;
  const beside = nodes.filter((other) => other.dataset.quantity === quantity).flatMap((other) => stopsOfShape.get(other));
  const named = entries.filter(({ dataset }) => dataset.quantity === quantity || dataset.target === quantity);
  const all = new Set([...beside, ...named.map((entry) => stopOfEntry.get(entry))]);
  found.append(Object.assign(document.createElement("strong"), { textContent: quantity }));
  for (const index of [...all].sort((a, b) => a - b)) {
    const entry = stops[index].entries.at(-1);
    const { target, quantity: through } = entry.dataset;
    const textContent = !target ? titleOf(stops[index]).replace(/ contributions to .*/, "") : target === quantity ? `From ${through}` : `To ${target}`;
    found.append(Object.assign(document.createElement("button"), { textContent, value: index, onclick: () => go(index) }));
    entry.classList.add("found");
  }
  node.classList.add("selected");
  go(stopsOfShape.get(node)[0]);
}

const ACTIONS = {
  first: () => go(0),
  back: () => go(position - 1),
  next: () => go(position + 1),
  last: () => go(last),
  "zoom-in": () => camera.zoom(1.25),
  "zoom-out": () => camera.zoom(0.8),
  fit: camera.fit,
  print: () => print(),
  theme() {
    const { style } = document.documentElement;
    const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = dark ? "light" : "dark";
  },
};
for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);

// A presenter's clicker sends Page Up and Page Down.
const KEYS = { ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back", Home: "first", End: "last" };
const GRAPH_KEYS = { "+": "zoom-in", "=": "zoom-in", "-": "zoom-out", 0: "fit" };
const PANS = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] };
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.shiftKey && PANS[key]) camera.pan(...PANS[key]);
  else if (KEYS[key]) ACTIONS[KEYS[key]]();
  else if (GRAPH_KEYS[key] && target.closest(".graph")) ACTIONS[GRAPH_KEYS[key]]();
  else if ((key === "Enter" || key === " ") && target.matches(".node")) select(target);
  else if (key === "Escape") select(null);
  else return;
  event.preventDefault();
});
slider.max = last;
slider.addEventListener("input", () => go(slider.valueAsNumber));
stage.addEventListener("click", ({ target }) => target !== stage && select(target.closest(".node")));
stage.addEventListener("focusin", ({ target }) => target.matches(".node:focus-visible") && camera.follow([target]));
trace.addEventListener("click", ({ target }) => {
  const entry = target.closest(".entry");
  if (entry && getSelection().isCollapsed && (entry.matches(".ahead") || target.closest("h2, h3, h4"))) go(stopOfEntry.get(entry));
});

stage.tabIndex = -1;
stage.firstElementChild.setAttribute("role", "group");
for (const node of nodes.filter((each) => each.matches(".input, .intermediate, .output"))) {
  node.setAttribute("tabindex", 0);
  node.setAttribute("role", "button");
  node.setAttribute("aria-label", `${node.dataset.quantity}: find its steps`);
}
for (const controls of document.querySelectorAll(".tools, .controls")) controls.hidden = false;
document.documentElement.classList.add("stepping");
const goToLinkedStep = () => go(stopOfStep.get(Number(location.hash.match(/^#step=(\d+)$/)?.[1])) ?? 0, false);
addEventListener("hashchange", goToLinkedStep);
goToLinkedStep();
new ResizeObserver(() => bringIntoView(false)).observe(stage);
document.fonts.addEventListener("loadingdone", () => bringIntoView(false));
addEventListener("beforeprint", () => entries.forEach(typeset));
