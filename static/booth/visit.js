// One guest's turn, from their photo to their choice, at a booth or on a phone.

import { shrunk } from "../site/shrink.js";
import { ask, Refusal, send, sleep } from "./connection.js";

const BUSY_POLL_MS = 300;
// A long wait means a full room, whose phones must not keep the server from drawing.
const SLOWEST_BUSY_POLL_MS = 1500;
const SHARE_OF_WAIT = 0.1;
const CALM_POLL_MS = 15_000; // It tells the server that the guest is still there.
const DOUBLE_TAP_MS = 600;
// So that a reload does not cost a guest their turn. It goes when the turn ends.
const REMEMBERED = `visit:${location.pathname}`;

export const byId = (id) => document.getElementById(id);

export function showStep(id) {
  for (const step of document.querySelectorAll(".step")) step.hidden = step.id !== id;
  byId(id).classList.add("is-new");
  byId(id).querySelector("h2[tabindex], .invitation")?.focus();
  setTimeout(() => byId(id).classList.remove("is-new"), DOUBLE_TAP_MS);
}

/** Calls `actions[name]` for a click on a button with `data-does="name"`. */
export function listenTo(actions) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-does]");
    if (button && !button.closest(".is-new")) actions[button.dataset.does]();
  });
}

/** Not `crypto.randomUUID`, which is missing without HTTPS. */
function newToken() {
  const digits = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0"));
  return digits.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Sends "progress" when there is something new to see, and "chosen" if a visit that is resumed had got that far. */
export class Visit extends EventTarget {
  #ending = new AbortController();
  #tiles = new Map();
  #fetched = new Map();
  #shown = new Set();
  #urls = [];
  selected = null;
  isChosen = false;

  constructor(token = newToken()) {
    super();
    this.path = `visits/${token}`;
    sessionStorage.setItem(REMEMBERED, token);
  }

  static remembered() {
    const token = sessionStorage.getItem(REMEMBERED);
    return token && new Visit(token);
  }

  /** Without a photo, it goes on from before a reload. Rejects if the server refuses, but not for being ended. */
  async run(photo) {
    const { signal } = this.#ending;
    showStep("pick");
    try {
      if (photo) {
        this.#display(byId("snapshot"), this.#urlOf(photo));
        await send(`${this.path}/photo`, { photo: await shrunk(photo) }, signal);
      }
      const start = performance.now();
      const whileBusy = () => Math.min(BUSY_POLL_MS + SHARE_OF_WAIT * (performance.now() - start), SLOWEST_BUSY_POLL_MS);
      for (;;) await sleep((await this.#poll(signal)) ? whileBusy() : CALM_POLL_MS);
    } catch (error) {
      // After a long outage the server shows no more, but still takes the choice of a look that is on the screen.
      if (!signal.aborted && !(error.status === 404 && this.selected)) throw error;
    }
  }

  /** Says whether any look is still being drawn. */
  async #poll(signal) {
    const { looks, chosen, page } = await ask(`${this.path}/progress`, { signal });
    this.page = page;
    if (chosen && !this.isChosen) {
      Object.assign(this, { selected: chosen, isChosen: true });
      this.dispatchEvent(new Event("chosen"));
    }
    if (this.isChosen) return false;
    looks.forEach((look) => this.#update(look));
    if (looks.every(({ status }) => status === "failed")) throw new Refusal(422, looks[0]?.problem);
    return looks.some(({ status }) => status === "queued" || status === "running");
  }

  #update(look) {
    if (!this.#tiles.has(look.id)) {
      const tile = byId("look").content.firstElementChild.cloneNode(true);
      tile.querySelector("span").textContent = look.title;
      byId("looks").append(tile);
      this.#tiles.set(look.id, tile);
    }
    const tile = this.#tiles.get(look.id);
    const radio = tile.querySelector("input");
    tile.hidden = look.status === "failed";
    if (look.status !== "done" || !radio.disabled) return;
    radio.disabled = false;
    radio.onchange = () => this.#select(look);
    this.show(tile.querySelector("img"), `looks/${look.id}/preview`);
    if (!this.selected) {
      radio.checked = true;
      byId("looks").classList.toggle("wide", look.isWide);
      this.#select(look);
    }
    this.dispatchEvent(new Event("progress"));
  }

  async #select(look) {
    this.selected = look;
    const url = await this.fetch(`looks/${look.id}/card`);
    if (!url || this.selected !== look) return;
    this.#display(byId("card"), url);
    byId("waiting").hidden = true;
    byId("choose").disabled = false;
  }

  /** An address in memory for one of the visit's pictures, so that no cache holds it. Nothing if it is not to be had. */
  async fetch(part) {
    const { signal } = this.#ending;
    if (!this.#fetched.has(part)) {
      const forget = () => void this.#fetched.delete(part);
      this.#fetched.set(part, ask(`${this.path}/${part}`, { signal }).then((blob) => this.#urlOf(blob), forget));
    }
    const url = await this.#fetched.get(part);
    return signal.aborted ? null : url;
  }

  async show(image, part) {
    const url = await this.fetch(part);
    if (url) this.#display(image, url);
  }

  /** It is sent even if the visit is ended first. */
  choose() {
    this.isChosen = true;
    byId("choose").disabled = true;
    for (const radio of byId("looks").querySelectorAll("input")) radio.disabled = true;
    return send(`${this.path}/choose`, { look: this.selected.id, wall: byId("agree").checked });
  }

  /** Leaves nothing of the guest in the page, and tells the server as soon as it can. */
  end() {
    this.#ending.abort();
    sessionStorage.removeItem(REMEMBERED);
    for (const image of this.#shown) {
      image.removeAttribute("src");
      image.hidden = true;
    }
    this.#urls.forEach((url) => URL.revokeObjectURL(url));
    byId("looks").replaceChildren();
    byId("agree").checked = byId("waiting").hidden = false;
    byId("choose").disabled = true;
    return send(`${this.path}/end`, { end: true }).catch(() => {});
  }

  #urlOf(blob) {
    this.#urls.push(URL.createObjectURL(blob));
    return this.#urls.at(-1);
  }

  #display(image, url) {
    this.#shown.add(Object.assign(image, { src: url, hidden: false }));
  }
}

export function showProblem(error) {
  if (!(error instanceof Refusal)) throw error;
  // It has been closed, or its page is out of date. The server has just answered, so reloading is safe.
  if (error.status === 403) return location.reload();
  const words = error.status === 404 ? "that took too long, so the photo has been deleted" : error.message;
  byId("reason").textContent = `${words[0].toUpperCase()}${words.slice(1)}.`;
  showStep("problem");
}
