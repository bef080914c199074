import { WebGPURenderer, type WebGPURendererParameters } from "three/webgpu";
import { createWorld, Governor, type Gpu, openGpu, WebGpuUnavailableError } from "../index.js";
import type { RenderSettings, SkySettings, WorldSettings } from "../index.js";
import { GpuDrawing } from "./drawing.js";
import { PlainDrawing } from "./plain/drawing.js";
import { ThreeWater } from "./water.js";

/** Options of `WebGPURenderer` that the water cannot work with, and what to do instead. */
const REFUSED = {
  device: "the water opens the device itself; ask for what you need with `requiredLimits`",
  logarithmicDepthBuffer: "use `reversedDepthBuffer`",
  samples: "MSAA would erase the water; `antialias` gives FXAA",
} as const;

/** The keys of a scene file that concern water, and the options of three.js's `WebGPURenderer`. */
export interface WaterOptions
  extends WorldSettings, Omit<WebGPURendererParameters, keyof typeof REFUSED | "antialias"> {
  /** Gives scenes the library's sky as background, environment and sun. Without it, the water is lit by theirs. */
  sky?: SkySettings | undefined;
  /** How the water is drawn. {@link ThreeWater.configure} changes it later. */
  render?: RenderSettings | undefined;
  /** While frames take longer than this, the quality and the mirrors' scale are lowered. By default they never are. */
  frame_budget_ms?: number | undefined;
  /** Whether {@link ThreeWater.render} ends with FXAA, as it does by default. It never turns on MSAA. */
  antialias?: boolean | undefined;
}

/**
 * Makes a `WebGPURenderer` on a device that it shares with the water. No water is compiled or allocated until the
 * first body is drawn. Without WebGPU, or with `forceWebGL`, it draws with WebGL2: see {@link ThreeWater.backend}.
 * @throws {@link WebGpuUnavailableError} if there is no WebGL2 either, {@link SettingsError}
 */
export async function createWater(options: WaterOptions = {}): Promise<ThreeWater> {
  for (const [key, advice] of Object.entries(REFUSED)) {
    if (Reflect.get(options, key)) throw new TypeError(`createWater cannot take \`${key}\`: ${advice}`);
  }
  const { sky, render = {}, antialias = true, frame_budget_ms, wave_model, seed, water, bed, ...parameters } = options;
  const gpu = await findGpu(parameters);
  const undo: (() => unknown)[] = [() => gpu?.dispose()];
  try {
    const world = await createWorld({ wave_model, seed, water, bed } as WorldSettings);
    undo.unshift(world.dispose.bind(world));
    const governor = frame_budget_ms === undefined ? undefined : new Governor(frame_budget_ms, render);
    undo.unshift(() => governor?.dispose());
    // Plain water has no tiers, but a mistake must show on every player's machine.
    if (!gpu) governor?.dispose();
    const renderer = new WebGPURenderer({ ...parameters, ...(gpu ? { device: gpu.device } : { forceWebGL: true }) });
    undo.unshift(renderer.dispose.bind(renderer));
    await renderer.init().catch((cause: unknown) => {
      throw gpu ? cause : new WebGpuUnavailableError("neither WebGPU nor WebGL2 is available here", { cause });
    });
    const parts = { renderer, world, sky, render };
    const drawing = gpu ? new GpuDrawing(gpu, parts, governor) : new PlainDrawing(parts);
    if (sky?.model === "panorama") await drawing.stage.sky?.load(sky);
    return new ThreeWater(drawing, antialias);
  } catch (error) {
    for (const step of undo) await step();
    throw error;
  }
}

/** Nothing where WebGPU is missing or not wanted. */
async function findGpu(parameters: WebGPURendererParameters): Promise<Gpu | undefined> {
  const { forceWebGL, powerPreference, requiredLimits } = parameters;
  if (forceWebGL) return undefined;
  try {
    return await openGpu({ powerPreference, requiredLimits });
  } catch (error) {
    if (error instanceof WebGpuUnavailableError) return undefined;
    throw error;
  }
}
