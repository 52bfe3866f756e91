// The picker's exercise: one from the bank or from an earlier activity, or a new one, with its rules and its grade column.
import { json, Problem } from "../api.js";
import { rulesFields } from "../assignments/rules.js";
import { element } from "../dom.js";
import { authoring } from "../practice/authoring.js";
import { field } from "./fields.js";

export function exerciseEditor({ selection, column, deepLinking }) {
  const rules = rulesFields({ title: "Backpropagation exercise" });
  const points = field("points", "Points in the gradebook", { inputmode: "numeric", value: 100, hint: "Leave it empty for practice without a grade column." });
  const elsewhere = !deepLinking && element("p", { class: "hint" }, "Grades go to the activity's column, if its settings in the LMS give it one.");
  const more = element("div", { class: "columns" }, column ? points : elsewhere);
  const settings = element("form", { class: "card stack picker-rules", novalidate: true, autocomplete: "off", onsubmit: (event) => event.preventDefault() }, rules.element, more);
  const editor = element("div", {});
  const root = element("div", { class: "stack" }, settings, editor);
  let named = false;
  settings.elements.title.addEventListener("input", () => (named = true));
  const suggest = ({ title }) => named || (settings.elements.title.value = title);
  const author = authoring(editor, undefined, { onpick: suggest });

  json(`${selection}/items`).then(({ items }) => {
    if (items.length === 0) return;
    const select = field(null, "Start from one that was added before", { tag: "select" }, element("option", { value: "" }, "Choose an exercise…"), items.map(({ title }, at) => element("option", { value: at }, title)));
    select.addEventListener("change", ({ target }) => {
      if (!target.value) return;
      author.load(items[target.value].content.exercise);
      suggest(items[target.value]);
    });
    more.append(select);
    // The list is a convenience, and adding reports a server that does not answer.
  }, () => {});

  function maximum() {
    const typed = column ? settings.elements.points.value.trim() : "";
    if (/^\d{0,9}$/.test(typed)) return Number(typed) || undefined;
    throw new Problem({ detail: "The points are a whole number, such as 100." });
  }

  async function choice() {
    // A half-typed date or number would otherwise count as none.
    if (!settings.reportValidity()) return null;
    const { title, ...rest } = rules.values();
    const exercise = await author.check();
    return exercise && { title, content: { ...rest, exercise }, points: maximum() };
  }

  return { element: root, choice };
}
