import { Vector3 } from "three/webgpu";
import type { Forces, MassProperties, Motion, Vector } from "../index.js";
import { components } from "../ships/check.js";
import { Vessel } from "./vessel.js";

/** The water's forces on an object that your physics engine moves. {@link ThreeWater.buoyancy} makes one. */
export class Buoyancy extends Vessel implements MassProperties {
  readonly #position = new Vector3();

  /** In kilograms. */
  get mass(): number {
    return this.body.mass;
  }

  /** From the object's origin along its axes, in metres whatever its scale. */
  get centreOfMass(): Readonly<Vector> {
    return this.body.centreOfMass;
  }

  /** The moments about the object's axes through the centre of mass, in kg m². */
  get inertia(): Readonly<Vector> {
    return this.body.inertia;
  }

  /**
   * The force and torque to apply during the engine's next `dt` seconds. Call it once a step, with the body's motion
   * in the scene's coordinates; that also draws its wake. If a frame has several steps, give each its own `time`. The
   * default is {@link ThreeWater.time}.
   */
  forces(motion: Readonly<Motion>, dt: number, time: number = this.fleet.waves.time): Forces {
    const { waves } = this.fleet;
    const { rotation, velocity, angularVelocity } = motion;
    const position = this.#position.fromArray(components("position", motion.position)).add(waves.origin);
    const forces = this.body.forces(waves.surfaceForStep(time), { position, rotation, velocity, angularVelocity }, dt);
    waves.water.track(this.member.id, time, this.body);
    return forces;
  }
}
