import type { BodySettings, RiverPoint } from "../settings.js";
import { refuse } from "../ships/check.js";
import type { Bed } from "./bed.js";

/** The river that {@link World.drape} lays. */
export interface DrapeOptions {
  /** From bank to bank, in metres. The default is 6. */
  width?: number | undefined;
}

/** A path laid on the ground, smoothed and falling all the way. */
export interface Drape {
  /** A river with a `spring` at the path's higher end. It flows down the channel once that is carved. */
  river: BodySettings;
  /** For a river with a `course` instead, where the ground is not to be carved. */
  course: RiverPoint[];
  /** The ground with the channel carved, on the bed's own samples. Give it to `editGround` and to your terrain. */
  channel: Bed;
}

/** The numbers that wasm takes. */
export function packPath(path: readonly (readonly [number, number])[]): Float64Array {
  const isPair = (point: unknown) => Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
  if (!(Array.isArray(path) && Array.from(path).every(isPair))) throw refuse("path", "must be a list of finite [x, z] pairs");
  return Float64Array.from(path.flat());
}

/** From the numbers that wasm gives. */
export function readDrape(numbers: Float64Array, width: number): Drape {
  let at = 0;
  const next = () => numbers[at++] ?? NaN;
  const discharge = next();
  const course = Array.from({ length: next() }, (): RiverPoint => ({ position: [next(), next(), next()], width }));
  const [x = NaN, , z = NaN] = course[0]?.position ?? [];
  const grid = { origin: [next(), next()] as const, cell: next(), columns: next() };
  const channel = { ...grid, heights: new Float32Array(numbers.subarray(at)) };
  return { river: { kind: "river", spring: [x, z], discharge }, course, channel };
}
