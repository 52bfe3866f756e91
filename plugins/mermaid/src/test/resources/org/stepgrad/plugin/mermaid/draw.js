// Draws one diagram, and reads back what it shows. A broken diagram is an <svg> too, but has no nodes.
async source => {
  // Some hosts turn htmlLabels off, and a diagram must turn it on again.
  mermaid.initialize({startOnLoad: false, htmlLabels: false, flowchart: {htmlLabels: false}});
  document.body.innerHTML = '';
  document.body.innerHTML = (await mermaid.render('diagram', source)).svg;
  const texts = selector => [...document.querySelectorAll(selector)].map(label => label.innerText).filter(text => text);
  return {
    nodes: texts('g.node span.nodeLabel'),
    edges: texts('span.edgeLabel'),
    markup: [...document.querySelectorAll('foreignObject :not(div, span, p, br, tt)')].map(element => element.tagName),
  };
}
