// The assignments within the visitor's reach.
import { holds, signedIn } from "../account/visitor.js";
import { address } from "../api.js";
import { element } from "../dom.js";
import { everyItem, filling, pathOf, table, when } from "./parts.js";

await filling(document.getElementById("page"), async () => {
  const teaches = holds(await signedIn(), "teacher");
  const rows = (await everyItem("/assignments")).map(({ id, title, course, dueAt, maxAttempts }) =>
    [element("a", { href: pathOf(id) }, title), course ?? "–", when(dueAt), String(maxAttempts ?? "No limit")]);
  const none = teaches ? "There is no assignment yet. An assignment gives each learner their own numbers, marks their working and shows you the class's mistakes." : "There is no assignment for you yet.";
  return element("div", { class: "class-page stack" },
    element("div", { class: "row spread" }, element("h1", {}, "Assignments"), teaches && element("a", { class: "button primary", href: "/assignments/new" }, "New assignment")),
    element("div", { class: "card stack" }, rows.length > 0 ? table("Assignments", ["Title", "Course", "Due", "Attempts"], rows) : element("p", { class: "muted" }, none)),
    !teaches && element("p", { class: "hint" }, element("a", { href: address("/learner-data"), download: "my-data.json" }, "Download all that is stored about you")));
});
