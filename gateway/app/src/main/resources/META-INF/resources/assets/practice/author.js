// The authoring page: the editor, and the ways to hand an exercise out.
import { call } from "../api.js";
import { announce, copy, download } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { authoring } from "./authoring.js";
import { recall, remember } from "./memory.js";
import { linkTo, opened, saved } from "./saved.js";

const ENDINGS = { moodle: "-moodle.xml", qti: "-qti.zip", worksheet: "-worksheet.html" };
const [title, count, problem, file] = ["title", "count", "problem", "file"].map((id) => document.getElementById(id));
let draft = recall("author.draft") ?? {};

const keep = (changes) => remember("author.draft", (draft = { ...draft, ...changes }));
const fileName = (ending) => (title.value.trim().toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "exercise") + ending;

function entitle(entry) {
  title.value = entry.title ?? "";
  keep({ title: title.value });
}

entitle(draft);
const editor = authoring(document.getElementById("editor"), draft.exercise, { onchange: (exercise) => keep({ exercise }), onpick: entitle });
title.addEventListener("input", () => keep({ title: title.value }));

async function attempt(action) {
  clearProblem(problem);
  try {
    await action();
  } catch (error) {
    showProblem(problem, error);
  }
}

function load(text) {
  const entry = opened(text);
  editor.load(entry.exercise);
  entitle(entry);
}

function loadLinked() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("exercise");
  if (linked === null) return;
  // A reload must bring back the edits, and not the link.
  history.replaceState(null, "", location.pathname);
  attempt(() => load(linked));
}

/** Runs an action on a click, if the exercise is sound. */
function onChecked(button, action) {
  button.addEventListener("click", () => attempt(async () => {
    const exercise = await editor.check();
    if (exercise) await action(exercise);
  }));
}

for (const button of document.querySelectorAll("[data-format]")) {
  onChecked(button, async (exercise) => {
    if (!count.reportValidity()) return;
    const { format } = button.dataset;
    const reply = await call(`/exercises/export/${format}`, { body: { exercise, title: title.value, count: count.valueAsNumber } });
    download(await reply.blob(), fileName(ENDINGS[format]));
    const made = Number(reply.headers.get("Stepgrad-Variants"));
    const variants = made === 1 ? "1 variant" : `${made} variants`;
    announce(made < count.valueAsNumber ? `Saved ${variants}: the inputs gave no more that differ.` : `Saved ${variants}.`);
  });
}
onChecked(document.getElementById("link"), (exercise) => copy(linkTo("/practice", title.value, exercise), "Practice link"));
onChecked(document.getElementById("assign"), (exercise) => location.assign(linkTo("/assignments/new", title.value, exercise)));
document.getElementById("save").addEventListener("click", () => attempt(() => {
  download(new Blob([JSON.stringify(saved(title.value, editor.exercise()), null, 2)], { type: "application/json" }), fileName(".json"));
}));
document.getElementById("open").addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  await attempt(async () => load(await file.files[0].text()));
  file.value = "";
});
addEventListener("hashchange", loadLinked);
loadLinked();
