// Sends photos one at a time, since together they are more than one request may hold. The form also works without this.
// The server takes the same file only once, so after a lost connection it is simply sent again.

import { shrunk } from "../site/shrink.js";
import { reasonIn } from "../site/trouble.js";
import { refresh } from "./progress.js";

const RETRY_MS = 3000;
const STALLED_MS = 60000;
const OUT_OF_REACH = [0, 502, 503, 504];
const NAMES_SHOWN = 5;

const form = document.getElementById("upload");
const input = form.elements.photos;
const [sending, problem, stopped] = ["sending", "problem", "stopped"].map((id) => document.getElementById(id));
const [words, bar] = sending.children;
const most = Number(input.dataset.most);

let waiting = []; // each file, with how many were chosen together
let sent = 0;
let known = 0;
let isSending = false;

function complain(text) {
  problem.textContent = text;
  problem.hidden = !text;
}

function showProgress(share, note = "") {
  const count = sent + waiting.length;
  const text = `Sending photo ${sent + 1} of ${count}. ${note || "Keep this page open."}`;
  if (words.textContent !== text) words.textContent = text;
  Object.assign(bar, { max: count, value: sent + share, hidden: false });
  sending.hidden = false;
}

/** Resolves with the request once it has ended in any way. Unlike `fetch`, it tells how much has gone. */
function post({ file, small, chosen }) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  body.set("chosen", chosen);
  if (file.size > Number(input.dataset.maxBytes)) body.set("too_large", file.name);
  else body.set("photos", small);

  const request = new XMLHttpRequest();
  let watchdog;
  const watch = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => request.abort(), STALLED_MS);
  };
  request.upload.addEventListener("progress", ({ loaded, total }) => {
    watch();
    showProgress(total ? loaded / total : 0);
  });
  return new Promise((resolve) => {
    request.addEventListener("loadend", () => {
      clearTimeout(watchdog);
      resolve(request);
    });
    request.open("POST", form.action);
    request.send(body);
    watch();
  });
}

// A folder, or a file that has gone since it was chosen, fails just as a lost connection does.
const isReadable = (file) => file.slice(0, 1).arrayBuffer().then(() => true, () => false);

function stop(request) {
  const names = waiting.slice(0, NAMES_SHOWN).map(({ file }) => file.name).join(", ");
  const more = waiting.length > NAMES_SHOWN ? ` and ${waiting.length - NAMES_SHOWN} more` : "";
  // A redirection has been followed, to the log-in page or to this one.
  const reason = request.status === 200 ? "This page is out of date; load it again." : reasonIn(request.responseText);
  complain(`${reason} Not sent: ${names}${more}.`);
  stopped.hidden = false;
}

async function sendAll() {
  if (isSending) return;
  isSending = stopped.hidden = true;
  while (waiting.length && stopped.hidden) {
    showProgress(0);
    waiting[0].small ??= await shrunk(waiting[0].file);
    const request = await post(waiting[0]);
    if ([201, 204].includes(request.status)) {
      known += request.status === 204 && !waiting[0].isRetried;
      sent += 1;
      waiting.shift();
      refresh();
    } else if (!OUT_OF_REACH.includes(request.status)) {
      stop(request);
    } else if (await isReadable(waiting[0].file)) {
      waiting[0].isRetried = true;
      showProgress(0, request.status === 503 ? reasonIn(request.responseText) : "The connection is lost; trying again.");
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    } else {
      complain(`${problem.textContent} “${waiting.shift().file.name}” is a folder, or cannot be read.`.trim());
    }
  }
  words.textContent = known ? `${known} ${known > 1 ? "photos were" : "photo was"} in the set already.` : "";
  bar.hidden = true;
  sending.hidden = !known;
  sent = known = 0;
  isSending = false;
}

function add(list) {
  const files = [...list];
  input.value = ""; // so that the same files can be chosen again
  if (!files.length) return;
  // Say so now, not after a long upload. Short of this, some may be in the set already, which only the server knows.
  const count = files.length + waiting.length;
  if (count > most) return complain(`A set holds at most ${most} people, and you chose ${count} photos. Choose fewer.`);
  if (!Number(document.getElementById("tally").dataset.room)) {
    return complain(`A set holds at most ${most} people, and this one is full. Remove someone, or start another set.`);
  }
  complain("");
  waiting.push(...files.map((file) => ({ file, chosen: files.length })));
  sendAll();
}

input.addEventListener("change", () => add(input.files));
add(input.files); // Some may have been chosen before this script arrived.
// A name that is copied from a spreadsheet comes with a picture of its cell.
document.addEventListener("paste", ({ target, clipboardData }) => target.type === "text" || add(clipboardData.files));
// Or one of the page's own pictures, dragged by a slip, would be dropped as a photo.
document.addEventListener("dragstart", (event) => event.target.type === "text" || event.preventDefault());

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type === "drop") add(event.dataTransfer.files);
  });
}

document.getElementById("resume").addEventListener("click", () => {
  complain("");
  sendAll();
});
document.getElementById("give-up").addEventListener("click", () => {
  waiting = [];
  complain("");
  stopped.hidden = true;
});
addEventListener("beforeunload", (event) => isSending && event.preventDefault());
