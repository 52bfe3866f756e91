// A link to the page as it stands, and snippets for a course page.
import { copy, element } from "../dom.js";
import { linkTo } from "./state.js";
import { renderingAddress } from "./views.js";

export function openShare(state) {
  const walkthrough = renderingAddress("html", state, ["notation", "precision", "direction"]);
  const diagram = renderingAddress("svg", state, ["notation", "precision", "direction", "detail", "focus"]);
  // An address holds no quote or angle bracket, so only its ampersands need escaping.
  const quoted = (url) => `"${url.replaceAll("&", "&amp;")}"`;
  const snippets = [snippet("Link", "Restores everything on this page.", linkTo(state))];
  if (walkthrough && diagram) {
    const frame = `<iframe src=${quoted(walkthrough)} title="Stepgrad walkthrough" width="100%" height="640" allow="fullscreen *"></iframe>`;
    snippets.push(
      snippet("Embedded walkthrough", "HTML for a course page.", frame),
      snippet("Embedded diagram", "HTML that also works in Markdown.", `<img src=${quoted(diagram)} alt="Computation graph">`),
    );
  } else {
    snippets.push(element("p", { class: "notice" }, "This program is too long to embed by address. Download it under Export."));
  }
  document.getElementById("snippets").replaceChildren(...snippets);
  document.getElementById("share").showModal();
}

function snippet(title, hint, value) {
  const id = `snippet-${title.toLowerCase().replace(" ", "-")}`;
  return element(
    "div",
    { class: "field" },
    element("label", { for: id }, title),
    element(
      "div",
      { class: "row" },
      element("input", { id, value, class: "code", readonly: true, onfocus: ({ target }) => target.select() }),
      element("button", { type: "button", "aria-label": `Copy ${title}`, onclick: () => copy(value, title) }, "Copy"),
    ),
    element("p", { class: "hint" }, hint),
  );
}
