// The lesson's code part: a small editor, and what a run of it gives.
import { element } from "../dom.js";
import { recall, remember } from "../practice/memory.js";
import { network } from "../practice/network.js";
import { notice } from "./parts.js";
import { runPython, SECONDS, stop, warmUp } from "./python.js";

const INDENT = "    ";
const FUNCTIONS = 3;
const ENDINGS = {
  timeout: `Stopped after ${SECONDS} seconds. Look for a loop that never ends.`,
  stopped: "Stopped.",
  broken: "Python did not load, or it crashed. Check the connection, and run again.",
};

/** @param graph gives the graph of Part 1, which the functions are tried on too */
export function codePart(part, starter, { graph, onpass }) {
  const [editor, outcome, stopButton] = ["code", "outcome", "stop"].map(part);
  editor.value = recall("lesson.code") ?? starter;
  editor.addEventListener("input", () => remember("lesson.code", editor.value));
  editor.addEventListener("focus", warmUp, { once: true });
  indenting(editor, run);
  part("run").addEventListener("click", run);
  stopButton.addEventListener("click", stop);
  part("restore").addEventListener("click", () => {
    editor.select();
    insert(editor, starter);
    outcome.replaceChildren(notice("", "The starting code is back. Ctrl/⌘+Z in the editor returns to yours."));
  });
  let latest = 0;

  async function run() {
    const turn = ++latest;
    const shown = graph();
    const own = shown && [shown.output, Object.fromEntries(shown.nodes.map(({ id, operands }) => [id, operands]))];
    stopButton.hidden = false;
    const result = await running({ code: editor.value, check: true, graph: own }, outcome);
    if (turn !== latest) return;
    if (document.activeElement === stopButton) part("run").focus();
    stopButton.hidden = true;
    const passed = !result.error && result.results.filter(({ failure }) => !failure).length === FUNCTIONS;
    outcome.replaceChildren(...report(result), ...(passed ? [notice("good", "All three functions pass. This ordering is the core of a reverse-mode engine.")] : []));
    if (passed) onpass();
  }
}

export async function runExample(code, place) {
  place.replaceChildren(...report(await running({ code }, place)));
}

function running(request, place) {
  place.replaceChildren(notice("", "Loading Python…"));
  return runPython(request, () => place.replaceChildren(notice("", "Running…")));
}

/** Unlike setRangeText, this edit can be undone. */
function insert(editor, text) {
  editor.focus();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

function indenting(editor, run) {
  // Tab leaves the editor until it has been typed or clicked in, and again after Esc, so it traps nobody.
  let tabIndents = false;
  editor.addEventListener("pointerup", () => (tabIndents = true));
  editor.addEventListener("blur", () => (tabIndents = false));
  editor.addEventListener("keydown", (event) => {
    const { value, selectionStart: start, selectionEnd: end } = editor;
    const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
    const before = value.slice(lineStart, start);
    if (event.isComposing || ["Shift", "Control", "Meta", "Alt"].includes(event.key)) return;
    if (event.key !== "Tab") tabIndents = event.key !== "Escape";
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
    else if (event.key === "Enter") insert(editor, `\n${before.match(/^ */)[0]}${before.trimEnd().endsWith(":") ? INDENT : ""}`);
    else if (event.key !== "Tab" || !tabIndents) return;
    else if (start === end && !event.shiftKey) insert(editor, INDENT);
    else shiftLines(editor, lineStart, end, event.shiftKey);
    event.preventDefault();
  });
}

function shiftLines(editor, start, end, leftwards) {
  const wasCaret = editor.selectionStart === end;
  const last = `${editor.value}\n`.indexOf("\n", wasCaret ? end : end - 1);
  const lines = editor.value.slice(start, last);
  const shifted = leftwards ? lines.replace(/^ {1,4}/gm, "") : lines.replace(/^/gm, INDENT);
  if (shifted === lines) return;
  editor.setSelectionRange(start, last);
  insert(editor, shifted);
  if (!wasCaret) editor.setSelectionRange(start, start + shifted.length);
}

const listing = (label, text, tone = "") => element("pre", { class: `listing ${tone}`, tabindex: 0, role: "group", "aria-label": label }, text);

function report({ output, error, results, end, trial }) {
  const hung = end === "timeout" && trial;
  const checked = hung ? [...results, { function: trial.function, failure: { ...trial, message: ENDINGS.timeout } }] : results;
  const first = checked.find(({ failure }) => failure);
  return [
    output && element("div", {}, element("p", { class: "caption" }, "Output"), listing("What your code printed", output)),
    error && listing("The error in your code", error, "bad"),
    end && !hung && notice(end === "stopped" ? "warn" : "bad", ENDINGS[end]),
    checked.length > 0 && element("ul", { class: "checks" }, checked.map((result) => checkLine(result, result === first))),
  ].filter(Boolean);
}

function checkLine({ function: name, failure }, inFull) {
  return element("li", { "data-function": name },
    element("span", { class: failure ? "badge bad" : "badge good" }, failure ? "✗ Fails" : "✓ Passes"), " ",
    element("code", {}, name), " ", failure?.message,
    failure?.parents && element("details", { open: inFull }, element("summary", {}, "The graph that broke it"), counterexample(failure)));
}

function counterexample({ call, parents, nodes, returned, error, culprits = [] }) {
  const drawn = new Map();
  const add = (id) => {
    const operands = Object.hasOwn(parents, id) ? parents[id] : [];
    if (drawn.has(id)) return;
    operands.forEach(add);
    drawn.set(id, { id, operands });
  };
  [...Object.keys(parents), ...nodes].forEach(add);
  const box = ({ id, operands }) => element("span", { class: `box small math${operands.length > 0 ? "" : " given"}${culprits.includes(id) ? " early" : ""}` }, id);
  const python = JSON.stringify(parents).replace(/[:,]/g, "$& ");
  return element("div", { class: "counterexample stack" },
    network([...drawn.values()], box, { label: "The graph that broke it" }).root,
    listing("The call that failed", `>>> parents = ${python}\n>>> ${call}\n${returned ?? error ?? ""}`.trimEnd()));
}
