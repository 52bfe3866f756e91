// A learner's sheet: their variant, a draft that the server keeps, and their submissions.
import { call, json, Problem, standingHeaders } from "../api.js";
import { element } from "../dom.js";
import { answering } from "../practice/answering.js";
import { confirmed, counted, filling, pathOf, percent, reporting, when } from "./parts.js";
import { rulesText } from "./rules.js";

const SAVE_PAUSE = 600;

const same = (first, second) => JSON.stringify(first) === JSON.stringify(second);

// crypto.randomUUID is missing on plain HTTP.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param learner whom a teacher works for */
export function mountWork(container, id, { learner } = {}) {
  return filling(container, async () => {
    const [assignment, work] = await Promise.all([json(pathOf(id)), json(`${pathOf(id)}/work`, { query: { learner } })]);
    return sheetFor(assignment, work, learner);
  });
}

function sheetFor(assignment, work, learner) {
  const path = pathOf(assignment.id);
  const questions = element("div", {});
  const problem = element("div", { role: "alert" });
  const state = element("p", { class: "row standing", role: "status" });
  const saved = element("span", { class: "muted" });
  const draft = drafts(`${path}/draft`, learner, saved);
  let { standing, open, lastAttempt } = work;
  const sheet = answering(questions, work.variant, (open ? work.draft : (lastAttempt?.answers ?? work.draft)) ?? {}, { onchange: draft.keep });
  // A link to the trace cannot carry a bearer token.
  const linked = standingHeaders.Authorization ? undefined : assignment.exercise;
  // A submission whose reply was lost is sent again with the same key, and so uses no second attempt.
  let unanswered;

  async function submit() {
    const answers = sheet.answers();
    if (same(answers, lastAttempt?.answers)) throw new Problem({ detail: `These are the answers of attempt ${lastAttempt.number}. Change one first.` });
    const empty = work.variant.questions.length - Object.keys(answers).length;
    const warning = `${counted(empty, "question")} ${empty === 1 ? "has" : "have"} no answer.${standing.attemptsLeft === 1 ? " This is your last attempt." : ""}`;
    if (empty > 0 && (standing.attemptsLeft != null || assignment.scoring === "last") && !(await confirmed("Submit anyway?", warning, "Submit anyway"))) return;
    if (!same(answers, unanswered?.answers)) unanswered = { answers, key: newKey() };
    try {
      lastAttempt = await json(`${path}/attempts`, { body: { learner, answers }, headers: { "Idempotency-Key": unanswered.key } });
    } catch (error) {
      if (sheet.showProblem(error)) return;
      throw error;
    }
    unanswered = undefined;
    draft.submitted(answers);
    ({ standing } = lastAttempt);
    open = standing.attemptsLeft !== 0;
    show();
    if (!open) questions.querySelector(".score").focus();
  }

  function show() {
    if (lastAttempt) {
      // A verdict belongs to the answer that was submitted, and not to one typed since.
      const now = sheet.answers();
      const current = (result) => !open || same(now[result.id], lastAttempt.answers[result.id]);
      sheet.show({ ...lastAttempt, results: lastAttempt.results.filter(current) }, { exercise: linked });
    }
    sheet.lock(!open);
    button.hidden = saved.hidden = !open;
    const badge = (text, tone = "") => text && element("span", { class: `badge ${tone}` }, text);
    state.replaceChildren(...[
      badge(standing.score != null && `Your score: ${percent(standing.score)}`, standing.score === 1 ? "good" : ""),
      badge(standing.attempts > 0 && `${counted(standing.attempts, "attempt")} made`),
      badge(open && standing.attemptsLeft != null && `${counted(standing.attemptsLeft, "attempt")} left`, standing.attemptsLeft === 1 ? "warn" : ""),
      badge(!open && (standing.attemptsLeft === 0 ? "No attempts left" : `Closed since ${when(standing.dueAt)}`), "warn"),
    ].filter(Boolean));
  }

  // It is no submit button, so that Enter in a blank uses no attempt.
  const button = element("button", { type: "button", class: "primary", onclick: reporting(problem, submit) }, "Submit");
  show();
  return element("div", { class: "narrow stack" },
    element("div", {},
      element("h1", {}, assignment.title),
      element("p", { class: "hint" }, learner && `For ${learner} · `, rulesText({ ...assignment, dueAt: standing.dueAt, maxAttempts: assignment.maxAttempts && assignment.maxAttempts + standing.extraAttempts }))),
    element("form", { class: "card stack", novalidate: true, autocomplete: "off", onsubmit: (event) => event.preventDefault() },
      questions, problem, element("div", { class: "row spread" }, element("div", { class: "row" }, button, saved), state)));
}

/** Saves the newest answers after a pause, one request at a time, and at once when the page is left. */
function drafts(path, learner, note) {
  let unsaved;
  let timer;
  let saving = false;

  async function save() {
    clearTimeout(timer);
    const answers = unsaved;
    if (!answers) return;
    saving = true;
    try {
      await call(path, { method: "PUT", body: { learner, answers }, keepalive: document.hidden });
      if (unsaved === answers) unsaved = undefined;
      note.textContent = unsaved ? "" : "Draft saved";
      if (unsaved) timer = setTimeout(save, SAVE_PAUSE);
    } catch (problem) {
      note.textContent = `Draft not saved. ${problem.detail}`;
      if (!problem.status || problem.status >= 429) timer = setTimeout(save, 10 * SAVE_PAUSE);
    } finally {
      saving = false;
    }
  }

  document.addEventListener("visibilitychange", () => document.hidden && save());
  return {
    /** A submission stores its answers as the draft too. */
    submitted(answers) {
      if (same(unsaved, answers)) unsaved = undefined;
      note.textContent = "";
    },
    keep(answers) {
      unsaved = answers;
      note.textContent = "";
      clearTimeout(timer);
      if (!saving) timer = setTimeout(save, SAVE_PAUSE);
    },
  };
}
