// Calls to the REST API.

/** A failed call, with the fields of its RFC 9457 reply: code, detail, status, marks, fix and missing. */
export class Problem extends Error {
  constructor(fields) {
    super(fields.detail);
    Object.assign(this, fields);
  }
}

/** Headers that every call carries, such as a session's token. */
export const standingHeaders = {};

/** The address of a call. Empty parameters are left out. */
export function address(path, query = {}) {
  const url = new URL(`/api/v1${path}`, location.href);
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  // A space written as + would read as a sum.
  url.search = new URLSearchParams(given).toString().replaceAll("+", "%20");
  return url;
}

/** Sends a request, as a POST of JSON if it has a body. Returns the Response, or throws a Problem. */
export async function call(path, { body, method = body === undefined ? "GET" : "POST", query, headers, signal, keepalive } = {}) {
  let response;
  try {
    response = await fetch(address(path, query), {
      method,
      signal,
      keepalive,
      headers: { ...(body === undefined ? {} : { "Content-Type": "application/json" }), ...standingHeaders, ...headers },
      body: JSON.stringify(body),
    });
  } catch (error) {
    if (signal?.aborted) throw error;
    throw new Problem({ code: "unreachable", detail: "The server did not answer. Check the connection and try again." });
  }
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const fields = await response.json().catch(() => ({}));
  throw new Problem({ detail: `The server answered with status ${response.status}.`, ...fields, status: response.status });
}

export const json = async (path, options) => (await call(path, options)).json();

export const text = async (path, options) => (await call(path, options)).text();
