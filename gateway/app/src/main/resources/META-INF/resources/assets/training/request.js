// Between the form's texts and a train request. The form has short spellings for what a request writes as objects.
import { Problem } from "../api.js";

/** Labels by file name, in /assets/training/examples. */
export const EXAMPLES = { xor: "XOR", iris: "Iris", petals: "Decision boundary", digits: "Digits", vanishing: "Vanishing gradients", decay: "Curve fitting" };

const DRAWN = /^(xavier|glorot|he|kaiming|normal|uniform|zeros|ones)\s*\(([\d\s,]*)\)$/i;
const FIELD = /^([\p{L}_][\p{L}\d_-]*)\.(features|labels|targets)(?:\s*\[(.*)\])?$/u;
const STANDARDIZED = /^standardi[sz]e\s*\((.*)\)$/;
// A name and its equals sign, at the start of a line or after a separator. In seed=1 the name is an argument's.
const ENTRY = /(?:^|[\n;,])\s*(?!(?:seed|dtype|requires_grad)\s*=)([\p{L}_][^\s=,;()[\]{}"]*)\s*=/u;

const list = (text) => text.split(",").map((item) => item.trim().replace(/^(["'])(.*)\1$/, "$2")).filter(Boolean);

function refuse(field, detail) {
  throw new Problem({ detail, marks: [{ source: field, line: 1, column: 1, endLine: 1, endColumn: 1 }] });
}

/** Lines of name = value. A value that has no short spelling goes to the engine as it was typed. */
function entries(field, text, read) {
  const [before, ...parts] = text.replace(/^\s*#.*$/gm, "").split(ENTRY);
  if (before.trim()) refuse(field, "Write one name and its value on each line, as in w = 0.5.");
  const found = new Map();
  for (let at = 0; at < parts.length; at += 2) {
    const value = parts[at + 1].trim().replace(/[,;]$/, "");
    if (found.has(parts[at])) refuse(field, `${parts[at]} is given twice.`);
    found.set(parts[at], read(value) ?? parsed(value));
  }
  return Object.fromEntries(found);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function readDrawn(text) {
  const [, init, lengths] = DRAWN.exec(text) ?? [];
  return init && { shape: lengths.split(/[\s,]+/).filter(Boolean).map(Number), init };
}

function readField(text) {
  const [, inner] = STANDARDIZED.exec(text) ?? [];
  const [, dataset, field, columns] = FIELD.exec(inner?.trim() ?? text) ?? [];
  return dataset && { dataset, field, columns: columns && list(columns), standardize: inner ? true : undefined };
}

function spelled(value) {
  if (value.shape) return `${value.init}(${value.shape.join(", ")})`;
  if (!value.dataset) return JSON.stringify(value).replaceAll(",", ", ");
  const field = `${value.dataset}.${value.field}${value.columns ? `[${value.columns.join(", ")}]` : ""}`;
  return value.standardize ? `standardize(${field})` : field;
}

const lines = (values) => Object.entries(values).map(([name, value]) => `${name} = ${spelled(value)}`).join("\n");

/** The form's fields for one of the examples. */
export function fieldsOf({ title, expression, inputs, parameters, optimizer, steps, batchSize, capture, randomSeed }) {
  const { name, learningRate, momentum } = optimizer;
  const settings = { optimizer: name, learningRate, momentum, steps, batchSize, every: capture?.every, randomSeed };
  return { title, expression, data: lines(inputs), weights: lines(parameters), ...settings };
}

function numberIn(form, name, whole) {
  const field = form.elements[name];
  const text = field.disabled ? "" : field.value.trim();
  if (!text && name !== "steps") return undefined;
  const number = whole ? Number(text.replace(/[,.\s_](?=\d{3}(?!\d))/g, "")) : Number(text);
  if (text && (whole ? Number.isSafeInteger(number) : Number.isFinite(number))) return number;
  return refuse(name, `${field.labels[0].textContent} takes ${whole ? "a whole number" : "a number with a decimal point, such as 0.1"}.`);
}

export async function tableIn(form) {
  const { file, label, features, header, decimal } = form.elements;
  if (file.files.length === 0) refuse("file", "The inputs use table, so choose a CSV file under Your own data.");
  const bytes = await file.files[0].arrayBuffer().catch(() => refuse("file", "The file has changed or gone. Choose it again."));
  let csv;
  try {
    csv = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    refuse("file", 'The file is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".');
  }
  return { csv, label: label.value.trim() || undefined, features: list(features.value), header: parsed(header.value || "null"), decimal: decimal.value || undefined };
}

export async function requestOf(form) {
  const { title, expression, data, weights, optimizer, values } = form.elements;
  const inputs = entries("data", data.value, readField);
  const usesTable = Object.values(inputs).some((value) => value?.dataset === "table");
  if (!usesTable && form.elements.file?.files.length > 0) {
    refuse("data", "A CSV file is chosen, but no input reads it. Write X = table.features and t = table.labels, or choose an example.");
  }
  return {
    title: title.value || undefined,
    expression: expression.value,
    datasets: usesTable ? { table: await tableIn(form) } : undefined,
    inputs,
    parameters: entries("weights", weights.value, readDrawn),
    optimizer: { name: optimizer.value, learningRate: numberIn(form, "learningRate"), momentum: numberIn(form, "momentum") },
    steps: numberIn(form, "steps", true),
    batchSize: numberIn(form, "batchSize", true),
    capture: { every: numberIn(form, "every", true) },
    randomSeed: numberIn(form, "randomSeed", true),
    values: values.checked,
  };
}
