// The topological-order lesson. It mounts into any element, once a page, and leaves the address and the history alone.
import { json, Problem } from "../api.js";
import { element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { MISTAKES } from "../practice/answering.js";
import { textOf } from "../practice/inputs.js";
import { recall, remember } from "../practice/memory.js";
import { styled } from "../practice/styles.js";
import { inlineText, numberText } from "../practice/values.js";
import { codePart, runExample } from "./code.js";
import { asset, say } from "./parts.js";
import { backwardPass, forwardPass } from "./passes.js";

const USUAL = { expression: "p = a*b\nq = p + a\nr = p*q\nL = r**2", inputs: "a = 2\nb = 3" };
const WORKED = { expression: "u = a*b + c\nL = u**2", inputs: { a: 2, b: 3, c: 1 }, check: true };
const MOST_OPERATIONS = 60;
const TOLERANCE = { absolute: 0.001, relative: 0 };

/** @param program {expression, inputs} to start from, in place of the lesson's own graph */
export async function mountLesson(container, program) {
  let starter;
  try {
    const [markup, code] = await Promise.all([asset("lesson.html"), asset("starter.py"), styled("practice/practice.css", "lesson/lesson.css")]);
    container.replaceChildren(...new DOMParser().parseFromString(markup, "text/html").body.children);
    starter = code;
  } catch (error) {
    return showProblem(container, error);
  }
  const part = (id) => container.querySelector(`#${id}`);
  const tick = toDoList(part("to-do"), part);
  const prediction = part("prediction");
  prediction.value = recall("lesson.prediction") ?? "";
  prediction.addEventListener("input", () => remember("lesson.prediction", prediction.value));
  quiz(part("quiz"), tick);
  let graph;
  codePart(part, starter, { graph: () => graph, onpass: () => tick("code") });
  await Promise.all([byHand(part, program?.expression ? program : USUAL, tick, (shown) => (graph = shown)), workedExample(part("worked"))]);
}

function toDoList(list, part) {
  const done = new Set(recall("lesson.done"));
  const items = [...list.querySelectorAll("[data-task]")];
  for (const item of items) {
    const onclick = () => {
      part(item.dataset.target).scrollIntoView();
      part(item.dataset.target).querySelector("button.box, input, textarea")?.focus({ preventScroll: true });
    };
    item.replaceChildren(element("button", { type: "button", class: "quiet", onclick }, element("span", { class: "visually-hidden" }), item.textContent));
  }
  function show() {
    for (const item of items) {
      item.classList.toggle("done", done.has(item.dataset.task));
      item.querySelector("span").textContent = done.has(item.dataset.task) ? "Done: " : "To do: ";
    }
    const count = list.querySelector("[data-count]");
    count.textContent = done.size === items.length ? "Lesson complete" : `${done.size} of ${items.length} done`;
    count.classList.toggle("good", done.size === items.length);
    remember("lesson.done", [...done]);
  }
  list.querySelector("[data-clear]").addEventListener("click", () => show(done.clear()));
  show();
  return (task) => show(done.add(task));
}

function quiz(form, tick) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const chosen = form.querySelector(":checked");
    const right = chosen?.hasAttribute("data-right");
    say(form, right ? "good" : "warn", chosen?.dataset.reply ?? "Choose one of the three first.");
    if (right) tick("quiz");
  });
}

