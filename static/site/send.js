// Hands a picture to the system's share sheet. The buttons show only where the browser has one that takes files.

import { tellTrouble, UNREACHABLE } from "./trouble.js";

const probe = new File([""], "probe.png", { type: "image/png" });
document.documentElement.classList.toggle("can-send", Boolean(navigator.canShare?.({ files: [probe] })));

const fetched = new WeakMap();

async function fileOf({ dataset: { sends, name } }) {
  const response = await fetch(sends).catch(() => Promise.reject(new Error(UNREACHABLE)));
  if (!response.ok || !response.headers.get("Content-Type").startsWith("image/")) {
    throw new Error("That picture is no longer there. Reload the page.");
  }
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-sends]");
  if (!button || button.ariaBusy) return;
  button.ariaBusy = "true";
  try {
    if (!fetched.has(button)) fetched.set(button, await fileOf(button));
    tellTrouble("");
    await navigator.share({ files: [fetched.get(button)] });
  } catch (error) {
    // A browser opens the sheet only soon after a tap, which a slow connection can miss. The file is kept.
    if (error.name === "NotAllowedError") tellTrouble("The picture is ready now. Tap Send again.");
    else if (error.name !== "AbortError") tellTrouble(error.message);
  } finally {
    button.ariaBusy = null;
  }
});
