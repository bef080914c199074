import { ExternalTexture, FloatType, NearestFilter, type Texture } from "three/webgpu";

/** Lets three.js load texels of 32-bit floats from a texture that it does not own, with no sampler. */
export function wrapFloats(texture: GPUTexture): Texture {
  const settings = { type: FloatType, minFilter: NearestFilter, magFilter: NearestFilter, generateMipmaps: false };
  return Object.assign(new ExternalTexture(texture), settings);
}
