// The only file that relies on three.js's private state.

import { vec3 } from "three/tsl";
import {
  type BatchedMesh,
  type Camera,
  ExternalTexture,
  LinearToneMapping,
  Mesh,
  type Node,
  type NodeFrame,
  NodeMaterial,
  PerspectiveCamera,
  type RenderTarget,
  REVISION,
  type Scene,
  type Texture,
  type TextureDataType,
  UnsignedByteType,
  type Vector4,
  type WebGPURenderer,
} from "three/webgpu";
import type { Host } from "../webgl/context.js";
import type { GlDevice } from "../webgl/device.js";
import type { GlTexture } from "../webgl/texture.js";

const OLDEST = 183;
const NEWEST = 188;

interface Private {
  backend: {
    isWebGPUBackend?: boolean;
    compatibilityMode?: boolean | null;
    drawBuffersIndexedExt?: object | null;
    device?: GPUDevice;
    parameters: { outputType?: TextureDataType };
    gl?: WebGL2RenderingContext;
    state?: GlState;
    get: (owner: object) => Kept;
    createNodeBuilder?: (object: Mesh, renderer: WebGPURenderer) => Builder;
  };
  _nodes?: { nodeFrame?: NodeFrame };
  _textures: { get: (target: RenderTarget) => { depthTexture?: Texture | null } };
  _getFrameBufferTarget: () => RenderTarget | null;
  _renderOutput: (target: RenderTarget) => void;
}

/** What a backend keeps for a canvas, a texture or a target: the first three on WebGPU, and the rest on WebGL2. */
interface Kept {
  descriptor?: GPURenderPassDescriptor | undefined;
  texture?: GPUTexture;
  msaaTexture?: GPUTexture;
  textureGPU?: WebGLTexture;
  glInternalFormat?: number;
  msaaRenderbuffers?: WebGLRenderbuffer[];
  depthRenderbuffer?: WebGLRenderbuffer;
}

/** What three.js takes its WebGL2 context's state to be. */
interface GlState {
  enabled: Record<number, boolean>;
  currentViewport: Vector4;
  currentScissor: Vector4;
}

/** Those of its members that the water makes untrue, and that make three.js set the state again if they are null. */
const SPOILED = Object.fromEntries([
  ...["FlipSided", "CullFace", "Program", "ColorMask", "DepthFunc", "DepthMask", "VAO", "Index", "TextureSlot"],
  ...["Blending", "BlendEquation", "BlendEquationAlpha", "BlendSrc", "BlendDst", "BlendSrcAlpha", "BlendDstAlpha"],
].map((name) => [`current${name}`, null]));

interface Builder {
  camera: Camera;
  context: Record<string, unknown>;
  updateNodes: Node[];
  updateBeforeNodes: Node[];
  setShaderStage(stage: string): void;
  flowStagesNode(node: Node, type: string): { vars: string; code: string; result: string };
  buildUpdateNodes(): void;
  getPropertyName(declared: Declared, stage?: string): string;
  registerDeclaration(declared: Declared): void;
  hasGeometryAttribute(name: string): boolean;
  getVaryingFromNode(node: Node, name: string | null, ...rest: unknown[]): unknown;
  getBuiltin(name: string, property: string): string;
  getType(type: string): string;
  getComponentType(type: string): string;
  getTypeLength(type: string): number;
  getStructs(stage: string): string;
  getVars(stage: string, isGlobal: boolean): string;
  getCodes(stage: string): string;
}

interface Declared {
  isNodeUniform?: boolean;
  type: string;
  node: Uniform["node"] & { getUniformHash(builder: Builder): string };
}

