// Shows the backdrops of the chosen style alone.

const form = document.querySelector(".look-styles").form;

function showBackdrops() {
  for (const backdrops of form.querySelectorAll(".backdrops")) {
    backdrops.hidden = backdrops.dataset.style !== form.querySelector("[name=style]:checked")?.value;
    if (!backdrops.hidden && !backdrops.querySelector(":checked")) backdrops.querySelector("input").checked = true;
  }
}

form.addEventListener("change", showBackdrops);
showBackdrops();
