// The home page: every action reads the form, and shows one view of what it holds.
import { copy, element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { EXAMPLES } from "./examples.js";
import { openExport } from "./export.js";
import { openShare } from "./share.js";
import { DEFAULTS, linkTo, linkedState, readForm, writeForm } from "./state.js";
import { VIEWS } from "./views.js";
import { zoom } from "./zoom.js";

const byId = (id) => document.getElementById(id);
const [form, result, problem, place] = ["settings", "result", "problem", "view"].map(byId);

/** The state of the result on show, which the form may since have left behind. */
let shown = DEFAULTS;
let view = DEFAULTS.view;
let beforeWalkthrough = view;
let pending = new AbortController();

/** @param remember whether to put the state in the address; @param reveal whether to take the reader to the result */
async function show(state, { remember = true, reveal = false } = {}) {
  pending.abort();
  const { signal } = (pending = new AbortController());
  view = state.view;
  if (remember && linkTo(state) !== location.href) history.pushState(null, "", linkTo(state));
  EXAMPLES.forEach(({ expression, inputs }, i) => {
    byId("gallery").children[i].setAttribute("aria-current", expression === state.expression && inputs === state.inputs);
  });
  Object.assign(byId("further-count"), { textContent: `${furtherSet(state)} set`, hidden: furtherSet(state) === 0 });
  result.setAttribute("aria-busy", "true");
  try {
    const content = await VIEWS[view].load(state, signal);
    if (signal.aborted) return;
    clearProblem(problem);
    display(state, content);
    if (reveal) revealResult();
  } catch (error) {
    if (signal.aborted) return;
    // A focus that is refused leaves the result, and with it the field, in place.
    result.hidden ||= !state.focus || state.focus === shown.focus;
    // The cause may be an option that is folded away.
    if (furtherSet(state) > 0) showFurther(true);
    showProblem(problem, error, { form, retry: () => generate(view) });
  }
  result.removeAttribute("aria-busy");
}

function generate(chosen, options) {
  // A focus belongs to the program that it was chosen in.
  if (form.elements.expression.value !== shown.expression || result.hidden) form.elements.focus.value = "";
  return show(readForm(form, chosen), options);
}

function display(state, content) {
  shown = state;
  result.hidden = false;
  byId("result-title").textContent = VIEWS[view].title;
  place.replaceChildren(content);
  for (const tool of result.querySelectorAll("[data-views]")) tool.hidden = !tool.dataset.views.split(" ").includes(view);
  byId("show-mermaid").setAttribute("aria-pressed", view === "mermaid");
  byId("show-walkthrough").setAttribute("aria-pressed", view === "walkthrough");
  byId("unfocus").hidden = !state.focus;
  if (view === "diagram") {
    zoom(content, "legible");
    const names = new Set([...content.querySelectorAll(".node")].map((node) => node.dataset.quantity));
    byId("quantities").replaceChildren(...[...names].map((value) => element("option", { value })));
  }
}

/** Scrolls no further than it must, so that the form stays in sight above a small result. */
function revealResult() {
  const block = result.offsetHeight < innerHeight ? "nearest" : "start";
  result.scrollIntoView({ block, behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
  if (!document.activeElement.matches("textarea, input")) byId("result-title").focus({ preventScroll: true });
}

const furtherSet = (state) => ["seed", "wrt", "learningRate", "check", "precision"].filter((name) => state[name]).length;

function showFurther(open) {
  byId("further").hidden = !open;
  byId("more").setAttribute("aria-expanded", open);
}

function restore(state, options) {
  writeForm(form, state);
  return show(state, options);
}

function stateOf({ title, opening, ...example }, settings) {
  return { ...DEFAULTS, ...settings, ...example };
}

function focusOn(quantity) {
  form.elements.focus.value = quantity;
  show({ ...shown, focus: quantity }, { reveal: true });
}

function start() {
  restore(linkedState() ?? stateOf(EXAMPLES.find(({ opening }) => opening)), { remember: false });
}

for (const example of EXAMPLES) {
  const onclick = () => {
    const { mode, notation, detail } = readForm(form);
    restore(stateOf(example, { mode, notation, detail, view }));
  };
  byId("gallery").append(element("button", { type: "button", class: "chip", title: example.expression, onclick }, example.title));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  generate(event.submitter.value, { reveal: true });
});
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.target.matches("input"))) {
    event.preventDefault();
    generate(view);
  }
});
form.addEventListener("change", ({ target }) => target.matches("[type=radio], [type=checkbox]") && generate(view));
byId("more").addEventListener("click", () => showFurther(byId("further").hidden));

byId("show-mermaid").addEventListener("click", () => show({ ...shown, view: view === "mermaid" ? "diagram" : "mermaid" }));
byId("show-walkthrough").addEventListener("click", () => {
  if (view !== "walkthrough") beforeWalkthrough = view;
  show({ ...shown, view: view === "walkthrough" ? beforeWalkthrough : "walkthrough" }, { reveal: true });
});
byId("copy-text").addEventListener("click", () => copy(place.firstChild.source, VIEWS[view].title));
byId("present").addEventListener("click", () => place.firstChild.requestFullscreen().then(() => place.firstChild.focus()));
byId("open-export").addEventListener("click", () => openExport(shown));
byId("open-share").addEventListener("click", () => openShare(shown));

byId("direction").addEventListener("change", ({ target }) => show({ ...shown, direction: target.value }));
byId("detail").addEventListener("change", ({ target }) => show({ ...shown, detail: target.checked ? "compact" : "full" }));
byId("focus").addEventListener("change", ({ target }) => focusOn(target.value.trim()));
byId("focus").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  focusOn(event.target.value.trim());
});
byId("unfocus").addEventListener("click", () => focusOn(""));
place.addEventListener("click", ({ target }) => {
  const quantity = target.closest(".node")?.dataset.quantity;
  if (quantity && getSelection().isCollapsed) focusOn(quantity === shown.focus ? "" : quantity);
});
for (const button of result.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => zoom(place.firstChild, button.dataset.zoom));
}

addEventListener("themechange", () => !result.hidden && view === "diagram" && show(shown, { remember: false }));
// The skip link changes the fragment too, and must not reset the form.
addEventListener("popstate", () => (linkedState() || !location.hash) && start());
start();
