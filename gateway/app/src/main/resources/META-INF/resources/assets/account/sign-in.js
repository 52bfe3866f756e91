// The sign-in page.
import { call } from "../api.js";
import { showProblem } from "../problem.js";

// A redirect keeps the fragment, which never reaches the server.
const next = document.getElementById("sign-in").dataset.next + location.hash;
const link = document.getElementById("single-sign-on");
if (link) link.search = new URLSearchParams({ next });

document.getElementById("key-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    await call("/session", { body: { key: event.target.elements.key.value } });
    location.replace(next);
  } catch (problem) {
    showProblem(document.getElementById("key-problem"), problem);
  }
});
