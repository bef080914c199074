import { SettingsError } from "../errors.js";
import type { Vector } from "../query/surface.js";

export function refuse(field: string, problem: string): SettingsError {
  return new SettingsError(field, `\`${field}\` ${problem}`);
}

export function finite(field: string, value: number): number {
  if (Number.isFinite(value)) return value;
  throw refuse(field, `must be a finite number, not ${String(value)}`);
}

export function within(field: string, value: number, least: number, most: number): number {
  if (finite(field, value) >= least && value <= most) return value;
  throw refuse(field, `must be from ${String(least)} to ${String(most)}, not ${String(value)}`);
}

/** A length that a wake or a splash can have. */
export function metres(field: string, value: number): number {
  return within(field, value, 0.001, 10_000);
}

export function components(field: string, vector: Readonly<Vector> | undefined): number[] {
  if (!vector) throw refuse(field, "must have x, y and z");
  return [finite(`${field}.x`, vector.x), finite(`${field}.y`, vector.y), finite(`${field}.z`, vector.z)];
}
