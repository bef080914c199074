import type { Vector } from "../query/surface.js";
import { components, metres, within } from "./check.js";

/** The size of something that leaves a wake, in metres. */
export interface WakeSize {
  /** Along its motion. */
  length: number;
  /** Across its motion. */
  beam: number;
  /** How deep it is in the water. At 0 it makes no waves. The default is a quarter of the beam. */
  draft?: number | undefined;
}

/** A hull or a swimmer, at one moment. */
export interface WakeSource extends WakeSize {
  /** The middle of its waterline, in the water's world. */
  position: Readonly<Vector>;
  /** Through the water, in m/s. Its y is ignored. */
  velocity: Readonly<Vector>;
}

export function checkSize({ length, beam, draft = beam / 4 }: WakeSize): Record<keyof WakeSize, number> {
  return { length: metres("length", length), beam: metres("beam", beam), draft: within("draft", draft, 0, 10_000) };
}

/** Returns the x, y and z of `position`. */
export function checkSplash(position: Readonly<Vector>, radius: number, speed: number): number[] {
  const place = components("position", position);
  metres("radius", radius);
  within("speed", speed, 0, 10_000);
  return place;
}

/** The 8 numbers that the binding takes. */
export function packSource(source: WakeSource): Float64Array {
  const [x = 0, , z = 0] = components("velocity", source.velocity);
  const { length, beam, draft } = checkSize(source);
  return Float64Array.of(...components("position", source.position), x, z, length, beam, draft);
}
