// The only file that relies on three.js's private state.

import {
  type BatchedMesh,
  type Camera,
  LinearToneMapping,
  type RenderTarget,
  REVISION,
  type Texture,
  type TextureDataType,
  UnsignedByteType,
  type WebGPURenderer,
} from "three/webgpu";

const OLDEST = 183;
const NEWEST = 188;

interface Private {
  backend: {
    isWebGPUBackend?: boolean;
    device?: GPUDevice;
    parameters: { outputType?: TextureDataType };
    get: (texture: Texture) => { texture?: GPUTexture; msaaTexture?: GPUTexture };
  };
  _textures: { get: (target: RenderTarget) => { depthTexture?: Texture | null } };
  _getFrameBufferTarget: () => RenderTarget | null;
  _renderOutput: (target: RenderTarget) => void;
}

const inside = (renderer: WebGPURenderer) => renderer as unknown as Private;

function found<T>(value: T | null | undefined | false, what: string): T {
  if (value) return value;
  const known = `neaptide/three works with 0.${String(OLDEST)} to 0.${String(NEWEST)}`;
  throw new Error(`three.js 0.${REVISION} has no ${what}: ${known}`);
}

/** Throws if an initialised renderer lacks what this file needs of it. */
export function checkRenderer(renderer: WebGPURenderer): void {
  const { backend, _textures, _getFrameBufferTarget, _renderOutput } = inside(renderer) as Partial<Private>;
  found(parseInt(REVISION) >= OLDEST, "`RenderPipeline`");
  found(backend?.get && backend.parameters, "`backend.get` or `backend.parameters`");
  found(_textures?.get, "`_textures`");
  found(_getFrameBufferTarget, "`_getFrameBufferTarget`");
  found(_renderOutput, "`_renderOutput`");
}

/** None on WebGL2. */
export function deviceOf(renderer: WebGPURenderer): GPUDevice | undefined {
  const { backend } = inside(renderer);
  return backend.isWebGPUBackend ? found(backend.device, "`backend.device`") : undefined;
}

/** The WebGPU texture behind one that three.js has drawn to. A resize replaces it. */
export function gpuTexture(renderer: WebGPURenderer, texture: Texture): GPUTexture {
  return found(inside(renderer).backend.get(texture).texture, `GPU texture for "${texture.name}"`);
}

/** The texture with four samples that is resolved into this one. */
export function multisampledTexture(renderer: WebGPURenderer, texture: Texture): GPUTexture {
  return found(inside(renderer).backend.get(texture).msaaTexture, `multisampled texture for "${texture.name}"`);
}

/** That of a target that has been drawn to, whether it is the application's or three.js's own. */
export function depthTexture(renderer: WebGPURenderer, target: RenderTarget): Texture {
  return found(inside(renderer)._textures.get(target).depthTexture, "depth texture for the render target");
}

/** The target in which three.js keeps the canvas's linear light. */
export function canvasTarget(renderer: WebGPURenderer): RenderTarget {
  // With no tone mapping and linear output it would draw straight to the canvas.
  const { toneMapping } = renderer;
  renderer.toneMapping = LinearToneMapping;
  const target = inside(renderer)._getFrameBufferTarget();
  renderer.toneMapping = toneMapping;
  return found(target, "target for the canvas");
}

/** Tone-maps that target to the canvas. */
export function showOnCanvas(renderer: WebGPURenderer, target: RenderTarget): void {
  inside(renderer)._renderOutput(target);
}

/** Whether three.js confines what it draws to the target's scissor. */
export function hasScissor(renderer: WebGPURenderer, target: RenderTarget): boolean {
  return parseInt(REVISION) < 187 ? renderer.getScissorTest() : target.scissorTest;
}

/** The precision of the renderer's canvas. */
export function canvasType(renderer: WebGPURenderer): TextureDataType {
  return inside(renderer).backend.parameters.outputType ?? UnsignedByteType;
}

/** The ids of the instances that have not been deleted. */
export function batchInstances(mesh: BatchedMesh): number[] {
  const instances = found((mesh as { _instanceInfo?: { active: boolean }[] })._instanceInfo, "`_instanceInfo`");
  return instances.flatMap(({ active }, id) => (active ? [id] : []));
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
