// A level as a JSON file.

import { createWorld, type WorldSettings } from "neaptide";
import type { Vector3Tuple } from "three/webgpu";
import { createBarrel } from "./barrels.js";
import { REACH, SIDE } from "./landscape.js";
import { type Level, type State, stateOf } from "./level.js";

export function save({ world, barrels }: Level): void {
  const text = JSON.stringify({ world, barrels: barrels.children.map(({ position }) => position.toArray()) });
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: "world.json" }).click();
  URL.revokeObjectURL(href);
}

/** Throws if the file is not one that `save` could have written. */
export async function read(file: File): Promise<State> {
  const { world: settings, barrels } = Object(JSON.parse(await file.text())) as { world?: WorldSettings; barrels?: unknown };
  if (!settings) throw new Error("it has no `world`");
  if (!Array.isArray(barrels) || !barrels.every(isPoint)) throw new Error("`barrels` must be a list of [x, y, z]");

  // A world of its own checks every setting before the one on show is touched.
  const world = await createWorld(settings);
  try {
    const state = stateOf(world, barrels.map(createBarrel));
    const { origin, cell, columns, heights } = state.bed;
    const fits = origin.every((it) => it === -REACH) && cell === 1 && columns === SIDE && heights.length === SIDE * SIDE;
    if (!fits) throw new Error("its ground is not the size of this one");
    return state;
  } finally {
    world.dispose();
  }
}

function isPoint(value: unknown): value is Vector3Tuple {
  return Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
}
