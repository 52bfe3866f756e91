// What the result's place can show. Each view fetches one rendering and returns it as an element.
import { address, call, text } from "../api.js";
import { element, picture, theme } from "../dom.js";
import { optionsOf, requestOf } from "./state.js";
import { block, traceElement } from "./trace.js";

// What the server accepts as a request line, with room to spare.
const LONGEST_ADDRESS = 60_000;
const narrow = matchMedia("(max-width: 44rem)");

export const VIEWS = {
  diagram: {
    title: "Computation graph",
    async load(state, signal) {
      const query = { ...optionsOf(state, ["notation", "precision", "direction", "detail", "focus"]), theme: theme() };
      if (narrow.matches) query.direction ??= "down";
      const svg = picture(await text("/explain/svg", { body: requestOf(state), query, signal }));
      return element("div", { class: "canvas", tabindex: 0, role: "group", "aria-label": "Diagram" }, svg);
    },
  },
  mermaid: { title: "Mermaid source", load: listing("mermaid", ["notation", "precision", "detail", "focus"], (source) => block(source, "Mermaid source")) },
  trace: { title: "Step-by-step trace", load: listing("text", ["notation", "precision"], traceElement) },
  walkthrough: {
    title: "Walkthrough",
    async load(state, signal) {
      // A frame cannot report a problem to its page, so a quick rendering finds any first.
      await call("/explain/text", { body: requestOf(state), query: optionsOf(state, ["precision"]), signal });
      const src = renderingAddress("html", state, ["notation", "precision", "direction"]);
      if (!src) return element("p", { class: "notice" }, "This program is too long for a frame. Download its walkthrough under Export.");
      return element("iframe", { src, title: "Walkthrough", sandbox: "allow-scripts allow-modals", allow: "fullscreen *" });
    },
  },
};

/** A view of text. Its element keeps the text as the server sent it, for the Copy button. */
function listing(renderer, options, arrange) {
  return async (state, signal) => {
    const source = await text(`/explain/${renderer}`, { body: requestOf(state), query: optionsOf(state, options), signal });
    return Object.assign(arrange(source), { source });
  };
}

/** Where a GET gives a rendering of the state, or null if no address could hold it. */
export function renderingAddress(renderer, state, options) {
  const { href } = address(`/explain/${renderer}`, { ...requestOf(state), ...optionsOf(state, options) });
  return href.length <= LONGEST_ADDRESS ? href : null;
}
