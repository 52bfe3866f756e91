// Small pieces that the pages of assignments share.
import { json } from "../api.js";
import { element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";

const TIME = new Intl.DateTimeFormat(undefined, { year: "numeric", month: "short", day: "numeric", hour: "numeric", minute: "2-digit", timeZoneName: "short" });

export const when = (instant) => (instant ? TIME.format(new Date(instant)) : "–");

export const percent = (score) => (score == null ? "–" : `${Number((100 * score).toFixed(1))}%`);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** An LMS's course has an id that means nothing to its readers. */
export const courseName = (course) => (course?.startsWith("lti:") ? undefined : course);

export const pathOf = (id) => `/assignments/${encodeURIComponent(id)}`;

/** A datetime-local field's value, which is in the reader's time zone, as an instant. */
export const instantOf = (field) => (field.value ? new Date(field.value).toISOString() : null);

export function localTime(instant) {
  if (!instant) return "";
  const time = new Date(instant);
  return new Date(time - 60_000 * time.getTimezoneOffset()).toISOString().slice(0, 16);
}

export async function everyItem(path, query = {}) {
  const items = [];
  for (let offset = 0; offset != null; ) {
    const page = await json(path, { query: { ...query, offset, limit: 1000 } });
    items.push(...page.items);
    offset = page.next;
  }
  return items;
}

/** A listener that runs one action at a time, and shows its failure in an alert. */
export function reporting(alert, action) {
  let running = false;
  return async (event) => {
    event?.preventDefault();
    if (running) return;
    running = true;
    clearProblem(alert);
    try {
      await action(event);
    } catch (problem) {
      showProblem(alert, problem);
    } finally {
      running = false;
    }
  };
}

/** Fills a container with what an action builds, or with why it failed. */
export async function filling(container, build) {
  try {
    container.replaceChildren(await build());
  } catch (problem) {
    const alert = element("div", { role: "alert" });
    container.replaceChildren(element("div", { class: "narrow stack" }, element("h1", {}, "This cannot be shown"), alert));
    showProblem(alert, problem);
  }
}

let fields = 0;

export function field(label, control, hint) {
  control.id = `field${++fields}`;
  if (hint) control.setAttribute("aria-describedby", `${control.id}-hint`);
  return element("div", { class: "field" }, element("label", { for: control.id }, label), control, hint && element("p", { class: "hint", id: `${control.id}-hint` }, hint));
}

/** @param numbers the indexes of the columns that hold numbers */
export function table(name, headings, rows, numbers = []) {
  const cell = (tag, scope, content, column) => element(tag, { scope, class: numbers.includes(column) && "number" }, content);
  return element("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": name }, element("table", {},
    element("thead", {}, element("tr", {}, headings.map((heading, column) => cell("th", "col", heading, column)))),
    element("tbody", {}, rows.map((row) => element("tr", {}, row.map((content, column) => (column === 0 ? cell("th", "row", content, 0) : cell("td", null, content, column))))))));
}

/** Opens a dialog, which is removed once it closes. */
export function dialog(title, content, attributes = {}) {
  const box = element("dialog", { "aria-label": title, onclose: () => box.remove(), ...attributes },
    element("div", { class: "stack" },
      element("div", { class: "row spread" }, element("h2", {}, title), element("button", { type: "button", class: "quiet", onclick: () => box.close() }, "Close")),
      content));
  document.body.append(box);
  box.showModal();
  return box;
}

/** Browsers may block confirm() inside another site's frame. */
export function confirmed(question, consequence, verb) {
  const box = dialog(question, [
    element("p", {}, consequence),
    element("div", { class: "row" },
      element("button", { type: "button", class: "primary", onclick: () => box.close("yes") }, verb),
      element("button", { type: "button", onclick: () => box.close() }, "Cancel")),
  ]);
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue === "yes")));
}
