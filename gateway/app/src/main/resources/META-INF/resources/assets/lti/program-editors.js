// The picker's ungraded activities. Each is a form with examples, whose request gets a preview.
import { call, Problem, text } from "../api.js";
import { element } from "../dom.js";
import { EXAMPLES as EXPLANATIONS } from "../explain/examples.js";
import { DEFAULTS, requestOf as explainRequest } from "../explain/state.js";
import { EXAMPLES as RUNS, fieldsOf, requestOf as trainRequest } from "../training/request.js";
import { CODE, codeArea, field } from "./fields.js";
import { attempt } from "./frame.js";
import { viewer } from "./viewer.js";

let count = 0;

/**
 * @param examples pairs of a label and a function that gives the form's values; the first is shown at once
 * @param read gives the form's request
 * @param preview shows a request in an element
 */
function editor({ fields, examples, read, preview }) {
  const problem = element("div", { role: "alert", id: `lti-problem-${++count}` });
  const shown = element("section", { "aria-label": "Preview" });
  const status = element("span", { class: "muted", role: "status" });
  const chips = examples.map(([label, values]) => element("button", { type: "button", class: "chip", onclick: () => load(values) }, label));
  const form = element("form", { class: "card stack", novalidate: true, autocomplete: "off" },
    chips.length > 1 && element("div", { class: "row", role: "group", "aria-label": "Examples" }, chips),
    field("title", "Title"), ...[fields].flat(), problem,
    element("div", { class: "row" }, element("button", {}, "Preview"), status));
  let latest = 0;

  /** The request if it works; otherwise null, with the problem shown. */
  async function refresh() {
    const turn = ++latest;
    const place = element("div", {});
    let request;
    status.textContent = "Working…";
    const worked = await attempt(problem, async () => {
      request = await read(form);
      if (turn === latest) shown.replaceChildren(place);
      await preview(request, place);
    }, { form, retry: refresh });
    if (turn === latest) status.textContent = "";
    if (!worked) place.remove();
    return worked ? request : null;
  }

  async function load(values) {
    const given = await values();
    for (const control of form.querySelectorAll("[name]:not([type=checkbox])")) control.value = given[control.name] ?? "";
    await refresh();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    refresh();
  });
  const loaded = load(examples[0][1]);

  async function choice() {
    await loaded;
    const content = await refresh();
    return content && { title: form.elements.title.value, content };
  }

  return { element: element("div", { class: "stack" }, form, shown), choice };
}

const program = () => element("div", { class: "columns" }, codeArea("expression", "Expression"), codeArea("inputs", "Input values"));

export const explanationEditor = () => editor({
  fields: [program(), element("div", { class: "picker-settings" },
    field("wrt", "Inputs to differentiate", { ...CODE, placeholder: "all" }),
    field("seed", "The output's adjoint", { ...CODE, placeholder: "ones" }),
    field("learningRate", "Learning rate", { ...CODE, placeholder: "no update" }))],
  examples: EXPLANATIONS.map((example) => [example.title, () => example]),
  read: (form) => explainRequest({ ...DEFAULTS, ...Object.fromEntries(new FormData(form)) }),
  preview: async (body, place) => place.append(viewer(await text("/explain/html", { body }), "Walkthrough")),
});

export const lessonEditor = () => editor({
  fields: program(),
  examples: [["", () => ({ title: "Why the order matters", expression: "p = a*b\nq = p + a\nr = p*q\nL = r**2", inputs: "a = 2, b = 3" })]],
  read: ({ elements }) => ({ expression: elements.expression.value, inputs: elements.inputs.value }),
  async preview(request, place) {
    await call("/replay", { body: { ...request, order: [] } });
    await (await import("../lesson/lesson.js")).mountLesson(place, request);
    // The lesson has limits of its own, such as the size of the graph.
    const refusal = place.querySelector(".problem p");
    if (refusal) throw new Problem({ detail: refusal.textContent });
  },
});

export const trainingEditor = () => editor({
  fields: [
    element("div", { class: "columns" },
      codeArea("expression", "Model and loss", "The last line is the loss."),
      codeArea("data", "Inputs", "Numbers, or iris.features, digits.labels, standardize(…)."),
      codeArea("weights", "Parameters", "Numbers, or xavier(2, 8), he, normal, zeros.")),
    element("div", { class: "picker-settings" },
      field("optimizer", "Optimizer", { tag: "select" }, element("option", { value: "sgd" }, "SGD"), element("option", { value: "adam" }, "Adam")),
      Object.entries({ learningRate: "Learning rate", momentum: "Momentum", steps: "Steps", batchSize: "Batch size", every: "Capture every", randomSeed: "Random seed" }).map(([name, label]) => field(name, label, CODE))),
    element("label", { class: "choice" }, element("input", { type: "checkbox", name: "values", checked: true }), "Record raw values, to see single neurons"),
  ],
  examples: Object.entries(RUNS).map(([name, label]) => [label, async () => fieldsOf(await (await fetch(`/assets/training/examples/${name}.json`)).json())]),
  read(form) {
    if (/\btable\./.test(form.elements.data.value)) throw new Problem({ detail: "A report in a course uses iris, digits or typed numbers, and no uploaded table." });
    form.elements.momentum.disabled = form.elements.optimizer.value !== "sgd";
    return trainRequest(form).finally(() => (form.elements.momentum.disabled = false));
  },
  preview: async (body, place) => place.append(viewer(await text("/train/html", { body }), "Training report")),
});
