import { WebGPURenderer, type WebGPURendererParameters } from "three/webgpu";
import { createWorld, openGpu, type RenderSettings, type SkySettings, type WorldSettings } from "../index.js";
import { SceneSky } from "./sky.js";
import { ThreeWater } from "./water.js";

/** Options of `WebGPURenderer` that the water cannot work with, and what to do instead. */
const REFUSED = {
  device: "the water opens the device itself; ask for what you need with `requiredLimits`",
  forceWebGL: "the water needs WebGPU; catch WebGpuUnavailableError to show a fallback",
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
  /** Whether {@link ThreeWater.render} ends with FXAA, as it does by default. It never turns on MSAA. */
  antialias?: boolean | undefined;
}

/**
 * Makes a `WebGPURenderer` on a device that it shares with the water. No water is compiled or allocated until the
 * first body is drawn.
 * @throws {@link WebGpuUnavailableError}, {@link SettingsError}
 */
export async function createWater(options: WaterOptions = {}): Promise<ThreeWater> {
  for (const [key, advice] of Object.entries(REFUSED)) {
    if (Reflect.get(options, key)) throw new TypeError(`createWater cannot take \`${key}\`: ${advice}`);
  }
  const { sky, render = {}, antialias = true, wave_model, seed, water, bed, ...parameters } = options;
  const gpu = await openGpu({ powerPreference: parameters.powerPreference, requiredLimits: parameters.requiredLimits });
  const undo: (() => unknown)[] = [gpu.dispose.bind(gpu)];
  try {
    const world = await createWorld({ wave_model, seed, water, bed } as WorldSettings);
    undo.unshift(world.dispose.bind(world));
    const renderer = new WebGPURenderer({ ...parameters, device: gpu.device });
    undo.unshift(renderer.dispose.bind(renderer));
    await renderer.init();
    const sceneSky = sky && new SceneSky(gpu, sky);
    if (sky?.model === "panorama") await sceneSky?.load(sky);
    return new ThreeWater({ gpu, world, renderer, render, antialias, sky: sceneSky });
  } catch (error) {
    for (const step of undo) await step();
    throw error;
  }
}
