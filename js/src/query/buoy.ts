import init, * as bindings from "../../wasm/buoy/neaptide_web.js";
import { loader } from "../load.js";
import type { MeasuredSpectrum } from "../settings.js";

/** One reading of a wave buoy. */
export interface BuoyRecord {
  /** When it was taken, in UTC. */
  time: string;
  /** For `waves.measured`. It is `undefined` where the file marks the reading as missing. */
  spectrum: MeasuredSpectrum | undefined;
}

const load = loader(bindings, init, () => new URL("../../wasm/buoy/neaptide_web_bg.wasm", import.meta.url));

/**
 * The records of the NOAA NDBC spectrum file `name`. `files` holds its text by name, and that of any direction
 * files that go with it. The first call loads the parser, which is a small wasm of its own.
 */
export async function parseBuoy(name: string, files: Readonly<Record<string, string>>): Promise<BuoyRecord[]> {
  await load();
  const json = bindings.parseBuoy(name, Object.keys(files), Object.values(files));
  const records = JSON.parse(json) as [string, MeasuredSpectrum | null][];
  return records.map(([time, spectrum]) => ({ time, spectrum: spectrum ?? undefined }));
}
