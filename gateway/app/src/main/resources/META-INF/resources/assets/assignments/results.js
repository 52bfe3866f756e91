// A teacher's view of an assignment: the class's scores and commonest mistakes, and the rules.
import { call, json } from "../api.js";
import { download, element } from "../dom.js";
import { MISTAKES } from "../practice/answering.js";
import { openLearner } from "./learner.js";
import { counted, dialog, everyItem, filling, pathOf, percent, reporting, table, when } from "./parts.js";
import { rulesFields, rulesText } from "./rules.js";

const MOST_QUESTIONS = 8;

/** @param actions further buttons for the heading, made from the assignment and the element that shows failures */
export function mountResults(container, id, { actions = () => [] } = {}) {
  const path = pathOf(id);
  const refresh = () => filling(container, async () => {
    const [assignment, summary, standings] = await Promise.all([json(path), json(`${path}/summary`), everyItem(`${path}/results`)]);
    const problem = element("div", { role: "alert" });
    const button = (label, action) => element("button", { type: "button", onclick: reporting(problem, action) }, label);
    const saveCsv = async () => download(await (await call(`${path}/results.csv`)).blob(), `${assignment.title}.csv`);
    return element("div", { class: "class-page stack" },
      element("div", {}, element("h1", {}, assignment.title), element("p", { class: "hint" }, rulesText(assignment))),
      element("div", { class: "row" }, button("Refresh", refresh), button("Download CSV", saveCsv), button("Change the rules", () => changeRules(assignment, refresh)), actions(assignment, problem)),
      problem,
      figures(summary),
      summary.submitted > 0 && element("div", { class: "columns" }, mistakes(summary), hardest(summary)),
      section("Learners", standings.length > 0 ? learners(assignment, standings, refresh) : element("p", { class: "muted" }, "Nobody has opened this assignment yet.")));
  });
  return refresh();
}

const section = (title, ...content) => element("section", { class: "card stack", "aria-label": title }, element("h2", {}, title), content);

function figures({ opened, submitted, attempts, meanScore }) {
  const shown = { "Mean score": percent(meanScore), Submitted: submitted, Opened: opened, Attempts: attempts };
  return element("dl", { class: "card figures" }, Object.entries(shown).map(([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, String(value)))));
}

function tally(rows, total, otherwise) {
  if (rows.length === 0) return element("p", { class: "muted" }, otherwise);
  return element("ol", { class: "tally" }, rows.map(([label, count]) => {
    const filled = element("span", {});
    filled.style.width = `${(100 * count) / total}%`;
    return element("li", {}, element("span", {}, label), element("span", { class: "muted" }, counted(count, "learner")), element("span", { class: "bar" }, filled));
  }));
}

function mistakes(summary) {
  const rows = summary.mistakes.map(({ mistake, learners: count, questions }) =>
    [[MISTAKES[mistake] ?? mistake, element("span", { class: "muted" }, " at ", element("span", { class: "math" }, questions.join(", ")))], count]);
  return section("Commonest mistakes", tally(rows, summary.submitted, "No wrong answer fits a known mistake."));
}

function hardest(summary) {
  const missed = summary.questions.filter((question) => question.learners > 0).sort((a, b) => b.learners - a.learners).slice(0, MOST_QUESTIONS);
  return section("Most often wrong", tally(missed.map(({ label, learners: count }) => [element("span", { class: "math" }, label), count]), summary.submitted, "Nobody has given a wrong answer."));
}

function learners(assignment, standings, refresh) {
  const nameOf = (standing) => standing.name ?? standing.learner;
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const rows = standings.toSorted((a, b) => compare(nameOf(a), nameOf(b))).map((standing) => [
    [
      element("button", { type: "button", class: "learner", onclick: () => openLearner(assignment, standing, refresh) }, nameOf(standing)),
      " ",
      (standing.extraAttempts > 0 || standing.extendedTo != null) && element("span", { class: "badge" }, "Extension"),
    ],
    percent(standing.score),
    String(standing.attempts),
    when(standing.submittedAt),
  ]);
  return table("Scores", ["Learner", "Score", "Attempts", "Last submitted"], rows, [1, 2]);
}

function changeRules(assignment, refresh) {
  const rules = rulesFields(assignment);
  const problem = element("div", { role: "alert" });
  const onsubmit = reporting(problem, async () => {
    await call(pathOf(assignment.id), { method: "PATCH", body: rules.values() });
    box.close();
    await refresh();
  });
  const box = dialog("Rules", element("form", { class: "stack", onsubmit }, rules.element, problem, element("div", { class: "row" }, element("button", { class: "primary" }, "Save"))));
}
