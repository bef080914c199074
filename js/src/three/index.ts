/**
 * Water for three.js's `WebGPURenderer`.
 * @module neaptide/three
 */

export { DeviceLostError, WebGpuUnavailableError } from "../errors.js";
export * from "../query/index.js";
export { createWater, type WaterOptions } from "./create.js";
export type { MirrorOptions } from "./mirrors.js";
export type { ThreeSky } from "./sky.js";
export type { ThreeWater } from "./water.js";
