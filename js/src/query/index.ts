// What every entry of the package exports.

export { SettingsError } from "../errors.js";
export type * from "../settings.js";
export type { Basin } from "./basin.js";
export type { Bed, HeightField, Tile } from "./bed.js";
export type { Body } from "./body.js";
export type { BuoyFiles, BuoyRecord } from "./buoy.js";
export type { BodyChanges, Changes } from "./changes.js";
export type { Drape, DrapeOptions } from "./drape.js";
export type { Sound } from "./sound.js";
export { SAMPLE_STRIDE } from "./surface.js";
export type { HeightOptions, Immersion, QueryOptions } from "./surface.js";
export type { RayHit, RayOptions, Sample, SampleOptions, Surface, Vector } from "./surface.js";
export type { World, WorldDescription } from "./world.js";
