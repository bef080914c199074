// The places where the adapter relies on three.js's private state.

import { type Camera, type Texture, type TextureDataType, UnsignedByteType, type WebGPURenderer } from "three/webgpu";

/** The WebGPU texture behind one that three.js has drawn to. A resize replaces it. */
export function gpuTexture(renderer: WebGPURenderer, texture: Texture): GPUTexture {
  const backend = renderer.backend as unknown as { get(texture: Texture): { texture?: GPUTexture } };
  const found = backend.get(texture).texture;
  if (!found) throw new Error(`three.js has no GPU texture for "${texture.name}": neaptide/three needs three 0.188`);
  return found;
}

/** The precision of the renderer's canvas. */
export function canvasType(renderer: WebGPURenderer): TextureDataType {
  const backend = renderer.backend as unknown as { parameters: { outputType?: TextureDataType } };
  return backend.parameters.outputType ?? UnsignedByteType;
}

/** Marks a camera's projection as already in the renderer's convention, or three.js would compute it afresh. */
export function keepProjection(renderer: WebGPURenderer, camera: Camera): void {
  camera.coordinateSystem = renderer.coordinateSystem;
  (camera as unknown as { _reversedDepth: boolean })._reversedDepth = renderer.reversedDepthBuffer;
}

/** Brings a camera's matrices up to date ahead of a render, as that render would. */
export function prepareCamera(renderer: WebGPURenderer, camera: Camera & { updateProjectionMatrix?(): void }): void {
  const lacksReversal = renderer.reversedDepthBuffer && !camera.reversedDepth;
  if (lacksReversal || camera.coordinateSystem !== renderer.coordinateSystem) {
    keepProjection(renderer, camera);
    camera.updateProjectionMatrix?.();
  }
  if (!camera.parent && camera.matrixWorldAutoUpdate) camera.updateMatrixWorld();
}
