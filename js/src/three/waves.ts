import type { WebGPURenderer } from "three/webgpu";
import { type Gpu, Water, type World } from "../index.js";
import { CpuWaves } from "./cpu-waves.js";
import { depthFormat } from "./target.js";

/** A renderer's waves, on the GPU as well. */
export class Waves extends CpuWaves {
  override readonly water: Water;
  /** What the GPU's waves were last computed for. */
  #computed: { time?: number; revision?: number } = {};

  constructor(renderer: WebGPURenderer, gpu: Gpu, world: World) {
    super(renderer, world);
    this.water = new Water(gpu, { depth: depthFormat(renderer), reversedDepth: renderer.reversedDepthBuffer });
  }

  /** Brings the GPU's waves up to date. However many passes ask, it works once for each time. */
  update(): void {
    const { time, world } = this;
    const { revision } = world;
    world.handle.get();
    if (this.#computed.time !== time || this.#computed.revision !== revision) this.water.update(world, time);
    this.#computed = { time, revision };
  }
}
