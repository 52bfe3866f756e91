// Shows a variant's questions, collects the answers and shows their grading. It calls no server and has no button to submit.
import { address } from "../api.js";
import { element } from "../dom.js";
import { blank } from "./blanks.js";
import { network } from "./network.js";
import { EVERY_DIGIT, numberText, valueElement } from "./values.js";

const MOST_DRAWN_OPERATIONS = 16;
const PARTS = { order: "Order", value: "Forward pass", local: "Backward pass", contribution: "Backward pass", adjoint: "Backward pass", update: "Update" };
const VERDICTS = {
  correct: ["good", "✓ Right"],
  follow_through: ["warn", "✓ Follows through"],
  wrong: ["bad", "✗ Wrong"],
  unanswered: ["", "No answer"],
};
export const MISTAKES = {
  overwrote_instead_of_adding: "Overwrote instead of adding",
  propagated_too_early: "Propagated too early",
  forgot_incoming_adjoint: "Forgot the incoming adjoint",
  wrong_sign: "Wrong sign",
  value_instead_of_gradient: "Value instead of gradient",
  missing_transpose: "Missing transpose",
  missing_broadcast_sum: "Missing broadcast sum",
  gradient_instead_of_update: "Gradient instead of update",
};

let instances = 0;

/**
 * Fills a container, which belongs inside the caller's form.
 *
 * @param initial answers by question id, as answers() returned them
 */
export function answering(container, variant, initial = {}, { onchange } = {}) {
  const prefix = `answer${++instances}`;
  // A local derivative of the output has the same label as an adjoint, so beside those an adjoint is captioned too.
  const plain = variant.questions.some(({ kind }) => kind === "local" || kind === "contribution") ? ["value"] : ["value", "adjoint"];
  const rows = new Map(variant.questions.map((question, i) =>
    [question.id, questionRow(question, initial?.[question.id], `${prefix}-${i}`, !plain.includes(question.kind))]));
  const summary = element("div", { class: "score", role: "status", tabindex: -1 });
  const parts = [...Map.groupBy(variant.questions, (question) => PARTS[question.kind] ?? "Questions")].map(([title, questions]) =>
    element("fieldset", { class: `part ${questions[0].kind}` },
      element("legend", {}, title),
      title === PARTS.adjoint && element("p", { class: "hint" }, variant.start),
      questions.map((question) => rows.get(question.id).root)));
  const root = element("div", { class: "exercise stack", oninput: () => onchange?.(answers()) },
    ...statement(variant),
    element("p", { class: "hint" }, marking(variant)),
    parts,
    summary);
  container.replaceChildren(root);

  function answers() {
    const given = [...rows].map(([id, row]) => [id, row.read()]);
    return Object.fromEntries(given.filter(([, answer]) => typeof answer !== "string" || answer.trim()));
  }

  function clear() {
    rows.forEach((row) => row.clear());
    summary.replaceChildren();
  }

  return {
    answers,
    clear,

    /** Shows whatever the grading holds. With the exercise, a result that has its solution also links to the trace. */
    show(grading, { exercise } = {}) {
      clear();
      for (const result of grading.results ?? []) rows.get(result.id)?.show(result, exercise && traceAddress(exercise, variant, result.step));
      summary.append(scoreNotice(grading));
    },

    /** Marks the answers that the server could not read, and returns whether there were any. */
    showProblem(problem) {
      const marked = (problem.marks ?? []).map((mark) => [rows.get(mark.source.replace(/^answers\./, "")), mark.label]).filter(([row]) => row);
      if (marked.length > 0) clear();
      for (const [row, message] of marked) row.refuse(message);
      marked[0]?.[0].fields()[0].focus();
      return marked.length > 0;
    },

    lock(locked = true) {
      for (const field of root.querySelectorAll("input, textarea")) field.readOnly = locked;
      for (const button of root.querySelectorAll("button")) button.disabled = locked;
    },
  };
}

function marking({ marking: tolerance, followThrough, questions }) {
  return `${tolerance}${followThrough && questions.length > 1 ? " A slip costs one mark: later answers that follow from it still count." : ""}`;
}

function statement(variant) {
  const given = Object.entries({ ...variant.inputs, ...variant.literals });
  if (variant.seed != null) given.push([`∂${variant.objective}/∂${variant.output}`, variant.seed]);
  if (variant.questions.some((question) => question.kind === "update")) given.push(["learning rate η", variant.learningRate]);
  const list = (title, items) => element("div", {}, element("p", { class: "caption" }, title), element("ul", { class: `equations ${title.toLowerCase()}` }, items));
  const equation = (name, right) => element("li", {}, element("span", { class: "math" }, `${name} = `), right);
  return [
    variant.text && element("p", { class: "wording" }, variant.text),
    element("div", { class: "statement" },
      list("Computation", variant.steps.map(({ quantity, formula }) => equation(quantity, element("span", { class: "math" }, formula)))),
      given.length > 0 && list("Given", given.map(([name, value]) => equation(name, valueElement(value, EVERY_DIGIT)))),
      diagram(variant)),
    ...variant.notes.map((note) => element("p", { class: "notice warn" }, note)),
  ];
}

