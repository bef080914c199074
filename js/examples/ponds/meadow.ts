// Sloping ground that can be dug.

import {
  BufferAttribute,
  Color,
  IcosahedronGeometry,
  MathUtils,
  Mesh,
  MeshStandardMaterial,
  PlaneGeometry,
} from "three/webgpu";

export interface Hollow {
  x: number;
  z: number;
  /** The radius at which the ground is level with the water. */
  radius: number;
  /** The y of the water. */
  level: number;
}

const [GRASS, MUD] = [new Color(0x48602c), new Color(0x463d2a)];

export function naturalHeight(x: number, z: number): number {
  return 0.5 * Math.sin(0.13 * x + 1) + 0.4 * Math.cos(0.11 * z) - 0.04 * z;
}

export class Meadow extends Mesh<PlaneGeometry, MeshStandardMaterial> {
  constructor() {
    super(new PlaneGeometry(80, 80, 160, 160).rotateX(-Math.PI / 2), new MeshStandardMaterial({ vertexColors: true }));
    const { count } = this.geometry.getAttribute("position");
    this.geometry.setAttribute("color", new BufferAttribute(new Float32Array(3 * count), 3));
    const leaves = new MeshStandardMaterial({ color: 0x2c4a1e, flatShading: true });
    for (let index = 0; index < 40; index++) {
      const [angle, size] = [2.4 * index, 1.5 + ((7 * index) % 5) / 2];
      const [x, z] = [(26 + (index % 9)) * Math.cos(angle), -Math.abs((20 + (index % 13)) * Math.sin(angle))];
      const bush = new Mesh(new IcosahedronGeometry(size, 1), leaves);
      bush.position.set(x, naturalHeight(x, z) + 0.6 * size, z);
      this.add(bush);
    }
    this.dig([]);
  }

  /** Reshapes the ground to have these hollows and no others. */
  dig(hollows: readonly Hollow[]): void {
    const [points, colors] = [this.geometry.getAttribute("position"), this.geometry.getAttribute("color")];
    const color = new Color();
    for (let index = 0; index < points.count; index++) {
      const [x, z] = [points.getX(index), points.getZ(index)];
      let y = naturalHeight(x, z);
      color.copy(GRASS).multiplyScalar(1 + 0.15 * Math.sin(0.9 * x + 2 * Math.sin(0.7 * z)) * Math.sin(0.5 * z));
      for (const hollow of hollows) {
        const out = Math.hypot(x - hollow.x, z - hollow.z) / hollow.radius;
        const bowl = hollow.level + Math.min(out ** 2 - 1, 0.3);
        y = MathUtils.lerp(bowl, y, MathUtils.smoothstep(out, 1.15, 1.6));
        color.lerp(MUD, 1 - MathUtils.smoothstep(out, 1, 1.2));
      }
      points.setY(index, y);
      colors.setXYZ(index, color.r, color.g, color.b);
    }
    points.needsUpdate = colors.needsUpdate = true;
    this.geometry.computeVertexNormals();
    this.geometry.computeBoundingSphere();
  }
}
