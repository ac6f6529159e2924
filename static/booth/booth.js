// The booth: tap, countdown, photo, pick a look, done. It starts again by itself.

import { hasCamera, keepCameraOn, snapshot, wakeMirror } from "./camera.js";
import { ask, isAllSent, sleep } from "./connection.js";
import "./screen.js";
import { byId, listenTo, showProblem, showStep, Visit } from "./visit.js";

// How long each step waits for a touch.
const IDLE_SECONDS = { pick: 45, done: 60, problem: 20 };
const WARNING_SECONDS = 10;
const COUNTDOWN = ["3", "2", "1"];
const FLASH_MS = 200; // The white screen lights the faces.
const PULSE_MS = 20_000;

const invitation = document.querySelector(".invitation");
const cameraApp = byId("camera-app");
// Only a phone or a tablet has `capture`. A laptop would show guests its owner's files.
const usesCameraApp = !hasCamera && "capture" in cameraApp;

let visit = Visit.remembered();
let isCameraOn = usesCameraApp;
let countdown = null;

// The time of the last touch outlasts a reload, which must not give an abandoned visit more time.
const touch = () => (sessionStorage.touchedAt = Date.now());
const secondsIdle = () => (Date.now() - sessionStorage.touchedAt) / 1000;

function showMirror() {
  invitation.disabled = !isCameraOn || Boolean(countdown);
  byId("no-camera").hidden = isCameraOn;
  byId("start").classList.toggle("is-counting", Boolean(countdown));
}

function clear() {
  visit?.end();
  visit = countdown = null;
  byId("count").textContent = "";
  byId("start").classList.remove("is-flashing");
  byId("idle").hidden = true;
  showMirror();
  touch();
}

function reset() {
  clear();
  showStep("start");
  wakeMirror();
}

function fail(error) {
  clear();
  showProblem(error);
}

async function start() {
  if (usesCameraApp) return cameraApp.click();
  if (countdown || !isCameraOn) return;
  const mine = (countdown = Symbol());
  showMirror();
  for (const number of COUNTDOWN) {
    byId("count").textContent = number;
    await sleep(1000);
    if (countdown !== mine) return;
  }
  byId("count").textContent = "";
  byId("start").classList.add("is-flashing");
  await sleep(FLASH_MS);
  const photo = await snapshot();
  if (countdown !== mine) return;
  if (photo) begin(photo);
  else reset();
}

function begin(photo) {
  clear();
  visit = new Visit();
  follow(visit, photo).catch(fail);
}

function follow(current, photo) {
  current.addEventListener("progress", () => {
    if (byId("code")) current.fetch("code"); // now, in case the connection drops before they have chosen
    if (photo) touch();
  });
  current.addEventListener("chosen", showKeepsake);
  return current.run(photo);
}

function showKeepsake() {
  const { id, isWide } = visit.selected;
  for (const image of [byId("keepsake"), byId("sheet")]) visit.show(image, `looks/${id}/card`);
  if (byId("code")) visit.show(byId("code"), "code");
  byId("sheet").classList.toggle("wide", isWide);
  showStep("done");
}

function watchIdleness() {
  const left = IDLE_SECONDS[document.querySelector(".step:not([hidden])").id] - secondsIdle();
  byId("idle").hidden = !(left <= WARNING_SECONDS);
  byId("idle").querySelector("strong").textContent = Math.ceil(left) || "";
  if (left <= 0) reset();
}

/** Between guests, it follows the host's changes, and closes if it has been revoked. */
async function keepInTouch() {
  for (;;) {
    const isOutdated = await ask("pulse").then(
      ({ edition }) => edition !== document.querySelector("main").dataset.edition,
      ({ status }) => status === 403,
    );
    if (isOutdated && !byId("start").hidden && !countdown && isAllSent()) location.reload();
    await sleep(PULSE_MS);
  }
}

listenTo({
  start,
  reset,
  print: () => print(),
  retake() {
    reset();
    start();
  },
  choose() {
    const chosen = visit;
    chosen.choose().catch((error) => visit === chosen && fail(error));
    showKeepsake();
  },
});
cameraApp.addEventListener("change", () => {
  if (cameraApp.files[0]) begin(cameraApp.files[0]);
  cameraApp.value = "";
});
for (const type of ["pointerdown", "keydown", "click"]) addEventListener(type, touch, true);

// Back starts again, and stays in the booth. Browsers heed such an entry only if a tap made it.
addEventListener("click", () => history.state?.isBooth || history.pushState({ isBooth: true }, ""));
addEventListener("popstate", reset);

byId("needs-https").hidden = hasCamera;
byId("needs-leave").hidden = !hasCamera;
if (hasCamera) {
  keepCameraOn((isOn) => {
    isCameraOn = isOn;
    showMirror();
  });
} else showMirror();

const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
if (visit && isReloaded && secondsIdle() < IDLE_SECONDS.pick) follow(visit).catch(reset);
else if (visit) reset();
setInterval(watchIdleness, 250);
keepInTouch();
