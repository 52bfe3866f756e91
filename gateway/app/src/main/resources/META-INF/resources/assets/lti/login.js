// A login in a frame goes on once its secret is kept, in a cookie or by the LMS. Otherwise it needs a window of its own.
import { element } from "../dom.js";
import { given, hiddenForm, message } from "./frame.js";
import { keep } from "./storage.js";

const login = given();
const hasCookie = () => fetch(`/lti/login/cookie?state=${login.state}`).then((reply) => reply.json()).then(({ kept }) => kept, () => false);

if ((await hasCookie()) || (await keep(login, login.state, login.secret))) {
  location.replace(login.url);
} else if (parent === window) {
  message("Stepgrad needs a cookie", "Allow cookies for this site, then open the activity again from its course.");
} else {
  const { lti_storage_target, ...fields } = login.fields;
  const onclick = () => {
    hiddenForm("/lti/login", fields, { target: "_blank", rel: "opener" }).submit();
    message("Opened in a new window", "To open it once more, reload this page.");
  };
  message("Open in a new window", "This browser does not let Stepgrad sign you in inside the course page.",
    element("div", { class: "row" }, element("button", { type: "button", class: "primary", onclick }, "Open Stepgrad")));
}
