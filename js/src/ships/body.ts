import { Handle } from "../handle.js";
import { withFields } from "../json.js";
import type { Module, Raw } from "../load.js";
import type { Surface, Vector } from "../query/surface.js";
import { type Axis, direction } from "./axis.js";
import { finite, refuse, within } from "./check.js";
import { Helm } from "./helm.js";
import type { HullBase } from "./hull.js";
import { type Motion, packMotion, unpackMotion, vectorAt } from "./motion.js";

/** In m/s², along -Y. An engine that takes a body's forces must have the same. */
export const GRAVITY = 9.80665;

/** Give one of `mass` and `density`. */
export interface FloatingOptions {
  /** In kilograms. */
  mass?: number | undefined;
  /** In kg/m³ of the whole hull. */
  density?: number | undefined;
  /** An even number from 4 to 64, for cheap props; 8 is usual. Without it, pressure is summed over the hull. */
  probes?: number | undefined;
  /** Ahead, in the hull's frame. The default is the positive end of its long axis. */
  bow?: Axis | undefined;
  /** Whether it is an open boat, which floods when water comes over its side. */
  open?: boolean | undefined;
}

/** What a physics engine's body must be given, for the forces to be right. */
export interface MassProperties {
  /** In kilograms. */
  readonly mass: number;
  /** In the hull's frame, in metres. */
  readonly centreOfMass: Readonly<Vector>;
  /** The moments about the hull's axes through the centre of mass, in kg m². */
  readonly inertia: Readonly<Vector>;
}

/** What the water does to a body for one step, in the world's axes. The body's weight is not part of it. */
export interface Forces {
  /** In newtons, at the centre of mass. */
  force: Vector;
  /** In newton metres. */
  torque: Vector;
  /** The height of the part that is under water, in metres. It is 0 in the air. */
  draft: number;
}

/** Longer steps are too coarse for the waves, so {@link FloatingBody.step} refuses them. */
const MAX_STEP_S = 1 / 30;

/** A rigid body that floats or sinks. It remembers its last step, so each object needs its own. */
export class FloatingBody extends Helm implements MassProperties {
  /** In kilograms. */
  readonly mass: number;
  /** In the hull's frame, in metres. */
  readonly centreOfMass: Readonly<Vector>;
  /** The moments about the hull's axes through the centre of mass, in kg m². */
  readonly inertia: Readonly<Vector>;
  /** @internal */
  readonly handle: Handle<Raw.FloatingBody>;
  readonly #module: Module;
  #isMoored = false;

  /**
   * A body of the hull's shape. The hull may be disposed of afterwards.
   * @throws {@link SettingsError}
   */
  constructor(hull: HullBase, options: FloatingOptions) {
    const raw = createBody(hull, options);
    const properties = raw.properties();
    super(properties[7] ?? NaN);
    this.handle = new Handle("FloatingBody", raw);
    this.#module = hull.module;
    this.mass = properties[0] ?? NaN;
    this.centreOfMass = vectorAt(properties, 1);
    this.inertia = vectorAt(properties, 4);
  }

  /** The share of an `open` boat that water has filled, from 0 to 1. Lower it to bail. A full boat keeps 8% of its buoyancy. */
  get flooded(): number {
    return this.handle.get().flooded(NaN) || 0;
  }

  set flooded(share: number) {
    if (Number.isNaN(this.handle.get().flooded(NaN))) throw refuse("flooded", "is for a boat that is `open`");
    this.handle.get().flooded(within("flooded", share, 0, 1));
  }

  /**
   * The force and torque for an engine to apply during the next `dt` seconds. Call it once a step. The engine's body
   * needs these {@link MassProperties}, {@link GRAVITY} and no damping of its own.
   */
  forces(surface: Surface, motion: Readonly<Motion>, dt: number): Forces {
    const now = packMotion(motion);
    const numbers = this.steered(now).forces(this.#raw(surface), now, within("dt", dt, 0, 1));
    return { force: vectorAt(numbers, 0), torque: vectorAt(numbers, 3), draft: numbers[6] ?? NaN };
  }

  /** Moves `motion` on by `dt` seconds, at most 1/30, with no engine and no collisions. Returns the draft. */
  step(surface: Surface, motion: Motion, dt: number): number {
    const now = packMotion(motion);
    const draft = this.steered(now).step(this.#raw(surface), now, within("dt", dt, 0, MAX_STEP_S));
    unpackMotion(now, motion);
    return draft;
  }

  /** Frees its memory. */
  dispose(): void {
    this.handle.dispose();
  }

  #raw(surface: Surface): Raw.Surface {
    const raw = surface.handle.get();
    if (raw instanceof this.#module.bindings.Surface) return raw;
    throw new TypeError('take the `Hull` and the world of the `surface` both from "neaptide", or both from "neaptide/sim"');
  }

  /**
   * Its object in wasm, with the helm set for a step from `now`.
   * @internal
   */
  steered(now: Float64Array): Raw.FloatingBody {
    const { course, moored, throttle, rudder, topSpeed } = this;
    const raw = this.handle.get();
    if (moored !== this.#isMoored) raw.moor(moored ? now : new Float64Array());
    this.#isMoored = moored;
    if (course) {
      const top = Math.max(topSpeed, course.speed, Number.MIN_VALUE);
      raw.steer(course.speed / top, 0, top);
      raw.steerTo(course.bearing_deg, now);
    } else {
      raw.steer(throttle, rudder, topSpeed);
    }
    return raw;
  }
}

function createBody(hull: HullBase, { mass, density, probes, bow, open }: FloatingOptions = {}): Raw.FloatingBody {
  const weight = mass ?? density;
  if (weight === undefined) throw refuse("mass", "or `density` must be given");
  if (mass !== undefined && density !== undefined) throw refuse("mass", "and `density` cannot both be given");
  finite(mass === undefined ? "density" : "mass", weight);
  if (probes !== undefined && within("probes", probes, 4, 64) % 2 !== 0) throw refuse("probes", "must be even");
  const ahead = bow === undefined ? undefined : direction("bow", bow);
  return withFields(() => {
    const raw = new hull.module.bindings.FloatingBody(hull.handle.get(), weight, mass === undefined, probes ?? 0);
    try {
      if (open) raw.flooded(0);
      if (ahead) raw.setBow(ahead);
    } catch (error) {
      raw.free();
      throw error;
    }
    return raw;
  });
}
