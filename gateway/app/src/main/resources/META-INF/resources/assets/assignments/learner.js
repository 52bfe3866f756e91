// One learner as their teacher sees them: each attempt on their own variant, and an extension.
import { call, json } from "../api.js";
import { announce, element } from "../dom.js";
import { answering } from "../practice/answering.js";
import { dialog, everyItem, field, filling, instantOf, localTime, pathOf, percent, reporting, when } from "./parts.js";

export function openLearner(assignment, standing, refresh) {
  const path = pathOf(assignment.id);
  const query = { learner: standing.learner };
  const content = element("div", {});
  const box = dialog(standing.name ?? standing.learner, content, { class: "wide" });
  return filling(content, async () => {
    const [{ variant }, attempts] = await Promise.all([json(`${path}/work`, { query }), everyItem(`${path}/attempts`, query)]);
    const extended = async () => {
      box.close();
      announce("The extension is saved.");
      await refresh();
    };
    return element("div", { class: "stack" },
      standing.name && element("p", { class: "hint" }, "Id: ", element("code", {}, standing.learner)),
      (assignment.maxAttempts != null || assignment.dueAt != null) && extension(assignment, standing, extended),
      attemptViewer(variant, attempts));
  });
}

function attemptViewer(variant, attempts) {
  const place = element("div", {});
  const show = (attempt) => {
    const sheet = answering(place, variant, attempt?.answers);
    if (attempt) sheet.show(attempt);
    sheet.lock();
  };
  const options = attempts.map(({ number, score, submittedAt }, index) =>
    element("option", { selected: index === attempts.length - 1 }, `${number}: ${percent(score)}, ${when(submittedAt)}`));
  const picker = element("select", { onchange: () => show(attempts[picker.selectedIndex]) }, options);
  show(attempts.at(-1));
  return [attempts.length > 0 ? field("Attempt", picker) : element("p", { class: "muted" }, "No attempt yet."), place];
}

function extension(assignment, standing, done) {
  const extra = element("input", { type: "number", min: 0, max: 1000000, value: standing.extraAttempts });
  const due = element("input", { type: "datetime-local", value: localTime(standing.extendedTo) });
  const problem = element("div", { role: "alert" });
  const onsubmit = reporting(problem, async () => {
    const body = { learner: standing.learner, extraAttempts: Number(extra.value), dueAt: assignment.dueAt && instantOf(due) };
    await call(`${pathOf(assignment.id)}/extension`, { method: "PUT", body });
    await done();
  });
  return element("details", {}, element("summary", {}, "Give an extension"), element("form", { class: "stack", onsubmit },
    element("div", { class: "columns" }, assignment.maxAttempts != null && field("Extra attempts", extra), assignment.dueAt != null && field("Later due date", due)),
    problem,
    element("div", { class: "row" }, element("button", {}, "Save the extension"))));
}
