import type { Vector } from "../query/surface.js";
import { components, metres } from "./check.js";
import { vectorAt } from "./motion.js";

/** One of the balls that stand for an object: a stone is one, and an oar or a limb a row of them. */
export interface Ball {
  /** In the water's world. */
  centre: Readonly<Vector>;
  /** In metres. */
  radius: number;
}

/** An object in the water, at one moment. */
export interface Contact {
  /** How far its lowest point is under the surface, in metres, or 0. */
  depth: number;
  /** The share of its volume that is under the surface, from 0 to 1. */
  immersion: number;
  /** The mean velocity of the water that it is in, in m/s, with the current and the waves. */
  flow: Vector;
  /** Once it is, it must come 5 cm clear to leave. */
  isInWater: boolean;
  /** Whether {@link isInWater} has just become true. */
  hasEntered: boolean;
  /** Whether it has just become false. */
  hasLeft: boolean;
  /** 1 in the water. Out of it, this falls to 0 in 30 s. */
  wetness: number;
  /** The y, in the water's world, up to which it is that wet. */
  wetHeight: number;
}

/** The 4 numbers of each, as the binding takes them. */
export function packBalls(balls: readonly Ball[]): Float64Array {
  return Float64Array.from(balls.flatMap(({ centre, radius }) => [...components("centre", centre), metres("radius", radius)]));
}

export function unpackContact(numbers: Float64Array): Contact {
  const [depth = 0, immersion = 0, , , , isIn, entered, left, wetness = 0, wetHeight = 0] = numbers;
  const [isInWater, hasEntered, hasLeft] = [isIn === 1, entered === 1, left === 1];
  return { depth, immersion, flow: vectorAt(numbers, 2), isInWater, hasEntered, hasLeft, wetness, wetHeight };
}
