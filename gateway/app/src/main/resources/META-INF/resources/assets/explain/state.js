// The page's whole state is a flat object of strings. It lives in the form and in the address, and becomes a request.
import { Problem } from "../api.js";

export const DEFAULTS = {
  expression: "",
  inputs: "",
  mode: "forward_backward",
  notation: "mathbook",
  seed: "",
  wrt: "",
  learningRate: "",
  check: "",
  precision: "",
  direction: "auto",
  detail: "full",
  focus: "",
  view: "diagram",
};

const CHOICES = {
  mode: ["forward_backward", "forward"],
  notation: ["mathbook", "code"],
  direction: ["auto", "right", "down"],
  detail: ["full", "compact"],
  view: ["diagram", "mermaid", "trace", "walkthrough"],
};

export function readForm(form, view) {
  return { ...DEFAULTS, ...Object.fromEntries(new FormData(form)), view };
}

export function writeForm(form, state) {
  for (const name of Object.keys(DEFAULTS)) {
    const field = form.elements[name];
    if (field.type === "checkbox") field.checked = state[name] === field.value;
    else if (name !== "view") field.value = state[name];
  }
}

/** The state travels in the fragment, which has no length limit and reaches no server's log. */
export function linkTo(state) {
  const changed = Object.entries(state).filter(([name, value]) => value !== DEFAULTS[name]);
  return new URL(`#${new URLSearchParams(changed)}`, location.href).href;
}

/** The state in the page's address, or null if it holds none. */
export function linkedState() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!given.has("expression")) return null;
  const usable = (name) => given.has(name) && (CHOICES[name]?.includes(given.get(name)) ?? true);
  return Object.fromEntries(Object.entries(DEFAULTS).map(([name, usual]) => [name, usable(name) ? given.get(name) : usual]));
}

/** The body of a call to /explain. */
export function requestOf({ expression, inputs, mode, seed, wrt, learningRate, check }) {
  if (mode === "forward") return { expression, inputs, mode };
  const names = wrt.split(/[\s,;]+/).filter(Boolean);
  return {
    expression,
    inputs,
    mode,
    seed: seed.trim() || undefined,
    wrt: names.length > 0 ? names : undefined,
    learningRate: learningRate.trim() ? rateOf(learningRate) : undefined,
    check: check === "true" || undefined,
  };
}

function rateOf(text) {
  const [above, below = "1", ...rest] = text.split("/");
  const rate = Number(above) / Number(below);
  if (Number.isFinite(rate) && above.trim() && rest.length === 0) return rate;
  const mark = { source: "learningRate", line: 1, column: 1, endLine: 1, endColumn: text.length + 1 };
  throw new Problem({ detail: "The learning rate is a number with a decimal point, such as 0.1.", marks: [mark] });
}

/** The options that shape a rendering, for a renderer that takes those named. */
export function optionsOf(state, names) {
  const chosen = names.filter((name) => name in DEFAULTS && state[name].trim() !== DEFAULTS[name]);
  return Object.fromEntries(chosen.map((name) => [name, state[name].trim()]));
}
