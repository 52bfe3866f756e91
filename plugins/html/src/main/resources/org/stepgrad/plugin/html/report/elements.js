// Builds the page from text and nodes alone, so that no name in a document can become markup.
const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  return put(node, children);
}

function put(node, ...children) {
  node.replaceChildren();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) node.append(child);
  return node;
}

const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");
const shortened = (text, length) => ([...text].length > length ? `${[...text].slice(0, length - 1).join("")}…` : text);

/** A region that scrolls, by keyboard too. Its key lets it keep its place when the page is redrawn. */
const scrolling = (label, content, extra = "") =>
  html("div", { class: `scroll ${extra}`, tabindex: 0, role: "group", "aria-label": label, "data-key": label }, content);

function table(headings, rows) {
  const head = headings.map((heading) => (heading instanceof Node ? heading : html("th", { scope: "col" }, heading)));
  return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, rows));
}

const tableRow = (heading, ...cells) =>
  html("tr", {}, html("th", { scope: "row" }, heading), cells.flat().map((each) => (each instanceof Node ? each : html("td", {}, each))));

/** The style that colours a number by its sign and its share of the largest, lightly enough for text to lie on. */
function tint(number, most) {
  const share = Number.isFinite(number) && most > 0 ? Math.min(1, Math.abs(number) / most) : 0;
  return `--tint: color-mix(in srgb, var(${number < 0 ? "--negative" : "--positive"}) ${Math.round(58 * share)}%, var(--surface))`;
}

const tintedCell = (number, most, pass = "") =>
  html("td", { class: `tinted ${pass}`, style: tint(number, most), title: number }, figure(number));

/** A colour of the style sheet as red, green and blue, for a canvas. */
function channels(property) {
  const probe = document.body.appendChild(html("i", { style: `color: var(${property})` }));
  const found = getComputedStyle(probe).color.match(/[\d.]+/g).slice(0, 3).map(Number);
  probe.remove();
  return found;
}

/** A canvas with one pixel for each result of colour(x, y), which gives red, green, blue and opacity. */
function pixels(width, height, attributes, colour) {
  const canvas = html("canvas", { width, height, ...attributes });
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) image.data.set(colour(x, y), 4 * (y * width + x));
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

function heatMap(quantity, mode) {
  const numbers = raw(quantity, mode);
  const width = quantity.shape.at(-1) ?? 1;
  const most = largest(numbers) || 1;
  const [positive, negative] = ["--positive", "--negative"].map(channels);
  return pixels(width, numbers.length / width, { class: "heat", role: "img", "aria-label": `Heat map of ${quantity.id}` }, (x, y) => {
    const number = numbers[y * width + x];
    return [...(number < 0 ? negative : positive), 255 * (Math.abs(number) / most) ** 0.7];
  });
}

const signKey = () => [html("span", { class: "key" }, "positive"), html("span", { class: "key negative" }, "negative"), ". "];
