// Dragging, pinching, the wheel and the keys, as pans and zooms.

/**
 * Distances and places are shares of the canvas's width.
 * @typedef {object} Handlers
 * @property {(distance: number) => void} pan
 * @property {(factor: number, place: number) => void} zoom Above 1 shows more.
 * @property {(x: number, y: number) => void} point The pointer is at this CSS pixel; NaN when it leaves.
 */

const PIXELS_PER_WHEEL_LINE = 20;
const ZOOM_PER_PIXEL = 0.002;

/** @param {HTMLCanvasElement} canvas @param {Handlers} on */
export function followGestures(canvas, on) {
  /** The last x of each pointer that is down. @type {Map<number, number>} */
  const held = new Map();

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, event.offsetX);
    on.point(event.offsetX, event.offsetY);
  });

  canvas.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y }) => {
    const last = held.get(pointerId);
    if (last === undefined) return on.point(x, y);
    const other = [...held].find(([id]) => id !== pointerId)?.[1];
    held.set(pointerId, x);
    if (other === undefined) on.pan((last - x) / canvas.clientWidth);
    else if ((x - other) * (last - other) > 100) on.zoom((last - other) / (x - other), other / canvas.clientWidth);
  });

  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(name, ({ pointerId }) => held.delete(pointerId));
  }
  // A finger leaves when it lifts, and what it tapped should stay.
  canvas.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && on.point(NaN, NaN));

  /** @param {WheelEvent} event */
  function turnWheel(event) {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) on.pan((unit * event.deltaX) / canvas.clientWidth);
    else on.zoom(Math.exp(unit * event.deltaY * ZOOM_PER_PIXEL), event.offsetX / canvas.clientWidth);
  }
  canvas.addEventListener("wheel", turnWheel, { passive: false });

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowLeft: () => on.pan(-0.15),
    ArrowRight: () => on.pan(0.15),
    "+": () => on.zoom(2 / 3, 0.5),
    "=": () => on.zoom(2 / 3, 0.5),
    "-": () => on.zoom(3 / 2, 0.5),
  };
  canvas.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  });
}
