import { bindings } from "./module.js";

export type Role = "target" | "mirror" | "cube" | "shadows";

/** Enough for a host that cycles through three sets of targets. */
const KEPT_FOR_DRAWS = 3;

/**
 * One view's wrappers of the host's textures. Reusing them lets the water keep its bind groups. A wrapper keeps its
 * texture from being collected, so they go by age and not by a WeakMap.
 */
export class Textures {
  #entries: { texture: GPUTexture; role: Role; raw: bindings.Texture; age: number }[] = [];

  wrap(gpu: bindings.Gpu, texture: GPUTexture, role: Role): bindings.Texture {
    let entry = this.#entries.find((it) => it.texture === texture && it.role === role);
    if (!entry) {
      entry = { texture, role, raw: new bindings.Texture(gpu, texture, role), age: 0 };
      this.#entries.push(entry);
    }
    entry.age = 0;
    return entry.raw;
  }

  /** Ends a draw, and frees the wrappers that have fallen out of use. */
  age(): void {
    for (const entry of this.#entries) if (++entry.age > KEPT_FOR_DRAWS) entry.raw.free();
    this.#entries = this.#entries.filter((entry) => entry.age <= KEPT_FOR_DRAWS);
  }

  free(): void {
    for (const entry of this.#entries.splice(0)) entry.raw.free();
  }
}
