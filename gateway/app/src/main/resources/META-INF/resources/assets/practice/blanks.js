// The field, or the grid of fields, that takes one answer. Each is {root, read(), fields(), cells()}.
import { element } from "../dom.js";
import { bracketed, inlineText, shapeOf } from "./values.js";

const LONGEST_SIDE = 8;
const PLAIN = { spellcheck: "false", autocomplete: "off", autocapitalize: "off", autocorrect: "off" };

/** @param attributes for its fields: the id of the first, and what describes them all */
export function blank(question, initial, attributes) {
  if (question.choices) return orderBlank(question, initial, attributes);
  const size = question.shape.reduce((product, length) => product * length, 1);
  if (question.shape.length === 0) return textBlank("number", initial, attributes);
  const example = { placeholder: `shape (${question.shape.join(", ")})` };
  if (question.shape.length > 2 || Math.max(...question.shape) > LONGEST_SIDE) return textBlank("tensor", initial, { ...attributes, ...example });
  return tensorBlank(question, size, initial, attributes, example);
}

const typed = (answer) => (answer == null ? "" : typeof answer === "string" ? answer : JSON.stringify(answer).replaceAll('"', ""));

function textBlank(kind, initial, attributes) {
  const field = element(kind === "tensor" ? "textarea" : "input", { class: `code ${kind}-field`, rows: kind === "tensor" && 2, ...PLAIN, ...attributes });
  field.value = typed(initial);
  return { root: field, read: () => field.value, fields: () => [field], cells: () => [] };
}

function orderBlank({ choices }, initial, attributes) {
  const text = textBlank("order", Array.isArray(initial) ? initial.join(", ") : initial, attributes);
  const add = (name) => () => {
    const names = text.root.value.split(/[\s,]+/).filter(Boolean);
    text.root.value = (names.includes(name) ? names.filter((other) => other !== name) : [...names, name]).join(", ");
    text.root.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const chips = choices.map((name) => element("button", { type: "button", class: "chip math", "aria-label": `Add or remove ${name}`, onclick: add(name) }, name));
  return { ...text, root: element("span", { class: "row" }, text.root, chips) };
}

/** A grid, which can be swapped for a text field: that takes a whole tensor as it is printed elsewhere. */
function tensorBlank({ shape, label }, size, initial, { id, ...attributes }, example) {
  const columns = shape.at(-1);
  const fits = String(shapeOf(initial)) === String(shape);
  const text = textBlank("tensor", fits ? "" : initial, { ...attributes, ...example, "aria-label": label });
  const cells = Array.from({ length: size }, (_, i) => {
    const place = shape.length === 1 ? `element ${i + 1}` : `row ${Math.floor(i / columns) + 1}, column ${(i % columns) + 1}`;
    const cell = element("input", { class: "code cell-field", "aria-label": `${label}, ${place}`, ...PLAIN, ...attributes, onpaste: spread, onkeydown: move });
    cell.value = fits ? typed(initial.flat()[i]) : "";
    return cell;
  });
  const grid = bracketed(cells, columns);
  const swap = element("button", { type: "button", class: "quiet chip", onclick: () => use(text.root.hidden, true) });
  const rows = () => {
    const values = cells.map((cell) => cell.value);
    return shape.length === 1 ? values : Array.from({ length: shape[0] }, (_, row) => values.slice(row * columns, (row + 1) * columns));
  };
  const fields = () => (grid.hidden ? [text.root] : cells);

  function use(asText, asked) {
    if (asked && asText && cells.every((cell) => cell.value.trim())) text.root.value = inlineText(rows());
    if (asked && !asText) fill(text.root.value);
    [grid.hidden, text.root.hidden] = [asText, !asText];
    for (const field of [cells[0], text.root]) field.removeAttribute("id");
    fields()[0].id = id;
    swap.replaceChildren(asText ? "Use a grid" : "Type as text", element("span", { class: "visually-hidden" }, ` for ${label}`));
    if (!asked) return;
    fields()[0].focus();
    fields()[0].dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** Fills the cells from text with one piece for each. The pieces are left for the server to read. */
  function fill(source) {
    // The first keeps decimal commas whole. A lone 0,5 may be meant for one cell, so it is never taken for two.
    const separators = /^\s*[-−]?\d+,\d+\s*$/.test(source) ? [] : [/(?:[\s;[\]]|,(?!\d)|(?<!\d),)+/, /[\s,;[\]]+/];
    const pieces = separators.map((separator) => source.split(separator).filter(Boolean)).find(({ length }) => length === size);
    pieces?.forEach((piece, i) => (cells[i].value = piece));
    return Boolean(pieces);
  }

  function spread(event) {
    if (size === 1 || event.target.readOnly || !fill(event.clipboardData.getData("text"))) return;
    event.preventDefault();
    event.target.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function move(event) {
    const step = { ArrowUp: -columns, ArrowDown: columns }[event.key];
    cells[cells.indexOf(event.target) + step]?.focus();
  }

  function read() {
    if (grid.hidden) return text.read();
    const filled = cells.filter((cell) => cell.value.trim());
    // A whole tensor typed into one cell.
    if (filled.length === 1 && filled[0].value.includes("[")) return filled[0].value;
    return filled.length > 0 ? rows() : "";
  }

  use(text.root.value !== "", false);
  return { root: element("span", { class: "row tensor" }, grid, text.root, swap), read, fields, cells: () => (grid.hidden ? [] : cells) };
}
