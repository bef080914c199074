import { Handle } from "../handle.js";
import type { Gpu } from "./device.js";
import { bindings } from "./module.js";
import { USAGES } from "./usages.js";

/**
 * The water round one camera, as a texture for the host's own materials. {@link Water.recordMap} fills it; until then
 * it says that there is no water. Views that are drawn one after another can share one.
 */
export class WaterMap {
  /**
   * WGSL functions that read {@link texture}, to put before your own shader: `neaptide_height`, `neaptide_caustics`,
   * `neaptide_wetness`, `neaptide_fog`, `neaptide_fog_glowing`, `neaptide_is_beyond` and `neaptide_through`. It
   * declares no bindings.
   */
  readonly wgsl: string;
  readonly #handle: Handle<{ texture: GPUTexture; free(): void }>;

  /** Allocates its texture at once. Disposing of `gpu` disposes of it too. */
  constructor(gpu: Gpu) {
    gpu.working();
    this.wgsl = bindings.mapWgsl();
    // The wasm's own texture exists only once there is water, and a material needs one to bind from the start.
    const texture = gpu.device.createTexture({
      label: "water map",
      size: [...bindings.mapSize()],
      format: "rgba32float",
      usage: USAGES.TEXTURE_BINDING | USAGES.COPY_DST,
    });
    this.#handle = new Handle("WaterMap", { texture, free: texture.destroy.bind(texture) }, gpu.handle);
  }

  /** An `rgba32float` texture, always the same one. Bind it as `unfilterable-float`; it needs no sampler. */
  get texture(): GPUTexture {
    return this.#handle.get().texture;
  }

  /**
   * Lets its texture outlive it, for materials that still bind it. It then says that there is no water.
   * @internal
   */
  abandon(device: GPUDevice): void {
    const held = this.#handle.get();
    const { texture } = held;
    device.queue.writeTexture({ texture }, new Float32Array(4 * texture.width), {}, [texture.width]);
    held.free = () => undefined;
  }

  /** Frees its GPU memory. */
  dispose(): void {
    this.#handle.dispose();
  }
}
