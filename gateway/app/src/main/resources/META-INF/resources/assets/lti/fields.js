// The labelled fields of the picker's editors.
import { field as labelled } from "../assignments/parts.js";
import { element } from "../dom.js";

export const CODE = { class: "code", spellcheck: "false", autocapitalize: "off" };

export const field = (name, label, { tag = "input", hint, ...attributes } = {}, ...children) => labelled(label, element(tag, { name, ...attributes }, ...children), hint);

/** A text area in which a problem's place can be marked. */
export function codeArea(name, label, hint) {
  const whole = field(name, label, { ...CODE, tag: "textarea", rows: 4, hint });
  const area = whole.querySelector("textarea");
  whole.insertBefore(element("div", { class: "editor" }), area).append(area);
  return whole;
}
