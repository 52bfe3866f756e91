// Replaces an entry's plain text with the LaTeX that it carries.

function typeset(entry) {
  const template = entry.querySelector("template");
  template?.remove();
  try {
    if (template) {
      const content = document.importNode(template.content, true);
      for (const math of content.querySelectorAll(".math")) {
        katex.render(`\\displaystyle ${math.textContent}`, math, { strict: false, maxSize: 20 });
        math.classList.add("set");
      }
      return entry.replaceChildren(content);
    }
  } catch (error) {
    // A document may spell an operator in LaTeX that KaTeX lacks. The plain text says the same.
    if (!(error instanceof katex.ParseError)) throw error;
  }
}

/** Sets them all in short spells, so that the page answers meanwhile. */
function typesetGradually(entries, done) {
  let next = 0;
  const spell = () => {
    const deadline = performance.now() + 12;
    while (next < entries.length && performance.now() < deadline) typeset(entries[next++]);
    if (next < entries.length) setTimeout(spell);
    else done();
  };
  setTimeout(spell);
  addEventListener("beforeprint", () => entries.forEach(typeset));
}
