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

/** A part of the ground that stands in for the bed where it lies. */
export interface Tile {
  /** Any text, by which it is replaced or removed. */
  name: string;
  /** When it takes the place of the tile of the same name, in seconds on the caller's clock. By default it always has. */
  start?: number;
  /** Its heights. */
  ground: HeightField;
}

/** The part of a height field that crosses into wasm as JSON, and the part that crosses as it is. `key` names it in errors. */
export function splitField(key: string, field: HeightField): [HeightField, Float32Array] {
  if (Object(field) !== field) throw refuse(key, "must be a height field");
  const { heights, ...grid } = field;
  if (!isNumbers(heights)) throw refuse(`${key}.heights`, "must be a Float32Array or a flat list of numbers");
  const checked = plain({ [key]: grid })[key] ?? grid;
  return [{ ...checked, heights: [] }, heights instanceof Float32Array ? heights : new Float32Array(heights)];
}

/** The same for a tile. */
export function splitTile(key: string, tile: Tile): [Tile, Float32Array] {
  if (Object(tile) !== tile) throw refuse(key, "must be a table with a `name` and a `ground`");
  const [ground, heights] = splitField(`${key}.ground`, tile.ground);
  const checked = { ...tile, ground };
  return [plain({ [key]: checked })[key] ?? checked, heights];
}

function isNumbers(list: unknown): boolean {
  return ArrayBuffer.isView(list) || (Array.isArray(list) && list.every((item) => typeof item === "number"));
}
