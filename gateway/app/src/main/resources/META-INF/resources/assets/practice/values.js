// Numbers and tensors as a learner reads them.
import { element } from "../dom.js";

const MOST_CELLS = 400;
// A longer vector is a list, which can wrap.
const LONGEST_ROW = 10;

/** Six significant digits and a real minus sign. A document spells a non-finite number as a string. */
export function numberText(value, digits = 6) {
  const shown = typeof value === "string" || Number.isInteger(value) ? value : Number(value.toPrecision(digits));
  return String(shown).replaceAll("-", "−");
}

export function inlineText(value, digits) {
  return Array.isArray(value) ? `[${value.map((item) => inlineText(item, digits)).join(", ")}]` : numberText(value, digits);
}

export const shapeOf = (value) => (Array.isArray(value) ? [value.length, ...shapeOf(value[0])] : []);

/** Cells between brackets. A vector is one row. */
export function bracketed(cells, columns) {
  const grid = element("span", { class: "matrix" }, cells);
  grid.style.gridTemplateColumns = `repeat(${columns}, auto)`;
  return grid;
}

/** A number, or a tensor in brackets. Screen readers get its nested lists. */
export function valueElement(value, digits) {
  const shape = shapeOf(value);
  const cells = [value].flat(Infinity);
  if (shape.length === 0 || shape.length > 2 || cells.length > (shape.length === 1 ? LONGEST_ROW : MOST_CELLS)) return element("span", { class: "math" }, inlineText(value, digits));
  const grid = bracketed(cells.map((cell) => element("span", {}, numberText(cell, digits))), shape.at(-1));
  grid.setAttribute("role", "img");
  grid.setAttribute("aria-label", inlineText(value, digits));
  return grid;
}

/** Inputs are shown in full: the answers depend on every digit. */
export const EVERY_DIGIT = 15;
