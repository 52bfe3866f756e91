// The controls, and the state that they change. Every change redraws the page from the state.
const MOST_FOCUSES = 500;
const state = { index: 0, mode: "value", row: 0, focus: "", selection: {} };

/** What can be focused on: a network's layers by column, or else the operations by result. */
function focusesOf(frame) {
  if (!frame.network) {
    return frame.operations.slice(0, MOST_FOCUSES).map(({ result, title }) => ({ key: `of ${result}`, label: `${result}: ${title}`, selection: { id: result } }));
  }
  const columns = columnsOf(frame);
  return [
    ...columns.slice(1).map((column, before) => ({
      key: `layer ${before + 1}`,
      label: `${column.title}: ${columns[before].output.id} → ${column.output.id}`,
      column: before + 1,
      selection: { column: before + 1 },
    })),
    { key: "loss", label: `Loss: ${columns.at(-1).output.id} → ${frame.output}`, column: columns.length, selection: { id: frame.output } },
  ];
}

/** Frames may have different graphs, so a selection can lapse. */
function selectionIn(frame, asNeurons) {
  const { id, column, unit } = state.selection;
  const units = frame.network && columnsOf(frame)[column]?.units;
  if (unit !== undefined ? asNeurons && unit < units : units || frame.byId.has(id)) return state.selection;
  return frame.network ? { column: 1 } : { id: frame.output };
}

function change(changes, focusKey) {
  Object.assign(state, changes);
  const keyed = () => [...document.querySelectorAll("[data-key]")];
  const focused = focusKey ?? document.activeElement?.dataset?.key;
  const scrolled = new Map(keyed().filter((node) => node.matches(".scroll")).map((node) => [node.dataset.key, [node.scrollLeft, node.scrollTop]]));
  draw();
  for (const node of keyed()) if (scrolled.has(node.dataset.key)) node.scrollTo(...scrolled.get(node.dataset.key));
  if (focused) (keyed().find((node) => node.dataset.key === focused) ?? $("inspector")).focus({ preventScroll: !focusKey });
}

const goTo = (index) => change({ index: Math.max(0, Math.min(captures.length - 1, index)) });
const select = (selection, focusKey) => change({ selection }, focusKey);

function draw() {
  const frame = captures[state.index];
  const whyBlocks = frame.network && whyNoNeurons(frame);
  const asNeurons = whyBlocks === null;
  const focuses = focusesOf(frame);
  const focus = focuses.find(({ key }) => key === state.focus);
  const rows = frame.network?.rows ?? 1;
  const row = Math.min(state.row, rows - 1);
  const view = { ...state, frame, row, focus: focus?.column ?? null, selection: selectionIn(frame, asNeurons), goTo, select };

  document.body.classList.toggle("backward", state.mode === "adjoint");
  drawPosition(frame);
  $("row-picker").hidden = !asNeurons;
  $("row").max = rows - 1;
  if (document.activeElement !== $("row")) $("row").value = row;
  $("row-count").textContent = `of 0–${rows - 1}`;
  const choices = [{ key: "", label: frame.network ? "All layers" : "All operations" }, ...focuses];
  // Replacing the options would close a list that is open.
  if ($("focus").textContent !== choices.map(({ label }) => shortened(label, 60)).join("")) {
    put($("focus"), choices.map(({ key, label }) => html("option", { value: key }, shortened(label, 60))));
  }
  $("focus").value = focus?.key ?? "";

  $("model-title").textContent = frame.network ? "Network" : "Operations";
  $("operations-card").hidden = !frame.network;
  put($("operations"), frame.network && drawOperations(view));
  put($("model"), asNeurons ? drawNeurons(view, $("model").clientWidth) : frame.network ? drawBlocks(view) : drawOperations(view));
  put($("model-hint"), hintFor(view, asNeurons, whyBlocks));
  put($("inspector"), inspect(view));
  drawHistory(view);
  if (!$("boundary").hidden) drawBoundary(view);
  if (parent !== window) parent.postMessage({ stepgradStep: frame.step }, "*");
}

