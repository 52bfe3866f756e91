// An exercise as a file or in a link: {schemaVersion, kind, title, exercise}.
import { Problem } from "../api.js";

export const saved = (title, exercise) => ({ schemaVersion: "1.0", kind: "exercise", title, exercise });

/** Also takes a bare exercise, or any request that holds one. */
export function opened(text) {
  let content;
  try {
    content = JSON.parse(text);
  } catch {
    throw new Problem({ detail: "This is not a whole exercise: it is not JSON, or it was cut short." });
  }
  if (content?.schemaVersion && parseInt(content.schemaVersion) !== 1) {
    throw new Problem({ detail: `This exercise has version ${content.schemaVersion}, and this release reads version 1.` });
  }
  const exercise = content?.exercise ?? content;
  if (typeof exercise?.expression !== "string") throw new Problem({ detail: "This is not an exercise: it has no expression." });
  return { title: String(content.title ?? ""), exercise };
}

/** The exercise travels in the fragment, which reaches no server. */
export const linkTo = (page, title, exercise) =>
  new URL(`${page}#${new URLSearchParams({ exercise: JSON.stringify(saved(title, exercise)) })}`, location.href).href;
