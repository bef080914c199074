import type { WebGPURenderer } from "three/webgpu";
import type { Governor, Limits } from "../index.js";

/** Tells a governor how long a renderer's animation frames take. */
export class Pacer {
  readonly governor: Governor;
  readonly #renderer: WebGPURenderer;
  #frame = -Infinity;
  #time = 0;

  constructor(renderer: WebGPURenderer, governor: Governor) {
    this.#renderer = renderer;
    this.governor = governor;
  }

  /** What to draw with now. However many passes ask, a frame counts once. */
  pace(): Limits {
    const { frame } = this.#renderer.info;
    if (frame !== this.#frame) {
      const time = performance.now();
      // An application that draws on demand is not slow for the frames that it leaves out.
      if (frame === this.#frame + 1) this.governor.update(time - this.#time);
      this.#frame = frame;
      this.#time = time;
    }
    return this.governor.limits;
  }
}