/** A uniform, a texture or a buffer that a node reads. */
export interface Uniform {
  node: Node & { value: unknown };
  /** The same for all nodes that three.js would bind as one. */
  hash: string;
  type: string;
  /** How many numbers it has. */
  length: number;
  /** The code for its value, from that for each of those numbers as an `f32`. */
  construct: (numbers: string[]) => string;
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

/** What stands for a device, for each renderer on WebGL2 that has water. */
export const glDevices = new WeakMap<WebGPURenderer, GlDevice>();

/** A renderer on WebGL2, as the owner of its context. */
export function glHost(renderer: WebGPURenderer): Host {
  const { backend } = inside(renderer);
  const [gl, state] = [found(backend.gl, "`backend.gl`"), found(backend.state?.enabled && backend.state, "`backend.state`")];
  const lend = (work: () => void) => {
    // A render may be under way, whose pass has started this one.
    const bound = [gl.DRAW_FRAMEBUFFER_BINDING, gl.READ_FRAMEBUFFER_BINDING].map((it) => gl.getParameter(it) as WebGLFramebuffer | null);
    const enabled = Object.keys(state.enabled).map(Number).filter((it) => state.enabled[it]);
    for (const capability of enabled) gl.disable(capability);
    try {
      work();
    } finally {
      for (const capability of enabled) gl.enable(capability);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, bound[0] ?? null);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, bound[1] ?? null);
      gl.viewport(...state.currentViewport.toArray());
      gl.scissor(...state.currentScissor.toArray());
      Object.assign(state, SPOILED, { parameters: {}, currentBoundTextures: {}, currentBoundBufferBases: {} });
    }
  };
  return { gl, hasSignedDepth: !renderer.reversedDepthBuffer, lend };
}

/** The WebGPU texture behind one that three.js has drawn to, or what stands for that. A resize replaces it. */
export function gpuTexture(renderer: WebGPURenderer, texture: Texture): GPUTexture {
  const [{ backend }, device, what] = [inside(renderer), glDevices.get(renderer), `GPU texture for "${texture.name}"`];
  const kept = backend.get(texture);
  if (!device) return found(kept.texture, what);
  const target = texture.renderTarget;
  const { msaaRenderbuffers: colors, depthRenderbuffer } = target ? backend.get(target) : ({} as Kept);
  const multisampled = colors && ("isDepthTexture" in texture ? depthRenderbuffer : colors[target?.textures.indexOf(texture) ?? 0]);
  const [{ width, height }, isCube] = [target ?? texture, "isCubeTexture" in texture];
  const mips = texture.generateMipmaps ? Math.floor(Math.log2(Math.max(width, height))) + 1 : Math.max(texture.mipmaps.length, 1);
  const parts = { handle: found(kept.textureGPU, what), format: found(kept.glInternalFormat, what), multisampled };
  return device.adopt({ ...parts, width, height, mips, isCube, isUpsideDown: Boolean(target) && !isCube }) as unknown as GPUTexture;
}

