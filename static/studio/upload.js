// Comforts for the upload form, which also works without them.

const form = document.getElementById("upload");
const input = form.elements.photo;
const button = form.querySelector("button");
const chosen = document.getElementById("chosen");
const problem = document.getElementById("problem");
const sample = document.getElementById("sample");
const idleLabel = button.textContent;

input.addEventListener("change", () => {
  const [file] = input.files;
  URL.revokeObjectURL(chosen.src);
  chosen.hidden = problem.hidden = true;
  if (file?.size > Number(input.dataset.maxBytes)) {
    // Say so now, not after a long upload.
    problem.textContent = input.dataset.tooLarge;
    problem.hidden = false;
    input.value = "";
  } else if (file) {
    chosen.src = URL.createObjectURL(file);
  }
});

// It stays hidden for a format, such as HEIC, that the server reads but this browser does not.
chosen.addEventListener("load", () => (chosen.hidden = false));

form.querySelector(".styles").addEventListener("change", ({ target }) => {
  sample.src = target.labels[0].querySelector("img").src;
});

form.addEventListener("submit", () => {
  button.textContent = button.dataset.busy;
  button.disabled = true;
});

// The Back button can restore the page as it was left, and a stopped upload leaves it so.
function offerButtonAgain() {
  button.textContent = idleLabel;
  button.disabled = false;
}
window.addEventListener("pageshow", offerButtonAgain);
form.addEventListener("change", offerButtonAgain);
