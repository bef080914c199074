import { type Object3D, Vector3 } from "three/webgpu";
import type { Surface } from "../index.js";
import { components, refuse } from "../ships/check.js";
import type { Fleet } from "./fleet.js";
import { Pose } from "./pose.js";
import { type FloatOptions, Vessel } from "./vessel.js";

/** Less than this, in metres or radians, is rounding and not a move by the application. */
const MOVED = 1e-5;

/** An object that the water moves. {@link ThreeWater.float} makes one. */
export class Floater extends Vessel {
  /** Of its centre of mass, in m/s. Change it to throw or push the object. */
  readonly velocity = new Vector3();
  /** In radians a second, about the scene's axes. */
  readonly angularVelocity = new Vector3();
  /** The poses before and after the last step, between which the frame's time lies. */
  readonly #before = new Pose();
  readonly #after = new Pose();
  /** Where the object was left, and where it has been found since. */
  readonly #shown = new Pose();
  readonly #found = new Pose();
  #draft = 0;

  /** @internal */
  constructor(fleet: Fleet, object: Object3D, options: FloatOptions) {
    // Each would take the other's steps for moves by the application.
    if (fleet.isMoving(object)) throw refuse("object", "floats already: call `remove` on its handle first");
    super(fleet, object, options);
    this.#before.copy(this.#after.copy(this.#shown.read(object, fleet.waves.origin)));
    this.member.floater = this;
  }

  /** The height of the part that is under water, in metres. It is 0 in the air. */
  get draft(): number {
    return this.#draft;
  }

  /**
   * Takes in any move that the application has made since {@link show}.
   * @internal
   */
  follow(): void {
    const [found, shown] = [this.#found.read(this.object, this.fleet.waves.origin), this.#shown];
    if (found.position.distanceTo(shown.position) < MOVED && found.rotation.angleTo(shown.rotation) < MOVED) return;
    // Taken in, a NaN would stay in the poses after the application had put the object right.
    components("position", found.position);
    components("rotation", found.rotation);
    const shift = found.position.clone().sub(shown.position);
    const turn = found.rotation.clone().multiply(shown.rotation.clone().invert());
    for (const pose of [this.#before, this.#after]) {
      pose.position.add(shift);
      pose.rotation.premultiply(turn);
    }
    shown.copy(found);
    this.body.slipMooring();
  }

  /** @internal */
  step(surface: Surface, dt: number): void {
    // At the start of the step, so that the wake is never ahead of the frame's time.
    this.fleet.waves.water?.track(this.member.id, surface.time, this.body);
    const { position, rotation } = this.#after;
    const { velocity, angularVelocity } = this;
    this.#before.copy(this.#after);
    this.#draft = this.body.step(surface, { position, rotation, velocity, angularVelocity }, dt);
  }

  /**
   * Puts the object this share of the way through the last step.
   * @internal
   */
  show(share: number): void {
    const [pose, { origin }] = [this.#shown.copy(this.#before), this.fleet.waves];
    pose.position.lerp(this.#after.position, share);
    pose.rotation.slerp(this.#after.rotation, share);
    pose.write(this.object, origin);
    pose.read(this.object, origin);
  }
}
