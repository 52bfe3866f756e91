// Readies the trace's entries as the reader comes near them.

const plainTexts = new WeakMap();

/** An entry's title and words, taken before its mathematics is set, since plain text speaks better. */
function plainText(entry) {
  if (!plainTexts.has(entry)) {
    // A far entry arrives as its own markup, with the document's text in it escaped.
    if (entry.firstElementChild?.matches("noscript")) entry.innerHTML = entry.textContent;
    plainTexts.set(entry, {
      title: (entry.querySelector("h2, h3, h4") ?? entry.querySelector(".label"))?.textContent ?? "",
      words: [...entry.children].map((child) => child.textContent).join(" "),
    });
  }
  return plainTexts.get(entry);
}

/** Replaces an entry's plain text with the LaTeX that it carries. */
function typeset(entry) {
  plainText(entry);
  const template = entry.querySelector("template");
  if (!template) return;
  template.remove();
  const content = document.importNode(template.content, true);
  try {
    for (const math of content.querySelectorAll(".math")) {
      katex.render(`\\displaystyle ${math.textContent}`, math, { strict: false, maxSize: 20 });
      math.classList.add("set");
    }
    entry.replaceChildren(content);
  } catch (error) {
    // A document may spell an operator in LaTeX that KaTeX lacks. The plain text says the same.
    if (!(error instanceof katex.ParseError)) throw error;
  }
}

let nextSpell;

/** Sets entries in short spells, so that the page answers meanwhile. A later call takes over. */
function typesetGradually(entries, done) {
  clearTimeout(nextSpell);
  nextSpell = setTimeout(() => {
    const deadline = performance.now() + 12;
    while (entries.length > 0 && performance.now() < deadline) typeset(entries.shift());
    if (entries.length > 0) typesetGradually(entries, done);
    else done();
  });
}

/** Shrinks mathematics that can neither fit its line nor break, as far as it stays legible. */
function fitWidth(entry) {
  for (const math of entry.querySelectorAll(".statement > .math")) {
    math.style.zoom = "";
    const share = math.closest(".line").clientWidth / math.scrollWidth;
    if (share < 1) math.style.zoom = Math.max(0.6, 0.98 * share);
  }
}
