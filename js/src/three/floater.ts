/* eslint-disable @typescript-eslint/no-unsafe-class-instance-assignment -- Handles are typed for `neaptide/sim`, but these are in the wasm that draws. */

import { type Object3D, Vector3 } from "three/webgpu";
import { bindings } from "../gpu/module.js";
import type { Surface } from "../index.js";
import { refuse } from "../ships/check.js";
import { packMotion, packPose } from "../ships/motion.js";
import type { Fleet } from "./fleet.js";
import { Pose } from "./pose.js";
import { type FloatOptions, Vessel } from "./vessel.js";

const pose = new Pose();

/** An object that the water moves. {@link ThreeWater.float} makes one. */
export class Floater extends Vessel {
  /** Of its centre of mass, in m/s. Change it to throw or push the object. */
  readonly velocity = new Vector3();
  /** In radians a second, about the scene's axes. */
  readonly angularVelocity = new Vector3();
  readonly #raw = new bindings.Floater();
  readonly #place = new Vector3();
  #draft = 0;

  /** @internal */
  constructor(fleet: Fleet, object: Object3D, options: FloatOptions) {
    // Each would take the other's steps for moves by the application.
    if (fleet.isMoving(object)) throw refuse("object", "floats already: call `remove` on its handle first");
    super(fleet, object, options);
    this.member.floater = this;
  }

  /** The height of the part that is under water, in metres. It is 0 in the air. */
  get draft(): number {
    return this.#draft;
  }

  /**
   * Takes in what the application has changed since {@link show}.
   * @internal
   */
  follow(): void {
    const { position, rotation } = pose.read(this.object, this.fleet.waves.origin);
    const { velocity, angularVelocity } = this;
    this.#raw.follow(this.body.handle.get(), packMotion({ position, rotation, velocity, angularVelocity }));
  }

  /** @internal */
  carry(from: Surface, to: Surface): void {
    this.#raw.carry(this.body.handle.get(), from.handle.get(), to.handle.get());
  }

  /** @internal */
  step(surface: Surface, dt: number): void {
    // At the start of the step, so that the wake is never ahead of the frame's time.
    this.fleet.waves.water.track(this.member.id, surface.time, this.body);
    this.#draft = this.#raw.step(this.body.steered(this.#raw.motion()), surface.handle.get(), dt);
  }

  /**
   * Parts those that overlap, after a step.
   * @internal
   */
  static collide(floaters: readonly Floater[]): void {
    if (floaters.length < 2) return;
    for (const floater of floaters) floater.#place.fromArray(floater.#raw.motion());
    const west = (floater: Floater) => floater.#place.x - floater.reach;
    const sorted = [...floaters].sort((a, b) => west(a) - west(b));
    sorted.forEach((one, at) => {
      for (let other = sorted[++at]; other && west(other) < one.#place.x + one.reach; other = sorted[++at]) {
        const isNear = one.#place.distanceTo(other.#place) < one.reach + other.reach;
        if (isNear) one.#raw.collide(one.body.handle.get(), other.#raw, other.body.handle.get());
      }
    });
  }

  /**
   * Puts the object this share of the way through the last step.
   * @internal
   */
  show(share: number): void {
    const [motion, { origin }] = [this.#raw.between(share), this.fleet.waves];
    pose.position.fromArray(motion);
    pose.rotation.fromArray(motion, 3);
    this.velocity.fromArray(motion, 7);
    this.angularVelocity.fromArray(motion, 10);
    pose.write(this.object, origin);
    this.#raw.shown(packPose(pose.read(this.object, origin)));
  }

  /** @internal */
  dispose(): void {
    this.#raw.free();
  }
}
