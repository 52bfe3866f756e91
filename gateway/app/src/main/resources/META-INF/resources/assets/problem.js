// Shows a Problem beneath a form, with its marks on the text that it concerns.
import { element } from "./dom.js";

const LONGEST_EXCERPT = 60;
const undoings = new WeakMap();

/**
 * @param place an empty element with role="alert"
 * @param form its fields are named as the request's are; a text area inside an .editor is marked in place
 * @param retry called once the reader has accepted a fix
 */
export function showProblem(place, problem, { form, retry } = {}) {
  clearProblem(place);
  const marks = (problem.marks ?? []).flatMap((mark) => located(mark, form?.elements[mark.source]));
  const edited = new AbortController();
  undoings.set(place, edited);
  for (const [field, own] of Map.groupBy(marks, (mark) => mark.field)) markField(field, own, place, edited.signal);

  const offers = [];
  const offer = (label, edit) => {
    const onclick = () => {
      edit();
      clearProblem(place);
      retry?.();
    };
    offers.push(element("button", { type: "button", onclick }, element("span", {}, label)));
  };
  const [first] = marks;
  if (first && problem.fix != null) {
    const label = problem.fix ? [first.start === first.end ? "Insert " : "Change to ", element("code", {}, problem.fix)] : "Remove it";
    offer(label, () => replace(first.field, first.start, first.end, problem.fix));
  }
  if (problem.missing?.length && form?.elements.inputs) {
    offer(`Fill in ${shortened(problem.missing.join(", "))}`, () => fillIn(form, problem.missing));
  }
  const buttons = offers.length > 0 && element("div", { class: "row" }, offers);
  const list = marks.length > 0 && element("ul", {}, marks.map(described));
  place.append(element("div", { class: "problem" }, element("p", {}, problem.detail ?? problem.message), list, buttons));
  place.scrollIntoView({ block: "nearest" });

  // The places no longer hold once the text changes, though the message may still help.
  edited.signal.addEventListener("abort", () => buttons && buttons.remove());
  form?.addEventListener("input", () => edited.abort(), { signal: edited.signal });
}

export function clearProblem(place) {
  undoings.get(place)?.abort();
  place.replaceChildren();
}

function located(mark, field) {
  if (!field?.labels) return [];
  const start = offset(field.value, mark.line, mark.column);
  return [{ ...mark, field, start, end: Math.max(start, offset(field.value, mark.endLine, mark.endColumn)) }];
}

/** The server counts lines and code points from 1; a field counts UTF-16 units from 0. */
function offset(text, line, column) {
  const lines = text.split("\n");
  const before = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
  return Math.min(text.length, before + [...(lines[line - 1] ?? "")].slice(0, column - 1).join("").length);
}

function described({ field, line, column, start, end, label }) {
  const excerpt = shortened(field.value.slice(start, end).trim());
  const place = `${field.labels[0]?.textContent ?? field.name}, line ${line}, column ${column}`;
  return element("li", {}, place, excerpt && [": ", element("code", {}, excerpt)], label && ` ${label}`);
}

function shortened(text) {
  const points = [...text];
  return points.length > LONGEST_EXCERPT ? `${points.slice(0, LONGEST_EXCERPT).join("")}…` : text;
}

function markField(field, marks, place, signal) {
  field.closest("details")?.setAttribute("open", "");
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", place.id);
  signal.addEventListener("abort", () => ["aria-invalid", "aria-errormessage"].forEach((name) => field.removeAttribute(name)));
  if (!field.parentElement.matches(".editor")) return;

  // The space at the end gives a mark past the last character something to underline.
  const text = `${field.value} `;
  const overlay = element("div", { class: "marks", "aria-hidden": "true" });
  let done = 0;
  for (const mark of marks.toSorted((a, b) => a.start - b.start)) {
    const start = Math.max(done, mark.start);
    const marked = text.slice(start, Math.max(mark.end, mark.start + 1));
    overlay.append(text.slice(done, start), element("mark", {}, marked.replace(/^\n$/, " \n")));
    done = start + marked.length;
  }
  overlay.append(text.slice(done));
  field.after(overlay);

  const follow = () => {
    Object.assign(overlay.style, { width: `${field.clientWidth}px`, height: `${field.clientHeight}px` });
    overlay.scrollTop = field.scrollTop;
  };
  follow();
  field.scrollTop = overlay.querySelector("mark").offsetTop - field.clientHeight / 2;
  const sizes = new ResizeObserver(follow);
  sizes.observe(field);
  field.addEventListener("scroll", follow, { signal });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    overlay.remove();
  });
}

function replace(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  // Unlike setRangeText, this edit can be undone with Ctrl+Z.
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** Adds starting values, which the reader sees and can change. */
function fillIn(form, names) {
  const { inputs, expression } = form.elements;
  const values = names.map((name, position) => [name, startingValue(name, position, expression?.value ?? "")]);
  const typed = inputs.value.trimEnd();
  if (typed.trimStart().startsWith("{") && typed.endsWith("}")) {
    const before = typed.slice(0, -1).trimEnd();
    const entries = values.map(([name, value]) => `${JSON.stringify(name)}: ${value}`).join(", ");
    replace(inputs, before.length, before.length, (/[{,]$/.test(before) ? "" : ", ") + entries);
  } else {
    replace(inputs, typed.length, inputs.value.length, (typed ? "\n" : "") + values.map((pair) => pair.join(" = ")).join("\n"));
  }
}

/** Square matrices and vectors of one length fit each other in any product. */
function startingValue(name, position, program) {
  if (program.replaceAll(" ", "").includes(`[${name}]`)) return 0;
  if (!/@|ᵀ|\.T\b|\[|softmax|sum|mean|mse|entropy|norm/.test(program)) return position + 2;
  return /^\p{Lu}/u.test(name) ? "rand(3, 3)" : "rand(3)";
}
