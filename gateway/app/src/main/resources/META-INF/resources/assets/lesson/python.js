// Runs Python in a worker, which is the only way to stop code that never ends. Pyodide is fetched on first use.

/** For one call of the learner's code. A right solution takes well under a millisecond. */
export const SECONDS = 4;

let worker;
let interrupt;

export function warmUp() {
  if (worker) return;
  const started = (worker = new Worker(new URL("python-worker.js", import.meta.url), { type: "module" }));
  started.addEventListener("error", () => worker === started && (interrupt ? interrupt("broken") : discard()));
}

function discard() {
  worker?.terminate();
  worker = undefined;
}

export const stop = () => interrupt?.("stopped");

/**
 * @param request {code, check, graph}
 * @param onstart called once Python has loaded
 * @return {output, error, results, end, trial}; end is "stopped", "timeout" or "broken" if the run was cut short, in that trial
 */
export function runPython(request, onstart) {
  stop();
  warmUp();
  return new Promise((resolve) => {
    const run = { output: "", results: [] };
    let timer;
    const finish = (end) => {
      clearTimeout(timer);
      worker.onmessage = interrupt = null;
      if (end) discard();
      resolve({ ...run, end });
    };
    interrupt = finish;
    worker.onmessage = ({ data }) => {
      if (data.type === "trial") {
        if (timer === undefined) onstart?.();
        clearTimeout(timer);
        timer = setTimeout(() => finish("timeout"), 1000 * SECONDS);
        run.trial = data.trial;
      } else if (data.type === "output") run.output += data.text;
      else if (data.type === "error") run.error = data.text;
      else if (data.type === "result") run.results.push(data);
      else finish(data.type === "broken" ? "broken" : undefined);
    };
    worker.postMessage(request);
  });
}
