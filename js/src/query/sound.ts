import type { Vector } from "./surface.js";

/** A place where water is loud. */
export interface Sound {
  /** What makes it. */
  kind: "fall" | "rapids" | "surf";
  /** The body's id. */
  body: number;
  /** In the water's world, in metres. */
  position: Vector;
  /** The power that the water loses there, in watts. */
  power: number;
}

/** In the order that wasm numbers them. */
const KINDS = ["fall", "rapids", "surf"] as const;
const STRIDE = 6;

/** From the numbers that wasm gives. */
export function readSounds(numbers: Float64Array): Sound[] {
  let at = 0;
  const next = () => numbers[at++] ?? NaN;
  return Array.from({ length: numbers.length / STRIDE }, () => ({
    kind: KINDS[next()] ?? "rapids",
    body: next(),
    position: { x: next(), y: next(), z: next() },
    power: next(),
  }));
}
