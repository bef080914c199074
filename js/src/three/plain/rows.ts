// The vertices that cover each kind of body, row by row, closer together near the eye. All is in the water's world.

import type { Vector3 } from "three/webgpu";
import { RIPPLE_PERIOD_M } from "./ripples.js";
import type { Shape } from "./shapes.js";

/** A vertex: where it is, and where it reads the ripples. */
export interface Point {
  x: number;
  z: number;
  u: number;
  v: number;
}

/** Seen from above, columns run to the right of the way from one row to the next. */
export interface Row {
  level: number;
  /** The longest side of the cells that touch it, in metres. */
  cell: number;
  /** How much it hides what is drawn before it, from 0 to 1. */
  opacity: number;
  columns: number;
  place(column: number, point: Point): void;
}

const SECTORS = 96;
const SECTOR = (2 * Math.PI) / SECTORS;
export const MAX_COLUMNS = SECTORS + 1;
const COSINES = Float64Array.from({ length: SECTORS }, (_, sector) => Math.cos(sector * SECTOR));
const SINES = Float64Array.from({ length: SECTORS }, (_, sector) => Math.sin(sector * SECTOR));
/** The step between near rings, in metres and as a share of the eye's height, whichever is more. */
const LEAST_STEP = { metres: 0.6, ofHeight: 0.12 };
/** Farther cells are square. By this many least steps out, where waves are too small to see, each ring doubles. */
const DOUBLING_STEPS = 4000;
/** A little more than the reach of an `OceanFloor`. */
const OCEAN_RADIUS_M = 30_000;

const STATION_FLOATS = 8;
const RIBBON_COLUMNS = 9;
/** The length of a ribbon's cell, as a share of its distance, where that is more than a station. */
const RIBBON_CELL = 0.02;

/** Rings about the eye, within the circle round a lake. The material cuts out the outline. */
export function* rings({ bounds }: Shape, level: number, eye: Vector3): Generator<Row> {
  let [inner, outer, first, columns] = [0, OCEAN_RADIUS_M, 0, MAX_COLUMNS];
  if (bounds) {
    const { min, max } = bounds;
    const [x, z] = [(min.x + max.x) / 2 - eye.x, (min.z + max.z) / 2 - eye.z];
    const [distance, radius] = [Math.hypot(x, z), Math.hypot(max.x - min.x, max.z - min.z) / 2];
    // A ring's straight sides cut inside its circle.
    [inner, outer] = [distance - radius, (distance + radius) / Math.cos(SECTOR / 2)];
    if (inner > 0) {
      const [middle, half] = [Math.atan2(z, x) + 2 * Math.PI, Math.asin(radius / distance)];
      first = Math.floor((middle - half) / SECTOR);
      columns = Math.ceil((middle + half) / SECTOR) - first + 1;
    }
  }
  const [u, v] = [eye.x % RIPPLE_PERIOD_M, eye.z % RIPPLE_PERIOD_M];
  const least = Math.max(LEAST_STEP.metres, LEAST_STEP.ofHeight * Math.abs(eye.y - level));
  for (let next = 0; ; ) {
    const radius = next;
    next += Math.max(least, radius * Math.min(1, SECTOR + radius / (least * DOUBLING_STEPS)));
    if (next < inner) continue;
    const place = (column: number, point: Point) => {
      const sector = (first + column) % SECTORS;
      const [x, z] = [radius * (COSINES[sector] ?? 0), radius * (SINES[sector] ?? 0)];
      point.x = eye.x + x;
      point.z = eye.z + z;
      point.u = u + x;
      point.v = v + z;
    };
    yield { level, cell: next - radius, opacity: 1, columns, place };
    if (!(radius < outer)) return;
  }
}

/** A river's cross-sections, which fade out in the bodies that it joins. The current carries the ripples. */
export function* ribbon({ stations, spacing, speed }: Shape, eye: Vector3, time: number): Generator<Row> {
  const last = stations.length / STATION_FLOATS - 1;
  const drift = (speed * time) % RIPPLE_PERIOD_M;
  let [station, before] = [0, 1];
  for (;;) {
    const numbers = stations.subarray(station * STATION_FLOATS, (station + 1) * STATION_FLOATS);
    const [x = 0, z = 0, aheadX = 0, aheadZ = 0, halfWidth = 0, level = 0, carried = 0, opacity = 0] = numbers;
    const stride = Math.max(1, Math.floor((RIBBON_CELL * Math.hypot(x - eye.x, level - eye.y, z - eye.z)) / spacing));
    const place = (column: number, point: Point) => {
      const across = halfWidth * ((2 * column) / (RIBBON_COLUMNS - 1) - 1);
      point.x = x - aheadZ * across;
      point.z = z + aheadX * across;
      point.u = carried - drift;
      point.v = across;
    };
    // Stations are up to twice as far apart on the outside of a bend.
    const cell = Math.max(2 * spacing * Math.max(stride, before), (2 * halfWidth) / (RIBBON_COLUMNS - 1));
    yield { level, cell, opacity, columns: RIBBON_COLUMNS, place };
    if (!(station < last)) return;
    [station, before] = [Math.min(station + stride, last), stride];
  }
}
