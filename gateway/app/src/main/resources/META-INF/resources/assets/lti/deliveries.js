// The teacher's view of each grade's way to the LMS, with a retry.
import { call, json } from "../api.js";
import { percent, table } from "../assignments/parts.js";
import { announce, element } from "../dom.js";
import { attempt } from "./frame.js";

const SHOWN_AT_FIRST = 25;
const MOST_SHOWN = 1000;
const WHILE_PENDING = 1500;
const OTHERWISE = 20_000;
const STATES = {
  delivered: { label: "Delivered", tone: "good", action: "Send again" },
  pending: { label: "Waiting", tone: "warn", action: "Try now" },
  refused: { label: "Refused", tone: "bad", action: "Retry" },
  conflict: { label: "Changed in the LMS", tone: "bad", action: "Replace it" },
};

/** @param onchange hears of each new state of the deliveries */
export async function mountDeliveries(container, assignment, onchange) {
  const path = `/lti/assignments/${assignment}/deliveries`;
  const problem = element("div", { role: "alert" });
  const content = element("div", { class: "stack" });
  const heading = element("h2", { tabindex: -1 }, "Grades sent to the LMS");
  container.replaceChildren(element("section", { class: "card stack deliveries", "aria-label": heading.textContent }, heading, problem, content));
  let limit = SHOWN_AT_FIRST;
  let timer;
  let drawn;

  async function retry(learner) {
    if (!(await attempt(problem, () => call(path, { method: "POST", query: { learner } })))) return;
    announce("Sending…");
    await refresh();
  }

  function row({ learner, name, score, state, problem: cause, dueAt, deliveredScore }) {
    const { label, tone, action } = STATES[state];
    const who = name ?? decodeURIComponent(learner.split(":").at(-1));
    const notes = [cause, state === "pending" && cause && `Next try at ${new Date(dueAt).toLocaleTimeString()}.`, state !== "delivered" && deliveredScore != null && `Last delivered: ${percent(deliveredScore)}.`].filter(Boolean);
    return [
      who,
      percent(score),
      [element("span", { class: `badge ${tone}` }, label), notes.length > 0 && element("p", { class: "hint" }, notes.join(" "))],
      element("button", { type: "button", class: "chip", "data-key": learner, "aria-label": `${action}: ${who}`, onclick: () => retry(learner) }, action),
    ];
  }

  function draw({ column, counts, grades }) {
    const tally = Object.entries(STATES).filter(([state]) => counts[state]).map(([state, { label, tone }]) => element("span", { class: `badge ${tone}` }, `${label}: ${counts[state]}`));
    const more = () => {
      limit = MOST_SHOWN;
      refresh();
    };
    return [
      !column && element("p", { class: "notice warn" }, "This activity has no grade column, so its scores stay here. Give it a grade in its settings in the LMS and open it again, and they will be sent."),
      grades.total === 0 && column && element("p", { class: "muted" }, "No learner has submitted yet."),
      ...(grades.total === 0 || !column ? [] : [
        element("div", { class: "row spread" }, element("div", { class: "row" }, tally),
          Boolean(counts.pending || counts.refused) && element("button", { type: "button", "data-key": "all", onclick: () => retry() }, "Retry all")),
        table("Deliveries", ["Learner", "Score", "Delivery", "Action"], grades.items.map(row), [1, 3]),
        grades.next != null && (limit < MOST_SHOWN
          ? element("div", { class: "row" }, element("button", { type: "button", onclick: more }, `Show more of the ${grades.total}`))
          : element("p", { class: "hint" }, `These are the first ${MOST_SHOWN}. Those that need attention come first.`)),
      ]),
    ].filter(Boolean);
  }

  function show(deliveries) {
    const text = JSON.stringify(deliveries);
    if (text === drawn) return;
    drawn = text;
    onchange(deliveries);
    const focused = content.contains(document.activeElement) && document.activeElement;
    content.replaceChildren(...draw(deliveries));
    if (focused) ([...content.querySelectorAll("[data-key]")].find(({ dataset }) => dataset.key === focused.dataset.key) ?? heading).focus({ preventScroll: true });
  }

  async function refresh() {
    let pause = OTHERWISE;
    try {
      const deliveries = await json(path, { query: { limit } });
      problem.replaceChildren();
      show(deliveries);
      if (deliveries.column && deliveries.counts.pending) pause = WHILE_PENDING;
    } catch (error) {
      problem.replaceChildren(element("p", { class: "notice bad" }, error.message));
      // The session has ended, or the assignment is gone.
      if (error.status === 401 || error.status === 404) return;
    }
    clearTimeout(timer);
    timer = setTimeout(refresh, pause);
  }

  await refresh();
}
