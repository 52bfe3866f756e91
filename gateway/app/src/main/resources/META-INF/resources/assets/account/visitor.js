// Who is looking at the page.
import { json } from "../api.js";

const ROLES = ["guest", "learner", "teacher", "administrator", "operator"];

let asked;

/** The server's access mode and, for someone who is signed in, the caller. */
export const visitor = () => (asked ??= json("/session"));

export const holds = (caller, role) => ROLES.indexOf(caller?.role) >= ROLES.indexOf(role);

/** The sign-in page, which leads back to this one. */
export const signInAddress = () => `/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}${location.hash}`;

/** The caller. Someone who is not signed in is sent to do so, and then this never resolves. */
export async function signedIn() {
  const { caller } = await visitor();
  return caller ?? new Promise(() => location.replace(signInAddress()));
}
