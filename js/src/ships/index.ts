// What both entries export of buoyancy. Each adds a `Hull` for its own wasm.

export type { Axis } from "./axis.js";
export { FloatingBody, type FloatingOptions, type Forces, GRAVITY, type MassProperties } from "./body.js";
export type { Course, Helm } from "./helm.js";
export type { HullBase } from "./hull.js";
export type { Motion, Rotation } from "./motion.js";
export type { Triangles, Upright } from "./triangles.js";
