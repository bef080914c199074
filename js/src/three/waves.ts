import { type Sphere, Vector3, type WebGPURenderer } from "three/webgpu";
import { drawable } from "../gpu/module.js";
import { type Gpu, type Surface, Water, type World } from "../index.js";
import { checkTime } from "../time.js";
import { glDevices } from "./backend.js";

/** What all of a renderer's passes share: the world, its clock, and its waves on the CPU and on the GPU. */
export class Waves {
  readonly world: World;
  readonly water: Water;
  readonly origin = new Vector3();
  readonly #renderer: WebGPURenderer;
  readonly #start = performance.now();
  #time = 0;
  /** The animation frame in which the clock was last read, until the application takes the clock over. */
  #frame: number | "owned" | undefined;
  #surface: Surface | undefined;
  #stepSurface: Surface | undefined;
  /** The times for which the waves are computed, if the world has not changed since. */
  #computed: { cpu?: number; step?: number } = {};
  #revision = 0;
  /** What the GPU's waves were last computed for. */
  #drawn: { time?: number; revision?: number } = {};
  /** When a pass with velocity last asked for them. */
  #moved: { frame: number; time: number } | undefined;

  /** `hasOwnPasses` says whether the pictures are likely to be those of `water.render` and `water.pass`. */
  constructor(renderer: WebGPURenderer, gpu: Gpu, world: World, hasOwnPasses: boolean) {
    const reversedDepth = renderer.reversedDepthBuffer;
    const depth = `${hasOwnPasses || reversedDepth ? "depth32float" : "depth24plus"}${renderer.stencil ? "-stencil8" : ""}` as const;
    this.water = new Water(gpu, { depth, reversedDepth, sampleCount: renderer.samples > 0 && !glDevices.has(renderer) ? 4 : 1 });
    this.#renderer = renderer;
    this.world = world;
  }

  /** It stands still within an animation frame, so that queries and drawing agree. */
  get time(): number {
    const { frame } = this.#renderer.info;
    if (this.#frame !== "owned" && this.#frame !== frame) {
      this.#frame = frame;
      this.#time = (performance.now() - this.#start) / 1000;
    }
    return this.#time;
  }

  set time(seconds: number) {
    checkTime(seconds);
    this.#frame = "owned";
    this.#time = seconds;
  }

  get surface(): Surface {
    const { time } = this;
    this.#watchWorld();
    if (!this.#surface) this.#surface = this.world.surfaceAt(time);
    else if (this.#computed.cpu !== time || this.#surface.time !== time) this.#surface.advance(time);
    this.#computed.cpu = time;
    return this.#surface;
  }

  /** A surface for physics, whose steps fall between frames. It is kept apart from the one that queries read. */
  surfaceForStep(time: number): Surface {
    this.#watchWorld();
    if (!this.#stepSurface) this.#stepSurface = this.world.surfaceAt(time);
    else if (this.#computed.step !== time) this.#stepSurface.advance(time);
    this.#computed.step = time;
    return this.#stepSurface;
  }

  /** Brings the GPU's waves up to date. However many passes ask, it works once for each time. */
  update(): void {
    const { time, world } = this;
    const { revision } = world;
    world.handle.get();
    if (this.#drawn.time !== time || this.#drawn.revision !== revision) this.water.update(world, time);
    this.#drawn = { time, revision };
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

  /** Computing the waves for every query would cost milliseconds, so they are kept until the world changes. */
  #watchWorld(): void {
    this.world.handle.get();
    if (this.#revision !== this.world.revision) this.#computed = {};
    this.#revision = this.world.revision;
  }
}
