// A round island with a hollow at its top, and a channel from there to the sea.

import type { RiverPoint } from "neaptide/three";
import { BufferAttribute, Color, MathUtils, Mesh, MeshStandardMaterial, PlaneGeometry } from "three/webgpu";

export const LAKE = { x: 0, z: -100, radius: 25, level: 3 };
export const SAND = new Color(0xcbc4af);
const GRASS = new Color(0x48602c);
const RADIUS = 100;
const BEACH_SLOPE = 1 / 20;
const SOURCE_Z = -85;

const riverX = (z: number) => 6 * Math.sin((z - SOURCE_Z) / 18);
const riverLevel = (z: number) => LAKE.level * (1 - MathUtils.smoothstep(z, -76, -8));

/** It starts in the lake and ends in the sea. It is wider than the channel, so that the banks hide its edges. */
export const COURSE = Array.from({ length: 12 }, (_, index): RiverPoint => {
  const z = SOURCE_Z + 10 * index;
  return { position: [riverX(z), riverLevel(z), z], width: 12 };
});

function height(x: number, z: number): number {
  const out = Math.hypot(x - LAKE.x, z - LAKE.z);
  const hills = (1.2 + Math.sin(0.11 * x) * Math.cos(0.09 * z)) * MathUtils.smoothstep(RADIUS - out, 10, 50);
  const hollow = LAKE.level + Math.max(0.2 * (out - LAKE.radius), -2);
  const channel = z < SOURCE_Z ? Infinity : riverLevel(z) - 1 + ((x - riverX(z)) / 4) ** 2;
  return Math.min((RADIUS - out) * BEACH_SLOPE + hills, hollow, channel);
}

export function createIsland(): Mesh {
  const geometry = new PlaneGeometry(460, 460, 230, 230).rotateX(-Math.PI / 2).translate(LAKE.x, 0, LAKE.z);
  const points = geometry.getAttribute("position");
  const [colors, color] = [new BufferAttribute(new Float32Array(3 * points.count), 3), new Color()];
  for (let index = 0; index < points.count; index++) {
    const y = height(points.getX(index), points.getZ(index));
    points.setY(index, y);
    color.lerpColors(SAND, GRASS, MathUtils.smoothstep(y, 0.7, 1.2));
    colors.setXYZ(index, color.r, color.g, color.b);
  }
  geometry.setAttribute("color", colors);
  geometry.computeVertexNormals();
  return new Mesh(geometry, new MeshStandardMaterial({ vertexColors: true }));
}
