import type { Module } from "../load.js";
import { type Axis, axisOf, direction } from "./axis.js";
import { refuse } from "./check.js";
import { packPose, type Rotation } from "./motion.js";

/** A mesh in metres, with its length along one of its axes. It may be open, and wound either way. */
export interface Triangles {
  /** x, y, z for each vertex. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, every three vertices are a triangle. */
  indices?: ArrayLike<number> | undefined;
}

/** Says which of a mesh's axes is up. With neither, it is +Y. */
export interface Upright {
  /** Names the axis. */
  up?: Axis | undefined;
  /** The rotation that it starts with. The axis that this stands upright is up, unless it is plainly a boat with Y up. */
  rotation?: Readonly<Rotation> | undefined;
}

/** @internal */
export function upOf({ bindings }: Module, mesh: Triangles, { up, rotation }: Upright): Axis {
  if (up !== undefined || !rotation) return up ?? "+y";
  return axisOf(bindings.upAxis(...meshArrays(mesh), packPose({ position: { x: 0, y: 0, z: 0 }, rotation })));
}

/**
 * What the bindings take for a hull or a mask.
 * @internal
 */
export function uprightMesh(module: Module, mesh: Triangles, upright: Upright): [Float64Array, Uint32Array, Float64Array] {
  return [...meshArrays(mesh), direction("up", upOf(module, mesh, upright))];
}

/** Wasm would drop a remainder and wrap a bad index without a word. */
export function meshArrays({ positions, indices }: Partial<Triangles>): [Float64Array, Uint32Array] {
  if (positions === undefined || positions.length % 3 !== 0) {
    throw refuse("positions", "must be a flat list of x, y, z");
  }
  const count = positions.length / 3;
  const corners = indices ? Array.from(indices) : Array.from({ length: count }, (_, index) => index);
  if (corners.length % 3 !== 0) throw refuse(indices ? "indices" : "positions", "must make whole triangles");
  if (!corners.every((index) => Number.isInteger(index) && index >= 0 && index < count)) {
    throw refuse("indices", `must be whole numbers below ${String(count)}, the number of vertices`);
  }
  return [Float64Array.from(positions), Uint32Array.from(corners)];
}
