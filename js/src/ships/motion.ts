import type { Vector } from "../query/surface.js";
import { components, finite } from "./check.js";

/** A unit quaternion. Those of three.js and Rapier fit. */
export interface Rotation extends Vector {
  /** The axis's x, times the sine of half the angle. */
  x: number;
  /** The axis's y, times the sine of half the angle. */
  y: number;
  /** The axis's z, times the sine of half the angle. */
  z: number;
  /** The cosine of half the angle. */
  w: number;
}

/** Where a body is and how it moves, in the world's axes. */
export interface Motion {
  /** Of the hull's origin, in metres. */
  position: Vector;
  /** From the hull's axes to the world's. */
  rotation: Rotation;
  /** Of the centre of mass, in m/s. */
  velocity: Vector;
  /** In radians a second. */
  angularVelocity: Vector;
}

/** The 7 numbers that the bindings take. */
export function packPose({ position, rotation }: Readonly<Pick<Motion, "position" | "rotation">>): Float64Array {
  const turn = [...components("rotation", rotation), finite("rotation.w", rotation.w)];
  return Float64Array.of(...components("position", position), ...turn);
}

/** The 13 numbers that the bindings take. */
export function packMotion(motion: Readonly<Motion>): Float64Array {
  const { velocity, angularVelocity } = motion;
  const velocities = [...components("velocity", velocity), ...components("angularVelocity", angularVelocity)];
  return Float64Array.of(...packPose(motion), ...velocities);
}

export function unpackMotion(numbers: Float64Array, out: Motion): void {
  Object.assign(out.position, vectorAt(numbers, 0));
  Object.assign(out.rotation, vectorAt(numbers, 3), { w: numbers[6] });
  Object.assign(out.velocity, vectorAt(numbers, 7));
  Object.assign(out.angularVelocity, vectorAt(numbers, 10));
}

export function vectorAt(numbers: Float64Array, at: number): Vector {
  return { x: numbers[at] ?? NaN, y: numbers[at + 1] ?? NaN, z: numbers[at + 2] ?? NaN };
}
