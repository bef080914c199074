import { plain } from "../json.js";
import { refuse } from "../ships/check.js";

/** The height of the ground on a square grid. Oceans break on it, and lakes fill its basins. */
export interface HeightField {
  /** The x, z of the first sample, in metres. */
  origin: readonly [number, number];
  /** From one sample to the next, in metres. */
  cell: number;
  /** How many samples a row has. A row runs along +x. */
  columns: number;
  /** The y of the ground in metres, row by row along +z. They are kept as 32-bit floats. */
  heights: ArrayLike<number>;
}

/** A {@link HeightField} as the package gives it out. */
export interface Bed extends HeightField {
  /** The y of the ground in metres, row by row along +z. */
  heights: Float32Array;
}

export function copyBed({ heights, ...grid }: HeightField): Bed {
  if (!isNumbers(heights)) throw refuse("bed.heights", "must be a Float32Array or a flat list of numbers");
  return { ...plain({ bed: grid }).bed, heights: new Float32Array(heights) };
}

/** The part of a bed that crosses into wasm as JSON, and the part that crosses as it is. */
export function splitBed(bed: Bed | undefined): [HeightField | undefined, Float32Array] {
  return bed ? [{ ...bed, heights: [] }, bed.heights] : [undefined, new Float32Array()];
}

function isNumbers(list: unknown): boolean {
  return ArrayBuffer.isView(list) || (Array.isArray(list) && list.every((item) => typeof item === "number"));
}
