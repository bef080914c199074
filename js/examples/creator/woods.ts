// Firs, which give the hills a scale.

import { ConeGeometry, InstancedMesh, MathUtils, Matrix4, MeshStandardMaterial, Vector3 } from "three/webgpu";
import { fromLowGround, noise, REACH } from "./landscape.js";
import type { Terrain } from "./terrain.js";

const TRIES = 2500;

export class Woods extends InstancedMesh {
  readonly #terrain: Terrain;
  readonly #roots: Vector3[] = [];

  constructor(terrain: Terrain) {
    const needles = new MeshStandardMaterial({ color: 0x27431f, flatShading: true });
    super(new ConeGeometry(1.3, 5, 6).translate(0, 2.3, 0), needles, TRIES);
    this.#terrain = terrain;
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
    const anywhere = () => REACH * (2 * MathUtils.seededRandom() - 1);
    for (let tried = 0; tried < TRIES; tried++) {
      const [x, z] = [anywhere(), anywhere()];
      const y = terrain.heightAt(x, z);
      const slope = Math.hypot(terrain.heightAt(x + 1, z) - y, terrain.heightAt(x, z + 1) - y);
      if (y > 3 && slope < 0.6 && fromLowGround(x, z) > 9 && noise(z, x, 40) > 0.05) this.#roots.push(new Vector3(x, y, z));
    }
    this.update();
  }

  /** Shows only the trees whose ground is as it was. */
  update(): void {
    const standing = this.#roots.filter(({ x, y, z }) => Math.abs(this.#terrain.heightAt(x, z) - y) < 0.3);
    for (const [index, root] of standing.entries()) {
      const size = 1 + 0.35 * Math.sin(99 * root.x);
      this.setMatrixAt(index, new Matrix4().makeScale(size, size, size).setPosition(root));
    }
    this.count = standing.length;
    this.instanceMatrix.needsUpdate = true;
  }
}