function diagram({ inputs, literals, steps }) {
  if (steps.length > MOST_DRAWN_OPERATIONS) return null;
  const given = [...Object.keys(inputs), ...Object.keys(literals).filter((id) => steps.some(({ operands }) => operands.includes(id)))];
  const nodes = [...given.map((id) => ({ id, operands: [] })), ...steps.map(({ quantity, operands }) => ({ id: quantity, operands }))];
  const box = ({ id }) => element("span", { class: given.includes(id) ? "box small given math" : "box small math" }, id);
  return network(nodes, box, { label: "The graph of the computation" }).root;
}

function questionRow(question, initial, id, captioned) {
  const field = blank(question, initial, { id, "aria-describedby": `${id}-prompt ${id}-outcome` });
  const badge = element("span", {});
  const feedback = element("div", { class: "feedback", id: `${id}-outcome` });
  const root = element("div", { class: "question", "data-question": question.id, oninput: clear },
    element("label", { for: id, class: question.choices ? null : "math" }, question.label, !question.choices && element("span", { "aria-hidden": "true" }, " =")),
    element("div", { class: "row" }, field.root, badge),
    element("span", { class: captioned ? "hint" : "visually-hidden", id: `${id}-prompt` }, question.prompt),
    feedback);

  function clear() {
    delete root.dataset.verdict;
    for (const part of [badge, feedback]) part.replaceChildren();
    for (const each of root.querySelectorAll("input, textarea")) {
      delete each.dataset.verdict;
      each.removeAttribute("aria-invalid");
    }
  }

  return {
    root,
    clear,
    read: field.read,
    fields: field.fields,
    refuse(message) {
      for (const each of field.fields()) each.setAttribute("aria-invalid", "true");
      feedback.append(element("p", { class: "problem" }, message));
    },
    show(result, trace) {
      const [tone, word] = VERDICTS[result.verdict] ?? ["", result.verdict];
      root.dataset.verdict = result.verdict;
      badge.append(element("span", { class: `badge ${tone}` }, word));
      field.fields().forEach((each, i) => {
        each.dataset.verdict = (field.cells().length > 0 && result.cells?.[i]) || result.verdict;
        if (each.dataset.verdict === "wrong") each.setAttribute("aria-invalid", "true");
      });
      feedback.append(element("span", { class: "visually-hidden" }, word), ...explanation(question, result, trace, field.cells().length > 0));
    },
  };
}

function explanation(question, result, trace, inGrid) {
  const lines = [];
  if (result.feedback) lines.push(element("p", {}, result.mistake && element("strong", {}, `${MISTAKES[result.mistake] ?? result.mistake}. `), result.feedback));
  if (!inGrid && result.cells?.includes("wrong")) {
    const marks = result.cells.map((verdict) => (verdict === "wrong" ? "✗" : "✓")).join(" ");
    lines.push(element("p", { class: "muted" }, `Cell by cell, row after row: ${marks}`));
  }
  if (result.expected != null && result.verdict !== "correct") {
    lines.push(element("p", { class: "solution" },
      element("span", { class: "math" }, `${question.label} = `), valueElement(result.expected),
      result.rule && element("span", { class: "muted" }, "\u2002from ", element("span", { class: "math" }, result.rule)), " ",
      trace && element("a", { href: trace, target: "_blank" }, "See this step")));
  }
  return lines;
}

function traceAddress({ expression, wrt }, { inputs, seed, learningRate }, step) {
  const query = { expression, inputs: JSON.stringify(inputs), wrt: wrt?.join(","), seed: JSON.stringify(seed), learningRate };
  return `${address("/explain/html", query)}#step=${step}`;
}

function scoreNotice({ score, marks, outOf, results = [] }) {
  const count = (verdict) => results.filter((result) => result.verdict === verdict).length;
  const remarks = [
    score === 1 && "Every answer is right.",
    count("wrong") > 0 && `${count("wrong")} wrong.`,
    count("follow_through") > 0 && `${count("follow_through")} right given your own earlier answers.`,
    count("unanswered") > 0 && `${count("unanswered")} unanswered.`,
  ];
  const total = outOf ? `${marks} of ${outOf} ${outOf === 1 ? "mark" : "marks"}.` : `${numberText(100 * score, 3)}%.`;
  return element("p", { class: score === 1 ? "notice good" : "notice" }, element("strong", {}, total), " ", remarks.filter(Boolean).join(" "));
}
