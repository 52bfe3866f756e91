// For parts that are mounted in a page of another's making, such as an LMS's frame.
import { element } from "../dom.js";

/** Adds the style sheets that the page lacks, by their paths under /assets, and waits for them. */
export function styled(...paths) {
  const lacking = paths.map((path) => `/assets/${path}`).filter((href) => !document.querySelector(`link[href="${href}"]`));
  return Promise.all(lacking.map((href) => new Promise((done) => document.head.append(element("link", { rel: "stylesheet", href, onload: done, onerror: done })))));
}
