import type { Camera, Scene, Texture, WebGPURenderer } from "three/webgpu";
import type { Body, Water } from "../index.js";
import { glDevices, gpuTexture, type Uniform, updateNodes } from "./backend.js";
import type { WaterHook } from "./hook-types.js";
import { translate, type Translation } from "./translate.js";

/** Always as many as its type has, so that a wrong value cannot shift the others. */
function numbersOf({ node, length }: Uniform): number[] {
  const value = Object(node.value) as { elements?: number[]; toArray?(): number[] };
  const numbers = value.elements ?? value.toArray?.() ?? [Number(node.value)];
  return Array.from({ length }, (_, index) => numbers[index] ?? 0);
}

/** The hooks of a renderer's bodies of water, and the nodes that feed them. */
export class BodyHooks {
  readonly #renderer: WebGPURenderer;
  readonly #water: Water;
  readonly #translations = new Map<Body, Translation>();

  constructor(renderer: WebGPURenderer, water: Water) {
    this.#renderer = renderer;
    this.#water = water;
  }

  async set(body: Body, hook: WaterHook | string | null): Promise<void> {
    const translation = hook === null || typeof hook === "string" ? undefined : translate(this.#renderer, hook);
    const gl = glDevices.get(this.#renderer);
    if (gl && typeof hook === "string") throw new TypeError('`water.backend` is "webgl2", where a hook must be TSL and not WGSL');
    // A texture that will not do must be refused now, and not by a frame.
    if (translation?.texture) this.#water.hooks.wrap(this.#upload(translation.texture)).free();
    const source = translation ? (gl?.hook(translation.source) ?? translation.source) : (hook as string | null);
    await this.#water.hooks.set(body, source, () => {
      this.#water.setHookInputs(body, { uniforms: [], texture: null });
      if (translation) this.#translations.set(body, translation);
      else this.#translations.delete(body);
    });
  }

  /** Hands the water the values that the nodes have for one camera's picture. */
  refresh(scene: Scene, camera: Camera): void {
    for (const [body, { updated, uniforms, texture }] of this.#translations) {
      if (body.isRemoved) {
        this.#translations.delete(body);
        continue;
      }
      updateNodes(this.#renderer, updated, scene, camera);
      const { hooks } = this.#water;
      hooks.setUniforms(body, uniforms.flatMap(numbersOf));
      if (texture) hooks.setTexture(body, this.#upload(texture));
    }
  }

  #upload(node: { value: unknown }): GPUTexture {
    const { value } = node as { value: Texture };
    this.#renderer.initTexture(value);
    return gpuTexture(this.#renderer, value);
  }
}
