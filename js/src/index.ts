/**
 * Water for any WebGPU host: it takes GPUTextures and matrices.
 * @module neaptide
 */

import { load, loaded } from "./gpu/module.js";
import { World } from "./query/world.js";
import type { WorldSettings } from "./settings.js";
import { HullBase } from "./ships/hull.js";

export { DeviceLostError, WebGpuUnavailableError } from "./errors.js";
export { bedFromTriangles, type BedOptions } from "./gpu/bed.js";
export type { Camera, Matrix, Mirror, Triple } from "./gpu/camera.js";
export { type Gpu, type GpuOptions, openGpu } from "./gpu/device.js";
export { Governor, type Limits } from "./gpu/governor.js";
export type { HookInputs } from "./gpu/hooks.js";
export type { Fog, Light, Lighting, Shadows, Spot, Sun } from "./gpu/lighting.js";
export { loadWasm } from "./gpu/load-wasm.js";
export type { WasmSource } from "./wasm-source.js";
export { WaterMap } from "./gpu/map.js";
export { type Night, Sky, type SkyOptions } from "./gpu/sky.js";
export type { Emission, Frame, MirrorImage, MotionVectors, View } from "./gpu/view.js";
export { type BedTile, type TargetFormat, Water } from "./gpu/water.js";
export { parseBuoy } from "./query/buoy.js";
export * from "./query/index.js";
export type { Ball, Contact } from "./ships/contact.js";
export * from "./ships/index.js";
export { HullMask, type PlacedMask } from "./ships/mask.js";
export type { WakeSize, WakeSource } from "./ships/wake.js";

/** The closed shape that the water pushes on. Any number of bodies can share one. */
export class Hull extends HullBase {
  /** @internal */
  static override readonly loaded = loaded;
}

/**
 * A world to draw and to ask about. It needs no device, and outlives one. The first call loads the wasm.
 * @throws {@link SettingsError}
 */
export async function createWorld(settings: WorldSettings = {}): Promise<World> {
  return new World(await load(), settings);
}
