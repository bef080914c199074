import {
  DepthStencilFormat,
  DepthTexture,
  FloatType,
  HalfFloatType,
  type RenderTargetOptions,
  type WebGPURenderer,
} from "three/webgpu";

/** The format that {@link targetOptions} gives depth. */
export function depthFormat(renderer: WebGPURenderer): GPUTextureFormat {
  return renderer.stencil ? "depth32float-stencil8" : "depth32float";
}

/**
 * The one kind of target that the water's pipelines are compiled for. Mirrors use it too, and so share the scene's
 * pipelines. It has no MSAA: three.js shows only the resolved texture, and its next render would erase the water.
 */
export function targetOptions(renderer: WebGPURenderer): RenderTargetOptions {
  const depthTexture = new DepthTexture(1, 1, FloatType);
  if (renderer.stencil) depthTexture.format = DepthStencilFormat;
  return { type: HalfFloatType, samples: 0, stencilBuffer: renderer.stencil, depthTexture };
}
