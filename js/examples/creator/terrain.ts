// The game's own ground: a mesh with one vertex for each sample of the water's bed.

import type { HeightField } from "neaptide/three";
import { BufferAttribute, Color, MathUtils, Mesh, MeshStandardMaterial, PlaneGeometry, Vector3 } from "three/webgpu";
import { noise, REACH, SIDE } from "./landscape.js";

const { clamp, smoothstep } = MathUtils;

export const SAND = new Color(0xb8ad90);
const [GRASS, HEATH, ROCK] = [new Color(0x475e2c), new Color(0x6f6c42), new Color(0x5f5b55)];
const [color, rock, normal] = [new Color(), new Color(), new Vector3()];

export class Terrain extends Mesh<PlaneGeometry, MeshStandardMaterial> {
  constructor(ground: HeightField) {
    const geometry = new PlaneGeometry(2 * REACH, 2 * REACH, SIDE - 1, SIDE - 1).rotateX(-Math.PI / 2);
    super(geometry, new MeshStandardMaterial({ vertexColors: true }));
    geometry.setAttribute("color", new BufferAttribute(new Float32Array(3 * SIDE * SIDE), 3));
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = false;
    this.edit(ground);
  }

  /** The y of the vertex nearest x, z. */
  heightAt(x: number, z: number): number {
    return this.geometry.getAttribute("position").getY(vertexAt(x, z));
  }

  /** Takes the heights of a patch that lies on its vertices. */
  edit({ origin: [west, north], columns, heights }: HeightField): void {
    const points = this.geometry.getAttribute("position");
    for (let at = 0; at < heights.length; at++) {
      const [x, z] = [west + (at % columns), north + Math.floor(at / columns)];
      if (Math.max(Math.abs(x), Math.abs(z)) <= REACH) points.setY(vertexAt(x, z), heights[at] ?? 0);
    }
    // The slope changes one vertex beyond the patch too.
    for (let z = north - 1; z <= north + heights.length / columns; z++) {
      for (let x = west - 1; x <= west + columns; x++) this.#shade(x, z);
    }
    for (const attribute of Object.values(this.geometry.attributes)) attribute.needsUpdate = true;
  }

  #shade(x: number, z: number): void {
    const [y, mottle] = [this.heightAt(x, z), noise(x, z, 9)];
    const fall = (east: number, south: number) => this.heightAt(x - east, z - south) - this.heightAt(x + east, z + south);
    normal.set(fall(1, 0), 2, fall(0, 1)).normalize();
    color.lerpColors(GRASS, HEATH, smoothstep(y + 22 * noise(x, z, 30), 5, 55)).multiplyScalar(1 + 0.25 * mottle);
    color.lerp(SAND, 1 - smoothstep(y + 0.6 * mottle, 0.6, 1.3));
    rock.copy(ROCK).multiplyScalar(1 + 0.6 * noise(x + z, 5 * y, 12));
    color.lerp(rock, 1 - smoothstep(normal.y + 0.12 * mottle, 0.66, 0.8));
    this.geometry.getAttribute("normal").setXYZ(vertexAt(x, z), normal.x, normal.y, normal.z);
    this.geometry.getAttribute("color").setXYZ(vertexAt(x, z), color.r, color.g, color.b);
  }
}

function vertexAt(x: number, z: number): number {
  const index = (along: number) => clamp(Math.round(along + REACH), 0, SIDE - 1);
  return index(z) * SIDE + index(x);
}
