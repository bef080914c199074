import { FloatType, NearestFilter, type Texture, type WebGPURenderer } from "three/webgpu";
import { externalTexture } from "./backend.js";

/**
 * Lets three.js load texels of 32-bit floats from a texture that it does not own, with no sampler. One that is drawn along
 * with three.js's own targets has their order of rows.
 */
export function wrapFloats(renderer: WebGPURenderer, texture: GPUTexture, isRenderTargetTexture = false): Texture {
  const filters = { minFilter: NearestFilter, magFilter: NearestFilter, generateMipmaps: false };
  return Object.assign(externalTexture(renderer, texture, { type: FloatType, ...filters }), { isRenderTargetTexture });
}
