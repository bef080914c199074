import { type Object3D, Vector3 } from "three/webgpu";
import { bindings } from "../gpu/module.js";
import type { WakeSize } from "../index.js";
import { checkSize } from "../ships/wake.js";
import type { Waves } from "./waves.js";

const position = new Vector3();

/** The wake of an object that the application moves. */
export class Swimmer {
  readonly #object: Object3D;
  readonly #raw: bindings.Swimmer;

  constructor(object: Object3D, size: WakeSize) {
    const { length, beam, draft } = checkSize(size);
    this.#object = object;
    this.#raw = new bindings.Swimmer(Float64Array.of(length, beam, draft));
  }

  track(id: number, waves: Waves): void {
    waves.water.trackSwimmer(id, this.#raw, waves.surface, this.#object.getWorldPosition(position).add(waves.origin));
  }

  dispose(): void {
    this.#raw.free();
  }
}
