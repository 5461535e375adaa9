// Mouse, touch and keyboard, turned into moves of the camera.

import { ARROWS } from "./dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./types.js" */

/** A press that strays fewer pixels than this is a click. */
const SLACK = 5;
const STRIDE = 80;
/** @type {Record<string, number>} */
const ZOOMS = { "+": 2, "=": 2, "-": 0.5, _: 0.5 };

/**
 * @param {HTMLElement} canvas It fills the window.
 * @param {Camera} camera
 * @param {{moved: () => void, picked: (pixel: Point) => void}} listener
 */
export function watchGestures(canvas, camera, { moved, picked }) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let strayed = 0;

  /** The middle of the first two fingers, and the distance between them. */
  const grip = () => {
    const [a, b = a] = fingers.values();
    return {
      x: (a[0] + b[0]) / 2,
      y: (a[1] + b[1]) / 2,
      span: Math.hypot(a[0] - b[0], a[1] - b[1]),
    };
  };

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    strayed = fingers.size ? Infinity : 0;
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    const { x, y, span } = grip();
    strayed += Math.hypot(x - before.x, y - before.y);
    if (strayed < SLACK) return;
    canvas.classList.add("dragged");
    camera.move(camera.now, false);
    camera.pan(x - before.x, y - before.y, false);
    if (span && before.span) camera.zoom(span / before.span, false, [x, y]);
    moved();
  });
  /** @param {PointerEvent} event */
  const lift = (event) => {
    canvas.classList.remove("dragged");
    const clicked =
      fingers.delete(event.pointerId) && strayed < SLACK && event.type === "pointerup";
    if (clicked) picked([event.clientX, event.clientY]);
  };
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);

  /** @param {WheelEvent} event */
  const wheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad arrives as a slow wheel with Ctrl held.
    const doublings = Math.min(Math.max(-pixels / (event.ctrlKey ? 60 : 240), -2), 2);
    camera.zoom(2 ** doublings, true, [event.clientX, event.clientY]);
    moved();
  };
  canvas.addEventListener("wheel", wheel, { passive: false });

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key === "Enter") return picked([camera.width / 2, camera.height / 2]);
    // With Shift an arrow goes by one cell, to bring a cell to the middle.
    const stride = event.shiftKey ? Math.max(1 / camera.goal.unit, 1) : STRIDE;
    if (key in ARROWS) camera.pan(ARROWS[key][0] * stride, ARROWS[key][1] * stride, true);
    else if (key in ZOOMS) camera.zoom(ZOOMS[key], true);
    else return;
    event.preventDefault();
    moved();
  });
}
