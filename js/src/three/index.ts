/**
 * Water for three.js's `WebGPURenderer`.
 * @module neaptide/three
 */

export { DeviceLostError, WebGpuUnavailableError } from "../errors.js";
export type { Limits } from "../gpu/governor.js";
export { loadWasm } from "../gpu/load-wasm.js";
export type { WasmSource } from "../wasm-source.js";
export type { BedTile } from "../gpu/water.js";
export * from "../query/index.js";
export { type Forces, GRAVITY } from "../ships/body.js";
export type { Course } from "../ships/helm.js";
export type { Motion, Rotation } from "../ships/motion.js";
export type { WakeSize } from "../ships/wake.js";
export type { GroundOptions } from "./bed.js";
export type { Buoyancy } from "./buoyancy.js";
export { createWater, type WaterOptions } from "./create.js";
export type { Disturber, DisturberEvents } from "./disturber.js";
export type { Backend } from "./drawing.js";
export type { Attachment } from "./fleet.js";
export type { Floater } from "./floater.js";
export { type FloorOptions, OceanFloor } from "./floor.js";
export type { WaterFragment, WaterHook, WaterMaterial } from "./hook-types.js";
export type { MirrorOptions } from "./mirrors.js";
export type { WaterNodes } from "./nodes.js";
export type { ThreeSky } from "./sky.js";
export type { FloatOptions, Vessel } from "./vessel.js";
export type { ThreeWater } from "./water.js";
