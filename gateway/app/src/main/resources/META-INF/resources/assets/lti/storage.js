// The storage that Canvas keeps for tools whose frames get no cookies.
const PATIENCE = 1500;

function ask(target, origin, request) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return new Promise((resolve) => {
    const listening = new AbortController();
    const finish = (reply) => {
      listening.abort();
      resolve(reply);
    };
    addEventListener("message", ({ source, data }) => {
      if (source === target && data?.message_id === id && data.subject === `${request.subject}.response`) finish(data.error ? null : data);
    }, { signal: listening.signal });
    setTimeout(finish, PATIENCE, null);
    target.postMessage({ ...request, message_id: id }, origin);
  });
}

function namedFrame(name) {
  try {
    return name === "_parent" ? null : parent.frames[name];
  } catch {
    // Another site's window throws for a frame that it lacks.
    return null;
  }
}

/** The reply of the named frame, on the authorization URL's site, or else of the parent. Null if neither answers. */
async function request({ url, storageTarget }, fields) {
  if (!storageTarget || parent === window) return null;
  const frame = namedFrame(storageTarget);
  // The page's frame-ancestors policy has made sure that the parent is the LMS.
  return (frame && (await ask(frame, new URL(url).origin, fields))) ?? ask(parent, "*", fields);
}

export const keep = async (place, state, value) => Boolean(await request(place, { subject: "lti.put_data", key: `stepgrad-${state}`, value }));

export const recall = async (place, state) => (await request(place, { subject: "lti.get_data", key: `stepgrad-${state}` }))?.value;
