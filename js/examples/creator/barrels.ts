// Barrels. The water floats them, carries them and runs them aground.

import type { Floater, ThreeWater } from "neaptide/three";
import { Group, LatheGeometry, Mesh, MeshStandardMaterial, type Object3D, Vector2, type Vector3Tuple } from "three/webgpu";

/** In metres: twice the size of life, to be seen from the air. */
const [RADIUS, LENGTH] = [0.6, 1.7];

const STAVE = [[0, -1], [0.8, -1], [1, -0.35], [1, 0.35], [0.8, 1], [0, 1]] as const;
const shape = new LatheGeometry(STAVE.map(([out, up]) => new Vector2(out * RADIUS, (up * LENGTH) / 2))).rotateZ(Math.PI / 2);
const paint = new MeshStandardMaterial({ color: 0xd2491e, roughness: 0.6, flatShading: true });

export function createBarrel(position: Vector3Tuple): Object3D {
  const barrel = new Mesh(shape, paint);
  barrel.position.set(...position);
  barrel.castShadow = true;
  return barrel;
}

export class Barrels extends Group {
  readonly #water: ThreeWater;
  readonly #floaters = new Map<Object3D, Floater>();

  constructor(water: ThreeWater) {
    super();
    this.#water = water;
  }

  /** Leaves these barrels in the world, and no others. */
  keep(barrels: readonly Object3D[]): void {
    for (const barrel of this.children.filter((it) => !barrels.includes(it))) this.#take(barrel);
    for (const barrel of barrels.filter((it) => it.parent !== this)) this.drop(barrel);
  }

  drop(barrel: Object3D): void {
    this.#floaters.set(barrel, this.#water.float(barrel, { density: 200, mask: false }));
    this.add(barrel);
  }

  /** Removes those that have left the ground. */
  update(): void {
    this.#water.update();
    for (const barrel of this.#floaters.keys()) {
      if (this.#water.world.groundHeight(barrel.position.x, barrel.position.z) === undefined) this.#take(barrel);
    }
  }

  #take(barrel: Object3D): void {
    this.#floaters.get(barrel)?.remove();
    this.#floaters.delete(barrel);
    this.remove(barrel);
  }
}
