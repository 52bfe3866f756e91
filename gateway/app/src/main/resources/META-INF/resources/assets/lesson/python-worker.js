// Hosts Pyodide, and hands each request to checks.py.
import { loadPyodide } from "../pyodide/pyodide.mjs";

async function load() {
  // With no JavaScript globals, code pasted from elsewhere has no fetch at hand.
  const [pyodide, checks] = await Promise.all([loadPyodide({ jsglobals: Object.create(null), stdin: () => null }), fetch("checks.py").then((reply) => reply.text())]);
  const scope = pyodide.toPy({ __name__: "checks" });
  pyodide.runPython(checks, { globals: scope });
  return scope.get("run");
}

const loading = load();
// A failure is reported to the request that meets it.
loading.catch(() => {});

onmessage = async ({ data }) => {
  try {
    const run = await loading;
    run(JSON.stringify(data), (message) => postMessage(JSON.parse(message)));
    postMessage({ type: "done" });
  } catch {
    postMessage({ type: "broken" });
  }
};
