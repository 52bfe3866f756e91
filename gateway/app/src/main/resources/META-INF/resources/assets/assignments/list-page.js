// The assignments within the visitor's reach.
import { holds, signedIn } from "../account/visitor.js";
import { address, json } from "../api.js";
import { element } from "../dom.js";
import { courseName, everyItem, filling, pathOf, percent, table, when } from "./parts.js";

await filling(document.getElementById("page"), async () => {
  const teaches = holds(await signedIn(), "teacher");
  const [assignments, standings] = await Promise.all([everyItem("/assignments"), teaches ? {} : json("/assignments/standings")]);
  const rows = assignments.map(({ id, title, course, dueAt, maxAttempts }) => [
    element("a", { href: pathOf(id) }, title),
    courseName(course) ?? "–",
    when(standings[id]?.dueAt ?? dueAt),
    String(standings[id]?.attemptsLeft ?? maxAttempts ?? "No limit"),
    ...(teaches ? [] : [percent(standings[id]?.score)]),
  ]);
  const headings = ["Title", "Course", "Due", ...(teaches ? ["Attempts"] : ["Attempts left", "Your score"])];
  const none = teaches ? "There is no assignment yet. An assignment gives each learner their own numbers, marks their working and shows you the class's mistakes." : "There is no assignment for you yet.";
  return element("div", { class: "class-page stack" },
    element("div", { class: "row spread" }, element("h1", {}, "Assignments"), teaches && element("a", { class: "button primary", href: "/assignments/new" }, "New assignment")),
    element("div", { class: "card stack" }, rows.length > 0 ? table("Assignments", headings, rows) : element("p", { class: "muted" }, none)),
    !teaches && element("p", { class: "hint" }, element("a", { href: address("/learner-data"), download: "my-data.json" }, "Download all that is stored about you")));
});
