import { Handle } from "../handle.js";
import type { Raw } from "../load.js";
import { checkTime } from "../time.js";
import { readSounds, type Sound } from "./sound.js";
import type { World } from "./world.js";

/** A point or a direction: X is east, Y is up and Z is south. The vectors of three.js and Rapier fit. */
export interface Vector {
  /** East, or along a hull's own X. */
  x: number;
  /** Up, or along a hull's own Y. */
  y: number;
  /** South, or along a hull's own Z. */
  z: number;
}

/** The water at one x, z. */
export interface Sample {
  /** The body's id. Where bodies overlap, the one with the highest level answers. */
  body: number;
  /** The y of the surface, in metres. */
  height: number;
  /** The surface's upward unit normal. */
  normal: Vector;
  /** The velocity of the water, in m/s, at the query's depth. It includes the currents of rivers and zones. */
  velocity: Vector;
  /** How white the water is from surf or rapids, from 0 to 1. Whitecaps and wakes are not part of it. */
  breaking: number;
  /**
   * From the surface down to the bed or the body's `bottom`, in metres. It is 0 where a wave has left the sand bare, and
   * infinite where no depth is known.
   */
  depth: number;
}

/** The water that holds a point. */
export interface Immersion {
  /** How far the point is under the surface, in metres. */
  depth: number;
  /** That body's water at the point's x, z. Its velocity is the flow at the point. */
  sample: Sample;
}

/** Where a ray meets the surface. */
export interface RayHit extends Sample {
  /** From the ray's origin, in metres. */
  distance: number;
  /** On the surface, in the water's world, in metres. */
  point: Vector;
}

/** Which waves a query takes. */
export interface QueryOptions {
  /** Leaves out waves shorter than about this many metres, as a large hull does. */
  shortestWavelength?: number;
}

/** Which waves and which bodies a height is taken from. */
export interface HeightOptions extends QueryOptions {
  /** Asks as something at this y would: a lake or a river whose bottom is above it, as an aqueduct's is, does not answer. */
  fromHeight?: number;
}

/** Where and from which waves a sample is taken. */
export interface SampleOptions extends HeightOptions {
  /** Gives the velocity this many metres below the surface. */
  depth?: number;
}

/** How far a ray goes, and which waves it meets. */
export interface RayOptions extends QueryOptions {
  /** In metres. The default is 10,000. */
  maxDistance?: number;
}

/** The numbers for each point of {@link Surface.samples}: body, height, normal x, y, z, velocity x, y, z, breaking. */
export const SAMPLE_STRIDE = 9;

/** The layout of the buffer shared with wasm: this many x, z pairs, then their results. */
const BATCH = 1024;
const RESULTS = 2 * BATCH;
/** A sample there has its depth too. */
const SHARED_STRIDE = SAMPLE_STRIDE + 1;

/**
 * The water of a world at one time. Queries answer at once and give the same bits on every machine.
 *
 * Where there is no water, or the point is not finite, a single query gives `undefined` and a batch gives NaN.
 */
export class Surface {
  /** @internal */
  readonly handle: Handle<Raw.Surface>;
  readonly #world: World;
  #shared = new Float64Array();
  #time: number;

  /** @internal */
  constructor(world: World, time: number) {
    checkTime(time);
    world.handle.get();
    this.#world = world;
    this.#time = time;
    this.handle = new Handle("Surface", new world.module.bindings.Surface());
    this.advance(time);
  }

  /** In seconds on the caller's clock. */
  get time(): number {
    return this.#time;
  }

