// A wooded valley with a hollow below y = 0.

import { ImprovedNoise } from "three/addons/math/ImprovedNoise.js";
import {
  BufferAttribute,
  Color,
  ConeGeometry,
  Group,
  InstancedMesh,
  MathUtils,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
} from "three/webgpu";

const noise = new ImprovedNoise();

function height(x: number, z: number): number {
  const radius = Math.hypot(x, z);
  const bumps = (size: number) => noise.noise(x / size, z / size, size + 0.5);
  const hills = MathUtils.smoothstep(radius, 70, 260) * (55 + 60 * bumps(110) + 18 * bumps(37));
  return Math.min(radius ** 2 / 700 - 5, 4) + 2.5 * bumps(23) + hills;
}

function ground(): Mesh {
  const geometry = new PlaneGeometry(640, 640, 160, 160).rotateX(-Math.PI / 2);
  const points = geometry.getAttribute("position");
  const colors = new BufferAttribute(new Float32Array(3 * points.count), 3);
  const [sand, grass, rock] = [new Color(0x857a5c), new Color(0x4c6330), new Color(0x77746e)];
  for (let index = 0; index < points.count; index++) {
    const y = height(points.getX(index), points.getZ(index));
    const color = sand
      .clone()
      .lerp(grass, MathUtils.smoothstep(y, 0, 1.5))
      .lerp(rock, MathUtils.smoothstep(y, 25, 55));
    points.setY(index, y);
    colors.setXYZ(index, color.r, color.g, color.b);
  }
  geometry.setAttribute("color", colors).computeVertexNormals();
  return new Mesh(geometry, new MeshStandardMaterial({ vertexColors: true }));
}

function forest(): InstancedMesh {
  const trees = new InstancedMesh(new ConeGeometry(1.7, 9, 7).translate(0, 4, 0), new MeshStandardMaterial(), 1500);
  const random = MathUtils.seededRandom;
  random(1);
  for (let index = 0; index < trees.count;) {
    const [x, z, size] = [340 * random() - 170, 340 * random() - 170, 0.6 + 0.7 * random()];
    const y = height(x, z);
    if (y < 1.2 || y > 32 || noise.noise(x / 40, z / 40, 0.5) < -0.1) continue;
    trees.setColorAt(index, new Color().setHSL(0.24 + 0.1 * random(), 0.55, 0.03 + 0.03 * random()));
    trees.setMatrixAt(index++, new Matrix4().makeScale(size, size, size).setPosition(x, y, z));
  }
  return trees;
}

export function valley(): Group {
  return new Group().add(ground(), forest());
}