/** Lets three.js read a texture that it does not own. */
export function externalTexture(renderer: WebGPURenderer, source: GPUTexture, settings: object): Texture {
  if (!glDevices.has(renderer)) return Object.assign(new ExternalTexture(source), settings);
  const { handle } = (source as unknown as GlTexture).made;
  const texture = Object.assign(new ExternalTexture(handle), settings);
  renderer.initTexture(texture);
  // Older versions make an empty texture for it, and free whichever it then has.
  const kept = inside(renderer).backend.get(texture);
  if (kept.textureGPU !== handle) inside(renderer).backend.gl?.deleteTexture(kept.textureGPU ?? null);
  kept.textureGPU = handle;
  return texture;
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

/** Runs `draw` without the canvas's depth buffer, which is then never made, unless something else has drawn with it. */
export function withoutCanvasDepth(renderer: WebGPURenderer, draw: () => void): void {
  const [{ backend }, { depth, stencil }] = [inside(renderer), renderer];
  const kept = () => backend.get(renderer.getCanvasTarget());
  const isSpared = depth && !stencil && backend.isWebGPUBackend && !kept().descriptor;
  if (isSpared) renderer.depth = false;
  try {
    draw();
  } finally {
    renderer.depth = depth;
    if (isSpared) kept().descriptor = undefined;
  }
}

/** Whether three.js confines what it draws to the target's scissor. */
export function hasScissor(renderer: WebGPURenderer, target: RenderTarget): boolean {
  return parseInt(REVISION) < 187 ? renderer.getScissorTest() : target.scissorTest;
}

/** Whether three.js can blend one of a pass's outputs and replace the others. */
export function blendsEachOutput(renderer: WebGPURenderer): boolean {
  const { backend } = inside(renderer);
  return backend.isWebGPUBackend ? !backend.compatibilityMode : Boolean(backend.drawBuffersIndexedExt);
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

let blank: Mesh | undefined;

/** What stands for the object in nodes that are drawn on none. */
const blankMesh = () => (blank ??= new Mesh(undefined, new NodeMaterial()));

/**
 * The WGSL or GLSL of a function for the fragment stage that returns `node`, after all that it calls, and the nodes to update
 * before it runs. `read` gives the code for each uniform, and `refuse` is told of what only a whole shader could have.
 */
export function buildFunction(
  renderer: WebGPURenderer,
  head: (type: string) => string,
  type: string,
  node: Node,
  { read, refuse }: { read: (uniform: Uniform) => string; refuse: (what: string) => void },
): { source: string; updated: Node[] } {
  // three.js keeps each function's code by backend, or in 0.183 by the builder's class. No material must get this code.
  const backend = Object.create(inside(renderer).backend) as Private["backend"];
  const apart = Object.create(renderer, { backend: { value: backend } }) as WebGPURenderer;
  const builder = found(backend.createNodeBuilder?.(blankMesh(), apart), "`backend.createNodeBuilder`");
  Object.assign(builder, { constructor: {} });
  const [nameOf, varyingOf] = [builder.getPropertyName.bind(builder), builder.getVaryingFromNode.bind(builder)];
  const register = builder.registerDeclaration.bind(builder);
  builder.camera = new PerspectiveCamera();
  // It would rename a uniform for ever, if `read` gave two the same WGSL.
  builder.registerDeclaration = (declared) => {
    if (!declared.isNodeUniform) register(declared);
  };
  builder.getPropertyName = (declared, stage) => {
    if (!declared.isNodeUniform) return nameOf(declared, stage);
    const { node, type } = declared;
    const cast = (number: string) => `${builder.getType(builder.getComponentType(type))}(${number})`;
    const construct = (numbers: string[]) => `${builder.getType(type)}(${numbers.map(cast).join(", ")})`;
    return read({ node, hash: node.getUniformHash(builder), type, length: builder.getTypeLength(type), construct });
  };
  builder.hasGeometryAttribute = (name) => {
    refuse(`the attribute \`${name}\`, as the water has no geometry: use \`at.flow\` or \`at.position\``);
    return false;
  };
  builder.getVaryingFromNode = (varying, name, ...rest) => {
    refuse(`the varying \`${name?.replace(/^v_/, "") ?? "varying()"}\`: use the members of \`at\``);
    return varyingOf(varying, name, ...rest);
  };
  builder.getBuiltin = (_, property) => {
    refuse(`the built-in \`${property}\`, which nodes such as \`screenUV\` and \`frontFacing\` read`);
    return property;
  };
  for (const name of ["Normal", "ClearcoatNormal", "PositionView", "ModelViewProjection"]) {
    builder.context[`setup${name}`] = () => {
      refuse("a mesh's normal or position: use `at.normal` or `at.position`");
      return vec3();
    };
  }
  builder.setShaderStage("fragment");
  const { vars, code, result } = builder.flowStagesNode(node, type);
  builder.buildUpdateNodes();
  for (const { type } of builder.updateBeforeNodes) refuse(`a node that draws or copies before it is read: ${type}`);
  // In GLSL they come with the outputs of a whole shader.
  const structs = builder.getStructs("fragment").replace(/^layout.*/gm, "");
  const before = [structs, builder.getVars("fragment", true), builder.getCodes("fragment")];
  const source = [...before, `${head(builder.getType(type))} {`, vars, code, `return ${result};`, "}\n"].join("\n");
  return { source, updated: builder.updateNodes };
}

/** Below those of three.js's own renders. */
let renderId = -1;

/** Updates nodes as a render of their own would, in the renderer's present frame. */
export function updateNodes(renderer: WebGPURenderer, nodes: Iterable<Node>, scene: Scene, camera: Camera): void {
  const frame = Object.create(found(inside(renderer)._nodes?.nodeFrame, "`_nodes.nodeFrame`")) as NodeFrame;
  const object = blankMesh();
  Object.assign(frame, { renderer, scene, camera, object, material: object.material, renderId: --renderId });
  for (const node of nodes) frame.updateNode(node);
}
