// Every quantity of a frame in a table, with what it is computed from.
const ROWS_AT_ONCE = 150;
let rowsShown = ROWS_AT_ONCE;

const nameButton = (id, place, select) =>
  html("button", { type: "button", class: "name", "data-key": `${place} ${id}`, onclick: () => select({ id }) }, shortened(id, 40));

/** The quantities that the selection stands for. */
function selectedIds({ frame, selection }) {
  if ("id" in selection) return [selection.id];
  const column = columnsOf(frame)[selection.column];
  return [column.weights, column.bias, column.sum, column.output].filter(Boolean).map(({ id }) => id);
}

function drawOperations(view) {
  const { frame, mode, select } = view;
  const chosen = selectedIds(view);
  const needed = new Set(chosen.flatMap((id) => frame.producers.get(id)?.operands ?? []));
  const listed = frame.quantities.filter(({ id }, index) => index < rowsShown || chosen.includes(id));
  const rows = listed.map((quantity) => {
    const operation = frame.producers.get(quantity.id);
    const statistics = statisticsOf(quantity, mode);
    return html(
      "tr",
      { class: classes({ chosen: chosen.includes(quantity.id), needed: needed.has(quantity.id) }), onclick: () => select({ id: quantity.id }) },
      html("th", { scope: "row" }, nameButton(quantity.id, "row", () => {})),
      html("td", { class: "words" }, operation?.title ?? html("span", { class: "hint" }, quantity.role)),
      html("td", { class: "words" }, operation && html("code", {}, shortened(operation.formula, 80))),
      html("td", {}, shapeText(quantity)),
      statistics
        ? ["minimum", "maximum", "mean", "rms"].map((key) => html("td", {}, figure(statistics[key])))
        : html("td", { colspan: 4, class: "absent" }, "no gradient"));
  });
  const showMore = () => {
    rowsShown += ROWS_AT_ONCE;
    select(view.selection);
  };
  const words = (text) => html("th", { scope: "col", class: "words" }, text);
  const listing = table(["Quantity", words("Operation"), words("Computed from"), "Shape", "Min", "Max", "Mean", "RMS"], rows);
  listing.prepend(html("caption", {}, mode === "value" ? "Forward values" : "Gradients"));
  return [
    scrolling("Operation table", listing),
    listed.length < frame.quantities.length &&
      html("button", { type: "button", "data-key": "more", onclick: showMore }, `Show more of the ${frame.quantities.length} quantities`),
  ];
}
