// The model that is shown until the user brings one.

import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import {
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  Group,
  Mesh,
  MeshStandardMaterial,
  SphereGeometry,
  Vector3,
} from "three/webgpu";

function part(geometry: BufferGeometry, color: number, y: number): Mesh {
  return new Mesh(geometry.translate(0, y, 0), new MeshStandardMaterial({ color, flatShading: true }));
}

function rock(): BufferGeometry {
  const geometry = new SphereGeometry(1, 28, 14, 0, 2 * Math.PI, 0, Math.PI / 2);
  const [points, point, noise] = [geometry.getAttribute("position"), new Vector3(), new ImprovedNoise()];
  for (let index = 0; index < points.count; index++) {
    point.fromBufferAttribute(points, index);
    point.multiplyScalar(1 + 0.35 * noise.noise(3 * point.x, 3 * point.y, 3 * point.z));
    points.setXYZ(index, 13 * point.x, 7.5 * point.y, 11 * point.z);
  }
  return geometry;
}

export function lighthouse(): Group {
  const bands = [0, 1, 2, 3, 4].map((band) =>
    part(
      new CylinderGeometry(2 - 0.15 * band, 2.15 - 0.15 * band, 2.6, 20),
      band % 2 ? 0xb3261e : 0xe8e4da,
      7.5 + 2.6 * band,
    ),
  );
  return new Group().add(
    part(rock(), 0x665e52, 0),
    ...bands,
    part(new CylinderGeometry(2, 2, 0.3, 20), 0x30343a, 19.3),
    part(new CylinderGeometry(1, 1, 1.6, 8), 0xffe9a8, 20.2),
    part(new ConeGeometry(1.5, 1.3, 8), 0x30343a, 21.6),
  );
}
