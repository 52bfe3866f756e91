// A dense network as one block for each layer.
function sizeLine(quantity, mode) {
  const statistics = statisticsOf(quantity, mode);
  const words = statistics ? `${mode === "value" ? "" : "gradient "}RMS ${figure(statistics.rms, 3)}` : "no gradient";
  return html("span", { class: "hint" }, html("code", {}, shortened(quantity.id, 16)), ` ${words}`);
}

function drawBlocks({ frame, mode, focus, selection, select }) {
  const columns = columnsOf(frame);
  const block = (at, target, pressed, ...content) => html("li", {}, html(
    "button",
    {
      type: "button",
      class: classes({ block: true, faded: focus !== null && focus !== at && focus !== at + 1 }),
      "aria-pressed": pressed,
      "data-key": `block ${at}`,
      onclick: () => select(target),
    },
    content));
  return scrolling("Layers", html(
    "ol",
    { class: "blocks" },
    columns.map((column, at) => block(
      at,
      { column: at },
      selection.column === at,
      html("strong", {}, column.title),
      html("span", {}, at === 0 ? counted(column.units, "feature") : `${counted(column.units, "unit")} · ${column.activation ?? "linear"}`),
      column.weights && raw(column.weights, mode) && heatMap(column.weights, mode),
      [column.weights, column.bias, column.output].map((quantity) => quantity && sizeLine(quantity, mode)),
      column.deadUnits > 0 && html("span", {}, `${column.deadUnits} dead`))),
    block(
      columns.length,
      { id: frame.output },
      selection.id === frame.output,
      html("strong", {}, "Loss"),
      html("span", {}, frame.producers.get(frame.output)?.title),
      html("span", { class: "hint" }, figure(frame.loss)))));
}
