// The Training page: edits a run, shows its report, and opens any captured step on the Explain page.
import { call, json, Problem, text } from "../api.js";
import { download, element, theme } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { EXAMPLES, fieldsOf, requestOf, tableIn } from "./request.js";
import { starterFor } from "./starter.js";

// Browsers open no longer address.
const LONGEST_LINK = 1_000_000;

const $ = (id) => document.getElementById(id);
const form = $("run");
let running;
// The report on show: its request, its document, its page and the step that the reader is at.
let shown;
// Whether the model is an example's or a starter, which may be replaced, and none of the reader's own typing.
let untouched = false;
// A run waits for the model to be fitted to a table, and tries again if that failed.
let fitting;

async function guarded(work) {
  clearProblem($("problem"));
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    if (!(error instanceof Problem)) throw error;
    showProblem($("problem"), { ...error, missing: undefined }, { form, retry: train });
  }
}

function write(fields) {
  for (const field of form.querySelectorAll("[name]:not([type=checkbox])")) field.value = fields[field.name] ?? "";
  form.elements.optimizer.value ||= "sgd";
  followOptimizer();
}

function followOptimizer() {
  form.elements.momentum.disabled = form.elements.optimizer.value !== "sgd";
}

function markExample(name) {
  for (const chip of $("gallery").children) chip.setAttribute("aria-current", chip.dataset.example === name);
}

async function loadExample(name) {
  write(fieldsOf(await (await fetch(`/assets/training/examples/${name}.json`)).json()));
  $("file").value = "";
  untouched = true;
  markExample(name);
}

/** Fits the model to the chosen table, unless the reader has edited it. */
async function fitTable() {
  if (!untouched || $("file").files.length === 0) return;
  const fields = await starterFor(await tableIn(form));
  if (!untouched) return;
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value;
  followOptimizer();
  $("status").textContent = "The model now fits your table.";
}

function setBusy(busy, status) {
  if (!busy && document.activeElement === $("stop")) $("train").focus();
  $("stop").hidden = !busy;
  $("result").setAttribute("aria-busy", busy);
  $("status").textContent = status;
}

async function train() {
  running?.abort();
  const mine = (running = new AbortController());
  const { signal } = mine;
  let status = "";
  setBusy(true, "Training…");
  // The fragment reaches no server, and keeps the edits through a reload.
  const example = $("gallery").querySelector("[aria-current=true]")?.dataset.example;
  const kept = example ? { example } : [...new FormData(form)].filter(([, value]) => value !== "");
  history.replaceState(null, "", `#${new URLSearchParams(kept)}`);
  await guarded(async () => {
    await fitting?.catch(fitTable);
    const request = await requestOf(form);
    const run = await json("/train", { body: request, signal });
    show({ request, run, page: await text("/render/html", { body: run, signal }) });
    status = run.divergence ? `Diverged at step ${run.divergence.step}.` : `The loss at step ${request.steps} is ${Number(run.run.finalLoss.toPrecision(4))}.`;
  });
  if (running === mine) setBusy(false, signal.aborted ? "Stopped." : status);
}

function show(result) {
  const frame = element("iframe", { src: "/training/report", title: "Training report", sandbox: "allow-scripts" });
  // The frame has an origin of its own, which no target but * can name.
  frame.addEventListener("load", () => frame.contentWindow.postMessage({ stepgradReport: result.page }, "*"), { once: true });
  shown = { ...result, frame };
  // Of a run with no frame, the step that went wrong is the one to look at.
  setStep(result.run.frames[0]?.step ?? result.run.divergence.step);
  $("report").replaceChildren(frame);
  $("result").hidden = false;
}

function setStep(step) {
  shown.step = step;
  $("derive").textContent = `Open step ${step} as a derivation`;
}

function passTheme() {
  shown?.frame.contentWindow.postMessage({ stepgradTheme: theme() }, "*");
}

async function derive() {
  // A tab may be opened only while the click is being handled.
  const tab = open("", "_blank");
  try {
    const { expression, inputs, wrt } = await json(`/train/steps/${shown.step}`, { body: shown.request });
    const typed = Object.entries(inputs).map(([name, value]) => `${name} = ${JSON.stringify(value).replaceAll(",", ", ")}`).join("\n");
    const link = new URL(`/#${new URLSearchParams({ expression, inputs: typed, wrt: wrt.join(", "), view: "trace" })}`, location.href).href;
    if (link.length > LONGEST_LINK) throw new Problem({ detail: "This step has too many numbers to open. Set a smaller batch size." });
    (tab ?? window).location = link;
  } catch (error) {
    tab?.close();
    throw error;
  }
}

const FILES = {
  "index.html": async () => new Blob([shown.page], { type: "text/html" }),
  "summary.txt": async () => (await call("/render/text", { body: shown.run })).blob(),
  "trace.json": async () => new Blob([JSON.stringify(shown.run)], { type: "application/json" }),
  "run.json": async () => new Blob([JSON.stringify(shown.request, null, 2)], { type: "application/json" }),
};

async function trainAndReveal() {
  const before = shown;
  await train();
  if (shown !== before) $("result").scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion)").matches ? "auto" : "smooth" });
}

$("gallery").append(...Object.entries(EXAMPLES).map(([name, label]) =>
  element("button", { type: "button", class: "chip", "data-example": name, onclick: () => loadExample(name).then(train) }, label)));
for (const button of document.querySelectorAll("[data-file]")) {
  button.addEventListener("click", () => guarded(async () => download(await FILES[button.dataset.file](), button.dataset.file)));
}
form.addEventListener("submit", (event) => {
  event.preventDefault();
  trainAndReveal();
});
form.addEventListener("keydown", (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.requestSubmit());
form.addEventListener("input", ({ target }) => {
  markExample(null);
  followOptimizer();
  // The example's title no longer fits another model or other data.
  if (target.matches("textarea, [type=file]")) form.elements.title.value = "";
  if (target.matches("textarea")) untouched = false;
});
// Raw values are on for the examples. A report holds someone's own table only if they ask for that.
$("file").addEventListener("change", () => (form.elements.values.checked = false));
$("own").addEventListener("change", () => guarded(() => (fitting = fitTable())));
$("stop").addEventListener("click", () => running.abort());
$("derive").addEventListener("click", () => guarded(derive));
addEventListener("themechange", passTheme);
addEventListener("message", ({ source, data }) => {
  if (source !== shown?.frame.contentWindow || !Number.isSafeInteger(data?.stepgradStep)) return;
  setStep(data.stepgradStep);
  if (!shown.themed) passTheme();
  shown.themed = true;
});

const linked = new URLSearchParams(location.hash.slice(1));
if (linked.has("expression")) {
  // Another's link could ask for minutes of work, so it waits for Train.
  write(Object.fromEntries(linked));
  form.elements.values.checked = linked.has("values");
} else {
  await loadExample(Object.hasOwn(EXAMPLES, linked.get("example")) ? linked.get("example") : "xor");
  await train();
}
