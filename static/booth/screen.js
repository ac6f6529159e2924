// A booth or a wall fills the screen once it is touched, and keeps it awake. Not every browser can do either.

const stayAwake = () => navigator.wakeLock?.request().catch(() => {});

addEventListener("click", () => {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
  stayAwake();
});
addEventListener("contextmenu", (event) => event.preventDefault());
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
