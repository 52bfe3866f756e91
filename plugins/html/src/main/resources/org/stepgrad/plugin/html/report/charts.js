// The charts over the captured steps.
const INSET = { left: 46, right: 12, top: 8, bottom: 22 };
// A hidden or collapsed frame has no room to draw in.
const NARROWEST = 100;
const MOST_SERIES = 10;
const seriesColour = (index) => `color: var(--series-${index % MOST_SERIES})`;

/** Round numbers between two others, about as many as wanted. */
function roundTicks(low, high, wanted, least = 0) {
  const rough = high / wanted - low / wanted;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(least, power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10));
  const first = Math.ceil(low / step);
  return range(Math.min(20, Math.floor(high / step) - first + 1) || 0).map((index) => (first + index) * step);
}

/** Places numbers between two pixels. Halving first keeps the widest range of doubles from overflowing. */
function linearScale(low, high, from, to, wanted, least) {
  const top = high > low ? high : low + (Math.abs(low) || 1);
  const place = (number) => from + (to - from) * ((number / 2 - low / 2) / (top / 2 - low / 2));
  return { place, ticks: roundTicks(low, top, wanted, least) };
}

/** Zero has no logarithm, so it gets a line of its own at the foot. */
function logScale(numbers, from, to) {
  const powers = numbers.filter((number) => number > 0).map(Math.log10);
  const low = Math.floor(Math.min(...powers, 308));
  const high = Math.max(low + 1, Math.ceil(Math.max(...powers, -324)));
  const zero = powers.length < numbers.length;
  const { place, ticks } = linearScale(low, high, zero ? from - 22 : from, to, 5, 1);
  return {
    place: (number) => (number > 0 ? place(Math.log10(number)) : from),
    ticks: [...(zero ? [0] : []), ...(powers.length > 0 ? ticks.map((power) => Number(`1e${power}`)) : [])],
  };
}

function axes(x, y, width, height, stepText = (tick) => figure(tick, 3)) {
  return [
    y.ticks.filter(Number.isFinite).map((tick) => [
      svg("line", { class: "rule", x1: INSET.left, x2: width - INSET.right, y1: y.place(tick), y2: y.place(tick) }),
      svg("text", { x: INSET.left - 6, y: y.place(tick) + 4, "text-anchor": "end" }, figure(tick, 3)),
    ]),
    x.ticks.map((tick) => svg("text", { x: x.place(tick), y: height - 5, "text-anchor": "middle" }, stepText(tick))),
  ];
}

/**
 * Draws series that have a number, or none, for each capture. A click picks the nearest point.
 *
 * @param scale "linear", "log" or "count"
 */
function drawChart(place, series, scale, label, { index, goTo }) {
  const { clientWidth: width, clientHeight: height } = place;
  if (width < NARROWEST) return put(place);
  const numbers = series.flat().filter(Number.isFinite);
  if (numbers.length === 0) return put(place, html("p", { class: "absent" }, "No capture holds these numbers."));
  const foot = height - INSET.bottom;
  const x = linearScale(captures[0].step, captures.at(-1).step, INSET.left + 4, width - INSET.right - 4, width / 90, 1);
  const y = scale === "log"
    ? logScale(numbers, foot, INSET.top)
    : linearScale(Math.min(0, ...numbers), Math.max(scale === "count" ? 4 : 0, ...numbers), foot, INSET.top, 5, scale === "count" ? 1 : 0);
  const points = series.map((each) =>
    each.map((number, at) => Number.isFinite(number) && { at, number, x: x.place(captures[at].step), y: y.place(number) }));
  const onclick = (event) => {
    const { left, top } = place.getBoundingClientRect();
    const distance = (point) => Math.hypot(point.x + left - event.clientX, (point.y + top - event.clientY) / 2);
    goTo(points.flat().filter(Boolean).reduce((best, point) => (distance(point) < distance(best) ? point : best)).at);
  };
  const radius = captures.length > 100 ? 1.3 : series.length > 1 ? 2 : 3;
  const dot = (point, current) => point && svg(
    "circle",
    { class: classes({ point: true, current }), cx: point.x, cy: point.y, r: current ? 5.5 : radius },
    svg("title", {}, `Step ${captures[point.at].step}: ${point.number}`));
  const lines = points.map((line, which) => svg(
    "g",
    { style: seriesColour(which) },
    svg("path", { class: "guide", d: line.map((point, at) => (point ? `${line[at - 1] ? "L" : "M"}${point.x},${point.y}` : "")).join("") }),
    line.map((point) => dot(point, false)),
    dot(line[index], true)));
  const cursor = x.place(captures[index].step);
  const stepText = (step) => step.toLocaleString("en", step >= 1e5 ? { notation: "compact", maximumSignificantDigits: 4 } : {});
  put(place, svg(
    "svg",
    { width, height, class: "selectable", role: "img", "aria-label": label, onclick },
    axes(x, y, width, height, stepText),
    svg("line", { class: "cursor", x1: cursor, x2: cursor, y1: INSET.top, y2: foot }),
    lines));
}

function legendItem(index, name, text, mark = svg("circle", { r: 4.5 })) {
  const key = svg("svg", { width: 11, height: 11, viewBox: "-5.5 -5.5 11 11", class: "point", style: seriesColour(index), "aria-hidden": true }, mark);
  return html("li", {}, key, html("b", {}, shortened(name, 24)), text && ` ${text}`);
}

/** The different names that the captures give, thinned evenly so that the first and the last stay. */
function followed(namesIn) {
  const all = [...new Set(captures.flatMap(namesIn))];
  const count = Math.min(all.length, MOST_SERIES);
  return { all, shown: range(count).map((index) => all[Math.round((index * (all.length - 1)) / Math.max(1, count - 1))]) };
}

const layersIn = (frame) => frame.network?.layers ?? [];
const TRAINED = followed((frame) =>
  frame.network ? layersIn(frame).map((layer) => layer.weights) : frame.quantities.filter(({ role }) => role === "parameter").map(({ id }) => id));
const RECTIFIED = followed((frame) => layersIn(frame).filter((layer) => "deadUnits" in layer).map((layer) => layer.output));

function drawHistory(view) {
  const { index } = view;
  const scale = $("logarithmic").checked ? "log" : "linear";
  drawChart($("loss-chart"), [captures.map((frame) => frame.loss)], scale, "Loss at each captured step", view);

  const sizes = TRAINED.shown.map((id) => captures.map((frame) => frame.byId.get(id)?.adjointStatistics?.rms));
  drawChart($("gradient-chart"), sizes, "log", "Gradient size at each captured step", view);
  put(
    $("gradient-legend"),
    TRAINED.shown.map((id, which) => legendItem(which, id, sizes[which][index] === undefined ? "no gradient" : figure(sizes[which][index], 3))),
    TRAINED.all.length > MOST_SERIES && html("li", {}, `${MOST_SERIES} of ${TRAINED.all.length} are drawn`));

  if (RECTIFIED.all.length === 0) return;
  const layers = RECTIFIED.shown.map((id) => captures.map((frame) => layersIn(frame).find((layer) => layer.output === id)));
  drawChart($("dead-chart"), layers.map((each) => each.map((layer) => layer?.deadUnits)), "count", "Dead units at each captured step", view);
  put($("dead-legend"), RECTIFIED.shown.map((id, which) => {
    const layer = layers[which][index];
    return legendItem(which, id, layer?.deadUnits === undefined ? "not in this frame" : `${layer.deadUnits} of ${counted(layer.units, "unit")} dead`);
  }));
}
