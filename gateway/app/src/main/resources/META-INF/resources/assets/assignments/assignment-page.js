// One assignment: the sheet for a learner, and the results for a teacher.
import { holds, signedIn } from "../account/visitor.js";
import { call } from "../api.js";
import { copy, element } from "../dom.js";
import { confirmed, dialog, field, pathOf, reporting } from "./parts.js";
import { mountResults } from "./results.js";
import { mountWork } from "./work.js";

const page = document.getElementById("page");
const id = decodeURIComponent(location.pathname.split("/")[2]);
const learner = new URLSearchParams(location.search).get("learner")?.trim();

function workAsLearner() {
  const name = element("input", { name: "learner", required: true, autofocus: true });
  dialog("Work as a learner", element("form", { class: "stack" },
    field("Learner's id", name, "What you submit appears in the results under this id."),
    element("div", { class: "row" }, element("button", { class: "primary" }, "Open the sheet"))));
}

function actions({ title }, problem) {
  const remove = reporting(problem, async () => {
    if (!(await confirmed(`Delete “${title}”?`, "Every learner's attempts are deleted with it, for good.", "Delete"))) return;
    await call(pathOf(id), { method: "DELETE" });
    location.replace("/assignments");
  });
  return [
    element("button", { type: "button", onclick: () => copy(location.origin + pathOf(id), "Link") }, "Copy the learners' link"),
    element("button", { type: "button", onclick: workAsLearner }, "Work as a learner"),
    element("a", { class: "button", href: `/assignments/new?${new URLSearchParams({ copy: id })}` }, "Make a copy"),
    element("button", { type: "button", class: "danger", onclick: remove }, "Delete…"),
  ];
}

const teaches = holds(await signedIn(), "teacher");
await (teaches && !learner ? mountResults(page, id, { actions }) : mountWork(page, id, { learner: teaches ? learner : undefined }));
document.title = `${page.querySelector("h1").textContent} · Stepgrad`;