function drawPosition(frame) {
  const { index } = state;
  const batches = data.run?.batches;
  const step = `Step ${frame.step.toLocaleString("en")}`;
  const epoch = batches ? `epoch ${Math.floor(frame.step / batches.perEpoch) + 1}, batch ` : "";
  put($("position"), html("strong", {}, step), ` ${epoch}loss `, html("code", {}, String(frame.loss)));
  const spoken = `${step}, loss ${figure(frame.loss)}, capture ${index + 1} of ${captures.length}`;
  $("slider").value = index;
  $("slider").setAttribute("aria-valuetext", spoken);
  fill($("loss-chart"), { "aria-valuemin": 0, "aria-valuemax": captures.length - 1, "aria-valuenow": index, "aria-valuetext": spoken }, []);
  $("previous").setAttribute("aria-disabled", index === 0);
  $("next").setAttribute("aria-disabled", index === captures.length - 1);
}

function hintFor({ frame, mode, row }, asNeurons, whyBlocks) {
  if (!frame.network) return "These operations are not a chain of dense layers. Select a row to see its details; what it depends on is shaded.";
  if (!asNeurons) return whyBlocks;
  return [
    signKey(),
    mode === "value"
      ? `Cells hold the values of batch row ${row}, and lines the weights.`
      : `Cells hold the derivatives of the loss for batch row ${row}, and lines the weights' gradients for the whole batch. A dash is no number, not 0.`,
    " Select a neuron by click or with the arrow keys.",
  ];
}

function drawFigures() {
  const stepButton = (frame, index) => html("button", { type: "button", class: "name", onclick: () => goTo(index) }, String(frame.step));
  put($("figures-table"), table(["Step", "Loss"], captures.map((frame, index) => tableRow(stepButton(frame, index), String(frame.loss)))));
}

function listen() {
  $("previous").onclick = () => goTo(state.index - 1);
  $("next").onclick = () => goTo(state.index + 1);
  $("slider").oninput = () => goTo($("slider").valueAsNumber);
  $("logarithmic").onchange = () => change({});
  $("loss-chart").onkeydown = (event) => {
    const move = own({ ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity }, event.key);
    if (!move) return;
    event.preventDefault();
    goTo(state.index + move);
  };
  for (const radio of document.getElementsByName("mode")) radio.onchange = () => change({ mode: radio.value });
  $("row").oninput = () => change({ row: Math.max(0, Math.floor($("row").valueAsNumber) || 0) });
  $("row").onblur = () => ($("row").value = Math.min(state.row, $("row").max));
  $("focus").onchange = () => {
    const focus = focusesOf(captures[state.index]).find(({ key }) => key === $("focus").value);
    change({ focus: $("focus").value, selection: focus?.selection ?? {} });
  };
  addEventListener("resize", () => change({}));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => change({}));
  // A page that frames the report may pass on its theme.
  addEventListener("message", ({ source, data: message }) => {
    if (source !== parent || !["light", "dark"].includes(message?.stepgradTheme)) return;
    document.documentElement.dataset.theme = message.stepgradTheme;
    change({});
  });
}

if (captures.length > 0) {
  const losses = captures.map(({ loss }) => loss).filter(Number.isFinite);
  const least = Math.min(...losses);
  $("logarithmic").disabled = least < 0;
  $("logarithmic").checked = least > 0 && Math.max(...losses) / least > 100;
  $("slider").max = captures.length - 1;
  $("dead").hidden = RECTIFIED.all.length === 0;
  $("boundary").hidden = !captures.some((frame) => frame.boundary);
  $("inspector").tabIndex = -1;
  if (!captures.some((frame) => frame.network)) $("gradient-title").textContent = "Gradient size by parameter";
  document.getElementsByName("mode")[0].checked = true;
  $("report").hidden = false;
  listen();
  drawFigures();
  draw();
}
