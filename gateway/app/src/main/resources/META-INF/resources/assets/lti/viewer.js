// Shows a rendering in a sandbox. It is handed over as text, since a frame's own request could not carry the session's token.
import { element } from "../dom.js";

export function viewer(html, title) {
  const frame = element("iframe", { class: "viewer", src: "/training/report", title, sandbox: "allow-scripts allow-modals", allow: "fullscreen *" });
  frame.addEventListener("load", () => frame.contentWindow.postMessage({ stepgradReport: html }, "*"), { once: true });
  return frame;
}
