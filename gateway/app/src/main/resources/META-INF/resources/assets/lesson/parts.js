// What the lesson's parts share.
import { Problem } from "../api.js";
import { element } from "../dom.js";

/** The text of a file beside this one. */
export async function asset(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => null);
  if (!response?.ok) throw new Problem({ detail: "The lesson did not load. Check the connection and reload the page." });
  return response.text();
}

export const notice = (tone, ...content) => element("p", { class: `notice ${tone}` }, ...content);

/** Replaces a section's status; with no content, empties it. */
export function say(section, tone, ...content) {
  section.querySelector("[data-status]").replaceChildren(...(content.length > 0 ? [notice(tone, ...content)] : []));
}
