// Says so when a request that a script has made fails, and loads again the pictures that did not arrive.

export const UNREACHABLE = "The server cannot be reached. Check your connection and try again.";
const RETRY_MS = [1000, 3000, 10000, 30000];

const notice = document.getElementById("trouble");
const retries = new WeakMap();
let failedVerb;

/** The reason that one of the site's pages gives for a refusal. */
export function reasonIn(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  return page.querySelector("main :is([role=alert]:not([hidden]), .apology p)")?.textContent ?? "That did not work. Try again.";
}

// A poll neither clears nor replaces the news that something the visitor did has failed.
function tell(words, { requestConfig: { verb } }) {
  if (!notice.hidden && failedVerb === "post" && verb === "get") return;
  tellTrouble(words, verb);
}

export function tellTrouble(words, verb = "post") {
  failedVerb = verb;
  notice.hidden = !words;
  notice.firstElementChild.textContent = words;
}

document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && tell("", detail));
document.addEventListener("htmx:responseError", ({ detail }) => tell(reasonIn(detail.xhr.responseText), detail));
for (const type of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(type, ({ detail }) => tell(UNREACHABLE, detail));
}

// When a download starts, Firefox ends the page's requests without saying how, and htmx would wait on them for ever.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  let isSettled = false;
  for (const type of ["load", "error", "abort", "timeout"]) xhr.addEventListener(type, () => (isSettled = true));
  xhr.addEventListener("loadend", () => isSettled || xhr.dispatchEvent(new Event("abort")));
});

notice.querySelector("button").addEventListener("click", () => (notice.hidden = true));

const isBroken = (image) => image.complete && !image.naturalWidth && image.getAttribute("src");
const loadAgain = (image) => isBroken(image) && image.setAttribute("src", image.getAttribute("src"));

function retry(image) {
  const count = retries.get(image) ?? 0;
  retries.set(image, count + 1);
  if (count < RETRY_MS.length) setTimeout(loadAgain, RETRY_MS[count], image);
}

document.addEventListener("error", ({ target }) => target instanceof HTMLImageElement && retry(target), true);
addEventListener("online", () => [...document.images].forEach(loadAgain));
[...document.images].filter(isBroken).forEach(retry);
