// The page of a launch. Its session is a bearer token, kept in the history entry: a frame may have no other storage.
import { standingHeaders, text } from "../api.js";
import { element } from "../dom.js";
import { attempt, given, message, root, sheetStyles } from "./frame.js";
import { viewer } from "./viewer.js";

// For a view that scrolls by itself, and the least that leaves room for a dialog.
const USUAL_HEIGHT = 760;

function area() {
  return root.appendChild(element("div", {}));
}

const VIEWS = {
  async work({ id }) {
    const [{ mountWork }] = await Promise.all([import("../assignments/work.js"), sheetStyles()]);
    root.replaceChildren();
    await mountWork(area(), id);
  },
  async results({ id }) {
    const [{ mountTeaching }] = await Promise.all([import("./results.js"), sheetStyles()]);
    await mountTeaching(root, id);
  },
  async lesson({ content }) {
    const { mountLesson } = await import("../lesson/lesson.js");
    root.replaceChildren();
    await mountLesson(area(), content);
  },
  async page({ id, title }) {
    root.replaceChildren(viewer(await text(`/lti/items/${id}/page`), title));
  },
  async picker(activity) {
    const { mountPicker } = await import("./picker.js");
    await mountPicker(root, activity, (chosen) => {
      history.replaceState(chosen, "");
      location.reload();
    });
  },
  empty({ title }) {
    message(title, "Your teacher has not chosen this activity's content.");
  },
};

/** Canvas makes the frame as high as it is asked to. Other platforms ignore this. */
function followHeight(view) {
  const resize = (height) => parent.postMessage({ subject: "lti.frameResize", height }, "*");
  if (parent === window || view === "picker") return;
  if (view === "work") new ResizeObserver(() => resize(Math.max(USUAL_HEIGHT, document.body.offsetHeight))).observe(document.body);
  else resize(USUAL_HEIGHT);
}

// The app's other pages refuse to be framed.
addEventListener("click", ({ target }) => target.closest?.("a[href^='/']")?.setAttribute("target", "_blank"));

const launched = given();
if (launched) history.replaceState(launched.activity, "", launched.address);
root.removeAttribute("data-page");
const activity = history.state;
if (activity?.view) {
  document.title = `${activity.title} · Stepgrad`;
  if (activity.token) standingHeaders.Authorization = `Bearer ${activity.token}`;
  const problem = element("div", { role: "alert" });
  root.before(problem);
  if (!(await attempt(problem, () => VIEWS[activity.view](activity)))) root.replaceChildren();
  followHeight(activity.view);
} else {
  message("Open this from your course", "An activity has no address of its own. The LMS signs you in each time you open it.");
}
