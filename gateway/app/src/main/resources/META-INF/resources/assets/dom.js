// Builds pages from text and nodes alone, so that nothing a user typed can become markup.

/** An element. An attribute such as onclick is a listener; one that is null or false is left out, as is such a child. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child != null && child !== false));
  return node;
}

/** The svg renderer's reply as an element. */
export function picture(source) {
  return document.adoptNode(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
}

/** "light" or "dark". The window gets a themechange event when it changes. */
export const theme = () => document.documentElement.dataset.theme;

let toastTimer;

/** Shows a passing message, which screen readers speak. */
export function announce(message) {
  const toast = document.getElementById("toast");
  // Everything outside an open dialog is dimmed and silent.
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.replaceChildren(), 4000);
}

/** Copies text, or a promise of it: Safari allows a copy only while the click is still being handled. */
export async function copy(text, what) {
  if (!navigator.clipboard) return announce("Browsers copy only from https pages. Select the text or download it.");
  const blob = Promise.resolve(text).then((content) => new Blob([content], { type: "text/plain" }));
  const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]).then(() => true, () => false);
  await blob;
  announce((await written) ? `${what} copied.` : "The browser did not allow the copy.");
}

export function download(blob, name) {
  const url = URL.createObjectURL(blob);
  element("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
