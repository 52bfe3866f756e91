// The administrator's page: tenants, API keys, and the export and erasure of a learner's data.
import { call, json } from "../api.js";
import { confirmed, counted, instantOf, reporting, table, when } from "../assignments/parts.js";
import { announce, copy, download, element } from "../dom.js";
import { holds, signedIn } from "./visitor.js";

const byId = (id) => document.getElementById(id);
const keyForm = byId("new-key");
const caller = await signedIn();
const tenant = () => byId("tenant").value || caller.tenant;

const showKeys = reporting(byId("key-problem"), async () => {
  const keys = await json("/keys", { query: { tenant: tenant() } });
  const rows = keys.toReversed().map((key) => [key.label, element("code", {}, key.id), scope(key), when(key.createdAt), state(key)]);
  byId("keys").replaceChildren(rows.length > 0 ? table("Keys", ["For", "Id", "Scope", "Made", "State"], rows) : "");
});

const scope = ({ role, learner, course }) => [role, learner, course && `in ${course}`].filter(Boolean).join(" ");

function state(key) {
  if (key.revokedAt) return element("span", { class: "badge" }, "Revoked");
  if (new Date(key.expiresAt) < Date.now()) return element("span", { class: "badge" }, "Expired");
  const onclick = reporting(byId("key-problem"), async () => {
    const effect = key.id === caller.apiKey ? "You are signed in with this key, and will be signed out." : "Whatever uses this key stops working at once.";
    if (!(await confirmed(`Revoke “${key.label}”?`, effect, "Revoke"))) return;
    await call(`/keys/${key.id}`, { method: "DELETE" });
    if (key.id === caller.apiKey) return location.reload();
    announce("The key is revoked.");
    await showKeys();
  });
  return element("div", { class: "row" }, element("button", { type: "button", class: "danger", "aria-label": `Revoke ${key.label}`, onclick }, "Revoke"), key.expiresAt && `Expires ${when(key.expiresAt)}`);
}

function offerFieldsOfRole() {
  const { role, learner, course } = keyForm.elements;
  learner.disabled = role.value !== "learner";
  course.disabled = !["learner", "teacher"].includes(role.value);
}

keyForm.elements.role.addEventListener("change", offerFieldsOfRole);

keyForm.addEventListener("submit", reporting(byId("key-problem"), async () => {
  const given = Object.fromEntries([...new FormData(keyForm)].filter(([, value]) => value.trim()));
  const { secret } = await json("/keys", { body: { ...given, tenant: tenant(), expiresAt: instantOf(keyForm.elements.expiresAt) } });
  byId("secret").replaceChildren(element("div", { class: "notice good" },
    element("p", {}, "Copy the key now. It is not shown again."),
    element("div", { class: "row" }, element("code", {}, secret), element("button", { type: "button", onclick: () => copy(secret, "Key") }, "Copy"))));
  keyForm.reset();
  offerFieldsOfRole();
  await showKeys();
}));

byId("learner-data").addEventListener("submit", reporting(byId("data-problem"), async (event) => {
  const query = { learner: byId("learner").value };
  if (event.submitter.value === "export") {
    download(await (await call("/learner-data", { query })).blob(), "learner-data.json");
  } else if (await confirmed(`Erase “${query.learner}”?`, "Their variants, drafts, attempts and keys are deleted for good.", "Erase")) {
    const { assignments, attempts } = await json("/learner-data", { method: "DELETE", query });
    announce(assignments > 0 ? `Erased ${counted(attempts, "attempt")} in ${counted(assignments, "assignment")}.` : "No work was stored under this id.");
    await showKeys();
  }
}));

async function showTenants(chosen) {
  const tenants = await json("/tenants");
  byId("tenant").replaceChildren(...tenants.map(({ id }) => new Option(id, id, false, id === chosen)));
  byId("tenants").hidden = false;
}

async function changeTenant() {
  byId("secret").replaceChildren();
  await showKeys();
}

byId("tenant").addEventListener("change", changeTenant);
byId("new-tenant").addEventListener("submit", reporting(byId("tenant-problem"), async () => {
  const { id } = await json("/tenants", { body: { id: byId("tenant-id").value.trim() } });
  byId("tenant-id").value = "";
  await showTenants(id);
  await changeTenant();
  announce(`The tenant ${id} is added. Now make a key for its administrator.`);
}));

if (holds(caller, "operator")) await showTenants(caller.tenant);
await showKeys();
