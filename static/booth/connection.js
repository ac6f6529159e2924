// Requests that outlast a dropped connection or a restart of the server. The page itself is never left.

const RETRY_MS = [300, 1000, 2000];
const WAIT_MS = 10_000;
const SLOWEST_BYTES_A_MS = 20;
const MOST_FAULTS = 3;
const DOWN = [408, 502, 503, 504];

const notice = document.getElementById("offline");
const { csrf } = document.querySelector("main").dataset;

/** The server has answered, and will not do it. */
export class Refusal extends Error {
  constructor(status, problem) {
    super(problem ?? (status === 413 ? "that photo is too large" : "that did not work"));
    this.status = status;
  }
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** One try, with all of its answer read. Nothing if the server could not be reached. */
async function attempt(path, body, signal) {
  const cutter = new AbortController();
  const cut = () => cutter.abort();
  const timer = setTimeout(cut, WAIT_MS + (body?.get("photo")?.size ?? 0) / SLOWEST_BYTES_A_MS);
  signal?.addEventListener("abort", cut);
  try {
    const sending = body && { method: "POST", body, headers: { "X-CSRFToken": csrf } };
    const response = await fetch(path, { ...sending, cache: "no-store", signal: cutter.signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    // Only a page whose CSRF token is out of date is redirected.
    return { status: response.redirected ? 403 : response.status, content: await (isJson ? response.json() : response.blob()) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", cut);
  }
}

/** JSON or a blob, however many tries it takes. With `fields` it is a POST. Throws a `Refusal`, or the signal's reason. */
export async function ask(path, { fields, signal } = {}) {
  const body = fields && new FormData();
  for (const [name, value] of Object.entries(fields ?? {})) body.set(name, value);
  for (let tries = 0, faults = 0; ; tries++) {
    signal?.throwIfAborted();
    const answer = await attempt(path, body, signal);
    signal?.throwIfAborted();
    if (answer && !DOWN.includes(answer.status) && (answer.status < 500 || ++faults >= MOST_FAULTS)) {
      notice.hidden = true;
      if (answer.status >= 400) throw new Refusal(answer.status, answer.content.problem);
      return answer.content;
    }
    if (tries) notice.hidden = false;
    await sleep(RETRY_MS[tries] ?? RETRY_MS.at(-1));
  }
}

let last = Promise.resolve();
let unsent = 0;

export const isAllSent = () => !unsent;

/** A POST, once those before it are through. So one guest's choice arrives before the next guest's photo ends it. */
export function send(path, fields, signal) {
  const sent = last.then(() => ask(path, { fields, signal }));
  unsent++;
  last = sent.catch(() => {}).then(() => unsent--);
  return sent;
}
