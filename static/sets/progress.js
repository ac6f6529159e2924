// Keeps a set's page up to date, without disturbing a name that is being typed or loading a picture twice.

const POLL_MS = 800;
const RETRY_MS = 3000;
const TIMEOUT_MS = 30000;

const address = document.getElementById("live").dataset.progress;
const people = document.getElementById("people");
let timer;
let isAsking = false;
let isWantedAgain = false;

function updateCard(card, news) {
  const [name, newName] = [card, news].map((each) => each.querySelector("[name=name]"));
  if (name.defaultValue !== newName.defaultValue) {
    // What is being typed, or could not be saved, is not overwritten.
    if (name.value === name.defaultValue || name !== document.activeElement) name.value = newName.defaultValue;
    name.defaultValue = newName.defaultValue;
  }
  for (const part of [".portrait", ".notes"]) {
    const [old, fresh] = [card, news].map((each) => each.querySelector(part));
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(fresh);
    if (hadFocus) (fresh.querySelector("a, button") ?? fresh).focus({ preventScroll: true });
  }
  card.dataset.mark = news.dataset.mark;
}

function updatePeople(news) {
  for (const card of [...people.children]) if (!news.getElementById(card.id)) card.remove();
  [...news.getElementById("people").children].forEach((fresh, place) => {
    const card = document.getElementById(fresh.id) ?? fresh;
    if (card.dataset.mark !== fresh.dataset.mark) updateCard(card, fresh);
    if (people.children[place] !== card) people.insertBefore(card, people.children[place] ?? null);
  });
  htmx.process(people);
}

function show(html) {
  const news = new DOMParser().parseFromString(html, "text/html");
  updatePeople(news);
  for (const fresh of news.querySelectorAll("[data-part]")) {
    const part = document.getElementById(fresh.id);
    if (part.isEqualNode(fresh)) continue;
    const focused = part.contains(document.activeElement) && document.activeElement.id;
    part.replaceWith(fresh);
    htmx.process(fresh);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }
}

function plan() {
  if (document.querySelector("[data-busy]")) timer = setTimeout(refresh, POLL_MS);
}

/** One request at a time, so that an old answer cannot overtake a new one. */
export async function refresh() {
  clearTimeout(timer);
  isWantedAgain = isAsking;
  if (isAsking) return;
  isAsking = true;
  try {
    const seen = [...people.children].map((card) => card.dataset.mark).join("-");
    const answer = await fetch(`${address}?seen=${seen}`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    // The set has been deleted, or its owner has logged out.
    if (answer.redirected || answer.status === 404) return location.reload();
    if (!answer.ok) throw new Error(answer.statusText);
    show(await answer.text());
    plan();
  } catch {
    timer = setTimeout(refresh, RETRY_MS);
  }
  isAsking = false;
  if (isWantedAgain) refresh();
}

document.addEventListener("htmx:afterRequest", refresh);
// Another tab may have changed the set.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
plan();
