// Copy and download, in every format that the server lists.
import { call, json } from "../api.js";
import { copy, download, element } from "../dom.js";
import { clearProblem, showProblem } from "../problem.js";
import { optionsOf, requestOf } from "./state.js";

// Browsers give up on a canvas with a longer side.
const LONGEST_PNG_SIDE = 8192;

const dialog = document.getElementById("export");
const problem = document.getElementById("export-problem");

export function openExport(state) {
  dialog.showModal();
  return reporting(async () => {
    const renderers = (await json("/renderers")).filter(({ kinds }) => kinds.includes("computation"));
    const formats = renderers.map(({ id, options, ...format }) => {
      const names = options.map(({ name }) => name);
      // A copy is pasted into a document of the reader's own, while a file has to stand alone.
      const queryFor = (file) => ({ ...optionsOf(state, names), standalone: file && names.includes("standalone") ? true : null });
      return { ...format, id, fetch: async (file) => (await call(`/explain/${id}`, { body: requestOf(state), query: queryFor(file) })).blob() };
    });
    const svg = formats.find(({ id }) => id === "svg");
    if (svg) formats.push({ title: "PNG diagram", fileExtension: "png", mediaType: "image/png", fetch: () => svg.fetch().then(asPng) });
    const fetchDocument = async () => (await call("/explain", { body: requestOf(state) })).blob();
    formats.push({ title: "Step document", fileExtension: "json", mediaType: "application/json", fetch: fetchDocument });
    document.getElementById("formats").replaceChildren(...formats.map(row));
  });
}

function row({ title, fileExtension, mediaType, fetch }) {
  const button = (verb, action) =>
    element("button", { type: "button", "aria-label": `${verb} ${title}`, onclick: () => reporting(action) }, verb);
  return element(
    "li",
    {},
    element("span", {}, title, " ", element("code", {}, `.${fileExtension}`)),
    /^text\/|json$|xml$|tex$/.test(mediaType) && button("Copy", () => copy(fetch().then((blob) => blob.text()), title)),
    button("Download", async () => download(await fetch(true), `stepgrad.${fileExtension}`)),
  );
}

async function reporting(action) {
  clearProblem(problem);
  try {
    await action();
  } catch (error) {
    showProblem(problem, error);
  }
}

/** For slide programs that take no SVG: twice the size, so that it stays sharp. */
async function asPng(svg) {
  const image = element("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(2, LONGEST_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