async function byHand(part, first, tick, ongraph) {
  const form = part("program");
  const problem = part("program-problem");
  let latest = 0;

  async function use() {
    const turn = ++latest;
    const program = Object.fromEntries(new FormData(form));
    clearProblem(problem);
    try {
      const graph = await json("/replay", { body: { ...program, order: [] } });
      if (turn !== latest) return;
      const operations = graph.nodes.filter((node) => node.formula).length;
      if (graph.remaining.length === 0) throw new Problem({ detail: "No operation here passes a gradient to an input, so there is nothing to put in order." });
      if (operations > MOST_OPERATIONS) throw new Problem({ detail: `The lesson draws at most ${MOST_OPERATIONS} operations, and this expression has ${operations}.` });
      part("about").textContent = about(graph, operations);
      forwardPass(part("forward"), graph, () => tick("forward"));
      backwardPass(part("backward"), graph, program, () => tick("backward"));
      finalGradient(part("final"), graph, program, () => tick("gradient"));
      ongraph(graph);
    } catch (error) {
      if (turn === latest) showProblem(problem, error, { form, retry: use });
    }
  }

  function fill({ expression, inputs }) {
    form.elements.expression.value = expression;
    form.elements.inputs.value = typeof inputs === "string" ? inputs : Object.entries(inputs ?? {}).map(([name, value]) => `${name} = ${textOf(value)}`).join("\n");
    return use();
  }

  form.addEventListener("submit", (event) => use(event.preventDefault()));
  form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && use());
  part("usual").addEventListener("click", () => fill(USUAL));
  await fill(first);
}

function about({ nodes }, operations) {
  const shared = nodes.map(({ id }) => id).filter((id) => nodes.filter((user) => user.operands.includes(id)).length > 1);
  const size = `This graph has ${operations === 1 ? "one operation" : `${operations} operations`}.`;
  if (shared.length === 0) return `${size} No node feeds two others, but each still has to wait for its one user.`;
  return `${size} Keep an eye on ${new Intl.ListFormat("en").format(shared)}: ${shared.length === 1 ? "it feeds" : "each feeds"} more than one node, so it collects more than one contribution.`;
}

function finalGradient(form, graph, program, onright) {
  const [input] = Object.keys(graph.correctGradients);
  const id = `adjoint:${input}`;
  const field = form.querySelector("input");
  form.querySelector("[data-name]").textContent = `∂${graph.objective}/∂${input}`;
  const isTensor = Array.isArray(graph.correctGradients[input]);
  form.querySelector(".hint").textContent = `Within ${TOLERANCE.absolute} counts.${isTensor ? " Type a tensor as [1 2; 3 4]." : ""}`;
  field.value = "";
  say(form);
  form.onsubmit = async (event) => {
    event.preventDefault();
    try {
      const exercise = { ...program, ask: [id], tolerance: TOLERANCE };
      const [result] = (await json("/exercises/grade", { body: { exercise, answers: { [id]: field.value } } })).results;
      if (result.verdict === "correct") {
        say(form, "good", `Right: ${inlineText(result.expected)}, whichever valid order you take.`);
        onright();
      } else if (result.mistake) {
        say(form, "bad", element("strong", {}, `${MISTAKES[result.mistake]}. `), result.feedback);
      } else {
        say(form, "warn", result.feedback ?? "Type a number first.");
      }
    } catch (error) {
      say(form, "bad", error.marks?.find((mark) => mark.source === `answers.${id}`)?.label ?? error.message);
    }
  };
}

async function workedExample(section) {
  section.querySelector("[data-run]").addEventListener("click", () => runExample(section.querySelector("pre").textContent, section.querySelector("[data-status]")));
  const place = section.querySelector("[data-differences]");
  try {
    const { quantities, steps } = await json("/explain", { body: WORKED });
    const number = (tag, text) => element(tag, { class: "number" }, text);
    const row = ({ quantity, estimate, agrees }) => element("tr", {},
      element("th", { scope: "row", class: "math" }, `∂L/∂${quantity}`),
      number("td", numberText(quantities.find(({ id }) => id === quantity).adjoint)),
      number("td", estimate.toFixed(8)),
      element("td", {}, element("span", { class: agrees ? "badge good" : "badge bad" }, agrees ? "✓ Agrees" : "✗ Differs")));
    place.replaceChildren(element("table", {},
      element("thead", {}, element("tr", {}, element("th", {}, "Gradient"), number("th", "Backpropagation"), number("th", "Finite differences"), element("th", {}, "Check"))),
      element("tbody", {}, steps.filter(({ type }) => type === "check").map(row))));
  } catch (error) {
    place.replaceChildren(element("p", { class: "problem" }, error.message));
  }
}
