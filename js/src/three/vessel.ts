import { Box3, type BufferGeometry, type Object3D, Quaternion, Vector3 } from "three/webgpu";
import { loaded } from "../gpu/module.js";
import { type Axis, type Course, FloatingBody, type FloatingOptions, Hull, HullMask } from "../index.js";
import { checkOptions } from "../options.js";
import { refuse } from "../ships/check.js";
import { upOf } from "../ships/triangles.js";
import type { Fleet, Member } from "./fleet.js";
import { ObjectMask } from "./masks.js";
import { hullFromWorld } from "./pose.js";
import { trianglesOf, trianglesOfGeometry } from "./triangles.js";

/** What an object weighs, and how it floats and is steered. */
export interface FloatOptions extends FloatingOptions {
  /**
   * What is kept dry. The default is the fitted hull. A geometry is in the object's own coordinates, and an
   * `Object3D` counts where it stands relative to the object at the time of the call.
   */
  mask?: boolean | Object3D | BufferGeometry | undefined;
  /** Its own axis that is up. The default is the one that now stands upright, unless it is plainly a boat with Y up. */
  up?: Axis | undefined;
  /** The first value of {@link Vessel.course}. */
  course?: Course | null | undefined;
  /** The first value of {@link Vessel.moored}. */
  moored?: boolean | undefined;
}

/** An object with a fitted hull, a helm, a wake and a mask. */
export abstract class Vessel {
  /** The object that its hull was fitted to. */
  readonly object: Object3D;
  /** @internal */
  protected readonly body: FloatingBody;
  /** @internal */
  protected readonly fleet: Fleet;
  /** @internal */
  protected readonly member: Member;
  /**
   * No part of it is farther from its origin, in metres.
   * @internal
   */
  protected readonly reach: number;

  /** @internal */
  constructor(fleet: Fleet, object: Object3D, options: FloatOptions) {
    checkOptions("a floating object", options, ["mass", "density", "probes", "bow", "open", "up", "mask", "course", "moored"]);
    const model = trianglesOf(object, hullFromWorld(object));
    const up = upOf(loaded(), model, { up: options.up, rotation: object.getWorldQuaternion(new Quaternion()) });
    const hull = Hull.fit(model, { up });
    let body: FloatingBody | undefined;
    try {
      body = new FloatingBody(hull, options);
      body.course = options.course ?? null;
      body.moored = options.moored ?? false;
      const dry = maskOf(object, hull, { ...options, up });
      const mask = dry && new ObjectMask(object, dry, { hidesWithObject: true });
      this.member = fleet.join({ mask, body });
    } catch (error) {
      body?.dispose();
      throw error;
    } finally {
      hull.dispose();
    }
    this.reach = new Box3().setFromArray(model.positions).expandByPoint(new Vector3()).getSize(new Vector3()).length();
    this.object = object;
    this.body = body;
    this.fleet = fleet;
  }

  /** From -1, full astern, to 1, full ahead. */
  get throttle(): number {
    return this.body.throttle;
  }

  set throttle(value: number) {
    this.body.throttle = value;
  }

  /** From -1, hard to port, to 1, hard to starboard. */
  get rudder(): number {
    return this.body.rudder;
  }

  set rudder(value: number) {
    this.body.rudder = value;
  }

  /** Through calm water at full throttle, from 0 to 200 m/s. It starts as the hull speed. */
  get topSpeed(): number {
    return this.body.topSpeed;
  }

  set topSpeed(value: number) {
    this.body.topSpeed = value;
  }

  /** While there is one, an autopilot steers, and {@link throttle} and {@link rudder} are ignored. */
  get course(): Course | null {
    return this.body.course;
  }

  set course(value: Course | null) {
    this.body.course = value;
  }

  /** While true, a soft spring holds the place and heading that it had. */
  get moored(): boolean {
    return this.body.moored;
  }

  set moored(value: boolean) {
    this.body.moored = value;
  }

  /** The share of an `open` boat that water has filled, from 0 to 1. Lower it to bail. Past 0.2 its hull is not kept dry. */
  get flooded(): number {
    return this.body.flooded;
  }

  set flooded(share: number) {
    this.body.flooded = share;
  }

  /** Frees its hull and mask, and lets its wake fade. The object stays in your scene, where it is. */
  remove(): void {
    this.fleet.leave(this.member);
  }
}

function maskOf(object: Object3D, hull: ReturnType<typeof Hull.fit>, { mask = true, up }: FloatOptions): HullMask | undefined {
  if (typeof mask === "boolean") return mask ? new HullMask(hull) : undefined;
  const frame = hullFromWorld(object);
  if ("isObject3D" in Object(mask)) return new HullMask(trianglesOf(mask as Object3D, frame), { up });
  if ("isBufferGeometry" in Object(mask)) {
    return new HullMask(trianglesOfGeometry(mask as BufferGeometry, frame.multiply(object.matrixWorld)), { up });
  }
  throw refuse("mask", "must be a boolean, an Object3D or a BufferGeometry");
}
