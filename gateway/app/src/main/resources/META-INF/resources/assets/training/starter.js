// A first model for someone's own table, sized to it, for them to edit.
import { json } from "../api.js";

const HIDDEN_UNITS = 8;
const MOST_CLASSES = 26;
const LARGEST_FULL_BATCH = 2000;

/** A run of no steps tells how the engine reads the table. The sine is 0 where a label is a whole number. */
async function measure(table) {
  const { frames } = await json("/train", {
    body: {
      expression: `fraction = sin(${Math.PI} * t)\nw * (mean(sin(X)) + mean(fraction))`,
      datasets: { table },
      inputs: { X: { dataset: "table", field: "features" }, t: { dataset: "table", field: "labels" } },
      parameters: { w: 0 },
      steps: 0,
    },
  });
  const { X, t, fraction } = Object.fromEntries(frames[0].quantities.map((quantity) => [quantity.id, quantity]));
  const { minimum, maximum } = t.valueStatistics;
  const classifies = fraction.valueStatistics.rms < 1e-9 && (minimum === 0 || minimum === 1) && minimum < maximum && maximum < MOST_CLASSES;
  return { rows: X.shape[0], features: X.shape[1], first: minimum, classes: classifies ? maximum - minimum + 1 : 0 };
}

/** The form's fields for a classifier if the labels are a few classes, and else for a regression. */
export async function starterFor(table) {
  const { rows, features, first, classes } = await measure(table);
  const outputs = classes || 1;
  const loss = classes ? `logits = h @ W2 + b2\nloss = cross_entropy(logits, ${first ? "t - 1" : "t"})` : "p = h @ W2 + b2\nloss = mse(p, Y)";
  return {
    expression: `h = tanh(X @ W1 + b1)\n${loss}`,
    data: `X = standardize(table.features)\n${classes ? "t = table.labels" : "Y = standardize(table.targets)"}`,
    weights: `W1 = xavier(${features}, ${HIDDEN_UNITS})\nb1 = zeros(${HIDDEN_UNITS})\nW2 = xavier(${HIDDEN_UNITS}, ${outputs})\nb2 = zeros(${outputs})`,
    optimizer: "adam",
    learningRate: 0.01,
    steps: 500,
    batchSize: rows > LARGEST_FULL_BATCH ? 128 : "",
    every: "",
  };
}
