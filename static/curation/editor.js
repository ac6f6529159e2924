// Dragging one picture's key landmarks, or placing its face with a few clicks.

import { boxRound, distance, handlesThrough, outlinePath } from "./mesh.js";

const REACH = 0.05; // of the view: how near a pointer must come to take a handle
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Editor {
  history = [];
  clicks = null; // a list while the face is being placed
  dragging = null;

  constructor(element) {
    this.element = element;
    this.role = element.dataset.role;
    this.data = JSON.parse(element.querySelector("script").textContent);
    this.svg = element.querySelector("svg");
    this.face = this.data.meshes.current && { base: "current", handles: this.data.meshes.current.handles };
    this.circles = this.data.handles.map((name, index) => this.addCircle(name, index));
    this.svg.addEventListener("pointerdown", (event) => this.onDown(event));
    this.svg.addEventListener("pointermove", (event) => this.onMove(event));
    this.svg.addEventListener("lostpointercapture", () => (this.dragging = null));
    this.svg.addEventListener("click", (event) => this.clicks && this.onPlacingClick(event));
    // A finger on a handle drags it, and elsewhere scrolls the page.
    this.svg.addEventListener("touchstart", (event) => this.dragging && event.preventDefault(), { passive: false });
    for (const action of ["place", "centre", "zoom", "undo"]) this.button(action).onclick = () => this[action]();
    if (this.face) this.frame();
    else this.place();
  }

  get isChanged() {
    return this.history.length > 0;
  }

  button(action) {
    return this.element.querySelector(`[data-do=${action}]`);
  }

  say(text) {
    this.element.querySelector(".prompt").textContent = text;
  }

  addCircle(name, index) {
    const circle = document.createElementNS(this.svg.namespaceURI, "circle");
    Object.assign(circle, { tabIndex: 0, role: "button", ariaLabel: name });
    circle.addEventListener("focus", () => this.say(name));
    circle.addEventListener("keydown", (event) => this.onKey(event, index));
    return this.svg.querySelector("g").appendChild(circle);
  }

  place() {
    this.clicks = [];
    this.say(`${this.face ? "" : "No face was found. "}Click the ${this.data.anchors[0]}.`);
    this.frame();
  }

  onPlacingClick(event) {
    this.clicks.push(this.pointOf(event));
    if (this.clicks.length === this.data.anchors.length) {
      const isEveryHandle = this.clicks.length === this.circles.length;
      return this.putFace(isEveryHandle ? this.clicks : handlesThrough(this.data.meshes.fresh, this.clicks));
    }
    this.say(`Click the ${this.data.anchors[this.clicks.length]}.`);
    this.render();
  }

  centre() {
    this.putFace(this.data.meshes.fresh.handles);
    this.circles[0].focus();
  }

  putFace(handles) {
    this.history.push(this.face);
    [this.face, this.clicks] = [{ base: "fresh", handles }, null];
    this.say("Now drag the points into place, and save.");
    this.frame();
  }

  zoom() {
    this.button("zoom").ariaPressed = this.button("zoom").ariaPressed !== "true";
    this.frame();
  }

  undo() {
    if (!this.clicks) this.face = this.history.pop();
    this.clicks = null;
    this.say("");
    if (this.face) this.frame();
    else this.place();
  }

  pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x, y];
  }

  onDown(event) {
    if (this.clicks) return;
    const point = this.pointOf(event);
    const distances = this.face.handles.map((handle) => distance(handle, point));
    const index = distances.indexOf(Math.min(...distances));
    if (distances[index] > REACH * this.side) return;
    event.preventDefault();
    this.circles[index].focus({ preventScroll: true });
    this.svg.setPointerCapture(event.pointerId);
    this.dragging = { index, point, start: this.face };
  }

  onMove(event) {
    if (!this.dragging) return;
    const { index, point, start } = this.dragging;
    const [x, y] = this.pointOf(event);
    if (this.face === start) this.history.push(start);
    this.shift(start, index, [x - point[0], y - point[1]]);
  }

  onKey(event, index) {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    if (!event.repeat) this.history.push(this.face);
    const length = this.side / (event.shiftKey ? 50 : 400);
    this.shift(this.face, index, STEPS[event.key].map((way) => way * length));
  }

  shift(face, index, [across, down]) {
    const [x, y] = face.handles[index];
    this.face = { ...face, handles: face.handles.with(index, [x + across, y + down]) };
    this.render();
  }

  frame() {
    const isWhole = this.clicks || this.button("zoom").ariaPressed === "true";
    const box = isWhole ? boxRound([[0, 0], this.data.size], 1) : boxRound(this.face.handles, this.data.room);
    this.svg.setAttribute("viewBox", box.join(" "));
    this.side = box[2];
    this.render();
  }

  render() {
    const points = this.clicks ?? this.face.handles;
    const path = this.clicks ? "" : outlinePath(this.data.meshes[this.face.base], points);
    for (const line of this.svg.querySelectorAll("path")) line.setAttribute("d", path);
    this.circles.forEach((circle, index) => {
      const [cx, cy] = points[index] ?? [0, 0];
      const r = this.side * this.data.dot;
      for (const [name, value] of Object.entries({ cx, cy, r })) circle.setAttribute(name, value);
      circle.toggleAttribute("hidden", !points[index]);
    });
    this.element.classList.toggle("placing", Boolean(this.clicks));
    this.button("place").hidden = Boolean(this.clicks);
    this.button("centre").hidden = !this.clicks;
    this.button("undo").disabled = !this.isChanged && !(this.clicks && (this.face || this.clicks.length));
  }
}
