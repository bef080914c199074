import { refuse } from "./check.js";

/** A mesh in metres, with Y up and its length along X or Z. It may be open, and wound either way. */
export interface Triangles {
  /** x, y, z for each vertex. */
  positions: ArrayLike<number>;
  /** Three for each triangle. Without them, every three vertices are a triangle. */
  indices?: ArrayLike<number> | undefined;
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
