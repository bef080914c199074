// The ground to start from: hills, a valley that runs south over a cliff to a beach, and two hollows.

import type { Bed } from "neaptide/three";
import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import { MathUtils } from "three/webgpu";

const { lerp, smoothstep } = MathUtils;

/** Samples along each side, 1 m apart. */
export const SIDE = 257;
/** The ground reaches this far from the origin along x and z, in metres. */
export const REACH = (SIDE - 1) / 2;
export const SEA_DEPTH = 7;

const valleyX = (z: number) => -14 + 11 * Math.sin(z / 21);

/** The first lies in the valley. `rim` is the y of the ground round each. */
const HOLLOWS = [
  { x: valleyX(-42), z: -42, radius: 15, rim: 18.6 },
  { x: 50, z: 34, radius: 17, rim: 6 },
];

const perlin = new ImprovedNoise();

/** From about -1 to 1, with features `size` metres across and smaller. */
export function noise(x: number, z: number, size: number): number {
  return [1, 2, 4].reduce((sum, fine) => sum + perlin.noise((fine * x) / size, (fine * z) / size, fine + 0.5) / fine, 0);
}

/** How far a point is from the valley and the hollows, in metres. */
export function fromLowGround(x: number, z: number): number {
  return Math.min(Math.abs(x - valleyX(z)), ...HOLLOWS.map((it) => Math.hypot(x - it.x, z - it.z) - it.radius));
}

function height(x: number, z: number): number {
  const fromValley = Math.abs(x - valleyX(z));
  // The cliff is sheer where the valley crosses it, and eases to a slope in the east.
  const [cliffZ, cliffRun] = [8 - 0.002 * x * x + 6 * noise(x, 0, 30), 1.5 + 30 * smoothstep(x, 15, 90)];
  const cliff = 11 * smoothstep(cliffZ - z, -cliffRun, cliffRun);
  const banks = 1.6 * smoothstep(fromValley, 1, 8) * smoothstep(-z, -95, -55);
  const hills = smoothstep(fromValley, 8, 50) * smoothstep(-z, -80, 70) * (17 + 17 * noise(x, z, 55));
  let y = 0.055 * (78 - z) + 0.3 * noise(x, z, 18) + cliff + banks + hills + 15 * smoothstep(-z, 55, 88);

  for (const hollow of HOLLOWS) {
    const out = Math.hypot(x - hollow.x, z - hollow.z) / hollow.radius + 0.25 * noise(x, z, 22);
    y = lerp(hollow.rim - 3.5 * (1 - smoothstep(out, 0.2, 1.1)), y, smoothstep(out, 1, 1.9));
  }
  const fromCentre = Math.cbrt(Math.abs(x) ** 3 + Math.abs(z) ** 3);
  const offshore = Math.max(smoothstep(fromCentre + 22 * noise(x, z, 45), 78, 125), smoothstep(fromCentre, 112, REACH));
  return lerp(y, -SEA_DEPTH - 0.5, offshore);
}

export function createLandscape(): Bed {
  const sample = (_: unknown, at: number) => height((at % SIDE) - REACH, Math.floor(at / SIDE) - REACH);
  return { origin: [-REACH, -REACH], cell: 1, columns: SIDE, heights: Float32Array.from({ length: SIDE * SIDE }, sample) };
}
