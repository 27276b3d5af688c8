import type { Core } from "../core";

/** A hidden tab gets no animation frames. Browsers may stretch this to a second or more. */
const hiddenUpdateMilliseconds = 100;

/** Updates and draws the core for as long as the page lives, keeping the canvas sharp at any size. */
export function runLoop(canvas: HTMLCanvasElement, core: Core): void {
  const frame = () => {
    // Read on every frame, since moving to another monitor changes the ratio with no resize event.
    const pixelRatio = window.devicePixelRatio;
    const width = Math.max(1, Math.round(canvas.clientWidth * pixelRatio));
    const height = Math.max(1, Math.round(canvas.clientHeight * pixelRatio));
    if (canvas.width !== width || canvas.height !== height) {
      canvas.width = width;
      canvas.height = height;
    }
    core.update();
    core.draw(width / pixelRatio, height / pixelRatio, pixelRatio);
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);

  setInterval(() => {
    if (document.hidden) {
      core.update();
    }
  }, hiddenUpdateMilliseconds);
}
