import type { Sphere, Vector3, WebGPURenderer } from "three/webgpu";
import { drawable } from "../gpu/module.js";
import { type Gpu, Water, type World } from "../index.js";
import { CpuWaves } from "./cpu-waves.js";

/** A renderer's waves, on the GPU as well. */
export class Waves extends CpuWaves {
  override readonly water: Water;
  /** What the GPU's waves were last computed for. */
  #computed: { time?: number; revision?: number } = {};

  /** When a pass with velocity last asked for them. */
  #moved: { frame: number; time: number } | undefined;

  /** `hasOwnPasses` says whether the pictures are likely to be those of `water.render` and `water.pass`. */
  constructor(renderer: WebGPURenderer, gpu: Gpu, world: World, hasOwnPasses: boolean) {
    super(renderer, world);
    const reversedDepth = renderer.reversedDepthBuffer;
    const depth = `${hasOwnPasses || reversedDepth ? "depth32float" : "depth24plus"}${renderer.stencil ? "-stencil8" : ""}` as const;
    this.water = new Water(gpu, { depth, reversedDepth, sampleCount: renderer.samples > 0 ? 4 : 1 });
  }

  /** Brings the GPU's waves up to date. However many passes ask, it works once for each time. */
  update(): void {
    const { time, world } = this;
    const { revision } = world;
    world.handle.get();
    if (this.#computed.time !== time || this.#computed.revision !== revision) this.water.update(world, time);
    this.#computed = { time, revision };
  }

  /** The same, for a pass with velocity in this animation frame. */
  updateWithMotion(frame: number): void {
    const [last, { time }] = [this.#moved, this];
    this.#moved = { frame, time };
    this.update();
    // Motion is measured between the last two updates, so a clock that has stopped needs them too.
    if (last?.time === time && last.frame !== frame) this.water.update(this.world, time);
  }

  /** Whether any of a sphere in the scene may be under water. This and the next compute no waves. */
  maySubmerge({ center, radius }: Sphere): boolean {
    const { x, y, z } = this.origin;
    return drawable(this.world).maySubmerge(center.x + x, center.y + y, center.z + z, radius);
  }

  /** Whether a point of the scene is under still water. */
  isUnder(point: Vector3): boolean {
    const { x, y, z } = this.origin;
    return drawable(this.world).isUnder(point.x + x, point.y + y, point.z + z, this.time);
  }

  /** The least and the greatest level of all water, in the scene. */
  get levels(): number[] {
    return Array.from(drawable(this.world).levels(), (level) => level - this.origin.y);
  }
}
