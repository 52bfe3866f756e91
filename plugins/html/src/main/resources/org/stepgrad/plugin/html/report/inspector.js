// The details of what is selected: a quantity, a layer or a neuron.
const MODES = ["value", "adjoint"];
const MOST_CELLS_AT_ONCE = 200;
const MOST_LINKS = 24;
let allNumbersOpen = false;

function inspect(view) {
  const { frame, selection } = view;
  if ("id" in selection) return inspectQuantity(view, frame.byId.get(selection.id));
  const columns = columnsOf(frame);
  if ("unit" in selection) return inspectNeuron(view, columns);
  return selection.column === 0 ? inspectQuantity(view, columns[0].output) : inspectLayer(view, columns);
}

function links(label, ids, select) {
  const distinct = [...new Set(ids)];
  return distinct.length > 0 && html(
    "p",
    { class: "hint" },
    `${label} `,
    distinct.slice(0, MOST_LINKS).map((id) => nameButton(id, label, select)),
    distinct.length > MOST_LINKS && ` and ${distinct.length - MOST_LINKS} more`);
}

function inspectQuantity({ frame, mode, select }, quantity) {
  const operation = frame.producers.get(quantity.id);
  const users = frame.operations.filter(({ operands }) => operands.includes(quantity.id));
  const rows = Object.entries(STATISTICS).map(([key, label]) => tableRow(label, MODES.map((each) => figure(statisticsOf(quantity, each)?.[key]))));
  return [
    html("div", { class: "head" }, html("h2", {}, quantity.id), html("span", { class: "hint" }, `${operation?.title ?? quantity.role}, shape ${shapeText(quantity)}`)),
    operation && html("p", {}, html("code", {}, `${quantity.id} = ${shortened(operation.formula, 400)}`)),
    links("Depends on", operation?.operands ?? [], select),
    links("Used by", users.map(({ result }) => result), select),
    scrolling("Statistics", table(["Statistic", "Value", "Gradient"], rows)),
    mode === "value" && !quantity.adjointStatistics && html("p", { class: "absent" }, whyAbsent(quantity, "adjoint")),
    rawArray(quantity, mode),
  ];
}

function rawArray(quantity, mode) {
  const heading = html("h3", {}, `${mode === "value" ? "Values" : "Gradient"} of ${quantity.id}`);
  const numbers = raw(quantity, mode);
  if (!numbers) return [heading, html("p", { class: "absent" }, whyAbsent(quantity, mode))];
  if (numbers.length === 1) return [heading, html("p", {}, html("code", {}, String(numbers[0])))];
  if (numbers.length <= MOST_CELLS_AT_ONCE) return [heading, matrix(quantity, numbers)];
  const cells = html("div", {}, allNumbersOpen && matrix(quantity, numbers));
  const ontoggle = ({ target }) => {
    allNumbersOpen = target.open;
    if (allNumbersOpen && !cells.firstChild) put(cells, matrix(quantity, numbers));
  };
  const summary = html("summary", { "data-key": "all numbers" }, `All ${counted(numbers.length, "number")}`);
  return [heading, heatMap(quantity, mode), html("details", { open: allNumbersOpen ? "" : null, ontoggle }, summary, cells)];
}

/** The last axis runs across, and the others down. A vector stands upright. */
function matrix({ shape }, numbers) {
  const [leading, width] = shape.length === 1 ? [shape, 1] : [shape.slice(0, -1), shape.at(-1)];
  const most = largest(numbers);
  const position = (row) => leading.map((length, axis) => Math.floor(row / leading.slice(axis + 1).reduce((a, b) => a * b, 1)) % length).join(", ");
  const rows = range(numbers.length / width).map((row) =>
    tableRow(position(row), range(width).map((column) => tintedCell(numbers[row * width + column], most))));
  return scrolling("Elements", table(["Index", ...(shape.length === 1 ? ["Element"] : range(width).map(String))], rows), "matrix");
}

function inspectLayer({ frame, mode, selection, select }, columns) {
  const column = columns[selection.column];
  const parts = [...new Set([column.weights, column.bias, column.sum, column.output])].filter(Boolean);
  const rows = parts.map((part) => tableRow(nameButton(part.id, "part", select), shapeText(part), MODES.map((each) => figure(statisticsOf(part, each)?.rms))));
  return [
    html("div", { class: "head" }, html("h2", {}, column.title), html("span", { class: "hint" }, `${column.inputs} → ${column.units}, ${column.activation ?? "linear"}`)),
    links("Depends on", [columns[selection.column - 1].output.id], select),
    "deadUnits" in column && html("p", {}, `${column.deadUnits} of ${counted(column.units, "unit")} give 0 for all ${counted(frame.network.rows, "row")}.`),
    scrolling("Parts", table(["Quantity", "Shape", "Value RMS", "Gradient RMS"], rows)),
    rawArray(column.weights, mode),
  ];
}

function inspectNeuron({ frame, row, selection: { column: at, unit } }, columns) {
  const column = columns[at];
  const plain = (number) => html("td", { title: number }, figure(number));
  const pair = (label, quantity) => tableRow(label, MODES.map((mode) => plain(cell(frame, quantity, mode, row, unit))));
  const kind = at === 0 ? "Feature" : column.title === "Logits" ? "Logit" : column.activation ? `Activation (${column.activation})` : "Weighted sum";
  const absences = [...new Set([column.output, column.sum, column.weights, column.bias])]
    .filter(Boolean)
    .flatMap((quantity) => MODES.filter((mode) => !raw(quantity, mode)).map((mode) => `${quantity.id}. ${whyAbsent(quantity, mode)}`));
  return [
    html("div", { class: "head" }, html("h2", {}, unitName(column, unit)), html("span", { class: "hint" }, `${column.title}, unit ${unit}`)),
    scrolling("This row", table([`Batch row ${row}`, "Value", "Gradient"], [column.activation && pair("Weighted sum", column.sum), pair(kind, column.output)])),
    at > 0 && incoming(frame, columns[at - 1], column, row, unit),
    [...new Set(absences)].map((text) => html("p", { class: "absent" }, text)),
  ];
}

function incoming(frame, before, column, row, unit) {
  const most = MODES.map((mode) => largest(raw(column.weights, mode) ?? []));
  const tinted = (numberIn) => MODES.map((mode, which) => tintedCell(numberIn(mode), most[which], mode === "value" ? "forward" : "backward"));
  const rows = range(column.inputs).map((from) =>
    tableRow(shortened(unitName(before, from), 18), figure(cell(frame, before.output, "value", row, from)), tinted((mode) => weight(column, mode, from, unit))));
  const bias = column.bias && tableRow("Bias", "", tinted((mode) => raw(column.bias, mode)?.[unit]));
  return [
    html("h3", {}, "Incoming weights"),
    scrolling("Incoming weights", table(["From", "Its value", "Weight", "Gradient"], [rows, bias])),
    html("p", { class: "hint" }, `The gradients of weights and bias belong to the loss of the whole batch of ${counted(frame.network.rows, "row")}, whichever row is shown.`),
  ];
}
