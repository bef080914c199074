import type { Module } from "../load.js";
import type { MeasuredSpectrum } from "../settings.js";

/** One reading of a wave buoy. */
export interface BuoyRecord {
  /** When it was taken, in UTC. */
  time: string;
  /** For `waves.measured`. It is `undefined` where the file marks the reading as missing. */
  spectrum: MeasuredSpectrum | undefined;
}

/** @internal */
export function readBuoy({ bindings }: Module, name: string, files: Readonly<Record<string, string>>): BuoyRecord[] {
  const json = bindings.parseBuoy(name, Object.keys(files), Object.values(files));
  const records = JSON.parse(json) as [string, MeasuredSpectrum | null][];
  return records.map(([time, spectrum]) => ({ time, spectrum: spectrum ?? undefined }));
}
