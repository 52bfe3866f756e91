// The lesson on a page of its own. Its address may name a graph: #expression=…&inputs=…
import { mountLesson } from "./lesson.js";

const linked = new URLSearchParams(location.hash.slice(1));
const program = linked.has("expression") ? { expression: linked.get("expression"), inputs: linked.get("inputs") ?? "" } : undefined;
await mountLesson(document.getElementById("lesson"), program);
document.querySelector("[data-onward]")?.removeAttribute("hidden");