  /** Moves to any `time`, earlier or later, and takes in the changes made to the world since the last call. */
  advance(time: number): void {
    checkTime(time);
    this.handle.get().advance(this.#world.handle.get(), time);
    this.#time = time;
  }

  /** The y of the surface at x, z. */
  height(x: number, z: number, options?: HeightOptions): number | undefined {
    const height = this.handle.get().height(x, z, options?.shortestWavelength ?? 0, options?.fromHeight ?? Infinity);
    return Number.isNaN(height) ? undefined : height;
  }

  /** The water at x, z, written into `out` if that is given. */
  sample(x: number, z: number, options?: SampleOptions, out?: Sample): Sample | undefined {
    const point = this.#buffer();
    point[0] = x;
    point[1] = z;
    this.#sample(1, options);
    const shared = this.#buffer();
    return Number.isNaN(shared[RESULTS]) ? undefined : readSample(shared, out);
  }

  /** One height for each x, z pair in `points`. */
  heights(points: ArrayLike<number>, out?: Float64Array, options?: HeightOptions): Float64Array {
    const raw = this.handle.get();
    return this.#inBatches(points, out, 1, (count) => {
      raw.heights(count, options?.shortestWavelength ?? 0, options?.fromHeight ?? Infinity);
    });
  }

  /** {@link SAMPLE_STRIDE} numbers for each x, z pair in `points`. */
  samples(points: ArrayLike<number>, out?: Float64Array, options?: SampleOptions): Float64Array {
    this.handle.get();
    return this.#inBatches(points, out, SAMPLE_STRIDE, (count) => {
      this.#sample(count, options);
      const shared = this.#buffer();
      for (let point = 1, from = RESULTS + SHARED_STRIDE; point < count; point++, from += SHARED_STRIDE) {
        shared.copyWithin(RESULTS + point * SAMPLE_STRIDE, from, from + SAMPLE_STRIDE);
      }
    });
  }

  /** The water that a point is in, or `undefined` if it is in the air or in the ground. */
  immersion(point: Readonly<Vector>, options?: QueryOptions): Immersion | undefined {
    const depth = this.handle.get().immersion(point.x, point.y, point.z, options?.shortestWavelength ?? 0);
    return Number.isNaN(depth) ? undefined : { depth, sample: readSample(this.#buffer()) };
  }

  /** Where a ray first crosses the surface, from above or below. `direction` may have any length. */
  raycast(origin: Readonly<Vector>, direction: Readonly<Vector>, options?: RayOptions): RayHit | undefined {
    this.#buffer().set([origin.x, origin.y, origin.z, direction.x, direction.y, direction.z]);
    const distance = this.handle.get().raycast(options?.maxDistance ?? 10_000, options?.shortestWavelength ?? 0);
    if (Number.isNaN(distance)) return undefined;
    // Unlike Math.hypot, this rounds the same way in every engine.
    const length = Math.sqrt(direction.x * direction.x + direction.y * direction.y + direction.z * direction.z);
    const along = (axis: keyof Vector) => origin[axis] + (direction[axis] / length) * distance;
    return { ...readSample(this.#buffer()), distance, point: { x: along("x"), y: along("y"), z: along("z") } };
  }

  /** The falls, rapids and surf within `radius` metres of x, z, strongest first, to place sound by. */
  sounds(x: number, z: number, radius: number): Sound[] {
    return readSounds(this.handle.get().sounds(x, z, radius));
  }

  /** Frees its memory. */
  dispose(): void {
    this.handle.dispose();
  }

  #sample(count: number, options?: SampleOptions): void {
    const from = options?.fromHeight ?? Infinity;
    this.handle.get().samples(count, options?.shortestWavelength ?? 0, from, options?.depth ?? 0);
  }

  #buffer(): Float64Array {
    const raw = this.handle.get();
    // A view is emptied whenever wasm memory grows, which even a query can cause.
    if (this.#shared.length === 0) {
      this.#shared = new Float64Array(this.#world.module.memory.buffer, raw.buffer(), BATCH * (2 + SHARED_STRIDE));
    }
    return this.#shared;
  }

  #inBatches(points: ArrayLike<number>, out: Float64Array | undefined, stride: number, run: (count: number) => void) {
    const total = points.length / 2;
    if (!Number.isInteger(total) || (total > 0 && typeof points[0] !== "number")) {
      throw new RangeError("`points` must be a flat list of x, z pairs");
    }
    out ??= new Float64Array(total * stride);
    if (out.length < total * stride) throw new RangeError(`\`out\` must hold ${String(total * stride)} numbers`);
    for (let first = 0; first < total; first += BATCH) {
      const shared = this.#buffer();
      const count = Math.min(BATCH, total - first);
      for (let index = 0; index < 2 * count; index++) shared[index] = points[2 * first + index] ?? NaN;
      run(count);
      out.set(this.#buffer().subarray(RESULTS, RESULTS + count * stride), first * stride);
    }
    return out;
  }
}

function readSample(shared: Float64Array, out?: Sample): Sample {
  out ??= { body: 0, height: 0, normal: { x: 0, y: 0, z: 0 }, velocity: { x: 0, y: 0, z: 0 }, breaking: 0, depth: 0 };
  out.body = shared[RESULTS] ?? NaN;
  out.height = shared[RESULTS + 1] ?? NaN;
  readVector(shared, RESULTS + 2, out.normal);
  readVector(shared, RESULTS + 5, out.velocity);
  out.breaking = shared[RESULTS + 8] ?? NaN;
  out.depth = shared[RESULTS + 9] ?? NaN;
  return out;
}

function readVector(shared: Float64Array, at: number, out: Vector): void {
  out.x = shared[at] ?? NaN;
  out.y = shared[at + 1] ?? NaN;
  out.z = shared[at + 2] ?? NaN;
}
