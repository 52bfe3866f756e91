// The fields for an assignment's title and rules.
import { element } from "../dom.js";
import { counted, courseName, field, instantOf, localTime, when } from "./parts.js";

const SCORING = { best: "The best attempt", last: "The last attempt" };
const REVEAL = { at_end: "When no attempt is possible", always: "After every attempt", never: "Never" };

const choice = (name, options, chosen) =>
  element("select", { name }, Object.entries(options).map(([value, label]) => element("option", { value, selected: value === chosen }, label)));

/** The element belongs inside the caller's form. Its controls are named as the request's fields. */
export function rulesFields(initial = {}) {
  const title = element("input", { name: "title", required: true, maxlength: 400, value: initial.title });
  const attempts = element("input", { name: "maxAttempts", type: "number", min: 1, max: 1000000, placeholder: "no limit", value: initial.maxAttempts });
  const due = element("input", { name: "dueAt", type: "datetime-local", value: localTime(initial.dueAt) });
  const scoring = choice("scoring", SCORING, initial.scoring);
  const reveal = choice("reveal", REVEAL, initial.reveal);
  return {
    element: element("div", { class: "stack" },
      field("Title", title),
      element("div", { class: "columns" },
        field("Attempts", attempts),
        field("Due", due, `In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`),
        field("What counts", scoring),
        field("Show the right answers", reveal))),
    values: () => ({
      title: title.value,
      maxAttempts: attempts.value ? attempts.valueAsNumber : null,
      // The field has no seconds, so an untouched date is sent back as it came.
      dueAt: due.value === due.defaultValue ? (initial.dueAt ?? null) : instantOf(due),
      scoring: scoring.value,
      reveal: reveal.value,
    }),
  };
}

/** The rules in a line. */
export function rulesText({ course, maxAttempts, dueAt, scoring }) {
  return [
    courseName(course),
    dueAt ? `Due ${when(dueAt)}` : "No due date",
    maxAttempts ? counted(maxAttempts, "attempt") : "Any number of attempts",
    maxAttempts !== 1 && `${SCORING[scoring]} counts`,
  ].filter(Boolean).join(" · ");
}
