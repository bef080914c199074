// The player's character.

import { CapsuleGeometry, Group, Mesh, MeshStandardNodeMaterial, SphereGeometry } from "three/webgpu";
import type { BufferGeometry } from "three/webgpu";
import { groundHeight } from "./terrain.js";

/** In m/s, in radians a second, and in m/s². */
const [SPEED, JUMP] = [4, 5];
const TURNING = 1.6;
const GRAVITY = 9.81;
/** Above its feet, in metres. */
export const CHEST = 1.3;

type Part = Mesh<BufferGeometry, MeshStandardNodeMaterial>;

export class Walker extends Group {
  /** It leans about the chest. */
  readonly body = new Group();
  readonly parts: Part[] = [];
  readonly legs: Part[] = [];
  readonly arms: Part[] = [];
  /** The share of its full speed that it can make. */
  pace = 1;
  /** Upward, in m/s. */
  climb = 0;
  /** While something other than the ground holds it up, it does not fall. */
  isCarried = false;
  /** Called after each step. `ahead` is 1, 0 or -1, as the player asks. */
  onStep: ((dt: number, ahead: number) => void) | undefined;
  readonly #held = new Set<string>();
  #stride = 0;
  #isStanding = true;

  constructor() {
    super();
    const part = (geometry: BufferGeometry, color: number, x: number, y: number) => {
      const mesh = new Mesh(geometry, new MeshStandardNodeMaterial({ color }));
      mesh.position.set(x, y - CHEST, 0);
      mesh.castShadow = mesh.receiveShadow = true;
      this.body.add(mesh);
      this.parts.push(mesh);
      return mesh;
    };
    part(new CapsuleGeometry(0.2, 0.4), 0xc8341e, 0, 1.2);
    part(new SphereGeometry(0.14), 0xd9a57f, 0, 1.72);
    for (const side of [-1, 1]) {
      this.legs.push(part(new CapsuleGeometry(0.09, 0.72).translate(0, -0.42, 0), 0x4f74a8, 0.1 * side, 0.88));
      this.arms.push(part(new CapsuleGeometry(0.06, 0.5).translate(0, -0.28, 0), 0xc8341e, -0.27 * side, 1.46));
    }
    this.add(this.body.translateY(CHEST));
    this.position.set(4, 0, -6);
    this.rotation.y = 0.35;
    this.walk(0);
    addEventListener("keydown", ({ key }) => this.#held.add(key));
    addEventListener("keyup", ({ key }) => this.#held.delete(key));
  }

  walk(dt: number): void {
    const axis = (more: string, less: string) => Number(this.#held.has(more)) - Number(this.#held.has(less));
    const ahead = axis("ArrowUp", "ArrowDown");
    const step = SPEED * this.pace * dt * ahead;
    this.rotation.y += TURNING * dt * axis("ArrowLeft", "ArrowRight");
    this.translateZ(-step);
    this.#fall(dt);
    this.#stride = step === 0 ? 0 : this.#stride + 2.4 * step;
    for (const limbs of [this.legs, this.arms]) {
      for (const [index, limb] of limbs.entries()) limb.rotation.set((index ? -0.7 : 0.7) * Math.sin(this.#stride), 0, 0);
    }
    this.onStep?.(dt, ahead);
  }

  #fall(dt: number): void {
    const { position } = this;
    if (this.#held.has(" ") && (this.#isStanding || this.isCarried)) this.climb = JUMP;
    if (!this.isCarried) this.climb -= GRAVITY * dt;
    position.y += this.climb * dt;
    const ground = groundHeight(position.x, position.z);
    // It keeps to the ground downhill.
    this.#isStanding = position.y <= ground || (this.#isStanding && !this.isCarried && this.climb <= 0);
    if (!this.#isStanding) return;
    position.y = ground;
    this.climb = Math.max(this.climb, 0);
  }
}
