// Reads the frames that the page carries. Nothing in these scripts computes a value or a gradient of the model.
const data = JSON.parse(document.getElementById("data").textContent);
const captures = data.frames;
const decoded = new Map();

const STATISTICS = { count: "Elements", minimum: "Minimum", maximum: "Maximum", mean: "Mean", rms: "RMS", zeros: "Zeros" };
const named = (numbers) => numbers && Object.fromEntries(Object.keys(STATISTICS).map((key, index) => [key, numbers[index]]));

for (const frame of captures) {
  // JSON has no NaN or Infinity, so they come as strings.
  frame.loss = Number(frame.loss);
  frame.byId = new Map(frame.quantities.map((quantity) => [quantity.id, quantity]));
  frame.producers = new Map(frame.operations.map((operation) => [operation.result, operation]));
  for (const quantity of frame.quantities) {
    quantity.valueStatistics = named(array(quantity.valueStatistics));
    quantity.adjointStatistics = named(array(quantity.adjointStatistics));
  }
}

function array(index) {
  if (index === undefined) return undefined;
  if (!decoded.has(index)) {
    decoded.set(index, new Float64Array(Uint8Array.from(atob(data.arrays[index]), (byte) => byte.charCodeAt(0)).buffer));
  }
  return decoded.get(index);
}

// A mode is "value" or "adjoint".
const raw = (quantity, mode) => array(quantity[mode]);
const statisticsOf = (quantity, mode) => quantity[`${mode}Statistics`];
const own = (object, key) => (Object.hasOwn(object, key) ? object[key] : undefined);
const namesOf = (id) => own(data.names, id) ?? [];
const range = (length) => Array.from({ length }, (_, index) => index);
const shapeText = ({ shape }) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function whyAbsent(quantity, mode) {
  const code = quantity[`${mode}Omitted`];
  return `${statisticsOf(quantity, mode) ? "Not recorded" : "No gradient"}: ${own(data.omissions, code) ?? code}.`;
}

/** A number for reading. An absent one is a dash, never 0. */
function figure(number, digits = data.precision) {
  if (number === undefined) return "—";
  const size = Math.abs(number);
  const plain = size === 0 || !Number.isFinite(size) || (size >= 1e-3 && size < 1e5);
  const text = plain
    ? String(Number.isInteger(number) ? number : Number(number.toPrecision(digits)))
    : number.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
  return text.replaceAll("-", "−");
}

/** The largest magnitude among finite numbers, to scale colours by. */
const largest = (numbers) => numbers.reduce((most, number) => (Number.isFinite(number) ? Math.max(most, Math.abs(number)) : most), 0);

/** The input and then each layer, as the columns of a picture. */
function columnsOf({ network, byId }) {
  const last = network.layers.length - 1;
  return [
    { title: "Input", units: network.features, output: byId.get(network.input), names: namesOf(network.input) },
    ...network.layers.map((layer, index) => ({
      ...layer,
      title: index < last ? `Layer ${index + 1}` : network.logits ? "Logits" : "Output",
      inputs: index === 0 ? network.features : network.layers[index - 1].units,
      weights: byId.get(layer.weights),
      bias: byId.get(layer.bias),
      sum: byId.get(layer.sum),
      output: byId.get(layer.output),
      names: index === last && namesOf(network.target).length === layer.units ? namesOf(network.target) : [],
    })),
  ];
}

/** One unit's element of a quantity that has one for each example. */
function cell({ network }, quantity, mode, row, unit) {
  const units = quantity.valueStatistics.count / network.rows;
  return raw(quantity, mode)?.[network.examplesInColumns ? unit * network.rows + row : row * units + unit];
}

function weight(column, mode, from, unit) {
  return raw(column.weights, mode)?.[column.unitsInRows ? unit * column.inputs + from : from * column.units + unit];
}

const unitName = (column, unit) => column.names[unit] ?? `${column.output.id}[${unit}]`;
