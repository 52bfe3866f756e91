// A small dense network as neurons and connections.
const MOST_NEURONS = 64;
const MOST_CONNECTIONS = 256;
const NEURON_WIDTH = 64;

/** Why a frame's network is drawn as blocks, or null if it is drawn as neurons. */
function whyNoNeurons(frame) {
  const columns = columnsOf(frame);
  const neurons = columns.reduce((sum, column) => sum + column.units, 0);
  const connections = columns.slice(1).reduce((sum, column) => sum + column.units * column.inputs, 0);
  if (neurons > MOST_NEURONS || connections > MOST_CONNECTIONS) {
    return `This network has ${counted(neurons, "neuron")} and ${counted(connections, "connection")}; single neurons are drawn up to ${MOST_NEURONS} and ${MOST_CONNECTIONS}.`;
  }
  const missing = columns.flatMap((column) => [column.output, column.weights, column.bias]).find((quantity) => quantity && !raw(quantity, "value"));
  return missing ? `Single neurons need the raw values of ${missing.id}. ${whyAbsent(missing, "value")}` : null;
}

/** What the loss wants for one example, if the frame says. */
function targetText(frame, row) {
  const target = frame.byId.get(frame.network.target);
  const count = target && raw(target, "value") ? target.valueStatistics.count / frame.network.rows : 0;
  if (!Number.isInteger(count) || count < 1 || count > 3) return "";
  const wanted = range(count).map((unit) => cell(frame, target, "value", row, unit));
  return `${target.id} = ${(count === 1 && namesOf(target.id)[wanted[0]]) || wanted.map((number) => figure(number, 3)).join(", ")}`;
}

function moveAmongNeurons(event, columns, { column, unit }, select) {
  const move = own({ ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0], Enter: [0, 0], " ": [0, 0] }, event.key);
  if (!move) return;
  event.preventDefault();
  const next = Math.max(0, Math.min(columns.length - 1, column + move[0]));
  const target = { column: next, unit: Math.max(0, Math.min(columns[next].units - 1, unit + move[1])) };
  select(target, `neuron ${target.column} ${target.unit}`);
}

function drawNeurons({ frame, mode, row, focus, selection, select }, room) {
  const columns = columnsOf(frame);
  const tallest = Math.max(...columns.map((column) => column.units));
  const pitch = Math.max(28, Math.min(56, 330 / tallest));
  const thickness = Math.min(34, pitch - 4);
  const left = columns[0].names.length > 0 ? 128 : 40;
  const labels = columns.at(-1).names.length > 0 ? 55 : 0;
  const width = Math.max(room, left + labels + 50 + 84 * columns.length);
  const body = Math.max(tallest * pitch, 110);
  const x = (column) => left + (column * (width - left - labels - 50)) / columns.length + (column === columns.length ? labels : 0);
  const y = (column, unit) => 42 + body / 2 + (unit - ((columns[column]?.units ?? 1) - 1) / 2) * pitch;
  const chosen = "unit" in selection ? selection : null;
  const link = (column, from, unit, attributes) => {
    const [start, end] = [x(column - 1) + NEURON_WIDTH / 2, x(column) - NEURON_WIDTH / 2];
    return svg("path", { d: `M${start},${y(column - 1, from)}L${end},${y(column, unit)}`, ...attributes });
  };

  // One scale for all the layers, so that a fading gradient looks faint.
  const heaviest = largest(columns.slice(1).map((column) => largest(raw(column.weights, mode) ?? []))) || 1;
  const connections = columns.map((column, at) => at > 0 && range(column.units).map((unit) => range(column.inputs).map((from) => {
    const number = weight(column, mode, from, unit);
    const share = Math.min(1, Math.abs(number) / heaviest) || 0;
    const touches = chosen && (chosen.column === at ? chosen.unit === unit : chosen.column === 0 && at === 1 && chosen.unit === from);
    const faded = chosen ? !touches : focus !== null && focus !== at;
    const kinds = classes({ connection: true, negative: number < 0, none: number === undefined, faded });
    return link(at, from, unit, { class: kinds, "stroke-width": 0.6 + 3.4 * share, "stroke-opacity": 0.3 + 0.6 * share });
  })));

  const neurons = columns.map((column, at) => {
    const most = largest(raw(column.output, mode) ?? []);
    return range(column.units).map((unit) => {
      const number = cell(frame, column.output, mode, row, unit);
      const here = { column: at, unit };
      const pressed = chosen?.column === at && chosen.unit === unit;
      const faded = focus !== null && focus !== at && focus !== at + 1;
      const name = column.names[unit];
      const side = at === 0 ? -1 : 1;
      return [
        svg(
          "g",
          {
            class: classes({ neuron: true, none: number === undefined, faded }),
            style: tint(number, most),
            transform: `translate(${x(at)} ${y(at, unit)})`,
            role: "button",
            tabindex: pressed || (!chosen && at === 0 && unit === 0) ? 0 : -1,
            "aria-pressed": pressed,
            "aria-label": `${column.title}, ${unitName(column, unit)}: ${number === undefined ? "no gradient recorded" : figure(number)}`,
            "data-key": `neuron ${at} ${unit}`,
            onclick: () => select(pressed ? { id: frame.output } : here),
            onkeydown: (event) => moveAmongNeurons(event, columns, here, select),
          },
          svg("rect", { x: -NEURON_WIDTH / 2, y: -thickness / 2, width: NEURON_WIDTH, height: thickness, rx: thickness / 2 }),
          svg("text", { y: 4 }, figure(number, Math.abs(number) >= 0.01 && Math.abs(number) < 1e5 ? 3 : 2))),
        name && svg("text", { class: at === 0 ? "before" : "after", x: x(at) + side * (NEURON_WIDTH / 2 + 6), y: y(at, unit) + 4 }, shortened(name, 14)),
      ];
    });
  });

  const heading = (at, title, detail) => [
    svg("text", { class: "title", x: x(at), y: 15 }, title),
    svg("text", { x: x(at), y: 30 }, shortened(detail, 22)),
  ];
  const end = columns.length;
  const loss = frame.byId.get(frame.output);
  const lossShown = mode === "value" ? frame.loss : loss.adjointStatistics?.mean;
  const selectLoss = () => select({ id: frame.output });
  return scrolling("Neurons", svg(
    "svg",
    { class: "neurons", width, height: body + 48 },
    range(columns[end - 1].units).map((from) => link(end, from, 0, { class: "connection plain" })),
    connections,
    columns.map((column, at) => heading(at, column.title, at === 0 ? column.output.id : `${column.output.id} · ${column.activation ?? "linear"}`)),
    heading(end, "Loss", "whole batch"),
    neurons,
    svg(
      "g",
      {
        class: "neuron",
        transform: `translate(${x(end)} ${y(end, 0)})`,
        role: "button",
        tabindex: 0,
        "aria-label": `Loss: ${figure(lossShown)}`,
        "data-key": "loss",
        onclick: selectLoss,
        onkeydown: (event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          selectLoss();
        },
      },
      svg("rect", { x: -38, y: -18, width: 76, height: 36, rx: 7 }),
      svg("text", { y: 4 }, figure(lossShown, 4))),
    svg("text", { x: x(end), y: y(end, 0) + 34 }, shortened(targetText(frame, row), 20))));
}
