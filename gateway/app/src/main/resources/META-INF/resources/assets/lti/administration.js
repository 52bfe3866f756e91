// The LMS page: invitations, and registrations to add, change and remove.
import { signedIn } from "../account/visitor.js";
import { call, json } from "../api.js";
import { announce, copy, element } from "../dom.js";
import { attempt } from "./frame.js";

const URLS = ["authorizationUrl", "tokenUrl", "keySetUrl"];
const LISTS = ["deployments", "frameOrigins"];

const $ = (id) => document.getElementById(id);
const form = $("editor").querySelector("form");
let edited;

/** The three URLs of hosted Canvas, or else of a Moodle at this address. */
function usualUrls(issuer) {
  const [canvas, environment] = /^https:\/\/canvas\.((?:beta|test)\.)?instructure\.com\/?$/.exec(issuer) ?? [];
  return canvas
    ? ["api/lti/authorize_redirect", "login/oauth2/token", "api/lti/security/jwks"].map((path) => `https://sso.${environment ?? ""}canvaslms.com/${path}`)
    : ["auth", "token", "certs"].map((name) => `${issuer.replace(/\/$/, "")}/mod/lti/${name}.php`);
}

function edit(registration) {
  edited = registration;
  for (const field of form.querySelectorAll("input")) {
    field.value = [registration?.[field.name] ?? []].flat().join(", ");
    field.readOnly = Boolean(registration) && ["issuer", "clientId"].includes(field.name);
    delete field.dataset.typed;
  }
  $("editor-problem").replaceChildren();
  $("editor").showModal();
}

async function save() {
  const body = Object.fromEntries(new FormData(form));
  for (const name of LISTS) body[name] = body[name].split(/[\s,]+/).filter(Boolean);
  await call(`/lti/registrations${edited ? `/${edited.id}` : ""}`, { body, method: edited ? "PUT" : "POST" });
  $("editor").close();
  announce("Saved.");
  await list();
}

async function remove({ id, name }) {
  if (!confirm(`Remove ${name}? Its activities will no longer open, and grades that are still waiting will not be sent.`)) return;
  await call(`/lti/registrations/${id}`, { method: "DELETE" });
  await list();
  $("add").focus();
}

function entry(registration) {
  const { name, issuer, clientId, deployments } = registration;
  const fact = (term, value) => [element("dt", {}, term), element("dd", {}, value)];
  const code = (text) => element("code", {}, text);
  return element("div", { class: "registration stack" },
    element("div", { class: "row spread" }, element("h3", {}, name),
      element("div", { class: "row" },
        element("button", { type: "button", "aria-label": `Edit ${name}`, onclick: () => edit(registration) }, "Edit"),
        element("button", { type: "button", class: "danger", "aria-label": `Remove ${name}`, onclick: () => attempt($("problem"), () => remove(registration)) }, "Remove"))),
    element("dl", { class: "facts" }, fact("Issuer", code(issuer)), fact("Client id", code(clientId)),
      fact("Deployment ids", deployments.length > 0 ? code(deployments.join(", ")) : element("span", { class: "badge warn" }, "None yet, so launches are refused"))));
}

async function list() {
  const entries = (await json("/lti/registrations")).map(entry);
  $("registrations").replaceChildren(...(entries.length > 0 ? entries : [element("p", { class: "muted" }, "No LMS is registered yet.")]));
}

async function invite() {
  $("invitation-url").value = (await json("/lti/invitations", { method: "POST" })).url;
  $("invitation").hidden = false;
  $("invitation-url").select();
}

await attempt($("problem"), async () => {
  await signedIn();
  await list();
});
$("invite").addEventListener("click", () => attempt($("problem"), invite));
$("copy").addEventListener("click", () => copy($("invitation-url").value, "Invitation"));
$("add").addEventListener("click", () => edit(null));
$("close").addEventListener("click", () => $("editor").close());
form.addEventListener("input", ({ target }) => {
  target.dataset.typed = "true";
  if (target.name !== "issuer") return;
  usualUrls(target.value.trim()).forEach((url, at) => {
    if (!form.elements[URLS[at]].dataset.typed) form.elements[URLS[at]].value = url;
  });
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  attempt($("editor-problem"), save);
});
// The LMS registers in another tab.
document.addEventListener("visibilitychange", () => document.hidden || $("editor").open || attempt($("problem"), list));
