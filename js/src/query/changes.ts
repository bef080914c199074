// Lays changes over a body's settings, by the rules that lay a change of weather over the sea before it.

import type { BodySettings, Look, Optics, Waves } from "../settings.js";

/** Some of `T`'s fields, where `undefined` restores the default. */
export type Changes<T> = { [Key in keyof T]?: T[Key] | undefined };

/** What {@link Body.set} takes: any part of a body's settings, or all of them. */
export type BodyChanges = Changes<Omit<BodySettings, "waves" | "optics" | "look">> &
  Changes<{ waves: Changes<Waves>; optics: Changes<Optics>; look: Changes<Look> }>;

/** The ways to describe a sea, of which only one may be given. */
const WAYS = ["wind_speed", "beaufort", "significant_height", "measured"] as const;

export function merge(base: BodySettings, changes: BodyChanges): BodySettings {
  const { waves, optics, look } = changes;
  return {
    ...base,
    ...changes,
    ...(waves && { waves: { ...keptWaves(base.waves ?? {}, waves), ...waves } }),
    ...(optics && { optics: { ...keptOptics(base.optics ?? {}, optics), ...optics } }),
    ...(look && { look: { ...base.look, ...look } }),
  } as BodySettings;
}

function keptWaves(base: Waves, changes: Changes<Waves>): object {
  const way = WAYS.find((key) => changes[key] !== undefined);
  if (way === undefined || base[way] !== undefined) return base;
  return without(base, [...WAYS, "peak_period", ...(way === "wind_speed" ? [] : ["fetch_km"])]);
}

/** A colour and a visibility take precedence, so they would hide new coefficients. */
function keptOptics(base: Optics, changes: Changes<Optics>): object {
  return (changes.absorption ?? changes.scattering) ? without(base, ["color", "visibility"]) : base;
}

function without(table: object, keys: readonly string[]): object {
  return Object.fromEntries(Object.entries(table).filter(([key]) => !keys.includes(key)));
}
