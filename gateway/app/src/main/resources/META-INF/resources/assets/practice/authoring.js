// The exercise editor, with a preview that can be answered. It has forms of its own, so it goes outside the caller's.
import { json, Problem } from "../api.js";
import { element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { inputList, literal, textOf } from "./inputs.js";
import { practising } from "./practising.js";

const PAUSE = 450;
const KINDS = { value: "Values", adjoint: "Adjoints", local: "Local derivatives", contribution: "Contributions", order: "Orders", update: "Updated weights" };
const USUAL_KINDS = ["value", "adjoint"];
const RANGE = { min: -4, max: 4, step: 1 };
const FIRST = { expression: "u = a*b\nL = u*u + a", inputs: { a: RANGE, b: RANGE } };

let instances = 0;

/** @param onpick hears of the starter bank's entry that was chosen, for its title */
export function authoring(container, initial, { onchange, onpick } = {}) {
  const prefix = `author${++instances}`;
  const inputs = inputList(() => {
    addInput.focus();
    changed();
  });
  const addInput = element("button", { type: "button", onclick: () => inputs.add().focus() }, "Add an input");
  const problem = element("div", { role: "alert", id: `${prefix}-problem` });
  const preview = element("div", {});
  const form = element("form", { class: "stack", novalidate: true, autocomplete: "off", oninput: changed, onsubmit: submitted }, fields(prefix, inputs.root, addInput), problem);
  container.replaceChildren(element("div", { class: "authoring" },
    element("div", { class: "card stack" }, bankPicker(prefix, picked), form),
    element("section", { class: "card stack preview", "aria-label": "Preview" }, element("p", { class: "caption" }, "Preview: what a learner sees"), preview)));
  let variantSeed = 1;
  let timer;
  let latest = 0;
  // Inputs that came as one text stay that way until the server has listed them.
  let inputText = null;

  function submitted(event) {
    event.preventDefault();
    check();
  }

  function changed() {
    clearTimeout(timer);
    timer = setTimeout(() => refresh(false), PAUSE);
  }

  function picked(entry) {
    load(entry.exercise);
    onpick?.(entry);
  }

  function load(exercise) {
    inputText = typeof exercise.inputs === "string" ? exercise.inputs : null;
    inputs.load(inputText === null ? exercise.inputs : {});
    write(form, exercise);
    refresh(false);
  }

  const exercise = () => read(form, inputText ?? inputs.read());

  async function refresh(asked) {
    clearTimeout(timer);
    const turn = ++latest;
    try {
      const current = exercise();
      onchange?.(current);
      const variant = await json("/exercises/variant", { body: { exercise: current, variantSeed } });
      if (turn !== latest) return current;
      if (inputText !== null) inputs.load(variant.inputs);
      inputText = null;
      clearProblem(problem);
      preview.inert = false;
      practising(preview, current, variant, { onanother });
      return current;
    } catch (error) {
      if (turn === latest) report(error, asked);
      return null;
    }
  }

  function report(error, asked) {
    const { scrollX, scrollY } = window;
    showProblem(problem, error, { form, retry: check });
    // The page must not jump under someone who is still typing.
    if (!asked) scrollTo(scrollX, scrollY);
    preview.inert = true;
    if (!error.missing?.length) return;
    const onclick = () => {
      error.missing.map((name) => inputs.add(name))[0].focus();
      check();
    };
    problem.firstChild.append(element("button", { type: "button", onclick }, `Add ${error.missing.join(", ")} to the inputs`));
  }

  async function onanother() {
    variantSeed++;
    await refresh(true);
    preview.querySelector("[data-another]")?.focus();
  }

  /** The exercise if the server accepts it; otherwise null, with the problem shown. */
  const check = () => refresh(true);

  load(initial ?? FIRST);
  return { exercise, check, load };
}

function bankPicker(prefix, onpick) {
  const select = element("select", { id: `${prefix}-bank` }, element("option", { value: "" }, "Choose an exercise…"));
  const use = element("button", { type: "button", disabled: true }, "Load");
  const root = element("div", { class: "field" }, element("label", { for: select.id }, "Start from the bank"), element("div", { class: "row bank-picker" }, select, use));
  json("/exercises/bank").then((bank) => {
    for (const [topic, entries] of Map.groupBy(bank, (entry) => entry.topic)) {
      select.append(element("optgroup", { label: topic }, entries.map(({ id, title }) => element("option", { value: id }, title))));
    }
    select.addEventListener("change", () => (use.disabled = !select.value));
    use.addEventListener("click", () => onpick(bank.find(({ id }) => id === select.value)));
  }, () => root.remove());
  return root;
}

function fields(prefix, inputs, addInput) {
  const field = (name, label, { hint, tag = "input", ...attributes } = {}) => {
    const id = `${prefix}-${name}`;
    const control = element(tag, { id, name, class: "code", spellcheck: "false", autocapitalize: "off", "aria-describedby": hint && `${id}-hint`, ...attributes });
    return element("div", { class: "field" },
      element("label", { for: id }, label),
      name === "expression" ? element("div", { class: "editor" }, control) : control,
      hint && element("p", { class: "hint", id: `${id}-hint` }, hint));
  };
  const choice = (name, value, label) => element("label", { class: "choice" }, element("input", { type: "checkbox", name, value }), label);
  return [
    field("text", "Words for the learner", { tag: "textarea", rows: 2, class: "prose", spellcheck: "true", autocapitalize: null }),
    field("expression", "Expression", { tag: "textarea", rows: 4, hint: "One step a line. Named steps make the clearest questions; the last line is the output." }),
    element("fieldset", {}, element("legend", {}, "Inputs"), inputs, addInput),
    element("fieldset", {}, element("legend", {}, "Ask for"), Object.entries(KINDS).map(([kind, label]) => choice("kinds", kind, label))),
    element("div", { class: "columns" },
      field("wrt", "Inputs to differentiate", { placeholder: "all" }),
      field("learningRate", "Learning rate", { placeholder: "for updated weights" })),
    element("details", {}, element("summary", {}, "More options"), element("div", { class: "stack" },
      field("seed", "The output's adjoint", { placeholder: "1", hint: "For a question that starts from a given gradient." }),
      field("single", "Single questions", { hint: "Ids such as adjoint:x or value:h, asked besides the kinds that are ticked." }),
      element("div", { class: "columns" },
        field("absolute", "Tolerance", { placeholder: "0.001" }),
        field("relative", "Or, in percent", { placeholder: "0.5" })),
      choice("followThrough", "true", "Give marks for answers that follow from an earlier slip"))),
  ];
}

function write({ elements }, exercise) {
  const ask = exercise.ask?.length ? [exercise.ask].flat() : USUAL_KINDS;
  const kindOf = (wish) => wish.toLowerCase().replace(/s$/, "");
  for (const box of elements.kinds) box.checked = ask.some((wish) => kindOf(wish) === box.value);
  elements.single.value = ask.filter((wish) => !Object.hasOwn(KINDS, kindOf(wish))).join(", ");
  for (const name of ["text", "expression", "learningRate", "seed"]) elements[name].value = textOf(exercise[name]);
  elements.wrt.value = [exercise.wrt ?? []].flat().join(", ");
  elements.absolute.value = textOf(exercise.tolerance?.absolute);
  elements.relative.value = exercise.tolerance ? Number((100 * exercise.tolerance.relative).toPrecision(12)) : "";
  elements.followThrough.checked = exercise.followThrough !== false;
  if (elements.single.value || elements.seed.value) elements.seed.closest("details").open = true;
}

function read({ elements }, inputs) {
  const names = (field) => field.value.split(/[\s,;]+/).filter(Boolean);
  const ask = [...[...elements.kinds].filter((box) => box.checked).map((box) => box.value), ...names(elements.single)];
  if (ask.length === 0) throw new Problem({ detail: "Tick at least one thing to ask for." });
  const [absolute, percent] = [numberIn(elements.absolute), numberIn(elements.relative)];
  const exercise = {
    text: elements.text.value.trim() || undefined,
    expression: elements.expression.value,
    inputs,
    wrt: names(elements.wrt).length > 0 ? names(elements.wrt) : undefined,
    seed: elements.seed.value.trim() ? literal(elements.seed.value) : undefined,
    learningRate: numberIn(elements.learningRate),
    ask: String(ask) === String(USUAL_KINDS) ? undefined : ask,
    tolerance: absolute === undefined && percent === undefined ? undefined : { absolute: absolute ?? 0.001, relative: Number(((percent ?? 0.5) / 100).toPrecision(12)) },
    followThrough: elements.followThrough.checked ? undefined : false,
  };
  return Object.fromEntries(Object.entries(exercise).filter(([, value]) => value !== undefined));
}

function numberIn(field) {
  const text = (field.name === "relative" ? field.value.replace("%", "") : field.value).trim();
  if (!text) return undefined;
  const [above, below = 1, ...rest] = text.split("/");
  if (above && rest.length === 0 && Number.isFinite(above / below)) return above / below;
  const mark = { source: field.name, line: 1, column: 1, endLine: 1, endColumn: field.value.length + 1 };
  throw new Problem({ detail: "This must be a number with a decimal point, such as 0.1.", marks: [mark] });
}
