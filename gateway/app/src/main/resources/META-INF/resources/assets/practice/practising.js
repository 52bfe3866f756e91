// One variant to try, marked at once and as often as the learner likes. Nothing is stored on the server.
import { json } from "../api.js";
import { element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { answering } from "./answering.js";

/** Short enough to read out to a class. */
export const freshSeed = () => 1 + Math.floor(Math.random() * 99_999);

export const hasRanges = ({ inputs }) =>
  typeof inputs === "object" && Object.values(inputs ?? {}).some((input) => input?.constructor === Object);

/**
 * @param onanother draws other numbers
 * @param ongraded hears of each grading, and whether the solution had been seen before it
 */
export function practising(container, exercise, variant, { initial, onchange, onanother, ongraded } = {}) {
  const questions = element("div", {});
  const problem = element("div", { role: "alert" });
  const sheet = answering(questions, variant, initial, { onchange });
  let revealed = false;
  let latest = 0;

  async function grade(withSolutions) {
    const turn = ++latest;
    clearProblem(problem);
    try {
      const grading = await json("/exercises/grade", { body: { exercise, inputs: variant.inputs, answers: sheet.answers() } });
      if (turn !== latest) return;
      const results = grading.results.map((result) => (withSolutions ? result : { ...result, expected: null }));
      sheet.show({ ...grading, results }, { exercise });
      ongraded?.(grading, revealed);
      revealed ||= withSolutions;
    } catch (error) {
      if (!sheet.showProblem(error)) showProblem(problem, error);
    }
  }

  const onsubmit = (event) => {
    event.preventDefault();
    grade(false);
  };
  container.replaceChildren(element("form", { class: "stack", novalidate: true, onsubmit },
    questions,
    problem,
    element("div", { class: "row" },
      element("button", { class: "primary" }, "Check answers"),
      element("button", { type: "button", onclick: () => grade(true) }, "Show solution"),
      hasRanges(exercise) && element("button", { type: "button", "data-another": true, onclick: onanother }, "New numbers"))));
}
