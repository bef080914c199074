/**
 * Water for any WebGPU host: it takes GPUTextures and matrices.
 * @module neaptide
 */

import { load } from "./gpu/module.js";
import { type BuoyRecord, readBuoy } from "./query/buoy.js";
import { World } from "./query/world.js";
import type { WorldSettings } from "./settings.js";

export { DeviceLostError, WebGpuUnavailableError } from "./errors.js";
export { bedFromTriangles, type BedOptions } from "./gpu/bed.js";
export type { Camera, Matrix, Mirror, Triple } from "./gpu/camera.js";
export { type Gpu, type GpuOptions, openGpu } from "./gpu/device.js";
export { Governor, type Limits } from "./gpu/governor.js";
export type { Fog, Light, Lighting, Shadows, Spot, Sun } from "./gpu/lighting.js";
export { WaterMap } from "./gpu/map.js";
export { type Night, Sky, type SkyOptions } from "./gpu/sky.js";
export type { Frame, MirrorImage, MotionVectors, View } from "./gpu/view.js";
export { type BedTile, type TargetFormat, Water } from "./gpu/water.js";
export * from "./query/index.js";
export { FloatingBody, type FloatingOptions, type Forces, GRAVITY, type MassProperties } from "./ships/body.js";
export type { Course, Helm } from "./ships/helm.js";
export { Hull } from "./ships/hull.js";
export { HullMask, type PlacedMask } from "./ships/mask.js";
export type { Motion, Rotation } from "./ships/motion.js";
export type { Triangles } from "./ships/triangles.js";
export type { WakeSize, WakeSource } from "./ships/wake.js";

/**
 * A world to draw and to ask about. It needs no device, and outlives one. The first call loads the wasm.
 * @throws {@link SettingsError}
 */
export async function createWorld(settings: WorldSettings = {}): Promise<World> {
  return new World(await load(), settings);
}

/**
 * The records of the NOAA NDBC spectrum file `name`. `files` holds its text by name, and that of any direction
 * files that go with it. The first call loads the wasm.
 */
export async function parseBuoy(name: string, files: Readonly<Record<string, string>>): Promise<BuoyRecord[]> {
  return readBuoy(await load(), name, files);
}
