// Arranges the text trace as cards. Only its underlined headings and its labels are picked out; every line stays as it is.
import { element } from "../dom.js";

// A longer trace stays plain text, in pieces that a browser lays out only when they come into sight.
const MOST_LINES = 5000;
const PIECE = 500;

export function traceElement(source) {
  const lines = source.split("\n");
  if (lines.length > MOST_LINES) return block(pieces(lines), "Trace");
  const parts = [];
  lines.forEach((line, i) => {
    if (/^[═=]+$/.test(lines[i + 1])) parts.push({ title: line, steps: [{ lines: [] }] });
    else if (/^[─-]+$/.test(lines[i + 1])) parts.at(-1).steps.push({ title: line, lines: [] });
    else if (!/^[═=─-]+$/.test(line)) parts.at(-1).steps.at(-1).lines.push(line.replace(/^ {2}/, ""));
  });
  const firstBackward = parts.findIndex(({ title }) => title === "OUTPUT") + 1;
  return element("div", { class: "trace" }, parts.map((each, i) => part(each, i >= firstBackward)));
}

function pieces(lines) {
  return Array.from({ length: Math.ceil(lines.length / PIECE) }, (_, i) => {
    const own = lines.slice(i * PIECE, (i + 1) * PIECE);
    const piece = element("span", { class: "piece" }, `${own.join("\n")}\n`);
    piece.style.setProperty("--lines", own.length);
    return piece;
  });
}

function part({ title, steps }, backward) {
  const filled = steps.filter((step) => step.title || step.lines.some(Boolean));
  const cards = element("div", { class: "cards" }, filled.map((step) => card(step, title)));
  cards.style.setProperty("--columns", Math.max(24, ...filled.flatMap((step) => step.lines.map((line) => line.length))));
  return element("section", { class: backward && "backward" }, element("h3", {}, title), cards);
}

function card({ title, lines }, partTitle) {
  // The spaces that lead to the statements' column stand apart, so that a phone can put each label on a line of its own.
  let column = 0;
  const content = lines.slice(0, lines.findLastIndex(Boolean) + 1).flatMap((line, i) => {
    if (lines[i - 1] === "" && lines[i + 1]?.startsWith("  ") && !/^\w+: /.test(line)) return [element("b", {}, line), "\n"];
    const label = line.match(/^ {0,2}[A-Z][^:=≈[]*: +/)?.[0];
    column = label?.length ?? column;
    const lead = label ?? line.slice(0, column).match(/^ */)[0];
    return [lead && element("span", { class: label ? "label" : "indent" }, lead), `${line.slice(lead.length)}\n`];
  });
  return element("div", {}, title && element("h4", {}, title), block(content, title ?? partTitle));
}

/** Fixed-width text that the keyboard can scroll. */
export function block(content, label) {
  return element("pre", { tabindex: 0, role: "group", "aria-label": label }, content);
}
