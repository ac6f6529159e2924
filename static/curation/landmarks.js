// Saving what the editors hold. A cartoon's form arrives late if a check is under way.

import { Editor } from "./editor.js";

const ready = new WeakSet();

function setUp(form) {
  const editors = [...form.querySelectorAll(".editor")].map((element) => new Editor(element));
  const fields = () => new URLSearchParams(new FormData(form)).toString();
  const atFirst = fields();
  let [isSaving, isSaved] = [false, false];

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSaving) return;
    isSaving = true;
    const body = new FormData(form);
    for (const { role, face } of editors.filter((editor) => editor.isChanged)) {
      body.set(`${role}_base`, face.base);
      body.set(`${role}_handles`, JSON.stringify(face.handles));
    }
    if (event.submitter.name === "forget") body.set(`${event.submitter.value}_base`, "detected");
    const { problem } = await fetch(form.action, { method: "POST", body })
      .then((response) => response.json())
      .catch(() => ({ problem: "That could not be saved. Check that you are online and logged in." }));
    [isSaving, isSaved] = [false, !problem];
    if (problem) return Object.assign(form.querySelector(".problem"), { textContent: problem, hidden: false });
    location.assign(location.pathname + location.search);
  });

  addEventListener("beforeunload", (event) => {
    if (!isSaved && (fields() !== atFirst || editors.some((editor) => editor.isChanged))) event.preventDefault();
  });
  ready.add(form);
}

function setUpNewForms() {
  for (const form of document.querySelectorAll("form.corrections")) if (!ready.has(form)) setUp(form);
}

setUpNewForms();
document.addEventListener("htmx:afterSwap", setUpNewForms);
