// The newest drawings stay up, and the older ones take turns in the remaining places.

import { ask, sleep } from "./connection.js";
import "./screen.js";

const PLACES = 12;
const NEWEST = 6;
const POLL_MS = 2000;
const TURN_MS = 6000;
// A wall that has lost its connection cannot know what has been withdrawn.
const TRUSTED_MS = 30_000;

const wall = document.getElementById("wall");
const places = new Map(); // by picture's id, longest up first
const lastShown = new Map();
let pictures = []; // newest first

function hang(id, place) {
  const image = Object.assign(new Image(), { className: "print", alt: "A guest’s drawing", src: `pictures/${id}` });
  place ??= wall.appendChild(document.createElement("li"));
  place.replaceChildren(image);
  places.set(id, place);
  lastShown.set(id, Date.now());
}

/** The place of the older drawing that has been up longest. */
function vacate() {
  const newest = pictures.slice(0, NEWEST).map(({ id }) => id);
  const [id, place] = [...places].find(([id]) => !newest.includes(id));
  places.delete(id);
  return place;
}

function nextInTurn() {
  const waiting = pictures.filter(({ id }) => !places.has(id));
  return waiting.sort((a, b) => (lastShown.get(a.id) ?? 0) - (lastShown.get(b.id) ?? 0))[0]?.id;
}

/** In as many columns as make the drawings largest. */
function arrange() {
  const side = (columns) => Math.min(wall.clientWidth / columns, wall.clientHeight / Math.ceil(places.size / columns));
  const columns = [1, 2, 3, 4, 5, 6].reduce((best, each) => (side(each) > side(best) ? each : best));
  wall.style.setProperty("--width", `${Math.floor(Math.min((wall.clientWidth - 1) / columns, 1.25 * side(columns)))}px`);
  wall.style.setProperty("--height", `${Math.floor(side(columns))}px`);
}

function show(latest) {
  pictures = latest;
  for (const [id, place] of places) {
    if (pictures.some((picture) => picture.id === id)) continue;
    place.remove();
    places.delete(id);
  }
  for (const { id } of pictures.slice(0, NEWEST)) if (!places.has(id)) hang(id, places.size < PLACES ? null : vacate());
  while (places.size < Math.min(PLACES, pictures.length)) hang(nextInTurn());
  document.getElementById("credits").textContent = [...new Set(pictures.map(({ credit }) => credit))].join(" ").trim();
  document.getElementById("nobody").hidden = places.size > 0;
  arrange();
}

setInterval(() => {
  const id = nextInTurn();
  if (id) hang(id, vacate());
}, TURN_MS);
new ResizeObserver(arrange).observe(wall);

for (;;) {
  const distrust = setTimeout(show, TRUSTED_MS, []);
  const answer = await ask("pictures").catch(() => null);
  clearTimeout(distrust);
  show(answer?.pictures ?? []);
  // It goes on asking, since the host may only have switched the wall off for a while.
  document.getElementById("over").hidden = Boolean(answer);
  document.getElementById("nobody").hidden ||= !answer;
  document.querySelector(".join")?.toggleAttribute("hidden", !answer);
  await sleep(POLL_MS);
}
