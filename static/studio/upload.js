// Sends a photo as soon as it is chosen, dropped, pasted or taken. The form also works without this.

import { shrunk } from "../site/shrink.js";
import { UNREACHABLE, reasonIn } from "../site/trouble.js";
import { takePhoto } from "./camera.js";

const form = document.getElementById("upload");
const input = form.elements.photo;
const call = document.getElementById("call");
const sending = document.getElementById("sending");
const problem = document.getElementById("problem");
const idleLabel = call.textContent;

function complain(words) {
  problem.textContent = words;
  problem.hidden = false;
}

function showSending(isSending) {
  sending.textContent = isSending ? "Uploading…" : "";
  call.textContent = sending.textContent || idleLabel;
}

/** The page stays until the photo is accepted, so a refusal or a lost connection costs only another try. */
async function send(name, value) {
  if (sending.textContent) return;
  const body = new FormData(form);
  problem.hidden = true;
  showSending(true);
  body.set(name, name === "photo" ? await shrunk(value) : value);
  try {
    const answer = await fetch(form.action, { method: "POST", body });
    if (answer.redirected) return location.assign(answer.url);
    complain(reasonIn(await answer.text()));
  } catch {
    complain(UNREACHABLE);
  }
  showSending(false);
}

function sendPhoto(file) {
  // With the input empty, the same file can be chosen again.
  input.value = "";
  // Say so now, not after a long upload.
  if (file?.size > Number(input.dataset.maxBytes)) complain(input.dataset.tooLarge);
  else if (file) send("photo", file);
}

function usePhonesCamera() {
  input.setAttribute("capture", "user");
  input.click();
}

input.addEventListener("change", () => sendPhoto(input.files[0]));
// One may have been chosen before this script arrived.
sendPhoto(input.files[0]);
input.addEventListener("click", ({ isTrusted }) => isTrusted && input.removeAttribute("capture"));
document.addEventListener("paste", ({ clipboardData }) => sendPhoto(clipboardData.files[0]));

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    event.preventDefault();
    form.classList.toggle("dropping", type === "dragover");
    if (type === "drop") sendPhoto(event.dataTransfer.files[0]);
  });
}

const cameraButton = document.getElementById("use-camera");
const hasCameraApp = matchMedia("(pointer: coarse)").matches;
// Browsers lend a webcam only to localhost and HTTPS.
cameraButton.hidden = !hasCameraApp && !navigator.mediaDevices;
cameraButton.addEventListener("click", () => {
  if (hasCameraApp) return usePhonesCamera();
  takePhoto().then(sendPhoto, () => complain("The camera could not be used. Allow it in the browser, or choose a photo."));
});

form.querySelector(".tiles").addEventListener("change", ({ target }) => {
  document.getElementById("sample").src = target.nextElementSibling.src;
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter.name) send(event.submitter.name, event.submitter.value);
});
