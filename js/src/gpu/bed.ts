import type { Bed } from "../query/bed.js";
import { finite, refuse, within } from "../ships/check.js";
import { meshArrays, type Triangles } from "../ships/triangles.js";
import { bindings, loaded } from "./module.js";

/** How a model becomes a bed. */
export interface BedOptions {
  /** Samples along the longer side, from 2 to 4097. The default is 256. */
  resolution?: number | undefined;
  /** The y of a level sea floor. What lies under it is left out, and the bed is nowhere deeper. */
  floor?: number | undefined;
  /** Whether it is for a tile, past whose edge the ground goes on. Otherwise a wall at the model's edge stands in water. */
  isTile?: boolean | undefined;
}

/**
 * The ground of a model, for `world.setBed`. Its triangles are in the water's world and wind anticlockwise seen from
 * outside. Each sample is the highest up-facing surface with no gap under it, so rocks count and bridges do not.
 * @throws {@link SettingsError}
 */
export function bedFromTriangles(model: Triangles, { resolution = 256, floor, isTile = false }: BedOptions = {}): Bed {
  loaded();
  if (!Number.isInteger(within("resolution", resolution, 2, 4097))) {
    throw refuse("resolution", "must be a whole number");
  }
  const least = floor === undefined ? -Infinity : finite("floor", floor);
  const raw = bindings.Bed.fromTriangles(...meshArrays(model), resolution, least, isTile);
  const place = floor === undefined ? "" : " and rise above the floor";
  if (!raw) throw refuse("bed", `needs triangles that face up${place}`);
  const [x = 0, z = 0, cell = 0, columns = 0] = raw.grid();
  const heights = raw.heights();
  raw.free();
  return { origin: [x, z], cell, columns, heights };
}
