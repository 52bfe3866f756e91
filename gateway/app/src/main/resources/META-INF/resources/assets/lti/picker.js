// Where a teacher chooses what to add to the course, previews it, and sends it to the LMS.
import { json } from "../api.js";
import { element } from "../dom.js";
import { exerciseEditor } from "./exercise-editor.js";
import { attempt, hiddenForm, sheetStyles } from "./frame.js";
import { explanationEditor, lessonEditor, trainingEditor } from "./program-editors.js";

// An editor has an element, and choice() gives its title, content and points, or null once it has shown what is wrong.
const KINDS = {
  exercise: { label: "Exercise", hint: "Each learner gets their own numbers, and is marked at once.", editor: exerciseEditor },
  lesson: { label: "Order lesson", hint: "Learners choose the order of a backward pass, and see what goes wrong. Not graded.", editor: lessonEditor },
  explanation: { label: "Explanation", hint: "A walkthrough of one expression, step by step. Not graded.", editor: explanationEditor },
  training: { label: "Training report", hint: "A model's loss, weights and gradients as it learns. Not graded.", editor: trainingEditor },
};

/** @param onplaced gets the new activity of a link that the LMS has already */
export async function mountPicker(container, { id, content: circumstances }, onplaced) {
  await sheetStyles();
  const selection = `/lti/selections/${id}`;
  const editors = new Map();
  const hint = element("p", { class: "muted" });
  const panel = element("div", {});
  const problem = element("div", { role: "alert" });
  const buttons = Object.entries(KINDS).map(([kind, { label }]) => element("button", { type: "button", value: kind, onclick: () => show(kind) }, label));
  let kind;
  let sending = false;

  function show(chosen) {
    kind = chosen;
    if (!editors.has(kind)) {
      editors.set(kind, KINDS[kind].editor({ ...circumstances, selection }));
      panel.append(editors.get(kind).element);
    }
    for (const [each, editor] of editors) editor.element.hidden = each !== kind;
    for (const button of buttons) button.setAttribute("aria-pressed", button.value === kind);
    hint.textContent = KINDS[kind].hint;
    problem.replaceChildren();
  }

  const answer = ({ url, jwt }) => hiddenForm(url, { JWT: jwt }).submit();

  async function add() {
    const chosen = kind;
    const choice = await editors.get(chosen).choice();
    if (!choice) return;
    const reply = await json(`${selection}/items`, { body: { kind: chosen, ...choice } });
    (circumstances.deepLinking ? answer : onplaced)(reply);
  }

  const cancel = async () => answer(await json(`${selection}/cancellation`, { method: "POST" }));

  const once = (work) => async ({ currentTarget: button }) => {
    if (sending) return;
    sending = true;
    button.setAttribute("aria-disabled", "true");
    await attempt(problem, work).finally(() => {
      sending = false;
      button.removeAttribute("aria-disabled");
    });
  };

  container.replaceChildren(
    element("div", { class: "row spread" }, element("h1", {}, "Add an activity"), element("div", { class: "row", role: "group", "aria-label": "Kind of activity" }, buttons)),
    hint,
    panel,
    element("div", { class: "card stack picker-bar" }, problem, element("div", { class: "row" },
      element("button", { type: "button", class: "primary", onclick: once(add) }, circumstances.deepLinking ? "Add to the course" : "Use in this activity"),
      circumstances.deepLinking && element("button", { type: "button", onclick: once(cancel) }, "Cancel"))));
  show("exercise");
}
