// Where a teacher sets an assignment, afresh, as a copy of another (?copy=…) or from the authoring page (#exercise=…).
import { holds, signedIn } from "../account/visitor.js";
import { json, Problem } from "../api.js";
import { element } from "../dom.js";
import { authoring } from "../practice/authoring.js";
import { opened } from "../practice/saved.js";
import { field, filling, pathOf, reporting } from "./parts.js";
import { rulesFields } from "./rules.js";

function courseField({ courses }, chosen) {
  return courses
    ? field("Course", element("select", { name: "course" }, courses.toSorted().map((course) => element("option", { selected: course === chosen }, course))))
    : field("Course", element("input", { name: "course", value: chosen }), "Optional. Keys and people that are limited to courses see only those.");
}

await filling(document.getElementById("page"), async () => {
  const caller = await signedIn();
  if (!holds(caller, "teacher")) throw new Problem({ detail: "Only a teacher can set an assignment." });
  const original = new URLSearchParams(location.search).get("copy");
  const linked = new URLSearchParams(location.hash.slice(1)).get("exercise");
  const initial = original ? await json(pathOf(original)) : linked ? opened(linked) : {};
  const rules = rulesFields({ ...initial, dueAt: null });
  const problem = element("div", { role: "alert" });
  const place = element("div", {});
  const editor = authoring(place, initial.exercise, { onpick: ({ title }) => (form.elements.title.value ||= title) });
  const onsubmit = reporting(problem, async () => {
    const exercise = await editor.check();
    if (!exercise) return;
    const { id } = await json("/assignments", { body: { ...rules.values(), course: form.elements.course.value.trim() || null, exercise } });
    // The listener stays busy until the next page loads, so that a second click sets no second assignment.
    await new Promise(() => location.replace(pathOf(id)));
  });
  const form = element("form", { class: "card stack", autocomplete: "off", onsubmit },
    element("h2", {}, "Rules"), rules.element, courseField(caller, initial.course), problem,
    element("div", { class: "row" }, element("button", { class: "primary" }, "Set the assignment"), element("span", { class: "muted" }, "The rules can change later; the exercise cannot.")));
  return element("div", { class: "stack" }, element("h1", {}, "New assignment"), place, form);
});
