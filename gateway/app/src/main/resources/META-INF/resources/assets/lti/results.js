// A teacher's launch of an exercise: the class's results, the delivery of its grades, and the exercise to try.
import { json } from "../api.js";
import { dialog, reporting } from "../assignments/parts.js";
import { mountResults } from "../assignments/results.js";
import { element } from "../dom.js";
import { freshSeed, practising } from "../practice/practising.js";
import { mountDeliveries } from "./deliveries.js";

/** Nothing is stored, so the teacher does not turn up among the learners. */
async function tryOut({ exercise }, problem) {
  const sheet = element("div", {});
  const draw = async () => practising(sheet, exercise, await json("/exercises/variant", { body: { exercise, variantSeed: freshSeed() } }), { onanother: reporting(problem, draw) });
  await draw();
  dialog("What a learner sees", sheet, { class: "trial" });
}

export async function mountTeaching(container, id) {
  const [warning, results, deliveries] = [element("p", { class: "notice bad row spread", hidden: true }), element("div", {}), element("div", {})];
  const actions = (assignment, problem) => element("button", { type: "button", onclick: reporting(problem, () => tryOut(assignment, problem)) }, "Try the exercise");
  // The deliveries lie beneath the whole class's table.
  const count = element("span", {});
  warning.append(count, element("button", { type: "button", onclick: () => deliveries.querySelector("h2").focus() }, "Show"));
  const onchange = ({ counts: { refused = 0, conflict = 0 } }) => {
    warning.hidden = refused + conflict === 0;
    count.textContent = `Grades that the LMS has not taken: ${refused + conflict}`;
  };
  container.replaceChildren(warning, results, deliveries);
  await Promise.all([mountResults(results, id, { actions }), mountDeliveries(deliveries, id, onchange)]);
}
