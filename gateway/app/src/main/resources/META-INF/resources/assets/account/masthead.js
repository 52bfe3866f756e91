// Shows in the masthead who is signed in. On a private server, it sends everyone else to sign in.
import { json } from "../api.js";
import { announce, element } from "../dom.js";
import { holds, signedIn, signInAddress, visitor } from "./visitor.js";

async function signOut() {
  try {
    location.assign((await json("/session", { method: "DELETE" })).next);
  } catch (problem) {
    announce(problem.detail);
  }
}

function show({ access, caller }) {
  const place = document.getElementById("theme");
  if (access === "local") return;
  if (caller) {
    const name = element("span", { class: "muted visitor" }, caller.name ?? caller.subject);
    place.before(element("div", { class: "row" }, name, element("button", { type: "button", onclick: signOut }, "Sign out")));
    if (holds(caller, "administrator")) {
      const current = location.pathname === "/administration" && "page";
      document.querySelector(".masthead nav").append(element("a", { href: "/administration", "aria-current": current }, "Administration"));
    }
  } else if (!location.pathname.startsWith("/sign-in")) {
    if (access === "private" && window === top) signedIn();
    const onclick = (event) => (event.currentTarget.href = signInAddress());
    place.before(element("a", { class: "button", href: signInAddress(), onclick }, "Sign in"));
  }
}

// The page's own calls report a server that does not answer.
visitor().then(show, () => {});
