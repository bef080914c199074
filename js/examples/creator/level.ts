// Everything that the tools change, and the history that undoes them.

import type { BodySettings, HeightField, ThreeWater, World } from "neaptide/three";
import { Group, type Object3D } from "three/webgpu";
import { Barrels } from "./barrels.js";
import { Terrain } from "./terrain.js";
import { Woods } from "./woods.js";

/** Water follows from its settings and the ground alone, so this is all there is to keep. */
export interface State {
  bed: HeightField;
  bodies: BodySettings[];
  barrels: Object3D[];
}

const MAX_UNDOS = 100;

export function stateOf(world: World, barrels: readonly Object3D[]): State {
  const { bed, bodies } = world;
  if (!bed) throw new Error("it has no ground");
  return { bed, bodies: bodies.map(({ id, settings }) => ({ ...settings, id })), barrels: [...barrels] };
}

export class Level extends Group {
  readonly water: ThreeWater;
  readonly world: World;
  readonly terrain: Terrain;
  readonly barrels: Barrels;
  readonly #woods: Woods;
  readonly #history: State[] = [];

  constructor(water: ThreeWater, ground: HeightField) {
    super();
    this.water = water;
    this.world = water.world;
    this.world.setBed(ground);
    this.terrain = new Terrain(ground);
    this.barrels = new Barrels(water);
    this.#woods = new Woods(this.terrain);
    this.add(this.terrain, this.barrels, this.#woods);
  }

  /** Changes the water's ground and the game's together. Lakes and rivers follow by themselves. */
  editGround(patch: HeightField): void {
    this.world.editGround(patch);
    this.terrain.edit(patch);
    this.#woods.update();
  }

  /** Makes a change that `undo` takes back. One that throws leaves nothing behind. */
  change(make: () => void): void {
    const before = stateOf(this.world, this.barrels.children);
    try {
      make();
    } catch (error) {
      this.restore(before);
      throw error;
    }
    if (this.#history.push(before) > MAX_UNDOS) this.#history.shift();
  }

  /** Says whether there was anything to undo. */
  undo(): boolean {
    const state = this.#history.pop();
    if (state) this.restore(state);
    return state !== undefined;
  }

  restore({ bed, bodies, barrels }: State): void {
    const wanted = new Map(bodies.map((settings) => [JSON.stringify(settings), settings]));
    for (const body of this.world.bodies) {
      const isKept = wanted.delete(JSON.stringify({ ...body.settings, id: body.id }));
      if (!isKept) body.remove();
    }
    this.editGround(bed);
    for (const settings of wanted.values()) this.world.add(settings);
    this.barrels.keep(barrels);
  }
}
