import { type Object3D, Vector3 } from "three/webgpu";
import type { WakeSize } from "../index.js";
import { checkSize } from "../ships/wake.js";
import type { CpuWaves } from "./cpu-waves.js";

/** Anything faster, in m/s, has been teleported. */
const MAX_SPEED = 150;

/** The wake of an object that the application moves. */
export class Swimmer {
  readonly #object: Object3D;
  readonly #size: Record<keyof WakeSize, number>;
  readonly #position = new Vector3();
  readonly #velocity = new Vector3();
  #time: number | undefined;

  constructor(object: Object3D, size: WakeSize) {
    this.#object = object;
    this.#size = checkSize(size);
  }

  track(id: number, waves: CpuWaves): void {
    const { time } = waves;
    if (time === this.#time) return;
    const [position, velocity] = [this.#position, this.#velocity.copy(this.#position)];
    this.#object.getWorldPosition(position).add(waves.origin);
    velocity.subVectors(position, velocity).divideScalar(time - (this.#time ?? -Infinity));
    if (!(velocity.length() < MAX_SPEED)) velocity.set(0, 0, 0);
    this.#time = time;

    const height = waves.surface.height(position.x, position.z);
    if (height === undefined) return;
    // With every wave left out, the water's velocity is its current. What drifts with it leaves no wake.
    const current = waves.surface.sample(position.x, position.z, { shortestWavelength: 1e9 })?.velocity;
    if (current) velocity.sub(current);
    const { length, beam, draft } = this.#size;
    // Whole within one beam of the surface, and gone at two.
    const nearness = Math.min(Math.max(2 - Math.abs(position.y - height) / beam, 0), 1);
    const waterline = { x: position.x, y: height, z: position.z };
    waves.water?.track(id, time, { position: waterline, velocity, length, beam, draft: draft * nearness });
  }
}
