// Keeps what is ticked in the options form true to the drawing.

import { hasLaterCorrection, takeCorrectionsBack } from "./corrections.js";

const form = document.getElementById("options");
const watch = document.getElementById("watch");
const latest = () => watch.firstElementChild.dataset;
const radios = (name) => [...form.querySelectorAll(`[type=radio][name=${name}]`)];
const tick = (name, value) => radios(name).forEach((radio) => (radio.checked = radio.value === value));

function matchCaricature(changed) {
  const strength = form.elements.caricature;
  if (!strength) return;
  if (changed !== strength && strength.valueAsNumber === 0) strength.value = 1;
  for (const group of ["variant", "artist"].map(radios)) {
    if (strength.valueAsNumber === 0) group.forEach((radio) => (radio.checked = false));
    else if (group.length && !group.some((radio) => radio.checked)) group[0].checked = true;
  }
}

form.addEventListener("input", ({ target }) => {
  if (["caricature", "variant", "artist"].includes(target.name) || target.closest("#traits")) matchCaricature(target);
  // A style that cannot show the expression no longer offers it, and draws the person's own.
  const expression = form.querySelector("[name=expression]:checked");
  if (expression && !expression.closest("label").offsetParent) tick("expression", "");
  // The whole scene holds everyone, so choosing one face means their portrait.
  if (target.name === "face" && target.value !== "all" && "wholeScene" in latest()) tick("frame", "portrait");
});

// A change that did not get through is taken back, so that making it again sends it again.
const controls = () => [...form.querySelectorAll("input:not([type=hidden], [data-trait])")];
const snapshot = () => new Map(controls().map((input) => [input, { value: input.value, checked: input.checked }]));
const asSent = (input) => ({ value: input.defaultValue, checked: input.defaultChecked });
let drawn = snapshot();
let sent;

form.addEventListener("htmx:beforeSend", () => (sent = snapshot()));
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) drawn = sent;
  // A later change is waiting to be sent, and its answer will settle the form.
  if (hasLaterCorrection()) return;
  if ([...sent].some(([input, { value, checked }]) => input.value !== value || input.checked !== checked)) return;
  if (detail.successful) return "wholeScene" in latest() && tick("face", "all");
  for (const input of controls()) Object.assign(input, drawn.get(input) ?? asSent(input));
  takeCorrectionsBack();
  form.dispatchEvent(new Event("input"));
});
