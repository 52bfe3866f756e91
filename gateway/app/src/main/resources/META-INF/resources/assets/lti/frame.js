// What the pages in an LMS's frame share.
import { Problem } from "../api.js";
import { element } from "../dom.js";
import { styled } from "../practice/styles.js";
import { clearProblem, showProblem } from "../problem.js";

export const root = document.getElementById("lti");

/** What the server gave this page, or null. */
export const given = () => JSON.parse(root.dataset.page || "null");

/** A form of hidden fields, in the page. */
export function hiddenForm(action, fields, attributes = {}) {
  const inputs = Object.entries(fields).map(([name, value]) => element("input", { type: "hidden", name, value }));
  return root.appendChild(element("form", { method: "post", action, ...attributes }, inputs));
}

export function message(title, ...content) {
  root.replaceChildren(element("div", { class: "card stack narrow" }, element("h1", {}, title), content.map((part) => (typeof part === "string" ? element("p", {}, part) : part))));
}

/** Does the work, and shows its Problem in a place with role="alert". Returns whether it succeeded. */
export async function attempt(place, work, options) {
  clearProblem(place);
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    showProblem(place, error, options);
    return false;
  }
}

/** Loads the styles of exercises and assignments. */
export const sheetStyles = () => styled("practice/practice.css", "assignments/assignments.css");
