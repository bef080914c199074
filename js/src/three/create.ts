import { WebGPURenderer, type WebGPURendererParameters } from "three/webgpu";
import { adoptGpu } from "../gpu/device.js";
import { createWorld, Governor, type Gpu, type GpuOptions, openGpu, WebGpuUnavailableError } from "../index.js";
import type { RenderSettings, SkySettings, WorldSettings } from "../index.js";
import { checkOptions } from "../options.js";
import { checkRenderer, deviceOf, glDevices, glHost } from "./backend.js";
import { Drawing } from "./drawing.js";
import { ThreeWater } from "./water.js";

const WATER_OPTIONS = ["renderer", "sky", "render", "frame_budget_ms", "antialias", "wave_model", "seed", "water", "bed", "tiles"];
const RENDERER_OPTIONS = [
  ...["alpha", "canvas", "context", "depth", "device", "forceWebGL", "getFallback", "logarithmicDepthBuffer"],
  ...["multiview", "outputBufferType", "outputType", "powerPreference", "requiredLimits", "reversedDepthBuffer"],
  ...["samples", "stencil", "trackTimestamp"],
];

/** The keys of a scene file that concern water, and without `renderer` the options of three.js's `WebGPURenderer`. */
export interface WaterOptions extends WorldSettings, Omit<WebGPURendererParameters, "logarithmicDepthBuffer" | "antialias"> {
  /** Your own renderer, which stays yours. Without it the water makes one. */
  renderer?: WebGPURenderer | undefined;
  /** Gives scenes the library's sky as background, environment and sun. Without it, the water is lit by theirs. */
  sky?: SkySettings | undefined;
  /** How the water is drawn. {@link ThreeWater.configure} changes it later. */
  render?: RenderSettings | undefined;
  /** While frames take longer than this, the quality and the mirrors' scale are lowered. By default they never are. */
  frame_budget_ms?: number | undefined;
  /** Whether {@link ThreeWater.render} ends with FXAA, as it does by default. For MSAA, give `samples`. */
  antialias?: boolean | undefined;
}

/**
 * Makes water for your renderer, or a renderer with water. No water is compiled or allocated until the first body is
 * drawn.
 * @throws {@link WebGpuUnavailableError} if there is neither WebGPU nor WebGL2, {@link SettingsError}
 */
export async function createWater(options: WaterOptions = {}): Promise<ThreeWater> {
  checkOptions("createWater", options, [...WATER_OPTIONS, ...RENDERER_OPTIONS]);
  const { renderer: given, sky, render = {}, antialias = true, frame_budget_ms, ...rest } = options;
  const { wave_model, seed, water, bed, tiles, ...parameters } = rest;
  if ((given ?? (parameters as WebGPURendererParameters)).logarithmicDepthBuffer) {
    throw new TypeError("the water cannot use `logarithmicDepthBuffer`: use `reversedDepthBuffer`");
  }
  let gpu = await (given ? borrow(given, parameters) : findGpu(parameters));
  const undo: (() => unknown)[] = [() => gpu?.dispose()];
  try {
    const world = await createWorld({ wave_model, seed, water, bed, tiles } as WorldSettings);
    undo.unshift(world.dispose.bind(world));
    const governor = frame_budget_ms === undefined ? undefined : new Governor(frame_budget_ms, render);
    undo.unshift(() => governor?.dispose());
    const renderer = given ?? new WebGPURenderer({ ...parameters, ...(gpu ? { device: gpu.device } : { forceWebGL: true }) });
    if (!given) undo.unshift(renderer.dispose.bind(renderer));
    await renderer.init().catch((cause: unknown) => {
      throw gpu ? cause : new WebGpuUnavailableError("neither WebGPU nor WebGL2 is available here", { cause });
    });
    checkRenderer(renderer);
    gpu ??= await onWebGl(renderer);
    const drawing = new Drawing(gpu, { renderer, isOwn: !given, world, sky, render }, governor);
    if (sky?.model === "panorama") await drawing.stage.sky?.load(sky);
    return new ThreeWater(drawing, { antialias, ownsRenderer: !given });
  } catch (error) {
    for (const step of undo) await step();
    throw error;
  }
}

async function borrow(renderer: WebGPURenderer, parameters: object): Promise<Gpu | undefined> {
  if (!("isWebGPURenderer" in Object(renderer))) {
    throw new TypeError('`renderer` must be a WebGPURenderer, from "three/webgpu". It falls back to WebGL2 by itself');
  }
  const [needless] = Object.keys(parameters);
  if (needless) throw new TypeError(`with \`renderer\`, give \`${needless}\` to that renderer and not to createWater`);
  await renderer.init();
  const device = deviceOf(renderer);
  return device && tryGpu({ device });
}

/** Only these players download the translated shaders, and what runs them. */
async function onWebGl(renderer: WebGPURenderer): Promise<Gpu> {
  const { GlDevice } = await import("../webgl/device.js");
  const device = new GlDevice(glHost(renderer));
  glDevices.set(renderer, device);
  return adoptGpu(device as unknown as GPUDevice);
}

function findGpu({ forceWebGL, device, powerPreference, requiredLimits }: WebGPURendererParameters) {
  return forceWebGL ? undefined : tryGpu({ device: device as GPUDevice | undefined, powerPreference, requiredLimits });
}

/** Nothing where WebGPU is missing or too limited. */
async function tryGpu(options: GpuOptions): Promise<Gpu | undefined> {
  try {
    return await openGpu(options);
  } catch (error) {
    if (error instanceof WebGpuUnavailableError) return undefined;
    throw error;
  }
}
