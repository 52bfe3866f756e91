// The practice page: the bank, and the exercise that the address names (#id=… or #exercise=…, with &variant=…).
import { json, Problem } from "../api.js";
import { element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { recall, remember } from "./memory.js";
import { freshSeed, hasRanges, practising } from "./practising.js";
import { linkTo, opened } from "./saved.js";

const MOST_DRAFTS = 30;
const [list, title, variantName, edit, problem, sheet] = ["bank", "title", "variant", "edit", "problem", "sheet"].map((id) => document.getElementById(id));
const best = recall("practice.best") ?? {};
let drafts = recall("practice.drafts") ?? [];
let bank = [];
let latest = 0;

function listBank(currentId) {
  const badge = (score) => score !== undefined && element("span", { class: score === 1 ? "badge good" : "badge" }, score === 1 ? "✓ Done" : `${Math.round(100 * score)}%`);
  const link = ({ id, title: name }) => element("li", {}, element("a", { href: `#id=${id}`, "aria-current": id === currentId && "true" }, name, " ", badge(best[id])));
  list.replaceChildren(...[...Map.groupBy(bank, (entry) => entry.topic)].flatMap(([topic, entries]) => [
    element("p", { class: "caption" }, topic),
    element("ul", { "aria-label": topic }, entries.map(link)),
  ]));
}

function chosen(place) {
  if (place.has("exercise")) return opened(place.get("exercise"));
  const entry = place.has("id") ? bank.find(({ id }) => id === place.get("id")) : (bank.find(({ id }) => best[id] !== 1) ?? bank[0]);
  if (!entry) throw new Problem({ detail: "The bank has no such exercise. Choose one from the list." });
  place.set("id", entry.id);
  return entry;
}

async function open() {
  const turn = ++latest;
  const place = new URLSearchParams(location.hash.slice(1));
  clearProblem(problem);
  try {
    if (bank.length === 0) bank = await json("/exercises/bank");
    listBank();
    const { id, title: name, exercise } = chosen(place);
    const key = id ?? place.get("exercise");
    const draft = drafts.find((each) => each.key === key);
    const variantSeed = /^\d{1,15}$/.test(place.get("variant")) ? Number(place.get("variant")) : (draft?.variantSeed ?? freshSeed());
    const variant = await json("/exercises/variant", { body: { exercise, variantSeed } });
    if (turn !== latest) return;
    place.set("variant", variantSeed);
    history.replaceState(null, "", `#${place}`);
    listBank(id);
    title.textContent = name || "Exercise";
    variantName.textContent = hasRanges(exercise) ? `Variant ${variantSeed}` : "";
    edit.href = linkTo("/author", name, exercise);
    practising(sheet, exercise, variant, {
      initial: draft?.variantSeed === variantSeed ? draft.answers : {},
      onchange(answers) {
        drafts = [{ key, variantSeed, answers }, ...drafts.filter((each) => each.key !== key)].slice(0, MOST_DRAFTS);
        remember("practice.drafts", drafts);
      },
      onanother() {
        place.set("variant", freshSeed());
        location.hash = place;
      },
      ongraded({ score }, revealed) {
        if (!id || revealed || score <= (best[id] ?? 0)) return;
        best[id] = score;
        remember("practice.best", best);
        listBank(id);
      },
    });
  } catch (error) {
    if (turn !== latest) return;
    sheet.replaceChildren();
    showProblem(problem, error);
  }
}

addEventListener("hashchange", async () => {
  // The skip link's target.
  if (location.hash === "#main") return;
  await open();
  title.focus();
});
open();
