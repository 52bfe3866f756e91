// The editor's list of inputs: each is a fixed value or a range. The server reads the numbers.
import { Problem } from "../api.js";
import { element } from "../dom.js";

const USUAL_RANGE = { min: -3, max: 3, step: 1 };
const RANGE_FIELDS = { min: "From", max: "To", step: "Step", shape: "Shape" };

/** A number where the text is plainly one, so that a saved exercise reads well. */
export function literal(text) {
  try {
    const value = JSON.parse(text);
    return [value].flat(Infinity).every(Number.isFinite) ? value : text.trim();
  } catch {
    return text.trim();
  }
}

export const textOf = (value) => (value == null ? "" : typeof value === "string" ? value : JSON.stringify(value).replaceAll(",", ", "));

function labelled(label, field, kind) {
  return element("label", { class: `input-${kind}` }, element("span", {}, label), field);
}

function textField(value, attributes) {
  const field = element("input", { class: "code", spellcheck: "false", autocomplete: "off", autocapitalize: "off", ...attributes });
  field.value = value;
  return field;
}

export function inputList(onremove) {
  const list = element("div", { class: "inputs" });
  const readers = new Map();

  function add(name = "", input = USUAL_RANGE) {
    const isRange = input?.constructor === Object;
    const range = isRange ? input : USUAL_RANGE;
    const nameField = textField(name);
    const kind = element("select", {}, element("option", { value: "range" }, "Range"), element("option", { value: "fixed", selected: !isRange }, "Fixed"));
    const value = textField(isRange ? "" : textOf(input), { placeholder: "3 or [[1, 2], [3, 4]]" });
    const fields = Object.fromEntries(Object.keys(RANGE_FIELDS).map((key) => [key, textField(textOf(range[key]))]));
    fields.shape.value = fields.shape.value.replace(/[[\]]/g, "");
    fields.shape.placeholder = "scalar";
    const remove = () => {
      readers.delete(row);
      row.remove();
      onremove();
    };
    const row = element("div", { class: "input-row", role: "group", "aria-label": `Input ${name}`.trim() },
      labelled("Name", nameField, "name"),
      labelled("Kind", kind, "kind"),
      Object.entries(RANGE_FIELDS).map(([key, label]) => labelled(label, fields[key], "range")),
      labelled("Value", value, "fixed"),
      element("button", { type: "button", class: "quiet icon", "aria-label": "Remove this input", title: "Remove", onclick: remove }, "×"));
    const follow = () => {
      row.dataset.kind = kind.value;
      row.setAttribute("aria-label", `Input ${nameField.value}`.trim());
    };
    row.addEventListener("input", follow);
    follow();
    readers.set(row, () => [nameField.value.trim(), kind.value === "fixed" ? literal(value.value) : rangeOf(fields)]);
    list.append(row);
    return nameField;
  }

  return {
    root: list,
    add,
    load(inputs) {
      readers.clear();
      list.replaceChildren();
      for (const [name, input] of Object.entries(inputs ?? {})) add(name, input);
    },
    read() {
      const named = [...readers.values()].map((read) => read()).filter(([name]) => name);
      const twice = named.find(([name], i) => named.findIndex(([other]) => other === name) < i);
      if (twice) throw new Problem({ detail: `The input ${twice[0]} is listed twice.` });
      return Object.fromEntries(named);
    },
  };
}

function rangeOf({ min, max, step, shape }) {
  const lengths = shape.value.split(/[\s,x×*()[\]]+/).filter(Boolean).map(literal);
  return { min: literal(min.value), max: literal(max.value), step: literal(step.value), ...(lengths.length > 0 && { shape: lengths }) };
}
