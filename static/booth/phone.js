// A guest's own phone. Its camera app takes the photo, which needs no HTTPS.

import { listenTo, showProblem, showStep, Visit } from "./visit.js";

let visit = Visit.remembered();

function reset() {
  const ended = visit?.end();
  visit = null;
  showStep("start");
  return ended;
}

function fail(error) {
  reset();
  showProblem(error);
}

async function goToPicture() {
  const { page } = visit;
  await visit.end();
  location.assign(page);
}

for (const input of document.querySelectorAll(".picker input")) {
  input.addEventListener("change", () => {
    const [photo] = input.files;
    if (!photo) return;
    visit?.end();
    visit = new Visit();
    visit.run(photo).catch(fail);
    input.value = "";
  });
}

listenTo({
  retake: reset,
  choose() {
    const chosen = visit;
    chosen.choose().then(() => visit === chosen && goToPicture(), fail);
  },
});

visit?.addEventListener("chosen", goToPicture);
visit?.run().catch(reset);
