// Paints the engine's grid of predictions, blended between its points, under the examples of the batch.
const MARKS = ["M-4,0a4,4 0 1 0 8,0a4,4 0 1 0-8,0", "M-3.6,-3.6h7.2v7.2h-7.2z", "M0,-4.8 4.6,3.6h-9.2z", "M0,-5 5,0 0,5 -5,0z"];
const mark = (kind, attributes = {}) => svg("path", { d: MARKS[kind % MARKS.length], ...attributes });

/** Gives each output at a place between the grid's points; u and v run from 0 to 1. */
function blender(boundary) {
  const grid = array(boundary.outputs);
  const [lines, columns, outputs] = boundary.shape;
  const blended = new Float64Array(outputs);
  return (u, v) => {
    const column = Math.min(columns - 2, Math.floor(u * (columns - 1)));
    const line = Math.min(lines - 2, Math.floor(v * (lines - 1)));
    const across = u * (columns - 1) - column;
    const up = v * (lines - 1) - line;
    const along = (at) => (1 - across) * grid[at] + across * grid[at + outputs];
    for (let output = 0; output < outputs; output++) {
      const at = (line * columns + column) * outputs + output;
      blended[output] = (1 - up) * along(at) + up * along(at + columns * outputs);
    }
    return blended;
  };
}

function drawBoundary({ frame, row }) {
  const place = $("boundary-chart");
  const { boundary } = frame;
  if (!boundary) {
    put($("boundary-legend"));
    return put(place, html("p", { class: "absent" }, "Not recorded for this frame."));
  }
  const { clientWidth: width, clientHeight: height } = place;
  if (width < NARROWEST) return put(place);
  const [left, right, bottom, top] = boundary.extent;
  const x = linearScale(left, right, INSET.left, width - INSET.right, width / 80);
  const y = linearScale(bottom, top, height - INSET.bottom, INSET.top, 5);
  const targets = array(boundary.targets);
  const outputs = boundary.shape[2];
  const [low, high] = [Math.min, Math.max].map((extreme) => targets.reduce((a, b) => extreme(a, b)));
  const middle = boundary.threshold ?? (low + high) / 2;
  const reach = Math.max(high - middle, middle - low) || 1;
  const kindOf = (target) => (outputs > 1 ? Math.max(0, Math.round(target)) || 0 : target > middle ? 1 : 0);
  const classifies = outputs > 1 || "threshold" in boundary;
  $("boundary-title").textContent = classifies ? "Decision boundary" : "Prediction over the plane";

  const across = Math.max(1, width - INSET.left - INSET.right);
  const down = Math.max(1, height - INSET.top - INSET.bottom);
  const blend = blender(boundary);
  const colours = range(MOST_SERIES).map((index) => channels(`--series-${index}`));
  const edge = [...channels("--text"), 150];
  const above = [];
  const picture = pixels(across, down, { style: `left: ${INSET.left}px; top: ${INSET.top}px`, "aria-hidden": true }, (column, line) => {
    const predicted = blend(column / across, 1 - line / down);
    const kind = outputs > 1 ? predicted.indexOf(Math.max(...predicted)) : predicted[0] > middle ? 1 : 0;
    const changes = (column > 0 && above[column - 1] !== kind) || (line > 0 && above[column] !== kind);
    above[column] = kind;
    if (kind < 0 || Number.isNaN(predicted[0])) return [0, 0, 0, 0];
    const strength = outputs > 1 ? 0.6 : Math.min(1, Math.abs(predicted[0] - middle) / reach);
    return changes && classifies ? edge : [...colours[kind % MOST_SERIES], 100 * strength];
  });

  const points = array(boundary.points);
  const at = (index) => `translate(${x.place(points[2 * index])} ${y.place(points[2 * index + 1])})`;
  const size = targets.length > 20 ? 0.8 : 1.4;
  put(place, picture, svg(
    "svg",
    { width, height, role: "img", "aria-label": `The model's predictions at step ${frame.step}, and ${counted(targets.length, "example")}` },
    axes(x, y, width, height).flat(2).filter((node) => node.tagName === "text"),
    range(targets.length).map((index) =>
      mark(kindOf(targets[index]), { class: "example", style: seriesColour(kindOf(targets[index])), transform: `${at(index)} scale(${size})` })),
    row < targets.length && !$("row-picker").hidden && svg("circle", { class: "example current", r: 7.5 * size, transform: at(row) })));

  const names = namesOf(boundary.target);
  const side = (kind) => (classifies && low < high ? `${boundary.target} = ${figure(kind ? high : low)}` : `${kind ? "above" : "below"} ${figure(middle)}`);
  const [first = `${boundary.input}[:, 0]`, second = `${boundary.input}[:, 1]`] = namesOf(boundary.input);
  put(
    $("boundary-legend"),
    range(Math.min(MOST_SERIES, Math.max(2, outputs))).map((kind) =>
      legendItem(kind, (classifies && names[kind]) || (outputs > 1 ? `class ${kind}` : side(kind)), null, mark(kind))),
    html("li", {}, `Across: ${first}. Up: ${second}.`));
}
