import init, * as bindings from "../../wasm/buoy/neaptide_web.js";
import { Loader } from "../load.js";
import type { MeasuredSpectrum } from "../settings.js";
import type { WasmSource } from "../wasm-source.js";

/** One reading of a wave buoy. */
export interface BuoyRecord {
  /** When it was taken, in UTC. */
  time: string;
  /** For `waves.measured`. It is `undefined` where the file marks the reading as missing. */
  spectrum: MeasuredSpectrum | undefined;
}

/** Files by name: their text, or their bytes, which may be gzipped as NDBC serves them. */
export type BuoyFiles = Readonly<Record<string, string | ArrayBuffer | Uint8Array>>;

const url = () => new URL("../../wasm/buoy/neaptide_web_bg.wasm", import.meta.url);
const loader = /* @__PURE__ */ new Loader(bindings, init, url, "`parseBuoy`");

/**
 * The records of the NOAA NDBC spectrum file `name`. `files` holds it by name, and any direction files that go
 * with it. The first call loads the parser, `neaptide/buoy.wasm`, from beside the code or from `wasm`.
 */
export async function parseBuoy(name: string, files: BuoyFiles, wasm?: WasmSource): Promise<BuoyRecord[]> {
  await loader.load(wasm);
  const texts = await Promise.all(Object.entries(files).map(textOf));
  const records = bindings.parseBuoy(name, Object.keys(files), texts) as [string, MeasuredSpectrum | null][];
  return records.map(([time, spectrum]) => ({ time, spectrum: spectrum ?? undefined }));
}

async function textOf([name, file]: [string, BuoyFiles[string]]): Promise<string> {
  if (typeof file === "string") return file;
  const bytes = new Uint8Array(file instanceof Uint8Array ? file : new Uint8Array(file));
  const isPacked = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const stream = new Blob([bytes]).stream();
  return new Response(isPacked ? stream.pipeThrough(new DecompressionStream("gzip")) : stream).text().catch((cause: unknown) => {
    throw new Error(`${name}: the gzip data is damaged`, { cause });
  });
}
