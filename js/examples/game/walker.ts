// The player's character.

import { CapsuleGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry } from "three/webgpu";
import { groundHeight } from "./terrain.js";

/** In m/s, and in radians a second. */
const SPEED = 4;
const TURNING = 1.6;

export class Walker extends Group {
  readonly #held = new Set<string>();
  readonly #limbs: Mesh[] = [];
  #stride = 0;

  constructor() {
    super();
    const part = (geometry: CapsuleGeometry | SphereGeometry, color: number, x: number, y: number) => {
      const mesh = new Mesh(geometry, new MeshStandardMaterial({ color }));
      mesh.position.set(x, y, 0);
      mesh.castShadow = mesh.receiveShadow = true;
      this.add(mesh);
      return mesh;
    };
    part(new CapsuleGeometry(0.2, 0.4), 0xc8341e, 0, 1.2);
    part(new SphereGeometry(0.14), 0xd9a57f, 0, 1.72);
    for (const side of [-1, 1]) {
      this.#limbs.push(part(new CapsuleGeometry(0.09, 0.72).translate(0, -0.42, 0), 0x26354f, 0.1 * side, 0.88));
      this.#limbs.push(part(new CapsuleGeometry(0.06, 0.5).translate(0, -0.28, 0), 0xc8341e, -0.27 * side, 1.46));
    }
    this.position.set(4, 0, -6);
    this.rotation.y = 0.35;
    this.walk(0);
    addEventListener("keydown", ({ key }) => this.#held.add(key));
    addEventListener("keyup", ({ key }) => this.#held.delete(key));
  }

  walk(dt: number): void {
    const axis = (more: string, less: string) => Number(this.#held.has(more)) - Number(this.#held.has(less));
    const step = SPEED * dt * axis("ArrowUp", "ArrowDown");
    this.rotation.y += TURNING * dt * axis("ArrowLeft", "ArrowRight");
    this.translateZ(-step);
    this.position.y = groundHeight(this.position.x, this.position.z);
    this.#stride = step === 0 ? 0 : this.#stride + 2.4 * step;
    for (const [index, limb] of this.#limbs.entries()) limb.rotation.x = (index < 2 ? 0.7 : -0.7) * Math.sin(this.#stride);
  }
}
