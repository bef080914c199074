import { Vector3, type WebGPURenderer } from "three/webgpu";
import type { Surface, Water, World } from "../index.js";
import { checkTime } from "../time.js";

/** What all of a renderer's passes share: the world, its clock, and its waves on the CPU. */
export class CpuWaves {
  readonly world: World;
  /** It takes wakes and splashes. Without WebGPU there is none. */
  readonly water: Water | undefined;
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

  constructor(renderer: WebGPURenderer, world: World) {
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

  /** Computing the waves for every query would cost milliseconds, so they are kept until the world changes. */
  #watchWorld(): void {
    this.world.handle.get();
    if (this.#revision !== this.world.revision) this.#computed = {};
    this.#revision = this.world.revision;
  }
}
