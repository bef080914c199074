// Endless ground, made in chunks as the player comes near.

import { SimplexNoise } from "three/addons/math/SimplexNoise.js";
import { Color, ConeGeometry, DodecahedronGeometry, Float32BufferAttribute, Group, InstancedMesh } from "three/webgpu";
import { MathUtils, Mesh, MeshStandardMaterial, Object3D, PlaneGeometry, type Vector3 } from "three/webgpu";

const CHUNK_M = 128;
const CELLS = 48;
/** Chunks are kept within so many of the player's. */
const REACH = 5;
const [SAND, GRASS, ROCK] = [new Color(0xcdbb8e), new Color(0x55752f), new Color(0x77716a)];

MathUtils.seededRandom(11);
const noise = new SimplexNoise({ random: () => MathUtils.seededRandom() });

export function groundHeight(x: number, z: number): number {
  const octave = (size: number) => noise.noise(x / size + size, z / size);
  const hill = (east: number, south: number, radius: number) => Math.exp(-((x - east) ** 2 + (z - south) ** 2) / radius ** 2);
  const away = MathUtils.smoothstep(Math.hypot(x, z), 60, 320);
  const land = -7 + 13 * hill(38, 22, 62) + 24 * hill(-70, -150, 55) + away * (26 * octave(380) - 6);
  return land + 1.1 * octave(46) + 0.25 * octave(11) + 0.14 * Math.max(land - 3, 0) * octave(27);
}

const ground = new MeshStandardMaterial({ vertexColors: true });
const SCATTERED = [
  { geometry: new ConeGeometry(1.5, 7, 7).translate(0, 3.2, 0), color: 0x27491f, count: 110, least: 2.2 },
  { geometry: new DodecahedronGeometry(0.9).scale(1.3, 0.9, 1), color: 0x77716a, count: 70, least: -5 },
].map((it) => ({ ...it, material: new MeshStandardMaterial({ color: it.color, flatShading: true }) }));

function makeChunk(column: number, row: number): Mesh {
  const [x, z] = [column * CHUNK_M, row * CHUNK_M];
  const geometry = new PlaneGeometry(CHUNK_M, CHUNK_M, CELLS, CELLS).rotateX(-Math.PI / 2).translate(x, 0, z);
  const [points, normals, colors] = [geometry.getAttribute("position"), geometry.getAttribute("normal"), [] as number[]];
  for (let at = 0; at < points.count; at++) {
    const height = (east: number, south: number) => groundHeight(points.getX(at) + east, points.getZ(at) + south);
    const [y, ...slopes] = [height(0, 0), height(-0.5, 0) - height(0.5, 0), height(0, -0.5) - height(0, 0.5)];
    const length = Math.hypot(1, ...slopes);
    points.setY(at, y);
    normals.setXYZ(at, slopes[0] / length, 1 / length, slopes[1] / length);
    const color = SAND.clone().lerp(GRASS, MathUtils.smoothstep(y, 1, 2.4));
    colors.push(...color.lerp(ROCK, MathUtils.smoothstep(length, 1.1, 1.3)));
  }
  const chunk = new Mesh(geometry.setAttribute("color", new Float32BufferAttribute(colors, 3)), ground);

  const [thing, random] = [new Object3D(), () => MathUtils.seededRandom()];
  MathUtils.seededRandom(7919 * column + 104_729 * row);
  for (const { geometry, material, count, least } of SCATTERED) {
    const things = Object.assign(new InstancedMesh(geometry, material, count), { count: 0 });
    for (let tries = 0; tries < count; tries++) {
      thing.position.set(x + (random() - 0.5) * CHUNK_M, 0, z + (random() - 0.5) * CHUNK_M);
      thing.position.y = groundHeight(thing.position.x, thing.position.z);
      thing.scale.setScalar(0.6 + random() ** 2 * 1.1);
      thing.rotation.y = 6 * random();
      thing.updateMatrix();
      if (thing.position.y > least) things.setMatrixAt(things.count++, thing.matrix);
    }
    if (things.count > 0) chunk.add(things);
  }
  chunk.traverse((it) => (it.castShadow = it.receiveShadow = true));
  return chunk;
}

export class Terrain extends Group {
  readonly #chunks = new Map<string, Mesh>();

  streamAround({ x, z }: Vector3): void {
    const unwanted = new Map(this.#chunks);
    const [middle, centre] = [Math.round(x / CHUNK_M), Math.round(z / CHUNK_M)];
    for (let column = middle - REACH; column <= middle + REACH; column++) {
      for (let row = centre - REACH; row <= centre + REACH; row++) {
        const key = [column, row].join();
        if (Math.hypot(column - middle, row - centre) > REACH || unwanted.delete(key)) continue;
        const chunk = makeChunk(column, row);
        this.#chunks.set(key, chunk);
        this.add(chunk);
      }
    }
    for (const [key, chunk] of unwanted) {
      this.#chunks.delete(key);
      chunk.removeFromParent().geometry.dispose();
      for (const things of chunk.children) if (things instanceof InstancedMesh) things.dispose();
    }
  }
}
