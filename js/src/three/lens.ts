// A three.js camera as the water takes it, and its motion from frame to frame.

import { type Camera, Matrix4, type RenderTarget, type WebGPURenderer } from "three/webgpu";
import type { Camera as WaterCamera, MotionVectors, Triple } from "../index.js";
import { clipFromView } from "./clip.js";
import type { Outputs } from "./outputs.js";

const worldFromView = new Matrix4();

/** The shift of the picture from one projection to another. A shift adds a multiple of the last row to a row. */
function shift(from: Matrix4, to: Matrix4): [number, number] {
  const row = ({ elements }: Matrix4, index: number) => elements.filter((_, at) => at % 4 === index);
  const last = row(from, 3);
  const along = (values: number[]) => values.reduce((sum, value, at) => sum + value * (last[at] ?? 0), 0);
  // A canvas of no size has a projection of NaNs.
  const axis = (index: number) => (along(row(to, index)) - along(row(from, index))) / along(last) || 0;
  return [axis(0), axis(1)];
}

/** One pass's camera. */
export class Lens {
  readonly #renderer: WebGPURenderer;
  #seen: { camera: Camera; frame: number; now: WaterCamera; previous: WaterCamera } | undefined;

  constructor(renderer: WebGPURenderer) {
    this.#renderer = renderer;
  }

  read(camera: Camera, target: RenderTarget, origin: Triple, { velocity }: Outputs): WaterCamera {
    const { viewport } = target;
    // While temporal anti-aliasing jitters the camera, it leaves the steady projection with the velocity node.
    const steady = velocity?.node.projectionMatrix;
    const now: WaterCamera = {
      // Unlike `matrixWorld`, this leaves out any scale.
      worldFromView: worldFromView.copy(camera.matrixWorldInverse).invert().toArray(),
      clipFromView: clipFromView(camera).toArray(),
      width: Math.floor(viewport.z),
      height: Math.floor(viewport.w),
      origin,
      jitter: steady ? shift(steady, camera.projectionMatrix) : undefined,
    };
    const { frame } = this.#renderer.info;
    const seen = this.#seen;
    let previous = now;
    if (seen?.camera === camera) previous = seen.frame === frame ? seen.previous : seen.now;
    this.#seen = { camera, frame, now, previous };
    return now;
  }

  /** A request for the water's motion in `target`. */
  motion(target: GPUTexture | undefined): MotionVectors | undefined {
    // three.js keeps velocity in normalised device coordinates.
    return target && this.#seen && { target, previous: this.#seen.previous, scale: [1, 1] };
  }
}
