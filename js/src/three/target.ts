import {
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  RenderTarget,
  type RenderTargetOptions,
  type Texture,
  type WebGPURenderer,
} from "three/webgpu";

/** A target with one sample and floats for its depth, or depth in the format of `like`. */
export function targetOptions(renderer: WebGPURenderer, like?: Texture): RenderTargetOptions {
  const depthTexture = new DepthTexture(1, 1, like?.type ?? FloatType);
  const stencilBuffer = like ? like.format === DepthStencilFormat : renderer.stencil;
  if (stencilBuffer) depthTexture.format = DepthStencilFormat;
  return { type: HalfFloatType, samples: 0, stencilBuffer, depthTexture };
}

/**
 * A target for drawing the scene again. three.js keeps one pipeline for an object in targets that differ only in the
 * format of their depth, so it takes that from the picture's.
 */
export function sideTarget(renderer: WebGPURenderer, depth: Texture): RenderTarget {
  const target = new RenderTarget(1, 1, targetOptions(renderer, depth));
  target.texture.name = "output";
  return target;
}
